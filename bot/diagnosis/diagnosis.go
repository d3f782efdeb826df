package diagnosis

import (
	"slices"
	"time"

	"whybot/bot/sites"
	"whybot/internal/textfile"
	"whybot/rules"
	"whybot/rules/paste"
	"whybot/rules/script"
	"whybot/store/cluster"
)

// Diagnosis is the result of the rules, with the script and the cluster that they ran on. Its methods are pure.
type Diagnosis struct {
	Result rules.Diagnosis
	Script *script.Script
	// Cluster is the view for the reply's audience.
	Cluster *cluster.Cluster
	// CandidateSites holds the stored sites if there are several, and the paste identifies none of them.
	CandidateSites []*sites.Site
	// ClusterError is set if the input is or may be from a cluster that fails to load. The rules then ran without a cluster.
	ClusterError *sites.ClusterLoadError

	// HasUnreadInput is true if the request had an attachment that could not be read.
	HasUnreadInput bool

	// mayReportFailure is the result of paste.Paste.MayReportFailure, and hasUnreadParts summarizes listUnreadParts.
	mayReportFailure, hasUnreadParts bool

	excerpts    []textfile.File
	now         time.Time
	snapshotAge time.Duration
}

// Empty returns a diagnosis without findings, script or cluster.
func Empty() Diagnosis { return Diagnosis{Script: &script.Script{}, Cluster: &cluster.Cluster{}} }

// IsConfident reports whether the top finding is reliable enough for an automatic reply.
func (d Diagnosis) IsConfident() bool { return d.Result.IsConfident() }

// HasDiagnosticInput reports whether the input contains a log or a script, and not only conversation.
func (d Diagnosis) HasDiagnosticInput() bool {
	return len(d.Result.Findings)+len(d.Result.ShadowFindings) > 0 || d.Result.IndicatesFailure || d.Script.Present
}

// TopFinding returns the finding that a reply begins with, or nil. Hints count only if isRequested.
func (d Diagnosis) TopFinding(isRequested bool) *rules.Finding {
	if findings := d.listVisibleFindings(isRequested); len(findings) > 0 {
		return findings[0]
	}
	return nil
}

func (d Diagnosis) listVisibleFindings(isRequested bool) []*rules.Finding {
	return slices.DeleteFunc(slices.Clone(d.Result.Findings), func(f *rules.Finding) bool {
		return f.ExplainedBy != "" || f.Confidence == rules.Hint && !isRequested
	})
}

// ExcludeRules returns the diagnosis without the findings of rejectedRules, and without other findings of the same causes.
// The causes that those rules had suppressed become candidates again.
func (d Diagnosis) ExcludeRules(rejectedRules []string) Diagnosis {
	if len(rejectedRules) == 0 {
		return d
	}
	var remaining []*rules.Finding
	for _, f := range d.Result.Findings {
		candidate := *f
		if slices.Contains(rejectedRules, f.ExplainedBy) && f.Role == rules.Cause {
			candidate.ExplainedBy = ""
		}
		rejectsCause := func(other *rules.Finding) bool {
			return slices.Contains(rejectedRules, other.Rule) && other.Cause == f.Cause
		}
		if f.Role != rules.Advice && !slices.ContainsFunc(d.Result.Findings, rejectsCause) {
			remaining = append(remaining, &candidate)
		}
	}
	d.Result.Findings, d.CandidateSites = remaining, nil
	return d
}

// dependsOnCluster reports whether the top finding would differ on one of the CandidateSites.
func (d Diagnosis) dependsOnCluster() bool {
	if len(d.CandidateSites) == 0 {
		return false
	}
	summarize := func(findings []*rules.Finding) string {
		if len(findings) == 0 {
			return ""
		}
		return findings[0].Rule + findings[0].Title.String()
	}
	p := paste.Parse(d.ExtractExcerpts()...)
	return slices.ContainsFunc(d.CandidateSites, func(site *sites.Site) bool {
		input := rules.Input{Paste: p, Cluster: newView(site.Cluster, cluster.Audience{}, p), Now: d.now}
		return summarize(site.Rules.Diagnose(input).Findings) != summarize(d.Result.Findings)
	})
}
