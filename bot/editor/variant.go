package editor

import (
	"fmt"
	"slices"
	"strings"

	"whybot/bot/reply"
	"whybot/internal/textfile"
	"whybot/rules"
)

// RuleName selects the stored variants of a rule. An id can have one variant for all clusters, or several with disjoint scopes.
// They share one history. The text form is `ID` or `ID@CLUSTER,…`.
type RuleName struct {
	ID string
	// Clusters is empty to select all variants.
	Clusters []string
}

// ParseRuleName parses the text form of a RuleName.
func ParseRuleName(text string) RuleName {
	id, clusterNames, _ := strings.Cut(text, "@")
	return RuleName{id, splitClusterNames(clusterNames)}
}

func (n RuleName) String() string {
	if len(n.Clusters) == 0 {
		return n.ID
	}
	return n.ID + "@" + strings.Join(n.Clusters, ",")
}

func splitClusterNames(text string) []string {
	return strings.Fields(strings.ReplaceAll(strings.ToLower(text), ",", " "))
}

func formatScope(clusterNames []string) string {
	if len(clusterNames) == 0 {
		return "all clusters"
	}
	return strings.Join(clusterNames, ", ")
}

// formatScopeValue returns the YAML value of `clusters`, or "" for all clusters.
func formatScopeValue(clusterNames []string) string {
	if len(clusterNames) == 0 {
		return ""
	}
	return "[" + strings.Join(clusterNames, ", ") + "]"
}

// containsScope reports whether every cluster of inner is in outer. An empty scope includes all clusters.
func containsScope(outer, inner []string) bool {
	return len(outer) == 0 || len(inner) > 0 && !slices.ContainsFunc(inner, func(name string) bool { return !slices.Contains(outer, name) })
}

// variant is the source of one variant of a rule.
type variant struct {
	name RuleName
	// text may start with empty lines, so that errors have the line numbers of the author's file.
	text string
	// fileName is the name of the author's file.
	fileName string
}

func newVariant(id, text string) variant {
	clusters, _ := rules.ParseScope(text)
	return variant{name: RuleName{id, clusters}, text: text, fileName: id}
}

// parseVariants returns the variants in the stored text of the rule id.
func parseVariants(id, text string) (variants []variant) {
	if text == "" {
		return nil
	}
	for _, source := range rules.SplitVariants(text) {
		variants = append(variants, newVariant(id, source))
	}
	return variants
}

// joinVariants returns the text in which variants are stored.
func joinVariants(variants []variant) string { return reply.JoinFunc(variants, "", variant.source) }

// mergeScopes returns the union of the scopes of variants.
func mergeScopes(variants []variant) (clusterNames []string) {
	for _, v := range variants {
		clusterNames = append(clusterNames, v.name.Clusters...)
	}
	return clusterNames
}

func (v variant) source() string { return strings.TrimLeft(v.text, "\n") }

func (v variant) file() textfile.File { return textfile.File{Name: v.name.ID, Text: v.text} }

func (v variant) overlaps(clusterNames []string) bool {
	return rules.ScopesOverlap(v.name.Clusters, clusterNames)
}

// isIn reports whether variants has one with the same source as v.
func (v variant) isIn(variants []variant) bool {
	return slices.ContainsFunc(variants, func(other variant) bool { return other.source() == v.source() })
}

// filterVariants returns the variants that overlap clusterNames, and the others.
func filterVariants(variants []variant, clusterNames []string) (overlapping, others []variant) {
	for _, v := range variants {
		if v.overlaps(clusterNames) {
			overlapping = append(overlapping, v)
		} else {
			others = append(others, v)
		}
	}
	return overlapping, others
}

// checkDisjoint returns an error if one of submitted overlaps one of kept.
func checkDisjoint(submitted, kept []variant) error {
	for _, v := range submitted {
		if overlapping, _ := filterVariants(kept, v.name.Clusters); overlapping != nil {
			other := overlapping[0].name
			return fmt.Errorf("%s already has a separate variant for %s; set a scope without it, or remove %s first",
				other.ID, formatScope(other.Clusters), other)
		}
	}
	return nil
}

// isDisableOnly reports whether text has no rule with a body, since every such rule has examples.
func isDisableOnly(text string) bool { return !strings.Contains(text, "examples") }
