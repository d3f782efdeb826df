package editor

import (
	"context"
	"errors"

	"whybot/bot/sites"
	"whybot/internal/textfile"
	"whybot/rules"
)

// TestResult is the result of running the examples of rules.
type TestResult struct {
	PassedCount int
	Failures    []error
	Warnings    []string
}

// TestAll runs the examples of every rule, or of those that apply to clusterName if it is not empty.
func (e *Editor) TestAll(ctx context.Context, clusterName string) (TestResult, error) {
	entries, err := e.ListRules(ctx, clusterName)
	for i, entry := range entries {
		if entry.Origin != Stored { // a stored rule may override or outrank it on purpose
			entries[i].Site = entry.Site.WithoutStoredRules()
		}
	}
	return e.testEntries(ctx, entries), err
}

// TestFiles runs the examples of the rules in files as if they were stored: on clusterName or, if it is empty, where each rule applies.
func (e *Editor) TestFiles(ctx context.Context, clusterName string, files []textfile.File) (result TestResult, err error) {
	p, err := e.newProposal(ctx)
	for _, file := range files {
		err = errors.Join(err, p.applyEdit(Edit{File: file, Force: true}))
	}
	if clusterName != "" && err == nil {
		var site *sites.Site
		site, err = e.sites.FindSite(ctx, clusterName)
		p.base.sites = []*sites.Site{site}
	}
	if err != nil {
		return result, err
	}
	for _, rule := range p.submitted {
		entry := p.findChangedEntry(rule)
		if entry.LoadError != nil {
			return result, rule.relocateError(entry.LoadError)
		}
		ruleResult := e.testEntries(ctx, []Entry{entry})
		result.PassedCount += ruleResult.PassedCount
		result.Warnings = append(result.Warnings, rule.relocateMessages(ruleResult.Warnings)...)
		for _, failure := range ruleResult.Failures {
			result.Failures = append(result.Failures, rule.relocateError(failure))
		}
	}
	if p.PlaceholderError != nil {
		result.Warnings = append(result.Warnings, p.PlaceholderError.Error())
	}
	result.Warnings = append(result.Warnings, p.listOutrankingWarnings()...)
	return result, nil
}

func (e *Editor) testEntries(ctx context.Context, entries []Entry) (result TestResult) {
	rulesBySite := map[*sites.Site][]*rules.Rule{}
	for _, entry := range entries {
		if entry.LoadError != nil {
			result.Failures = append(result.Failures, entry.LoadError)
		} else if entry.Status != rules.Disabled {
			rulesBySite[entry.Site], result.PassedCount = append(rulesBySite[entry.Site], entry.Rule), result.PassedCount+len(entry.Examples)
			if entry.Origin != BuiltIn {
				result.Warnings = append(result.Warnings, entry.Site.Rules.LintRule(entry.Rule)...)
			}
		}
	}
	for site, siteRules := range rulesBySite {
		failures := e.sites.TestRules(ctx, site, siteRules)
		result.PassedCount, result.Failures = result.PassedCount-len(failures), append(result.Failures, failures...)
	}
	return result
}
