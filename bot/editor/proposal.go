package editor

import (
	"context"
	"fmt"
	"slices"

	"whybot/bot/sites"
	"whybot/internal/textfile"
	"whybot/rules"
	"whybot/store/db"
)

// Proposal is a set of changes to the stored rules.
type Proposal struct {
	// Changes omits the rules whose text is unchanged. Saving assigns their Version.
	Changes []db.RuleVersion
	// PlaceholderError is set if a rule still has the TODO of a draft. Such a rule can be previewed, but not saved.
	PlaceholderError error
	// OverwrittenConflict is a conflict that Edit.Force has suppressed, or nil.
	OverwrittenConflict *ConflictError

	base snapshot
	// variants holds all new variants of each submitted id. It has no variant for a removed rule.
	variants map[string][]variant
	// submitted includes the unchanged variants that the author gave, because an upgrade may have broken them.
	submitted []variant
	warnings  []string
	// undoVersion is the version that a rollback replaces, or 0.
	undoVersion int64
	// changedSites caches ApplyToSite.
	changedSites map[*sites.Site]*sites.Site
}

func (e *Editor) newProposal(ctx context.Context) (*Proposal, error) {
	s, err := e.loadSnapshot(ctx)
	return &Proposal{base: s, variants: map[string][]variant{}, changedSites: map[*sites.Site]*sites.Site{}}, err
}

// buildProposal returns the changes that apply makes. If only their validation fails, it returns them together with the error.
func (e *Editor) buildProposal(ctx context.Context, apply func(*Proposal) error) (*Proposal, error) {
	p, err := e.newProposal(ctx)
	if err != nil {
		return nil, err
	}
	if err := apply(p); err != nil {
		return nil, err
	}
	return p, e.validateProposal(ctx, p)
}

func (p *Proposal) addWarning(format string, args ...any) {
	p.warnings = append(p.warnings, fmt.Sprintf(format, args...))
}

// ListWarnings returns the warnings about the submitted rules. Backticks in them delimit code.
func (p *Proposal) ListWarnings() (warnings []string) {
	for _, warning := range slices.Concat(p.warnings, p.listOutrankingWarnings()) {
		if !slices.Contains(warnings, warning) { // variants often have the same warning
			warnings = append(warnings, warning)
		}
	}
	return warnings
}

// replaceVariants puts submitted at the position of the first of replaced, or last, among the variants of the rule id.
func (p *Proposal) replaceVariants(id string, replaced, submitted []variant) error {
	current, isChanged := p.variants[id]
	if !isChanged {
		current = p.base.listVariants(id)
	}
	isReplaced := func(v variant) bool { return v.isIn(replaced) }
	index, kept := slices.IndexFunc(current, isReplaced), slices.DeleteFunc(slices.Clone(current), isReplaced)
	if index < 0 {
		index = len(kept)
	}
	if err := checkDisjoint(submitted, kept); err != nil {
		return err
	}
	p.setVariants(id, slices.Insert(kept, index, submitted...), submitted)
	return nil
}

// setVariants makes variants the text of the rule id. submitted are those of them to validate.
func (p *Proposal) setVariants(id string, variants, submitted []variant) {
	p.variants[id], p.submitted = variants, append(p.submitted, submitted...)
	p.Changes = slices.DeleteFunc(p.Changes, func(change db.RuleVersion) bool { return change.Rule == id })
	if stored, text := p.base.findStored(id), joinVariants(variants); text != stored.YAML {
		p.Changes = append(p.Changes, db.RuleVersion{Rule: id, YAML: text, Previous: stored.Version})
	}
}

// ApplyToSite returns a copy of site with the changes applied.
func (p *Proposal) ApplyToSite(site *sites.Site) *sites.Site {
	if p.changedSites[site] == nil {
		p.changedSites[site] = site.WithStoredRules(p.buildRuleFiles(false))
	}
	return p.changedSites[site]
}

// buildRuleFiles returns the stored rules with the changes applied. If enablesShadow is true, the submitted shadow rules are live.
func (p *Proposal) buildRuleFiles(enablesShadow bool) []textfile.File {
	files := slices.DeleteFunc(slices.Clone(p.base.files), func(file textfile.File) bool { return p.isSubmitted(file.Name) })
	for _, id := range p.listRuleIDs() {
		for _, v := range p.variants[id] {
			if enablesShadow && v.isIn(p.submitted) && p.findChangedEntry(v).Status == rules.Shadow {
				v.text, _ = rules.SetKey(v.text, "status", "")
			}
			files = append(files, v.file())
		}
	}
	return files
}

// listRuleIDs returns the submitted ids in the author's order, which breaks ties in rank, and then the removed ones.
func (p *Proposal) listRuleIDs() (ids []string) {
	for _, v := range p.submitted {
		if !slices.Contains(ids, v.name.ID) {
			ids = append(ids, v.name.ID)
		}
	}
	for id := range p.variants {
		if !slices.Contains(ids, id) {
			ids = append(ids, id)
		}
	}
	return ids
}

func (p *Proposal) isSubmitted(id string) bool {
	_, isSubmitted := p.variants[id]
	return isSubmitted
}

// findChangedEntry returns the entry for v with the changes applied. It builds the sites of the clusters only if v is scoped, or
// fails to load on the default site.
func (p *Proposal) findChangedEntry(v variant) Entry {
	changed := snapshot{sites: []*sites.Site{p.ApplyToSite(p.base.sites[0])}}
	if len(v.name.Clusters) > 0 || changed.sites[0].FindLoadError(v.name.ID) != nil {
		changed.files = p.buildRuleFiles(false)
		for _, site := range p.base.sites[1:] {
			changed.sites = append(changed.sites, p.ApplyToSite(site))
		}
	}
	return changed.findStoredEntry(v.file())
}

// ListSubmitted returns the submitted rules as they are with the changes applied.
func (p *Proposal) ListSubmitted() (entries []Entry) {
	for _, v := range p.submitted {
		entries = append(entries, p.findChangedEntry(v))
	}
	return entries
}

// CompareVariants returns the stored variants of the rule id without and with the changes, and the origin of the rule that they
// override, which may be empty.
func (p *Proposal) CompareVariants(id string) (before, after []Entry, originalOrigin Origin) {
	for _, v := range p.base.listVariants(id) {
		before = append(before, p.base.findStoredEntry(v.file()))
	}
	for _, v := range p.variants[id] {
		after = append(after, p.findChangedEntry(v))
	}
	return before, after, p.base.findOriginal(id).Origin
}

// FindChangedName returns the name of the first changed variant of the rule id, or only id if there is none.
func (p *Proposal) FindChangedName(id string) RuleName {
	stored := p.base.listVariants(id)
	if i := slices.IndexFunc(p.variants[id], func(v variant) bool { return !v.isIn(stored) }); i >= 0 {
		return p.variants[id][i].name
	}
	return RuleName{ID: id}
}

// Diff returns the diff between the stored rule and change.
func (p *Proposal) Diff(change db.RuleVersion) string {
	return p.base.diffRule(change.Rule, p.base.findStored(change.Rule).YAML, change.YAML)
}
