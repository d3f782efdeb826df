package diagnosis

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"whybot/bot/reply"
	"whybot/rules"
	"whybot/rules/markup"
	"whybot/rules/paste"
	"whybot/rules/preflight"
)

// Outcome is what the scheduler would do with a script. The values appear in the JSON of `whybot check`.
type Outcome string

// The outcomes.
const (
	OutcomeRefused     Outcome = "refused"
	OutcomeNeverStarts Outcome = "never_starts"
	OutcomeAccepted    Outcome = "fine"
	// OutcomeUnknown means that the cluster fails to load. The command line reports an error instead.
	OutcomeUnknown Outcome = "unknown"
)

// maxListedFindings is the number of findings in a list.
const maxListedFindings = 8

// Outcome returns what the scheduler would do with d.Script.
func (d Diagnosis) Outcome() Outcome {
	switch {
	case d.Result.IsRejected():
		return OutcomeRefused
	case slices.ContainsFunc(d.Result.Verdict.Problems, func(p *preflight.Problem) bool { return !p.Refused }):
		return OutcomeNeverStarts
	case d.ClusterError != nil:
		return OutcomeUnknown
	default:
		return OutcomeAccepted
	}
}

// BuildCheckReply returns the outcome for d.Script, its problems and the diff that fixes them.
// If the paste shows a failure that the outcome does not explain, it returns the diagnosis of that failure.
func (d Diagnosis) BuildCheckReply() *reply.Reply {
	if !d.Script.Present {
		return reply.NewTextReply("Give me a batch script, or an `sbatch`, `srun` or `salloc` command, to check")
	}
	findings := d.listVisibleFindings(true)
	if (d.Outcome() == OutcomeAccepted || d.Outcome() == OutcomeUnknown) && d.hasFailureInLog() {
		return d.buildFindingsReply(true)
	}
	r := &reply.Reply{Steps: summarizeFindings(findings)}
	r.Title, r.Body = d.formatOutcome(findings)
	if omittedCount := len(findings) - len(r.Steps); omittedCount > 0 {
		r.Steps = append(r.Steps, markup.Format("And %s more, which are shown once these are fixed.", strconv.Itoa(omittedCount)))
	}
	if len(findings) > 0 {
		r.Links = findings[0].Links
	}
	if d.Outcome() != OutcomeAccepted {
		r.Steps = append(d.listUnexplainedProblems(), r.Steps...)
		d.addFix(r)
	}
	for _, site := range d.CandidateSites {
		r.Facts = append(r.Facts, reply.Fact{Label: site.Cluster.Title, Value: markup.Format("`/whybot check on %s SCRIPT`", site.Cluster.Name)})
	}
	if unchecked := d.Result.Verdict.Unchecked; d.Outcome() != OutcomeRefused && d.ClusterError == nil && len(unchecked) > 0 {
		r.AddNote("Not checked: %s.", strings.Join(unchecked, "; "))
	}
	r.Notes = append(r.Notes, d.buildSnapshotAgeNote()...)
	return r
}

// hasFailureInLog reports whether a confident finding, or an error that no rule knows, is outside the script.
func (d Diagnosis) hasFailureInLog() bool {
	if !d.IsConfident() {
		return d.Result.IndicatesFailure
	}
	return slices.ContainsFunc(d.Result.Findings, func(f *rules.Finding) bool { return f.IsConfident() && !f.IsInScript() })
}

