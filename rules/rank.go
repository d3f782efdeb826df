package rules

import (
	"cmp"
	"slices"
	"strings"

	"whybot/rules/script"
)

// rankFindings sorts findings by role, `beats`, confidence and position in the paste, and sets ExplainedBy. A refusal precedes every
// wait and notice, hints follow all confident findings, and advice is last.
func rankFindings(findings []*Finding) []*Finding {
	demoteBelowRefusals(findings)
	slices.SortStableFunc(findings, compareFindings)
	ranked := make([]*Finding, 0, len(findings))
	var appendRanked func(f *Finding)
	appendRanked = func(f *Finding) {
		if slices.Contains(ranked, f) {
			return
		}
		for _, other := range findings { // a finding that beats f is inserted directly before f
			if other.tier() == f.tier() && slices.Contains(other.beats, f.Rule) {
				appendRanked(other)
			}
		}
		if i := slices.IndexFunc(ranked, func(better *Finding) bool { return better.explains(f) }); i >= 0 {
			f.ExplainedBy = ranked[i].Rule
		}
		ranked = append(ranked, f)
	}
	for _, f := range findings {
		appendRanked(f)
	}
	return ranked
}

// compareFindings defines the order before `beats` is applied.
func compareFindings(a, b *Finding) int {
	return cmp.Or(
		cmp.Compare(a.tier(), b.tier()),
		cmp.Compare(slices.Index(confidences, a.Confidence), slices.Index(confidences, b.Confidence)),
		a.comparePosition(b),
	)
}

func (f *Finding) tier() int {
	group := f.demotion
	if !f.IsConfident() {
		group = severityUnconfident
	}
	return int(group)*len(roles) + slices.Index(roles, f.Role)
}

// severity orders the findings about a job that has not started, the most severe first.
type severity int

const (
	severityRefusal severity = iota
	severityNeverStarts
	// severityNotice is a wait that ends by itself, or a remark on a script that sbatch accepts.
	severityNotice
	// severityUnconfident is the group of hints and advice.
	severityUnconfident
)

// classifySeverity returns false for a finding about the output of a job that ran.
func (f *Finding) classifySeverity() (severity, bool) {
	switch {
	case f.problem != nil && !f.problem.Refused:
		return severityNeverStarts, true
	case f.problem != nil || f.Refuses || strings.HasPrefix(f.Cause, "submit.") || f.Cause == "script.encoding":
		return severityRefusal, true
	default:
		return severityNotice, strings.HasPrefix(f.Cause, "pending.") || len(f.hits) > 0 && f.IsInScript()
	}
}

// PreventsStart reports whether the finding is a reason for which the job is refused or never starts.
func (f *Finding) PreventsStart() bool {
	level, _ := f.classifySeverity()
	return level < severityNotice
}

// demoteBelowRefusals sets the demotion of each finding that is less severe than a confident one, unless it accounts for
// a refusal. A predicted wait is also demoted below every confident finding in the log, since that job has not waited.
func demoteBelowRefusals(findings []*Finding) {
	for _, f := range findings {
		level, isBeforeStart := f.classifySeverity()
		beatsRefusal := slices.ContainsFunc(findings, func(other *Finding) bool {
			return other.PreventsStart() && slices.Contains(f.beats, other.Rule)
		})
		// A directive that is certainly misread, such as one with a shell variable, may be the reason for any refusal.
		if !isBeforeStart || beatsRefusal || f.Cause == causeIgnoredDirective && f.Confidence == Sure {
			continue
		}
		isPredictedWait := strings.HasPrefix(f.Cause, "pending.") && len(f.hits) > 0 && f.IsInScript()
		for _, other := range findings {
			otherLevel, isOtherBeforeStart := other.classifySeverity()
			if other.IsConfident() && (isOtherBeforeStart && otherLevel < level || !isOtherBeforeStart && isPredictedWait) {
				f.demotion = level
			}
		}
	}
}

const causeIgnoredDirective = "script.ignored-directive"

// limitIgnoredDirectiveBeats keeps a notice of ignored directives from beating a preflight problem that none of those
// directives could remove.
func limitIgnoredDirectiveBeats(findings []*Finding, directives []*script.Directive) {
	for _, other := range findings {
		if other.problem == nil || slices.ContainsFunc(directives, func(d *script.Directive) bool {
			return d.Ignored && slices.Contains(append([]string{"partition", "qos", "account"}, other.problem.Options...), d.Option)
		}) {
			continue
		}
		for _, f := range findings {
			if f.Cause == causeIgnoredDirective && f.Confidence != Sure {
				f.beats = slices.DeleteFunc(slices.Clone(f.beats), func(id string) bool { return id == other.Rule })
			}
		}
	}
}

// comparePosition orders findings by the position of their first hit. Findings without evidence are last.
func (f *Finding) comparePosition(other *Finding) int {
	if len(f.hits) == 0 || len(other.hits) == 0 {
		return cmp.Compare(len(other.hits), len(f.hits))
	}
	return f.hits[0].Compare(other.hits[0])
}

// explains reports whether f makes the lower-ranked finding worse redundant.
func (f *Finding) explains(worse *Finding) bool {
	isConsequence := (worse.Role == Wrapper || worse.Role == Symptom) && f.IsConfident()
	isDuplicate := f.Rule != worse.Rule && f.Cause == worse.Cause && len(f.hits) > 0 && f.comparePosition(worse) == 0
	return isConsequence || isDuplicate || slices.Contains(f.beats, worse.Rule)
}

// propagateSuppression clears Needs in each finding that another one explains. If the explaining finding blames a node but names
// none, and the explained findings name exactly one, it takes that node.
func propagateSuppression(ranked []*Finding) {
	for _, better := range ranked {
		var nodeNames []string
		for _, f := range ranked {
			if f.ExplainedBy == better.Rule {
				f.Needs, nodeNames = "", append(nodeNames, f.Nodes...)
			}
		}
		if nodeNames = slices.Compact(nodeNames); better.Blames == BlamesNode && len(better.Nodes) == 0 && len(nodeNames) == 1 {
			better.Nodes = nodeNames
		}
	}
}

// Beats reports whether the rule's `beats` lists id.
func (r *Rule) Beats(id string) bool { return slices.Contains(r.beats, id) }
