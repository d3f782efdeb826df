package slack

import (
	"strconv"
	"strings"

	"github.com/slack-go/slack"
	"github.com/slack-go/slack/slackutilsx"

	"whybot/bot/reply"
	"whybot/rules"
	"whybot/rules/markup"
)

// Slack's limits, in characters.
const (
	maxSectionLength  = 3000
	maxFallbackLength = 4000
)

// message is a reply in Block Kit. Text is what notifications and screen readers use.
type message struct {
	ResponseType string        `json:"response_type,omitempty"`
	Text         string        `json:"text"`
	Blocks       []slack.Block `json:"blocks,omitempty"`
}

var escapeText = slackutilsx.EscapeMessage

// escapeCode replaces each backtick in text with a similar character, because mrkdwn cannot escape backticks.
func escapeCode(text string) string {
	return escapeText(strings.ReplaceAll(text, "`", "ˋ"))
}

// listingPlaceholder marks the position of the listing among the paragraphs. It cannot occur in a reply's text.
const listingPlaceholder = "\x00"

var mrkdwnStyle = reply.Style{
	Text: func(text markup.Text) string {
		return text.EscapeChatSyntax().Render(escapeText, func(code string) string { return "`" + escapeCode(code) + "`" })
	},
	Strong: func(text string) string { return "*" + text + "*" },
	Block: func(kind, lines string) string {
		const fence = "```"
		if kind == "listing" {
			return listingPlaceholder
		}
		return fence + markup.Truncate(escapeCode(lines), maxSectionLength-2*len(fence)) + fence
	},
	Links: func(links []rules.Link) string {
		return reply.JoinFunc(links, " · ", func(link rules.Link) string {
			return "<" + escapeText(link.URL) + "|" + escapeText(link.Title) + ">"
		})
	},
}

// renderMessage uses key, which may be empty, as the id of the first block.
func renderMessage(content *reply.Reply, key string) message {
	m := message{Text: markup.Truncate(escapeText(content.String()), maxFallbackLength)}
	for _, paragraph := range content.RenderParagraphs(mrkdwnStyle) {
		if paragraph == listingPlaceholder {
			m.Blocks = append(m.Blocks, renderListing(content.PrintableListing()))
			continue
		}
		m.Blocks, key = append(m.Blocks, newSectionBlock(paragraph, key)), ""
	}
	var buttons []slack.BlockElement
	for i, b := range content.Buttons { // action ids must be unique within a block
		buttons = append(buttons, slack.NewButtonBlockElement(b.Action+"."+strconv.Itoa(i), b.Object, newPlainText(b.Label)))
	}
	if len(buttons) > 0 {
		m.Blocks = append(m.Blocks, slack.NewActionBlock("", buttons...))
	}
	return m
}

func renderEphemeral(content *reply.Reply) message {
	m := renderMessage(content, "")
	m.ResponseType = slack.ResponseTypeEphemeral
	return m
}

func newSectionBlock(paragraph, id string) slack.Block {
	const verbatim = true // otherwise Slack converts a quoted @here to a mention
	text := slack.NewTextBlockObject(slack.MarkdownType, markup.Truncate(paragraph, maxSectionLength), false, verbatim)
	return slack.NewSectionBlock(text, nil, nil, slack.SectionBlockOptionExpand(true), slack.SectionBlockOptionBlockID(id))
}

// renderListing uses rich text, the only block type that preserves backticks.
func renderListing(text string) slack.Block {
	return slack.NewRichTextBlock("", &slack.RichTextPreformatted{
		Type: slack.RTEPreformatted, Elements: []slack.RichTextSectionElement{slack.NewRichTextSectionTextElement(text, nil)},
	})
}

func newPlainText(text string) *slack.TextBlockObject {
	return slack.NewTextBlockObject(slack.PlainTextType, text, false, false)
}

// formFieldID is the id of a dialog's only block, and of its input.
const formFieldID = "text"

func renderForm(form *reply.Form) slack.ModalViewRequest {
	input := slack.NewPlainTextInputBlockElement(nil, formFieldID).WithInitialValue(form.Text).WithMultiline(true)
	return slack.ModalViewRequest{
		Type: slack.VTModal, Title: newPlainText(form.Title), Submit: newPlainText(form.Submit.Label),
		CallbackID: form.Submit.Action, PrivateMetadata: form.Submit.Object,
		Blocks: slack.Blocks{BlockSet: []slack.Block{slack.NewInputBlock(formFieldID, newPlainText("YAML"), nil, input)}},
	}
}
