package console

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"whybot/bot/editor"
	"whybot/bot/sites"
	"whybot/internal/textfile"
	"whybot/rules"
	"whybot/rules/markup"
	"whybot/store/db"
	"whybot/store/thread"
)

// editedFileName is the file name in the errors about the editor's text.
const editedFileName = "the rule"

type editorPage struct {
	Draft editor.Draft
	// Opened has an empty Name for a new rule, and a nil Entry.Rule for a removed one.
	Opened editor.OpenedRule
	// Key identifies the page's unsaved texts in the browser's storage.
	Key   string
	Sites []*sites.Site
	// Saved is the change that redirected to this page, and UpdateError the reason why a change failed.
	Saved       *savedView
	UpdateError error
}

type savedView struct {
	Revision editor.Revision
	// UndoVersion is the version that Revision replaced, or 0. RuleCount is the number of rules that were saved together.
	UndoVersion, RuleCount int64
	Warnings               []diagnostic
}

// ListUncoveredSites returns the sites that have no stored variant of the opened rule, if others have one.
func (page editorPage) ListUncoveredSites() []*sites.Site {
	return slices.DeleteFunc(slices.Clone(page.Sites), func(site *sites.Site) bool {
		return len(page.Opened.Variants) == 0 || slices.ContainsFunc(page.Opened.Variants, func(variant editor.Entry) bool {
			return rules.ScopesOverlap(variant.Clusters, []string{site.Cluster.Name})
		})
	})
}

func (c *console) showEditor(rc *requestContext, title string, page editorPage) (err error) {
	if page.Sites, err = c.sites.ListSites(rc.request.Context()); err != nil {
		return err
	}
	status := http.StatusOK
	if page.UpdateError != nil {
		status = http.StatusUnprocessableEntity
	}
	return c.renderPage(rc, status, title, "editor.html", page)
}

// showNewRule opens the template, or the draft for the case in the query.
func (c *console) showNewRule(rc *requestContext) (err error) {
	caseID := rc.request.FormValue("case")
	page := editorPage{Key: "new " + caseID}
	if caseID != "" {
		// If drafting fails, the paste is still shown, next to the template.
		if page.Draft, err = c.editor.DraftFromGap(rc.request.Context(), thread.MessageKey(caseID)); page.Draft.Paste == "" {
			return err
		}
	}
	page.Draft.YAML = cmp.Or(page.Draft.YAML, editor.NewRuleTemplate)
	return c.showEditor(rc, "New rule", page)
}

func (c *console) showRule(rc *requestContext) error { return c.openRule(rc, nil) }

func (c *console) openRule(rc *requestContext, updateError error) error {
	name := rc.request.PathValue("name")
	revisions, err := c.editor.ListRevisions(rc.request.Context(), name)
	if err != nil {
		return err
	}
	page := editorPage{UpdateError: updateError}
	if page.Opened, err = c.openVariant(rc, name, revisions); err != nil {
		return err
	}
	page.Key, page.Draft.YAML = "rule "+page.Opened.Name.ID, page.Opened.YAML
	if entry := page.Opened.Entry; entry.Rule != nil {
		example := findFirstExample(entry.Rule)
		page.Draft.Paste, page.Draft.Cluster = example.Paste, cmp.Or(example.Cluster, entry.Site.Cluster.Name)
		if scope := page.Opened.Name.Clusters; !rules.ScopesOverlap(scope, []string{page.Draft.Cluster}) {
			page.Draft.Cluster = scope[0]
		}
	}
	if version := rc.parseVersion("saved"); updateError == nil && version > 0 && version == findLatestVersion(revisions) {
		lastVersion := max(version, rc.parseVersion("last"))
		warnings, err := c.editor.ListSavedWarnings(rc.request.Context(), version, lastVersion)
		if err != nil {
			return err
		}
		page.Saved = &savedView{revisions[0], findLatestVersion(revisions[1:]), lastVersion - version + 1, parseDiagnostics(warnings...)}
	}
	return c.showEditor(rc, page.Opened.Name.String(), page)
}

