package editor

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"whybot/bot/reply"
	"whybot/bot/sites"
	"whybot/internal/spelling"
	"whybot/internal/textfile"
	"whybot/rules"
	"whybot/store/db"
)

// snapshot holds all rules at one point in time.
type snapshot struct {
	// sites starts with the default site.
	sites []*sites.Site
	// latest holds the latest version of each stored rule, and version the highest version number.
	latest  []db.RuleVersion
	version int64
	// files holds one file for each variant of a stored rule.
	files []textfile.File
}

func (e *Editor) loadSnapshot(ctx context.Context) (s snapshot, err error) {
	if s.latest, err = e.store.ListLatestRules(ctx); err != nil {
		return s, err
	}
	if len(s.latest) > 0 {
		s.version = s.latest[len(s.latest)-1].Version
	}
	s.files = sites.BuildRuleFiles(s.latest)
	s.sites, err = e.sites.ListSitesWithDefault(ctx)
	return s, err
}

// findStored returns the latest version of the rule id, or the zero value.
func (s snapshot) findStored(id string) db.RuleVersion {
	if i := slices.IndexFunc(s.latest, func(v db.RuleVersion) bool { return v.Rule == id }); i >= 0 {
		return s.latest[i]
	}
	return db.RuleVersion{}
}

// listVariants returns the stored variants of the rule id.
func (s snapshot) listVariants(id string) []variant { return parseVariants(id, s.findStored(id).YAML) }

// listBuiltins returns the built-in rules.
func (s snapshot) listBuiltins() []*rules.Rule {
	return s.sites[0].WithoutStoredRules().Rules.ListRules()
}

// listEntries returns the stored rules, the built-in ones and those of the site directories, in that order. IsOverridden is
// computed for clusterName, which may be empty.
func (s snapshot) listEntries(clusterName string) []Entry {
	var entries []Entry
	for _, file := range s.files {
		entries = append(entries, s.findStoredEntry(file))
	}
	for _, rule := range s.listBuiltins() {
		entries = append(entries, Entry{Rule: rule, Origin: BuiltIn, Site: s.sites[0]})
	}
	for _, site := range s.sites {
		for _, rule := range site.DirectoryRules {
			entries = append(entries, Entry{Rule: rule, Origin: SiteDirectory, Site: site})
		}
	}
	overrides := map[string][]*rules.Rule{}
	for i, entry := range entries {
		if entry.Origin != Stored {
			scope := splitClusterNames(cmp.Or(entry.Site.Cluster.Name, clusterName))
			entries[i].IsOverridden = slices.ContainsFunc(overrides[entry.ID], func(r *rules.Rule) bool { return containsScope(r.Clusters, scope) })
		} else if entry.State() == StateLive || entry.State() == StateDisabled {
			overrides[entry.ID] = append(overrides[entry.ID], entry.Rule)
		}
	}
	return entries
}

// findStoredEntry returns the entry for file, which is one of s.files. It searches all sites that load file, because a rule for
// one cluster may refer to the rules of that site's directory.
func (s snapshot) findStoredEntry(file textfile.File) Entry {
	id, candidates := file.Name, s.selectSitesWithVariant(file)
	entry := Entry{Rule: &rules.Rule{ID: id}, Origin: Stored, Site: candidates[0], LoadError: candidates[0].FindLoadError(id)}
	for _, site := range candidates {
		rule := site.Rules.Rule(id)
		if rule == nil || site.FindLoadError(id) != nil {
			continue
		}
		// An unscoped disable-only rule loads only on the sites that have the rule that it disables.
		if len(rule.Clusters) == 0 && (entry.LoadError == nil || rule.IsDisableOnly) || slices.Contains(rule.Clusters, site.Cluster.Name) {
			return Entry{Rule: rule, Origin: Stored, Site: site}
		}
		if entry.LoadError == nil { // the rule's cluster may not be stored
			entry.Rule = rule
		}
	}
	if entry.LoadError != nil {
		entry.Clusters, _ = rules.ParseScope(file.Text)
	}
	return entry
}

