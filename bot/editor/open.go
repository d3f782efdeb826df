package editor

import (
	"context"
	"slices"

	"whybot/rules"
)

// OpenedRule is a rule with its source text, for editing.
type OpenedRule struct {
	// Entry describes the first variant in YAML or, if YAML is not stored yet, the rule that it is a copy of.
	Entry Entry
	YAML  string
	// Name and Version are the key and the value for Edit.BaseVersions.
	Name    RuleName
	Version int64
	// Variants holds all stored variants of the rule, and IsStored is true if YAML consists of some of them.
	Variants []Entry
	IsStored bool
	// OriginalOrigin is the origin of the rule that YAML overrides, or empty.
	OriginalOrigin Origin
}

// OpenRule returns the text with which to change the rule on the clusters in ruleName, which is the text form of a RuleName.
// That is their stored variant or, if they have none, a copy that is scoped to them.
//
// If ruleName has no cluster, defaultCluster selects among the stored variants and the original rule. Without either, the
// result has all stored variants.
func (e *Editor) OpenRule(ctx context.Context, defaultCluster, ruleName string) (OpenedRule, error) {
	s, err := e.loadSnapshot(ctx)
	if err != nil {
		return OpenedRule{}, err
	}
	name := ParseRuleName(ruleName)
	scope, stored := name.Clusters, s.listVariants(name.ID)
	if len(scope) == 0 {
		scope = splitClusterNames(defaultCluster)
	}
	original := s.findOriginalOn(name.ID, scope)
	opened := OpenedRule{Entry: original, Version: s.findStored(name.ID).Version, OriginalOrigin: original.Origin}
	for _, v := range stored {
		opened.Variants = append(opened.Variants, s.findStoredEntry(v.file()))
	}
	hasOriginalInScope := original.Rule != nil && rules.ScopesOverlap(original.Name().Clusters, scope)
	selected, _ := filterVariants(stored, scope)
	if len(selected) == 0 && len(name.Clusters) == 0 && !hasOriginalInScope {
		selected = stored
	}
	switch {
	case len(selected) > 0:
		opened.Entry, opened.YAML, opened.IsStored = s.findStoredEntry(selected[0].file()), joinVariants(selected), true
		opened.Name = RuleName{name.ID, mergeScopes(selected)}
		return opened, nil
	case len(stored) > 0 && !hasOriginalInScope:
		opened.Entry, opened.YAML = opened.Variants[0], stored[0].text
	case original.Rule == nil:
		return OpenedRule{}, s.newUnknownRuleError(name.ID)
	default:
		if opened.YAML, err = original.formatOverride(); err != nil {
			return OpenedRule{}, err
		}
	}
	if opened.Name = opened.Entry.Name(); len(stored)+len(name.Clusters) == 0 || slices.Equal(opened.Name.Clusters, scope) {
		return opened, nil
	}
	if err := e.checkClustersExist(ctx, scope); err != nil {
		return OpenedRule{}, err
	}
	opened.Name.Clusters = scope
	opened.YAML, err = rules.SetKey(opened.YAML, "clusters", formatScopeValue(scope))
	return opened, err
}

func (e *Editor) checkClustersExist(ctx context.Context, clusterNames []string) error {
	for _, name := range clusterNames {
		if _, err := e.sites.FindSite(ctx, name); err != nil {
			return err
		}
	}
	return nil
}