// openVariant opens one variant of the rule name. For a removed rule it returns the last text in revisions, so that the editor
// still offers the admin's unsaved text.
func (c *console) openVariant(rc *requestContext, name string, revisions []editor.Revision) (editor.OpenedRule, error) {
	opened, err := c.editor.OpenRule(rc.request.Context(), rc.request.FormValue("cluster"), name)
	if err == nil && opened.IsStored && !slices.Equal(opened.Name.Clusters, opened.Entry.Clusters) {
		return c.editor.OpenRule(rc.request.Context(), "", opened.Entry.Name().String())
	}
	last := slices.IndexFunc(revisions, func(r editor.Revision) bool { return r.YAML != "" })
	if _, isUnknown := errors.AsType[*editor.UnknownRuleError](err); !isUnknown || last < 0 {
		return opened, err
	}
	scope, _ := rules.ParseScope(revisions[last].YAML)
	removedName := editor.RuleName{ID: revisions[last].Rule, Clusters: scope}
	return editor.OpenedRule{Name: removedName, YAML: revisions[last].YAML, Version: revisions[0].Version}, nil
}

// findFirstExample returns the first `fires` example of rule that has text, or the zero value.
func findFirstExample(rule *rules.Rule) rules.Example {
	for _, example := range rule.Examples {
		if example.Paste = cmp.Or(example.Paste, example.File); example.MustFire && example.Paste != "" {
			return example
		}
	}
	return rules.Example{}
}

// buildRuleURL returns the editor's address for the rule name, after the save of firstVersion to lastVersion. Both may be 0.
func buildRuleURL(name string, firstVersion, lastVersion int64) string {
	return fmt.Sprintf("%srules/%s?saved=%d&last=%d", Root, url.PathEscape(name), firstVersion, lastVersion)
}

// redirectToSaved redirects to the first rule that p has changed.
func (rc *requestContext) redirectToSaved(p *editor.Proposal) error {
	first, last := p.Changes[0], p.Changes[len(p.Changes)-1]
	return rc.redirect(buildRuleURL(p.FindChangedName(first.Rule).String(), first.Version, last.Version))
}

// parseEdit reads the editor's form. Each `base` field is the name and the version of a rule that its author has seen.
func (rc *requestContext) parseEdit() editor.Edit {
	const maxNoteLength = 200
	note := markup.ReplaceControlChars(markup.Truncate(rc.request.FormValue("note"), maxNoteLength))
	edit := editor.Edit{
		File:   textfile.File{Name: editedFileName, Text: rc.request.FormValue("yaml")},
		Author: rc.userName, Note: cmp.Or(note, "saved in the console"),
		BaseVersions: map[string]int64{},
	}
	for _, base := range rc.request.Form["base"] {
		name, digits, _ := strings.Cut(base, " ")
		version, _ := strconv.ParseInt(digits, 10, 64)
		edit.BaseVersions[name] = max(edit.BaseVersions[name], version)
	}
	return edit
}

func (c *console) saveRule(rc *requestContext) error {
	edit := rc.parseEdit()
	p, err := c.editor.SaveRules(rc.request.Context(), edit)
	if conflict, ok := errors.AsType[*editor.ConflictError](err); ok {
		return c.showConflict(rc, conflict, edit.BaseVersions)
	}
	switch {
	case err != nil:
		return c.renderValidationError(rc, "Nothing was saved.", err)
	case len(p.Changes) == 0:
		return c.templates.WriteResponse(rc.writer, http.StatusOK, "unchanged", nil)
	default:
		return rc.redirectToSaved(p)
	}
}

type conflictView struct {
	Conflict     *editor.ConflictError
	Unseen       []editor.Revision
	BaseVersions map[string]int64
}

func (c *console) showConflict(rc *requestContext, conflict *editor.ConflictError, baseVersions map[string]int64) error {
	id := conflict.Stored.Rule
	history, err := c.editor.ListRevisions(rc.request.Context(), id)
	if err != nil {
		return err
	}
	unseen := history
	for name, version := range baseVersions {
		if editor.ParseRuleName(name).ID == id {
			unseen = slices.DeleteFunc(unseen, func(r editor.Revision) bool { return r.Version <= version })
		}
	}
	return c.templates.WriteResponse(rc.writer, http.StatusConflict, "conflict", conflictView{conflict, unseen, baseVersions})
}

type validationErrorView struct {
	Summary string
	Errors  []diagnostic
}

func (c *console) renderValidationError(rc *requestContext, summary string, err error) error {
	if db.IsStoreError(err) {
		return err
	}
	view := validationErrorView{summary, parseDiagnostics(err.Error())}
	return c.templates.WriteResponse(rc.writer, http.StatusUnprocessableEntity, "validation-error", view)
}
