package console

import (
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"whybot/bot/diagnosis"
	"whybot/bot/editor"
	"whybot/bot/redact"
	"whybot/bot/reply"
	"whybot/bot/sites"
	"whybot/internal/textfile"
	"whybot/rules"
	"whybot/rules/paste"
	"whybot/store/db"
)

// previewView shows the effect of the edited rule. Of several rules, it shows the one that fires on the paste, or else the opened
// one, or else the first.
type previewView struct {
	Errors, Warnings []diagnostic
	// RuleCount is the number of rules in the text, or 0 if it does not parse. Scope is that of the first one.
	RuleCount int
	Scope     scopeView
	// Entry is nil if the rule does not load, and the following fields are then empty.
	Entry *editor.Entry
	Diff  string

	// UsesExample means that no paste was given, and IsShadow that the reply would not be sent.
	UsesExample, IsShadow bool
	// IsOutOfScope means that the rule does not apply to Cluster.
	IsOutOfScope bool
	Cluster      string
	// Reply is nil if the bot would not answer. Finding is its source, and may be from another rule.
	Reply       *reply.Reply
	Finding     *rules.Finding
	Explanation rules.Explanation
}

// validateForm does not fail on a conflict, which saveRule reports.
func (c *console) validateForm(rc *requestContext) (*editor.Proposal, error) {
	edit := rc.parseEdit()
	edit.Force = true
	return c.editor.ValidateRules(rc.request.Context(), edit)
}

func (c *console) showPreview(rc *requestContext) error {
	var view previewView
	file := rc.parseEdit().File
	if sources, _ := rules.SplitFile(file); len(sources) > 0 { // validateForm reports any error of SplitFile
		view.RuleCount = len(sources)
		view.Scope.Clusters, view.Scope.Expires = rules.ParseScope(sources[0].Text)
	}
	p, validationErr := c.validateForm(rc)
	if db.IsStoreError(validationErr) {
		return validationErr
	}
	if p != nil {
		validationErr = errors.Join(p.PlaceholderError, validationErr)
		if err := c.fillPreview(rc, p, &view); err != nil {
			return err
		}
	}
	if validationErr != nil {
		view.Errors = parseDiagnostics(validationErr.Error())
	}
	return c.templates.WriteResponse(rc.writer, http.StatusOK, "preview", view)
}

func (c *console) fillPreview(rc *requestContext, p *editor.Proposal, view *previewView) error {
	entries, warnings := p.ListSubmitted(), p.ListWarnings()
	openedName, _, _ := strings.Cut(rc.request.FormValue("base"), " ")
	openedID := editor.ParseRuleName(openedName).ID
	index := slices.IndexFunc(entries, func(entry editor.Entry) bool { return entry.ID == openedID })
	if index < 0 && openedID != "" {
		warnings = append(warnings, "a different id saves a separate rule, and leaves "+openedID+" unchanged")
	}
	if conflict := p.OverwrittenConflict; conflict != nil {
		warnings = append(warnings, fmt.Sprintf(
			"version %d of %s, by %s, is not the one that you opened; Save shows it before it overwrites anything",
			conflict.Stored.Version, conflict.Stored.Rule, conflict.Stored.Author))
	}
	view.Warnings, view.Diff = parseDiagnostics(warnings...), reply.JoinFunc(p.Changes, "\n", p.Diff)

	text, _ := redact.Secrets(rc.request.FormValue("paste"))
	parsed := paste.Parse(textfile.File{Text: text})
	site, _, err := c.sites.ResolveSite(rc.request.Context(), rc.request.FormValue("cluster"), parsed)
	if err != nil {
		return err
	}
	if site = p.ApplyToSite(site); len(entries) > 1 {
		if i := findTopEntry(site, parsed, entries); i >= 0 {
			index = i
		}
	}
	entry := entries[max(index, 0)]
	if entry.State() == editor.StateLoadFailed {
		return nil
	}
	isOutOfScope := !rules.ScopesOverlap(entry.Clusters, []string{site.Cluster.Name}) || site.FindLoadError(entry.ID) != nil
	if isOutOfScope && rc.request.FormValue("cluster") == "" {
		site, isOutOfScope = entry.Site, false
	}
	view.Entry, view.Cluster, view.IsOutOfScope = &entry, site.Cluster.Title, isOutOfScope
	if example := findFirstExample(entry.Rule).Paste; strings.TrimSpace(text) == "" && example != "" {
		parsed, view.UsesExample = paste.Parse(textfile.File{Text: example}), true
	}
	return view.fillReply(site, parsed)
}

func (view *previewView) fillReply(site *sites.Site, parsed *paste.Paste) (err error) {
	id, input := view.Entry.ID, rules.Input{Paste: parsed, Cluster: site.Cluster, Now: time.Now()}
	d := diagnosis.Diagnosis{Result: site.Rules.Diagnose(input), Script: parsed.Script, Cluster: site.Cluster}
	if i := slices.IndexFunc(d.Result.ShadowFindings, func(f *rules.Finding) bool { return f.Rule == id }); i >= 0 {
		d.Result.Findings, view.IsShadow = d.Result.ShadowFindings[i:i+1], true
	}
	if view.Finding = d.TopFinding(true); view.Finding != nil {
		view.Reply = d.BuildReply(true)
	}
	if !view.IsOutOfScope { // the site may have another variant with this id
		view.Explanation, err = site.Rules.Explain(id, input)
	}
	return err
}

// findTopEntry returns the index of the entry with the highest-ranked finding for parsed on site, or -1.
func findTopEntry(site *sites.Site, parsed *paste.Paste, entries []editor.Entry) int {
	d := site.Rules.Diagnose(rules.Input{Paste: parsed, Cluster: site.Cluster, Now: time.Now()})
	for _, f := range slices.Concat(d.Findings, d.ShadowFindings) {
		isSource := func(e editor.Entry) bool {
			return e.ID == f.Rule && rules.ScopesOverlap(e.Clusters, []string{site.Cluster.Name})
		}
		if i := slices.IndexFunc(entries, isSource); i >= 0 {
			return i
		}
	}
	return -1
}
