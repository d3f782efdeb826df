package editor

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"whybot/rules"
	"whybot/store/db"
)

// Operation is a kind of Update. Its value is the name of the `rules` subcommand.
type Operation string

// The operations.
const (
	// Disable turns a rule off. For a rule that is not stored, it stores a disable-only override, which can have its own scope and expiry.
	Disable Operation = "disable"
	// Enable makes a disabled or shadow rule live.
	Enable Operation = "enable"
	// Shadow makes a stored rule record its findings without sending them.
	Shadow Operation = "shadow"
	// SetScope restricts a stored rule to the clusters in Update.Value. The value `all` removes the restriction.
	SetScope Operation = "scope"
	// SetExpiry sets the expiry of a stored rule to Update.Value: a date, a time, `today`, `tomorrow`, a weekday or `never`.
	SetExpiry Operation = "expire"
	// Remove deletes a stored rule, so that the rule that it overrode applies again.
	Remove Operation = "remove"
	// Rollback restores the version in Update.Value or, if that is empty, the previous version. Each further rollback without a
	// value goes one version further back.
	Rollback Operation = "rollback"
)

// historyNotes holds the note with which each operation is recorded.
var historyNotes = map[Operation]string{
	Disable: "disabled", Enable: "enabled", Shadow: "set to shadow", SetScope: "scoped", SetExpiry: "expiry set",
	Remove: "removed", Rollback: "rolled back",
}

// Update is a change to one property of a rule.
type Update struct {
	Operation Operation
	// Rule is the text form of a RuleName.
	Rule string
	// Value must be empty, except for SetScope, SetExpiry and Rollback.
	Value  string
	Author string
	// BaseVersion is the latest version of the rule that the author has seen, or nil to update any version.
	BaseVersion *int64
}

// formatNote returns a note that identifies u in the history of its rule.
func (u Update) formatNote() string {
	note := historyNotes[u.Operation]
	if u.Operation == Rollback && u.Value != "" {
		note += " to version " + u.Value
	} else if u.Value != "" {
		note += " to " + u.Value
	}
	if clusters := ParseRuleName(u.Rule).Clusters; len(clusters) > 0 {
		note += " on " + formatScope(clusters)
	}
	return note
}

// The errors for an Update whose BaseVersion is not the latest.
var (
	// ErrAlreadyApplied means that the only newer version is the result of the same Update, as after a double click.
	ErrAlreadyApplied = errors.New("this change is already saved")
	ErrStaleVersion   = errors.New("the rule was changed after you opened it")
)

// UpdateRule validates and saves update.
func (e *Editor) UpdateRule(ctx context.Context, update Update) (*Proposal, error) {
	return e.saveProposal(ctx, update.Author, update.formatNote(), func(p *Proposal) error { return e.applyUpdate(ctx, p, update) })
}

// ValidateUpdate checks update as UpdateRule does, but stores nothing.
func (e *Editor) ValidateUpdate(ctx context.Context, update Update) (*Proposal, error) {
	return e.buildProposal(ctx, func(p *Proposal) error { return e.applyUpdate(ctx, p, update) })
}

func (e *Editor) applyUpdate(ctx context.Context, p *Proposal, update Update) error {
	name := ParseRuleName(update.Rule)
	if name.ID == "" {
		return errors.New("the rule id is missing")
	}
	versions, err := e.store.ListRuleVersions(ctx, name.ID)
	if err != nil {
		return err
	}
	if err := checkBaseVersion(update, versions); err != nil {
		return err
	}
	switch operation := update.Operation; {
	case historyNotes[operation] == "":
		return fmt.Errorf("unknown command %s", operation)
	case operation == SetScope:
		return p.setScope(name, splitClusterNames(update.Value))
	case operation == SetExpiry:
		return p.updateVariants(name, func(v variant) (string, error) { return p.base.setExpiry(v.text, update.Value) })
	case operation == Rollback:
		return p.rollBackRule(name, update.Value, versions)
	case update.Value != "":
		return fmt.Errorf("%s takes one rule and no other argument; for one cluster, write %s@CLUSTER", operation, name.ID)
	case operation == Disable:
		return p.disableRule(name)
	case operation == Enable:
		return p.setStatus(name, rules.Live)
	case operation == Shadow:
		return p.setStatus(name, rules.Shadow)
	default:
		return p.updateVariants(name, func(variant) (string, error) { return "", nil })
	}
}

// checkBaseVersion compares update.BaseVersion with versions, the history of its rule, newest first.
func checkBaseVersion(update Update, versions []db.RuleVersion) error {
	if update.BaseVersion == nil {
		return nil
	}
	versions = slices.Concat(versions, []db.RuleVersion{{}}) // version 0 precedes the first one
	switch slices.IndexFunc(versions, func(v db.RuleVersion) bool { return v.Version == *update.BaseVersion }) {
	case 0:
		return nil
	case 1:
		if versions[0].Author == update.Author && versions[0].Note == update.formatNote() {
			return ErrAlreadyApplied
		}
	}
	return ErrStaleVersion
}

// updateVariants replaces the text of each stored variant that name selects with the result of update. An empty result removes
// the variant. It refuses to change a variant that also applies to a cluster that name omits.
func (p *Proposal) updateVariants(name RuleName, update func(variant) (string, error)) error {
	stored := p.base.listVariants(name.ID)
	selected, _ := filterVariants(stored, name.Clusters)
	if len(selected) == 0 {
		return p.base.newNotStoredError(name)
	}
	var updated []variant
	for _, v := range selected {
		if !containsScope(name.Clusters, v.name.Clusters) {
			return fmt.Errorf("the stored rule %s applies to %s, and not only to %s; write %s to change it there, or narrow its scope first",
				name.ID, formatScope(v.name.Clusters), formatScope(name.Clusters), v.name)
		}
		text, err := update(v)
		if err != nil {
			return err
		}
		if text != "" {
			updated = append(updated, newVariant(name.ID, text))
		}
	}
	return p.replaceVariants(name.ID, selected, updated)
}

