package rules

import (
	"whybot/rules/facts"
	"whybot/rules/markup"
	"whybot/rules/paste"
)

// activeRules are the rules of a Set that apply to one cluster at one time.
type activeRules struct {
	set                                *Set
	liveRules, shadowRules, noiseRules []*Rule
}

func (s *Set) selectActiveRules(input Input) *activeRules {
	a := &activeRules{set: s, liveRules: make([]*Rule, 0, len(s.versions))}
	for _, versions := range s.versions {
		a.addActiveVersion(versions, input)
	}
	return a
}

// addActiveVersion adds the newest live version in versions, unless a newer version disables the rule. It also adds any newer
// shadow version.
func (a *activeRules) addActiveVersion(versions []*Rule, input Input) {
	for _, rule := range versions {
		switch status := rule.effectiveStatus(input); {
		case status == Disabled:
			return
		case status == Live && rule.Role == Noise:
			a.noiseRules = append(a.noiseRules, rule)
			return
		case status == Live:
			a.liveRules = append(a.liveRules, rule)
			return
		case status == Shadow && rule.Role != Noise:
			a.shadowRules = append(a.shadowRules, rule)
		}
	}
}

func (a *activeRules) scanPaste(text *paste.Paste) *paste.Search {
	search := text.Search(a.set.scanner())
	masks := make([]paste.Mask, len(a.noiseRules))
	for i, rule := range a.noiseRules {
		masks[i] = *rule.mask
	}
	search.SetMasks(masks)
	return search
}

func (a *activeRules) buildFacts(input Input) *facts.Facts {
	facts := facts.New(input.Paste, a.scanPaste(input.Paste), input.Cluster, input.User, input.Now)
	facts.SetRecord(input.Record, a.set.scanner())
	if len(facts.Verdict.Problems) > 0 && a.set.library.Common("ran").IsTrue(facts) {
		facts.Verdict.Problems = nil // the job ran, so the predicted rejection is wrong
	}
	return facts
}

func (a *activeRules) runLiveRules(facts *facts.Facts) Diagnosis {
	findings, ruleErrors := a.runRules(a.liveRules, facts)
	return Diagnosis{Findings: findings, RuleErrors: ruleErrors, Verdict: facts.Verdict}
}

const maxFindingsPerRule = 10

// runRules returns the ranked findings of rules, and the errors of those that fail.
func (a *activeRules) runRules(rules []*Rule, facts *facts.Facts) (findings []*Finding, ruleErrors []RuleError) {
	for _, rule := range rules {
		if !rule.mayFire(facts) {
			continue
		}
		if found, err := rule.compiled().run(facts, a.set.library.causes); err != nil {
			ruleErrors = append(ruleErrors, RuleError{rule.ID, err})
		} else {
			findings = append(findings, found...)
		}
	}
	limitIgnoredDirectiveBeats(findings, facts.Script.Directives)
	findings = rankFindings(findings)
	propagateSuppression(findings)
	return findings, ruleErrors
}

func (r *Rule) run(facts *facts.Facts, causes map[string]causeDefaults) (found []*Finding, err error) {
	if r.compileErr != nil {
		return nil, r.compileErr
	}
	r.loop.Run(facts, func() {
		if len(found) < maxFindingsPerRule && r.when.IsTrue(facts) {
			found = append(found, r.buildFinding(facts, causes))
		}
	})
	return found, facts.Err()
}

// buildFinding renders the finding of a rule whose condition has just evaluated to true on facts.
func (r *Rule) buildFinding(facts *facts.Facts, causes map[string]causeDefaults) *Finding {
	hits := facts.UsedHits()
	if r.evidence != nil {
		hits = r.evidence.EvaluateHits(facts)
	}
	hits = deduplicateHits(hits)
	f := &Finding{
		Rule: r.ID, Role: r.Role, Confidence: r.Confidence, Cause: r.cause.Render(facts).String(),
		Title:        renderTexts(r.titles, facts)[0],
		Explain:      markup.Join(renderTexts(r.explanation, facts), " "),
		Fixes:        renderTexts(r.fixes, facts),
		Evidence:     newQuotes(hits),
		Links:        []Link{},
		FromSnapshot: r.readsSnapshot,
		Refuses:      r.refuses,
		beats:        r.beats,
		hits:         hits,
		problem:      facts.CurrentProblem(),
	}
	f.Needs, f.Blames, f.Nodes = r.resolveNeed(facts, causes[f.Cause]), r.resolveBlame(causes[f.Cause]), r.findNodes(facts, hits)
	if r.doubt != nil && r.doubt.IsTrue(facts) {
		f.Confidence = Hint
	}
	if siteURL := facts.Cluster.FindDocsURL(f.Cause); siteURL != "" {
		f.Links = append(f.Links, newLink(facts.Cluster.Title, siteURL))
	}
	for _, doc := range r.docs {
		if doc.when.IsTrue(facts) {
			f.Links = append(f.Links, doc.link)
		}
	}
	return f
}

func renderTexts(texts []conditionalText, facts *facts.Facts) []markup.Text {
	rendered := []markup.Text{}
	for _, text := range texts {
		if text.when.IsTrue(facts) {
			rendered = append(rendered, text.template.Render(facts))
		}
	}
	return rendered
}
