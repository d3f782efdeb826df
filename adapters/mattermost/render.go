package mattermost

import (
	"strings"
	"unicode/utf8"

	"github.com/mattermost/mattermost-server/v6/model"

	"whybot/bot/reply"
	"whybot/rules"
	"whybot/rules/markup"
)

// chooseDelimiter returns at least minLength backticks, and more than any run of backticks in text.
func chooseDelimiter(text string, minLength int) string {
	delimiter := strings.Repeat("`", minLength)
	for strings.Contains(text, delimiter) {
		delimiter += "`"
	}
	return delimiter
}

func formatInlineCode(text string) string {
	delimiter := chooseDelimiter(text, 1)
	if len(delimiter) > 1 {
		text = " " + text + " "
	}
	return delimiter + text + delimiter
}

var (
	linkTitleEscaper = strings.NewReplacer("[", "(", "]", ")", "@", "@\u200b", "`", "'")
	linkURLEscaper   = strings.NewReplacer("(", "%28", ")", "%29")
)

var markdownStyle = reply.Style{
	Text: func(text markup.Text) string {
		return strings.TrimSpace(text.EscapeChatSyntax().Render(func(plain string) string { return plain }, formatInlineCode))
	},
	Strong: func(text string) string { return "**" + text + "**" },
	Block: func(kind, lines string) string {
		fence := chooseDelimiter(lines, 3)
		if kind != "diff" { // the only kind that the server highlights
			kind = ""
		}
		return fence + kind + "\n" + lines + "\n" + fence
	},
	// The server generates previews for bare URLs, but not for Markdown links.
	Links: func(links []rules.Link) string {
		return reply.JoinFunc(links, " · ", func(link rules.Link) string {
			return "[" + linkTitleEscaper.Replace(link.Title) + "](" + linkURLEscaper.Replace(link.URL) + ")"
		})
	},
}

// renderMarkdown drops trailing paragraphs if content is too long. Cutting inside one could leave quoted text unescaped.
func renderMarkdown(content *reply.Reply) string {
	for paragraphs := content.RenderParagraphs(markdownStyle); ; paragraphs = paragraphs[:len(paragraphs)-1] {
		if text := strings.Join(paragraphs, "\n\n"); utf8.RuneCountInString(text) <= model.PostMessageMaxRunesV2 {
			return text
		}
	}
}