// selectSitesWithVariant returns at least one site whose rule set has file, and not another variant of the same rule.
func (s snapshot) selectSitesWithVariant(file textfile.File) []*sites.Site {
	isOtherVariant := func(other textfile.File) bool { return other.Name == file.Name && other.Text != file.Text }
	if !slices.ContainsFunc(s.files, isOtherVariant) {
		return s.sites
	}
	scope, _ := rules.ParseScope(file.Text)
	inScope := slices.DeleteFunc(slices.Clone(s.sites), func(site *sites.Site) bool { return !slices.Contains(scope, site.Cluster.Name) })
	if len(inScope) == 0 {
		return []*sites.Site{s.sites[0].WithStoredRules(slices.DeleteFunc(slices.Clone(s.files), isOtherVariant))}
	}
	return inScope
}

// listDefiningClusters returns the clusters whose site directory has the rule id.
func (s snapshot) listDefiningClusters(id string) (clusterNames []string) {
	for _, site := range s.sites {
		if slices.ContainsFunc(site.DirectoryRules, func(rule *rules.Rule) bool { return rule.ID == id }) {
			clusterNames = append(clusterNames, site.Cluster.Name)
		}
	}
	return clusterNames
}

// findOriginalOn is findOriginal, but prefers a rule from the site directory of one of clusterNames.
func (s snapshot) findOriginalOn(id string, clusterNames []string) Entry {
	definingClusters := s.listDefiningClusters(id)
	for _, site := range s.sites {
		if name := site.Cluster.Name; slices.Contains(clusterNames, name) && slices.Contains(definingClusters, name) {
			return Entry{Rule: site.WithoutStoredRules().Rules.Rule(id), Origin: SiteDirectory, Site: site}
		}
	}
	return s.findOriginal(id)
}

// findOriginal returns the rule that a stored rule with id would override. Its Rule is nil if there is none.
func (s snapshot) findOriginal(id string) Entry {
	origin := BuiltIn
	for _, site := range s.sites {
		if rule := site.WithoutStoredRules().Rules.Rule(id); rule != nil {
			return Entry{Rule: rule, Origin: origin, Site: site}
		}
		origin = SiteDirectory
	}
	return Entry{}
}

// diffRule compares the variants that differ between two stored texts of the rule id. A missing variant stands for the original
// rule, unless the other side is disable-only. If there are several variants, the first line names the changed ones.
func (s snapshot) diffRule(id, before, after string) string {
	oldVariants, newVariants := parseVariants(id, before), parseVariants(id, after)
	removed := slices.DeleteFunc(slices.Clone(oldVariants), func(v variant) bool { return v.isIn(newVariants) })
	added := slices.DeleteFunc(slices.Clone(newVariants), func(v variant) bool { return v.isIn(oldVariants) })
	before, after = joinVariants(removed), joinVariants(added)
	scope := slices.Compact(slices.Sorted(slices.Values(mergeScopes(slices.Concat(removed, added)))))
	var original, heading string
	if entry := s.findOriginalOn(id, scope); entry.Rule != nil && !isDisableOnly(before+after) {
		original, _ = entry.formatOverride()
	}
	if max(len(oldVariants), len(newVariants)) > 1 && before != after {
		heading = " " + RuleName{id, scope}.String() + "\n"
	}
	return heading + diffFullLines(cmp.Or(before, original), cmp.Or(after, original))
}

// diffFullLines does not truncate lines, because two long lines may differ only at their end.
func diffFullLines(before, after string) string {
	return reply.DiffLinesWithLimit(before, after, rules.MaxRuleSize)
}

// UnknownRuleError reports an id that no current rule has. Suggestion is a similar id, or empty.
type UnknownRuleError struct{ ID, Suggestion string }

func (e *UnknownRuleError) Error() string {
	return fmt.Sprintf("unknown rule %s; did you mean %s?", e.ID, cmp.Or(e.Suggestion, "one from `rules list`"))
}

func (s snapshot) newUnknownRuleError(id string) error {
	var ids []string
	for _, entry := range s.listEntries("") {
		ids = append(ids, entry.ID)
	}
	return &UnknownRuleError{ID: id, Suggestion: spelling.FindNearest(id, ids)}
}

func (s snapshot) newNotStoredError(name RuleName) error {
	if stored := s.listVariants(name.ID); len(stored) > 0 {
		return fmt.Errorf("the stored rule %s applies to %s, and not to %s",
			name.ID, formatScope(mergeScopes(stored)), formatScope(name.Clusters))
	}
	if original := s.findOriginal(name.ID); original.Rule != nil {
		return fmt.Errorf("%s is a %s rule with no stored override; disable it, or edit it", name.ID, original.Origin)
	}
	return s.newUnknownRuleError(name.ID)
}
