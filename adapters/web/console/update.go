package console

import (
	"cmp"
	"errors"
	"net/http"
	"strings"

	"whybot/bot/editor"
	"whybot/store/db"
)

// defaultValues holds the meaning of an empty `value` field.
var defaultValues = map[editor.Operation]string{editor.SetScope: "all", editor.SetExpiry: "never"}

// parseUpdate requires the version that the form's page showed, because a rollback could otherwise undo another admin's change.
func (rc *requestContext) parseUpdate() editor.Update {
	operation := editor.Operation(rc.request.FormValue("operation"))
	update := editor.Update{
		Operation: operation, Rule: rc.request.PathValue("name"), Author: rc.userName, BaseVersion: new(rc.parseVersion("version")),
		Value: cmp.Or(strings.Join(rc.request.Form["value"], " "), defaultValues[operation]),
	}
	if operation == editor.Rollback {
		update.Rule = editor.ParseRuleName(update.Rule).ID
	}
	return update
}

// confirmationPage shows the effect of an update before it is saved.
type confirmationPage struct {
	Title  string
	Name   editor.RuleName
	Update editor.Update
	// Before and After are the stored variants. OriginalOrigin is the origin of the rule that they override, or empty.
	Before, After  []editor.Entry
	OriginalOrigin editor.Origin
	// Diff is empty if nothing would change.
	Diff     string
	Warnings []diagnostic
}

func (c *console) showConfirmation(rc *requestContext) error {
	update := rc.parseUpdate()
	p, err := c.editor.ValidateUpdate(rc.request.Context(), update)
	if err != nil {
		return c.handleUpdateError(rc, update, err)
	}
	page := confirmationPage{Name: editor.ParseRuleName(rc.request.PathValue("name")), Update: update}
	page.Before, page.After, page.OriginalOrigin = p.CompareVariants(page.Name.ID)
	page.Warnings = parseDiagnostics(p.ListWarnings()...)
	if len(p.Changes) > 0 {
		page.Diff = p.Diff(p.Changes[0])
	}
	switch {
	case update.Operation == editor.Remove:
		page.Title = "Remove " + update.Rule + "?"
	case update.Operation != editor.Rollback:
		page.Title = "Change " + update.Rule + "?"
	case update.Value != "":
		page.Title = "Restore version " + update.Value + " of " + update.Rule + "?"
	default:
		page.Title = "Roll back " + update.Rule + "?"
	}
	return c.renderPage(rc, http.StatusOK, page.Title, "confirmation.html", page)
}

func (c *console) updateRule(rc *requestContext) error {
	update := rc.parseUpdate()
	p, err := c.editor.UpdateRule(rc.request.Context(), update)
	if err != nil {
		return c.handleUpdateError(rc, update, err)
	}
	if len(p.Changes) == 0 {
		return rc.redirect(buildRuleURL(rc.request.PathValue("name"), 0, 0))
	}
	return rc.redirectToSaved(p)
}

func (c *console) handleUpdateError(rc *requestContext, update editor.Update, err error) error {
	switch {
	case db.IsStoreError(err):
		return err
	case !errors.Is(err, editor.ErrAlreadyApplied):
		return c.openRule(rc, err)
	}
	revisions, err := c.editor.ListRevisions(rc.request.Context(), update.Rule)
	if err != nil {
		return err
	}
	version := findLatestVersion(revisions)
	return rc.redirect(buildRuleURL(rc.request.PathValue("name"), version, version))
}
