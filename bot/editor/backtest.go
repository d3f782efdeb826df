package editor

import (
	"context"
	"time"

	"whybot/bot/diagnosis"
	"whybot/bot/sites"
	"whybot/rules"
	"whybot/rules/paste"
	"whybot/store/thread"
)

// Backtest is the effect of a Proposal on the answers to the stored pastes.
type Backtest struct {
	// CaseCount is the number of cases that were evaluated, newest first. TimedOut is true if older cases were skipped.
	CaseCount int
	TimedOut  bool
	// PrivateCount is the number of changed answers that are omitted from Changed because their pastes are private.
	PrivateCount int
	Changed      []ChangedAnswer
}

// ChangedAnswer is the answer to a case without and with a Proposal. A nil finding means no answer.
type ChangedAnswer struct {
	Case          thread.Case
	Before, After *rules.Finding
}

// EvidenceLine returns the line that the answer quotes, or "".
func (c ChangedAnswer) EvidenceLine() string {
	for _, f := range []*rules.Finding{c.After, c.Before} {
		if f != nil && len(f.Evidence) > 0 {
			return f.Evidence[0].Text
		}
	}
	return ""
}

// Diff returns the lines in which the two answers differ, or "" if one is missing or they are from different rules.
func (c ChangedAnswer) Diff() string {
	if c.Before == nil || c.After == nil || c.Before.Rule != c.After.Rule {
		return ""
	}
	return diffFullLines(formatAnswer(c.Before), formatAnswer(c.After))
}

// RunBacktest diagnoses the stored pastes without and with p, and treats the shadow rules of p as live. It stops after timeout.
// reportProgress may be nil.
func (e *Editor) RunBacktest(ctx context.Context, p *Proposal, timeout time.Duration, reportProgress func(done, total int),
) (result Backtest, err error) {
	deadline := time.Now().Add(timeout)
	files, ruleIDs := p.buildRuleFiles(true), p.listRuleIDs()
	sitesBefore, sitesAfter := map[string]*sites.Site{}, map[string]*sites.Site{}
	for _, site := range p.base.sites {
		sitesBefore[site.Cluster.Name] = site
	}
	caseIDs, err := e.store.ListCasesWithPastes(ctx)
	if err != nil {
		return result, err
	}
	for _, id := range caseIDs {
		c, pastes, err := e.store.LoadCase(ctx, id)
		if result.TimedOut = time.Now().After(deadline); result.TimedOut || err != nil {
			return result, err
		}
		if reportProgress != nil {
			reportProgress(result.CaseCount, len(caseIDs))
		}
		name := c.Cluster
		if sitesBefore[name] == nil {
			name = ""
		}
		if sitesAfter[name] == nil {
			sitesAfter[name] = sitesBefore[name].WithStoredRules(files)
		}
		result.CaseCount++
		rulesBefore, rulesAfter := sitesBefore[name].Rules, sitesAfter[name].Rules
		input := rules.Input{Paste: paste.Parse(thread.CollectFiles(pastes)...), Cluster: sitesBefore[name].Cluster, Now: time.Now()}
		if !rulesBefore.IsAffectedByRules(input, ruleIDs) && !rulesAfter.IsAffectedByRules(input, ruleIDs) {
			continue
		}
		switch before, after := findAnswer(rulesBefore, input), findAnswer(rulesAfter, input); {
		case formatAnswer(before) == formatAnswer(after):
		case c.IsPrivate:
			result.PrivateCount++
		default:
			result.Changed = append(result.Changed, ChangedAnswer{c, before, after})
		}
	}
	return result, nil
}

// findAnswer returns the finding of the automatic reply to input, or nil. It copies only the displayed fields, because the
// original finding retains the memory of the whole diagnosis.
func findAnswer(set *rules.Set, input rules.Input) *rules.Finding {
	d := set.Diagnose(input)
	if !d.IsConfident() {
		return nil
	}
	f := d.Findings[0]
	return &rules.Finding{
		Rule: f.Rule, Cause: f.Cause, Title: f.Title, Explain: f.Explain,
		Fixes: f.Fixes, Links: f.Links, Evidence: f.Evidence,
	}
}

func formatAnswer(f *rules.Finding) string {
	if f == nil {
		return ""
	}
	return "Rule: " + f.Rule + "\nCause: " + f.Cause + "\n" + diagnosis.BuildFindingReply(f).String() + "\n"
}
