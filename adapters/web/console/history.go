package console

import (
	"net/http"
	"slices"
	"strconv"

	"whybot/bot/editor"
)

const revisionsPerPage = 30

type historyPage struct {
	// Rule is empty for all rules.
	Rule      string
	Revisions []editor.Revision
	// LatestVersion is the version that a rollback would undo, and NextVersion the first one on the next page. Either may be 0.
	LatestVersion, NextVersion int64
}

func (c *console) showHistory(rc *requestContext) (err error) {
	page := historyPage{Rule: editor.ParseRuleName(rc.request.FormValue("rule")).ID}
	if page.Revisions, err = c.editor.ListRevisions(rc.request.Context(), page.Rule); err != nil {
		return err
	}
	page.LatestVersion = findLatestVersion(page.Revisions)
	if from := rc.parseVersion("from"); from > 0 {
		page.Revisions = slices.DeleteFunc(page.Revisions, func(r editor.Revision) bool { return r.Version > from })
	}
	if len(page.Revisions) > revisionsPerPage {
		page.NextVersion, page.Revisions = page.Revisions[revisionsPerPage].Version, page.Revisions[:revisionsPerPage]
	}
	return c.renderPage(rc, http.StatusOK, "History", "history.html", page)
}

func findLatestVersion(revisions []editor.Revision) int64 {
	if len(revisions) == 0 {
		return 0
	}
	return revisions[0].Version
}

// parseVersion returns the version number in the form field, or 0.
func (rc *requestContext) parseVersion(field string) int64 {
	version, _ := strconv.ParseInt(rc.request.FormValue(field), 10, 64)
	return version
}
