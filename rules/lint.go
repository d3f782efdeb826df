package rules

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"whybot/internal/spelling"
	"whybot/rules/markup"
)

// LintRule returns warnings about parts of r that are valid but probably unintended.
func (s *Set) LintRule(r *Rule) []string {
	var warnings []string
	if suggestion := s.SuggestCause(r.Cause); suggestion != "" {
		warnings = append(warnings, fmt.Sprintf("%s: %s: the cause %s is new, and close to %s", r.Location, r.ID, r.Cause, suggestion))
	}
	for _, pattern := range r.patterns {
		for _, source := range pattern.AlternativesWithoutLiterals() {
			warning := fmt.Sprintf("%s: %s: '%s' can match without a fixed word, so it needs a separate pass over each large log; "+
				"give every alternative at least four consecutive literal characters",
				r.Location, r.ID, markup.Truncate(strings.TrimPrefix(source, "(?i)"), 60))
			if !slices.Contains(warnings, warning) {
				warnings = append(warnings, warning)
			}
		}
	}
	return warnings
}

// SuggestCause returns the built-in cause of which cause is probably a typo, or "".
func (s *Set) SuggestCause(cause string) string {
	nearest := spelling.FindNearest(cause, slices.Sorted(maps.Keys(s.library.causes)))
	if nearest == cause || !spelling.IsTypoOf(cause, nearest) {
		return ""
	}
	return nearest
}
