package rules

import (
	"fmt"
	"slices"
	"time"

	"whybot/rules/autofix"
	"whybot/rules/paste"
	"whybot/rules/preflight"
	"whybot/rules/script"
	"whybot/store/cluster"
	"whybot/store/job"
	"whybot/store/scheduler/slurm"
)

// Input is everything that a diagnosis depends on, apart from the rule set.
type Input struct {
	Paste *paste.Paste
	// Cluster must not be nil. The zero Cluster represents an unknown cluster.
	Cluster *cluster.Cluster
	// User is the sender's user name on the cluster, or empty if unknown.
	User string
	// Record is the scheduler's record of the job, or nil if the request is not about a job id.
	Record *job.Record
	Now    time.Time

	// forcedRule is treated as live regardless of its status and scope.
	forcedRule *Rule
}

// NewRecordInput returns the input for a job that has only a record: its log, question and script are empty.
func NewRecordInput(record *job.Record, c *cluster.Cluster, now time.Time) Input {
	if c != nil {
		record = slurm.InterpretExitCode(*record, c.Config.Version)
	}
	return Input{Paste: paste.Parse(), Cluster: c, Record: record, Now: now}
}

// Diagnosis is the result of running a Set on an Input. Findings are sorted by rank, highest first.
type Diagnosis struct {
	Findings []*Finding
	Verdict  *preflight.Verdict
	// Fix removes every preflight problem. It is zero if there is none.
	Fix autofix.Result
	// FixedScript is Fix.Source if that can replace the user's script, and otherwise empty.
	FixedScript string
	// FindingsAfterFix are problems that appear only after another problem is fixed. Fix removes them too.
	FindingsAfterFix []*Finding
	// ShadowFindings come from rules with status Shadow. They affect no other field.
	ShadowFindings []*Finding
	// RuleErrors lists the rules that failed at run time. The other rules are unaffected.
	RuleErrors []RuleError
	// Suspects are the most likely error lines, most informative first. They are set only if no finding is confident.
	Suspects []Quote
	// IndicatesFailure reports whether the paste shows a failure, even if no rule matches it.
	IndicatesFailure bool
	// WasSubmitted reports whether the paste has a script and shows that the scheduler accepted it, whatever Verdict predicts.
	WasSubmitted bool
}

// RuleError is a rule's run-time error. It contains no pasted text, so it is safe to log.
type RuleError struct {
	RuleID string
	Err    error
}

func (e RuleError) Error() string { return fmt.Sprintf("rule %s: %v", e.RuleID, e.Err) }

func (e RuleError) Unwrap() error { return e.Err }

// IsConfident reports whether any finding is confident, which permits an unsolicited reply.
func (d Diagnosis) IsConfident() bool {
	return slices.ContainsFunc(d.Findings, (*Finding).IsConfident)
}

// IsRejected reports whether sbatch or the site's submit filter rejects the script.
func (d Diagnosis) IsRejected() bool {
	return !d.WasSubmitted && (d.Verdict.IsRefused() || slices.ContainsFunc(d.Findings, func(f *Finding) bool { return f.Refuses }))
}

// Diagnose runs every active rule on input, and fixes its script if the preflight check finds problems.
func (s *Set) Diagnose(input Input) Diagnosis {
	active := s.selectActiveRules(input)
	facts := active.buildFacts(input)
	d := active.runLiveRules(facts)
	if len(active.shadowRules) > 0 {
		found, ruleErrors := active.runRules(active.shadowRules, facts)
		d.ShadowFindings, d.RuleErrors = found, append(d.RuleErrors, ruleErrors...)
	}
	if d.IndicatesFailure = d.IsConfident(); !d.IsConfident() {
		d.Suspects, d.IndicatesFailure = s.library.findSuspects(facts)
	}
	if input.Paste.Script.Present {
		facts.Reset()
		d.WasSubmitted = s.library.Common("submitted").IsTrue(facts)
	}
	if len(d.Verdict.Problems) > 0 {
		d.fixScript(active, input)
	}
	return d
}

func (d *Diagnosis) fixScript(active *activeRules, input Input) {
	diagnoseScript := func(candidate *script.Script) Diagnosis {
		scriptInput := Input{Paste: paste.FromScript("", candidate), Cluster: input.Cluster, User: input.User, Now: input.Now}
		return active.runLiveRules(active.buildFacts(scriptInput))
	}
	hasRefusingRule := slices.ContainsFunc(active.liveRules, func(r *Rule) bool { return r.refuses })
	fixer := autofix.Fixer{
		Cluster: input.Cluster,
		Check: func(candidate *script.Script) *preflight.Verdict {
			return preflight.Check(input.Cluster, candidate.BuildRequest(input.Cluster.Scheduler), input.User, input.Now)
		},
		IsAllowed: func(candidate *script.Script) bool {
			return !hasRefusingRule || !diagnoseScript(candidate).IsRejected()
		},
	}
	if d.Fix = fixer.Fix(input.Paste.Script, d.Verdict); d.Fix.IsComplete {
		d.FixedScript = d.Fix.Source
	}
	for _, step := range d.Fix.Steps {
		d.addFindingsAfterFix(diagnoseScript(step).Findings)
	}
}

func (d *Diagnosis) addFindingsAfterFix(findings []*Finding) {
	for _, f := range findings {
		hasSameRule := func(other *Finding) bool { return other.Rule == f.Rule }
		isReported := slices.ContainsFunc(slices.Concat(d.Findings, d.FindingsAfterFix), hasSameRule)
		if f.FromSnapshot && f.IsConfident() && f.ExplainedBy == "" && !isReported {
			d.FindingsAfterFix = append(d.FindingsAfterFix, f)
		}
	}
}

// IsAffectedByRules reports whether any rule in ids could influence the diagnosis of input. It is much cheaper than Diagnose.
func (s *Set) IsAffectedByRules(input Input, ids []string) bool {
	active, isOther := s.selectActiveRules(input), func(r *Rule) bool { return !slices.Contains(ids, r.ID) }
	if slices.ContainsFunc(active.noiseRules, func(r *Rule) bool { return !isOther(r) }) {
		return true
	}
	selectedRules := slices.DeleteFunc(active.liveRules, isOther)
	if len(selectedRules) == 0 {
		return false
	}
	findings, _ := active.runRules(selectedRules, active.buildFacts(input))
	return len(findings) > 0
}