// disableRule disables the variants that name selects. For the clusters of name that have none, it adds a disable-only one.
func (p *Proposal) disableRule(name RuleName) error {
	selected, _ := filterVariants(p.base.listVariants(name.ID), name.Clusters)
	covered := mergeScopes(selected)
	uncovered := slices.DeleteFunc(slices.Clone(name.Clusters), func(cluster string) bool { return slices.Contains(covered, cluster) })
	if len(selected) > 0 {
		if err := p.setStatus(name, rules.Disabled); err != nil || len(uncovered) == 0 {
			return err
		}
	}
	original := p.base.findOriginal(name.ID)
	if original.Rule == nil {
		return p.base.newNotStoredError(RuleName{name.ID, uncovered})
	}
	if len(uncovered) == 0 && original.Origin == SiteDirectory {
		uncovered = p.base.listDefiningClusters(name.ID)
	}
	text := fmt.Sprintf("- id: %s\n  status: disabled\n", name.ID)
	if len(uncovered) > 0 {
		text += "  clusters: " + formatScopeValue(uncovered) + "\n"
	}
	return p.replaceVariants(name.ID, nil, []variant{newVariant(name.ID, text)})
}

// setStatus also removes an expiry that has passed, because the status would otherwise have no effect.
func (p *Proposal) setStatus(name RuleName, status rules.Status) error {
	value := string(status)
	if status == rules.Live {
		value = ""
	}
	err := p.updateVariants(name, func(v variant) (string, error) {
		entry := p.base.findStoredEntry(v.file())
		switch {
		case entry.IsDisableOnly && status == rules.Live:
			return "", nil
		case entry.IsDisableOnly && status == rules.Shadow:
			return "", fmt.Errorf("the stored override of %s only disables it; enable it, or edit it", v.name)
		}
		text, err := rules.SetKey(v.text, "status", value)
		if err == nil && entry.State() == StateExpired {
			return rules.SetKey(text, "expires", "")
		}
		if !entry.Expires.IsZero() {
			p.addWarning("this applies only until %s; `rules expire %s never` removes the expiry", entry.Expires, v.name)
		}
		return text, err
	})
	if err != nil || len(name.Clusters) > 0 || p.base.findOriginal(name.ID).Origin != BuiltIn {
		return err
	}
	if scope := mergeScopes(p.variants[name.ID]); len(p.variants[name.ID]) > 1 {
		p.addWarning("this applies only on %s", formatScope(scope))
	} else if len(scope) > 0 {
		p.addWarning("this applies only on %s; `rules scope %s all` removes the restriction", formatScope(scope), name.ID)
	}
	return nil
}

func (p *Proposal) setScope(name RuleName, clusterNames []string) error {
	if len(clusterNames) == 0 {
		return errors.New("name the clusters, or write all")
	}
	if slices.Equal(clusterNames, []string{"all"}) {
		clusterNames = nil
	}
	if selected, _ := filterVariants(p.base.listVariants(name.ID), name.Clusters); len(selected) > 1 {
		return fmt.Errorf("%s has %d variants; name one, such as %s", name.ID, len(selected), selected[0].name)
	}
	return p.updateVariants(name, func(v variant) (string, error) {
		return rules.SetKey(v.text, "clusters", formatScopeValue(clusterNames))
	})
}

// rollBackRule restores the version with the number targetVersion or, if that is empty, the predecessor of versions[0].
// versions is the history of the rule, newest first.
func (p *Proposal) rollBackRule(name RuleName, targetVersion string, versions []db.RuleVersion) error {
	switch {
	case len(versions) == 0:
		return p.base.newNotStoredError(name)
	case len(name.Clusters) > 0:
		return fmt.Errorf("the variants of %s share one history; write the id without a cluster", name.ID)
	}
	number, previous := versions[0].Previous, versions[0].Version
	if targetVersion != "" {
		number, _ = strconv.ParseInt(targetVersion, 10, 64)
	}
	var target db.RuleVersion
	switch i := slices.IndexFunc(versions, func(v db.RuleVersion) bool { return v.Version == number }); {
	case i >= 0:
		target = versions[i]
	case targetVersion != "":
		return fmt.Errorf("%s has no version %s; `rules history %[1]s` lists its versions", name.ID, targetVersion)
	case versions[0].YAML == "":
		return fmt.Errorf("%s has no earlier version to roll back to; to restore one, add its number from `rules history %[1]s`", name.ID)
	}
	if targetVersion == "" {
		previous = target.Previous
	}
	stored, restored := p.base.listVariants(name.ID), parseVariants(name.ID, target.YAML)
	if p.setVariants(name.ID, restored, restored); len(p.Changes) == 0 {
		return nil
	}
	p.Changes[0].Previous, p.undoVersion = previous, versions[0].Version
	if len(stored) > 0 && len(restored) > 0 && !containsScope(mergeScopes(stored), mergeScopes(restored)) {
		p.addWarning("the scope of %s grows from %s to %s", name.ID, formatScope(mergeScopes(stored)), formatScope(mergeScopes(restored)))
	}
	return nil
}
