package reply

import (
	"fmt"
	"strings"

	"whybot/rules"
	"whybot/rules/markup"
)

// Style renders the parts of a reply in one markup language.
type Style struct {
	Text   func(markup.Text) string
	Strong func(rendered string) string
	// Block renders lines in a fixed-width font. kind is "quote", "diff", "table" or "listing".
	Block func(kind, lines string) string
	Links func([]rules.Link) string
}

// PlainStyle renders plain text.
var PlainStyle = Style{
	Text:   markup.Text.String,
	Strong: func(rendered string) string { return rendered },
	Block: func(kind, lines string) string {
		if kind == "quote" {
			return "> " + strings.ReplaceAll(lines, "\n", "\n> ")
		}
		return lines
	},
	Links: func(links []rules.Link) string {
		return JoinFunc(links, "\n", func(link rules.Link) string { return markup.ReplaceControlChars(link.Title) + "  " + link.URL })
	},
}

// RenderParagraphs returns the reply's non-empty parts in style, without its buttons.
func (r *Reply) RenderParagraphs(style Style) []string {
	var steps, facts, notes []string
	for i, step := range r.Steps {
		steps = append(steps, fmt.Sprintf("%d. %s", i+1, style.Text(step)))
	}
	for _, fact := range r.Facts {
		facts = append(facts, style.Strong(style.Text(markup.Format("%s:", fact.Label)))+" "+style.Text(fact.Value))
	}
	for _, note := range r.Notes {
		notes = append(notes, style.Text(note))
	}
	renderBlock := func(kind, lines string) string {
		if lines == "" {
			return ""
		}
		return style.Block(kind, lines)
	}
	paragraphs := []string{
		style.Strong(style.Text(r.Title)), renderBlock("quote", JoinFunc(r.Quotes, "\n", Quote.String)), style.Text(r.Body),
		strings.Join(steps, "\n"), renderBlock("diff", r.Diff), renderBlock("table", FormatTable(r.Table)),
		renderBlock("listing", r.PrintableListing()), strings.Join(facts, "\n"), strings.Join(notes, "\n"),
	}
	if len(r.Links) > 0 {
		paragraphs = append(paragraphs, style.Links(r.Links))
	}
	return DeleteEmpty(paragraphs)
}

// PrintableListing returns the truncated listing without control characters other than line feeds and tabs.
func (r *Reply) PrintableListing() string {
	lines := strings.Split(markup.Truncate(strings.TrimRight(strings.ReplaceAll(r.Listing, "\r\n", "\n"), "\n"), MaxListingLength), "\n")
	return JoinFunc(lines, "\n", func(line string) string { return JoinFunc(strings.Split(line, "\t"), "\t", markup.ReplaceControlChars) })
}

// String renders the reply in PlainStyle.
func (r *Reply) String() string { return strings.Join(r.RenderParagraphs(PlainStyle), "\n\n") }