// formatOutcome returns the title and the body of a check's reply. The last case is the only all-clear: it requires that
// the whole request was checked, and that the paste has nothing that could report a failure.
func (d Diagnosis) formatOutcome(findings []*rules.Finding) (title, body markup.Text) {
	clusterTitle := cmp.Or(d.Cluster.Title, "any cluster")
	scope := markup.Format("I compare a script's directives with the scheduler's options and the cluster's limits, " +
		"and run none of its commands. If the job failed or does not start, " +
		"send the exact error message or the job's output, and the job id.")
	switch {
	case d.Outcome() == OutcomeRefused:
		return markup.Format("This job would be refused on %s", clusterTitle), nil
	case d.Outcome() == OutcomeNeverStarts:
		return markup.Format("This job would be accepted on %s, but would never start", clusterTitle), nil
	case d.Outcome() == OutcomeUnknown:
		return markup.Format("I cannot check this job, because the cluster `%s` fails to load. An admin must run `whybot doctor`",
			d.ClusterError.Name), nil
	case !d.Script.IsJob():
		return markup.Format("This script has no scheduler directives, so it has no request that I can check"), scope
	case d.Result.WasSubmitted:
		return markup.Format("The scheduler has already accepted this job, so its request does not explain a failure"), scope
	case slices.ContainsFunc(findings, (*rules.Finding).IsConfident):
		return markup.Format("I find no reason to refuse this job, but it has a problem"), nil
	case d.HasUnreadInput || d.mayReportFailure:
		return markup.Format("I checked only this job's request, and found no error there"), scope
	case d.Cluster.Name == "":
		return markup.Format("I could check only this job's syntax, because I do not know which cluster it is for"), nil
	case d.isPartlyChecked():
		return markup.Format("I could check only part of this job on %s, and found no error in that part", clusterTitle), nil
	default:
		return markup.Format("I find nothing that would stop this job on %s", clusterTitle), nil
	}
}

// isPartlyChecked reports whether some of the job's options or commands were not read, or no partition's limits were applied.
func (d Diagnosis) isPartlyChecked() bool {
	partition := d.Result.Verdict.Partition
	return partition == nil || partition.State == "" || d.Script.Scheduler != "" && d.Script.Scheduler != d.Cluster.Scheduler ||
		d.Script.BuildRequest(d.Cluster.Scheduler).Incomplete || d.hasUnreadParts
}

// listUnreadParts describes the parts of p that the diagnosis in result does not cover, for Verdict.Unchecked.
func listUnreadParts(p *paste.Paste, result rules.Diagnosis) (parts []string) {
	if p.Script.IsPartiallyParsed {
		parts = append(parts, "the commands that are past the limit of 256 KiB, or nested too deep")
	} else if p.Script.HasSyntaxError() {
		parts = append(parts, "the commands after a shell syntax error (bash -n locates it)")
	}
	if p.CountScripts() > 1 {
		parts = append(parts, "every script after the first")
	}
	if len(result.RuleErrors) > 0 {
		parts = append(parts, "the rules that failed on this job")
	}
	return parts
}

// listUnexplainedProblems describes the verdict's problems if no finding does, which occurs when a site disables their rules.
func (d Diagnosis) listUnexplainedProblems() (descriptions []markup.Text) {
	if slices.ContainsFunc(d.Result.Findings, (*rules.Finding).PreventsStart) {
		return nil
	}
	problems := d.Result.Verdict.Problems
	for _, p := range problems[:min(len(problems), maxListedFindings)] {
		subject := strings.Join(reply.DeleteEmpty([]string{p.Owner, p.Name, p.Resource}), " ")
		descriptions = append(descriptions, markup.Format("The request fails the check `%s`: %s", p.Kind, cmp.Or(subject, p.Value)))
	}
	return descriptions
}

// summarizeFindings returns the title, the first quote and the first fix of the first maxListedFindings findings.
func summarizeFindings(findings []*rules.Finding) (summaries []markup.Text) {
	for _, f := range findings[:min(len(findings), maxListedFindings)] {
		heading := []markup.Text{f.Title}
		if len(f.Evidence) > 0 {
			heading = append(heading, markup.Format(" (`%s`)", markup.Truncate(f.Evidence[0].Text, 80)))
		}
		summaries = append(summaries, markup.Join(append([]markup.Text{markup.Join(heading, "")}, f.Fixes[:min(1, len(f.Fixes))]...), ". "))
	}
	return summaries
}
