package main

import (
	"fmt"
	"path"
	"regexp"
	"strings"

	"whybot/rules"
	"whybot/rules/pack"
)

// catalogueHeader has no rule count, so that changes to different rule files merge without conflict.
const catalogueHeader = "# Catalogue\n\nThe built-in rules, by file. " +
	"`whybot rules list WORD` searches them, and `whybot rules show ID` prints one.\n" +
	"`" + pack.GenerateCommand + "` writes this page. An ellipsis stands for a value from the paste or the cluster.\n"

var placeholder = regexp.MustCompile(`(?s)\{\{.*?\}\}`)

// formatCatalogue returns a Markdown page with one table per file. ruleList must be grouped by file.
func formatCatalogue(ruleList []*rules.Rule) string {
	var page strings.Builder
	page.WriteString(catalogueHeader)
	previousFile := ""
	for _, rule := range ruleList {
		if file, _, _ := strings.Cut(rule.Location, ":"); file != previousFile {
			topic := strings.TrimSuffix(strings.TrimPrefix(file, "rules/pack/"), path.Ext(file))
			fmt.Fprintf(&page, "\n## [%s](../%s)\n\n| Rule | Cause | Role | Title |\n|---|---|---|---|\n", topic, file)
			previousFile = file
		}
		fmt.Fprintf(&page, "| `%s` | %s | %s | %s |\n", rule.ID, formatCell(rule.Cause), rule.Role, formatCell(rule.Title))
	}
	return page.String()
}

// formatCell escapes template for a table cell, and replaces each {{ expression }} with an ellipsis.
func formatCell(template string) string {
	return strings.NewReplacer("|", `\|`, "\n", " ").Replace(placeholder.ReplaceAllString(template, "…"))
}
