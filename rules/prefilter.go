package rules

import (
	"slices"

	"whybot/rules/paste"
	"whybot/rules/scan"
)

// NewPrefilter returns a function that is false only for a paste on which none of rules can fire. It scans for their `match`
// patterns alone, which is much cheaper than warming up the scanner of a new Set. It is always true if a rule has no `match`.
func NewPrefilter(rules []*Rule) func(*paste.Paste) bool {
	patterns := make([]*scan.Pattern, len(rules))
	for i, rule := range rules {
		if patterns[i] = rule.match; rule.match == nil {
			return func(*paste.Paste) bool { return true }
		}
	}
	scanner := scan.New(patterns)
	return func(p *paste.Paste) bool { return slices.ContainsFunc(patterns, p.Search(scanner).MayMatch) }
}
