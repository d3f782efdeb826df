package rules

import (
	"maps"
	"slices"
	"strings"

	"whybot/internal/textfile"
	"whybot/internal/yamlfile"
)

// SplitVariants splits text, which is the concatenated sources of rules with the same id, into one source each. Such rules are
// called variants, and their scopes must not overlap. A Set holds one of them. Text that does not parse is returned whole.
func SplitVariants(text string) []string {
	if strings.Count("\n"+text, "\n-") > 1 { // each source has one unindented dash, so most texts need no parsing
		root := yamlfile.Parse(textfile.File{Text: text})
		if variants := root.SplitItems(); root.Err() == nil && len(variants) > 1 {
			return variants
		}
	}
	return []string{text}
}

// ParseScope returns the `clusters` and the unvalidated `expires` of the first rule in text, without compiling it.
func ParseScope(text string) (clusters []string, expires Expiry) {
	items := yamlfile.Parse(textfile.File{Text: text}).List()
	if len(items) == 0 {
		return nil, ""
	}
	return parseScope(items[0])
}

func parseScope(item yamlfile.Value) (clusters []string, expires Expiry) {
	fields := maps.Collect(item.Entries())
	if names, isPresent := fields["clusters"]; isPresent {
		for _, name := range names.Texts() {
			clusters = append(clusters, strings.ToLower(name))
		}
	}
	if value, isPresent := fields["expires"]; isPresent {
		expires = Expiry(value.Text())
	}
	return clusters, expires
}

// ScopesOverlap reports whether a and b have a cluster in common. An empty scope includes all clusters.
func ScopesOverlap(a, b []string) bool {
	return len(a) == 0 || len(b) == 0 || slices.ContainsFunc(a, func(name string) bool { return slices.Contains(b, name) })
}

func haveOverlappingScopes(a, b yamlfile.Value) bool {
	scopeA, _ := parseScope(a)
	scopeB, _ := parseScope(b)
	return ScopesOverlap(scopeA, scopeB)
}
