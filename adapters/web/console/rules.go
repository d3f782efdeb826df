package console

import (
	"cmp"
	"io"
	"net/http"
	"slices"
	"strings"

	"whybot/bot/editor"
	"whybot/bot/sites"
	"whybot/rules"
)

type ruleListPage struct {
	Words, Origin, State, Cluster string
	Origins                       []string
	States                        []editor.State
	Sites                         []*sites.Site

	Rows       []ruleRow
	TotalCount int
}

type ruleRow struct {
	Entry editor.Entry
	// Overrides is the origin of the rule that this one overrides, or empty.
	Overrides editor.Origin
}

var (
	origins = []string{string(editor.Stored), string(editor.SiteDirectory), string(editor.BuiltIn)}
	states  = []editor.State{editor.StateLive, editor.StateShadow, editor.StateDisabled, editor.StateExpired, editor.StateLoadFailed}
)

func (c *console) listRules(rc *requestContext) error {
	page := ruleListPage{
		Words: rc.request.FormValue("words"), Origin: rc.request.FormValue("origin"),
		State: rc.request.FormValue("state"), Cluster: rc.request.FormValue("cluster"),
		Origins: origins, States: states,
	}
	allEntries, err := c.editor.ListRules(rc.request.Context(), page.Cluster)
	if err != nil {
		return err
	}
	matches, err := c.editor.ListRules(rc.request.Context(), page.Cluster, strings.Fields(page.Words)...)
	if err != nil {
		return err
	}
	if page.Sites, err = c.sites.ListSites(rc.request.Context()); err != nil {
		return err
	}
	isMatch := map[string]bool{}
	for _, entry := range matches {
		isMatch[entry.ID] = true
	}
	rows := buildRuleRows(allEntries)
	page.TotalCount = len(rows)
	page.Rows = slices.DeleteFunc(rows, func(r ruleRow) bool {
		return !isMatch[r.Entry.ID] || page.Origin != "" && page.Origin != string(r.Entry.Origin) ||
			page.State != "" && page.State != string(r.Entry.State())
	})
	return c.renderPage(rc, http.StatusOK, "Rules", "rules.html", page)
}

// buildRuleRows sorts entries by origin, and merges an isOverridden rule into the rows of its stored overrides.
// A rule that fails to load has no cause, and therefore sorts first.
func buildRuleRows(entries []editor.Entry) (rows []ruleRow) {
	slices.SortStableFunc(entries, func(a, b editor.Entry) int {
		return cmp.Compare(slices.Index(origins, string(a.Origin)), slices.Index(origins, string(b.Origin)))
	})
	for _, entry := range entries {
		isOverridden := false
		for i, row := range rows {
			if entry.Origin == editor.Stored || row.Entry.Origin != editor.Stored {
				break
			}
			if row.Entry.ID == entry.ID && rules.ScopesOverlap(row.Entry.Clusters, entry.Name().Clusters) {
				rows[i].Overrides, isOverridden = cmp.Or(row.Overrides, entry.Origin), true
			}
		}
		if !isOverridden {
			rows = append(rows, ruleRow{Entry: entry})
		}
	}
	return rows
}

func (c *console) exportRules(rc *requestContext) error {
	file, err := c.editor.ExportRules(rc.request.Context())
	if err == nil {
		rc.writer.Header().Set("Content-Type", "application/yaml")
		rc.writer.Header().Set("Content-Disposition", `attachment; filename="rules.yaml"`)
		_, _ = io.WriteString(rc.writer, file) // fails only if the client has disconnected
	}
	return err
}
