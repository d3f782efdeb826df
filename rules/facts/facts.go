// Package facts defines what rule expressions can read and call, and what that costs.
//
// To add a function, add a row to Functions. To add a field, give it an `expr` tag and describe it in
// fields.yaml. `go test ./rules/facts -update` generates docs/reference.md from both.
package facts

import (
	"time"

	"whybot/rules/paste"
	"whybot/rules/preflight"
	"whybot/rules/script"
	"whybot/store/cluster"
	"whybot/store/job"
)

// Facts is the environment of rule expressions for one diagnosis. It evaluates one rule at a time, and is
// not safe for concurrent use.
type Facts struct {
	Log      *Text              `expr:"log"`
	Question *Text              `expr:"question"`
	Script   *Script            `expr:"script"`
	Noise    *Text              `expr:"noise"`
	Job      *job.Request       `expr:"job"`
	Verdict  *preflight.Verdict `expr:"verdict"`
	Record   *job.Record        `expr:"record"`
	JobID    string             `expr:"job_id"`
	Cluster  *cluster.Cluster   `expr:"cluster"`
	Now      time.Time          `expr:"now"`

	Search *paste.Search

	paste  *paste.Paste
	status recordStatus
	// commonValues caches the variables that all rules share.
	commonValues map[*Variable]Value
	rule         ruleState
}

// New returns the facts of paste p on cluster c. user is the sender's login name, or "" if it is unknown.
func New(p *paste.Paste, search *paste.Search, c *cluster.Cluster, user string, now time.Time) *Facts {
	f := &Facts{
		Job: p.Script.BuildRequest(c.Scheduler), Verdict: &preflight.Verdict{}, Cluster: c, Now: now, JobID: "JOBID",
		paste: p, Search: search, commonValues: map[*Variable]Value{}, rule: ruleState{values: map[*Variable]Value{}},
	}
	f.Log, f.Question, f.Noise = &Text{f, paste.Log}, &Text{f, paste.Question}, &Text{f, paste.Noise}
	f.Script = &Script{
		Script:        *p.Script,
		FirstCRLFLine: p.ScriptLine(p.Script.FirstCRLFLine),
		FirstNBSPLine: p.ScriptLine(p.Script.FirstNBSPLine),
		text:          Text{f, paste.Script},
	}
	if p.Script.IsJob() {
		f.Verdict = preflight.Check(c, f.Job, user, now)
	}
	if len(f.Job.LaterComponents) > 0 { // Rules see the component that the verdict describes, as one part of the job.
		component := p.Script.SelectComponent(f.Verdict.Component)
		f.Script.Directives, f.Job = component.Directives, component.BuildRequest(c.Scheduler)
		f.Job.Incomplete = true
	}
	return f
}

// ResolveHit returns the evidence that value refers to: a line of the paste or the job record. It returns nil for other values.
func (f *Facts) ResolveHit(value Value) *paste.Hit {
	if isNilPointer(value) {
		return nil
	}
	switch v := value.(type) {
	case *paste.Hit:
		return v
	case *job.Record:
		return f.status.hit
	case *script.Directive:
		return f.paste.ScriptLine(v.Line)
	case *script.Command:
		return f.paste.ScriptLine(v.Line)
	case *script.Module:
		return f.paste.ScriptLine(v.Line)
	default:
		return nil
	}
}
