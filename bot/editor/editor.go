// Package editor changes the stored rules, for chat, the command line and the console.
// A rule is saved only if it compiles and passes its examples, and every version is retained.
// Callers must check that the user is an admin.
package editor

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"whybot/bot/reply"
	"whybot/bot/sites"
	"whybot/internal/textfile"
	"whybot/rules"
	"whybot/rules/paste"
	"whybot/store/db"
	"whybot/store/thread"
)

// Store is the part of the database that an Editor uses.
type Store interface {
	ListLatestRules(ctx context.Context) ([]db.RuleVersion, error)
	ListRuleVersions(ctx context.Context, id string) ([]db.RuleVersion, error)
	SaveRules(ctx context.Context, baseVersion int64, versions []db.RuleVersion) error
	ListCasesWithPastes(ctx context.Context) ([]thread.MessageKey, error)
	LoadCase(ctx context.Context, id thread.MessageKey) (thread.Case, []thread.Paste, error)
	LoadThread(ctx context.Context, key thread.MessageKey) (thread.Thread, error)
}

// Sites provides each cluster's rules, and runs the examples of rules.
type Sites interface {
	ListSitesWithDefault(ctx context.Context) ([]*sites.Site, error)
	FindSite(ctx context.Context, name string) (*sites.Site, error)
	ResolveSite(ctx context.Context, name string, p *paste.Paste) (site *sites.Site, candidates []*sites.Site, err error)
	ValidateRules(ctx context.Context, site *sites.Site, added []*rules.Rule) (warnings []string, err error)
	TestRules(ctx context.Context, site *sites.Site, tested []*rules.Rule) []error
}

// Editor lists, validates and saves rules. It is safe for concurrent use.
type Editor struct {
	store  Store
	sites  Sites
	inputs InputBuilder
}

// New returns an Editor for the rules in store.
func New(store Store, sites Sites, inputs InputBuilder) *Editor {
	return &Editor{store: store, sites: sites, inputs: inputs}
}

// Edit is a file of rules to store.
type Edit struct {
	File textfile.File
	// Author and Note are recorded in the history.
	Author, Note string
	// BaseVersions holds the version of each rule that the author opened, by OpenedRule.Name. If it is not nil, a rule that
	// is not in it must be new or have a version header.
	BaseVersions map[string]int64
	// Force skips the check for conflicting changes.
	Force bool
}

// NewRuleTemplate is the initial text of a new rule.
const NewRuleTemplate = `- id: scratch-is-down
  cause: storage.fault
  match: '/scratch/\S*: Transport endpoint is not connected'
  title: Scratch is down
  explain: We are working on it, and no data is lost.
  fixes:
    - Submit the job again once scratch is back.
  examples:
    fires: ["ls: /scratch/run1: Transport endpoint is not connected"]
    quiet: ["ls: /scratch/run1: No such file or directory"]
`

// SaveRules stores all rules of edit.File, or none. They take effect immediately.
func (e *Editor) SaveRules(ctx context.Context, edit Edit) (*Proposal, error) {
	if err := checkPlaceholder(edit.File); err != nil {
		return nil, err
	}
	return e.saveProposal(ctx, edit.Author, edit.Note, func(p *Proposal) error { return p.applyEdit(edit) })
}

// ValidateRules checks edit as SaveRules does, but stores nothing. It reports the TODO of a draft in PlaceholderError.
// If only the validation of a rule fails, it returns the proposal together with the error.
func (e *Editor) ValidateRules(ctx context.Context, edit Edit) (*Proposal, error) {
	return e.buildProposal(ctx, func(p *Proposal) error { return p.applyEdit(edit) })
}

// saveProposal stores the changes that apply makes. If any rule is saved concurrently, it repeats apply and the validation.
func (e *Editor) saveProposal(ctx context.Context, author, note string, apply func(*Proposal) error) (*Proposal, error) {
	for {
		p, err := e.buildProposal(ctx, apply)
		if err != nil {
			return nil, err
		}
		for i, change := range p.Changes {
			p.Changes[i].Author, p.Changes[i].Note, p.Changes[i].At = author, note+change.Note, time.Now()
		}
		if err := e.store.SaveRules(ctx, p.base.version, p.Changes); !errors.Is(err, db.ErrRulesChanged) {
			return p, err
		}
	}
}

// Revision is a version of a rule, with its diff against the preceding version.
type Revision struct {
	db.RuleVersion
	Diff string
}

// ListRevisions returns the versions of all variants of a rule, or of all rules if ruleName is empty, newest first.
func (e *Editor) ListRevisions(ctx context.Context, ruleName string) ([]Revision, error) {
	id := ParseRuleName(ruleName).ID
	versions, err := e.store.ListRuleVersions(ctx, id)
	if err != nil {
		return nil, err
	}
	s, err := e.loadSnapshot(ctx)
	if err != nil {
		return nil, err
	}
	if id != "" && len(versions) == 0 && s.findOriginal(id).Rule == nil {
		return nil, s.newUnknownRuleError(id)
	}
	revisions, precedingYAML := make([]Revision, len(versions)), map[string]string{}
	for i, v := range slices.Backward(versions) {
		revisions[i], precedingYAML[v.Rule] = Revision{v, s.diffRule(v.Rule, precedingYAML[v.Rule], v.YAML)}, v.YAML
	}
	return revisions, nil
}

// ExportRules returns the stored rules as one file, sorted by id.
func (e *Editor) ExportRules(ctx context.Context) (string, error) {
	latest, err := e.store.ListLatestRules(ctx)
	slices.SortFunc(latest, func(a, b db.RuleVersion) int { return strings.Compare(a.Rule, b.Rule) })
	return reply.JoinFunc(sites.BuildRuleFiles(latest), "\n", func(file textfile.File) string { return file.Text }), err
}
