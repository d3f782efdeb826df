package slack

import (
	"net/url"
	"regexp"
	"strings"
)

// decodeMessageText returns a message as it was typed. It prefers blocks, because mrkdwnText does not distinguish bold text from
// literal asterisks.
func (a *Adapter) decodeMessageText(mrkdwnText string, blocks []element) (text string, mentionsBot bool) {
	text, mentionsBot = a.decodeMrkdwn(mrkdwnText)
	rich := richTextWriter{botID: a.self.UserID, mrkdwnText: mrkdwnText}
	if rich.writeElements(blocks); rich.Len() > 0 && !rich.hasUnknownElement {
		return strings.TrimRight(rich.String(), "\n"), mentionsBot || rich.mentionsBot
	}
	return text, mentionsBot
}

var (
	angleMarkupPattern = regexp.MustCompile(`<[^<>]*>`)
	entityUnescaper    = strings.NewReplacer("&lt;", "<", "&gt;", ">", "&amp;", "&")
)

// decodeMrkdwn removes Slack's markup from text. It decodes links and mentions before entities, because only they have unescaped angle
// brackets.
func (a *Adapter) decodeMrkdwn(text string) (plain string, mentionsBot bool) {
	text = angleMarkupPattern.ReplaceAllStringFunc(text, func(markup string) string {
		switch target, label, _ := strings.Cut(markup[1:len(markup)-1], "|"); {
		case target == "@"+a.self.UserID:
			mentionsBot = true
			return ""
		case strings.IndexAny(target, "@#!") == 0:
			return formatMention(target, label)
		default:
			return formatLink(target, label)
		}
	})
	return entityUnescaper.Replace(text), mentionsBot
}

// slackEscapePattern matches every sequence with an ampersand or an angle bracket that Slack generates.
var slackEscapePattern = regexp.MustCompile(`&(?:amp|lt|gt);|<(?:[@#][A-Z]|!(?:here|channel|everyone|subteam)|\w+://|mailto:|tel:)[^<>]*>`)

// decodeCommandText accepts raw or escaped text, which depends on the app's should_escape setting. An ampersand or angle bracket
// outside slackEscapePattern means that text is raw.
func (a *Adapter) decodeCommandText(text string) string {
	if !strings.ContainsAny(slackEscapePattern.ReplaceAllString(text, ""), "&<>") {
		text, _ = a.decodeMrkdwn(text)
	}
	return text
}

// formatMention formats a mention of a user, channel or group. It uses the id in target if name is empty.
func formatMention(target, name string) string {
	switch {
	case name == "":
		return strings.NewReplacer("!subteam^", "@", "!", "@").Replace(target)
	case target[0] == '!':
		return name
	default:
		return target[:1] + name
	}
}

// formatLink returns a Markdown link if the user chose label. For a word that Slack linked automatically, such as run.sh, it returns
// that word.
func formatLink(address, label string) string {
	parsed, err := url.Parse(address)
	switch {
	case label == "":
		return address
	case err != nil || parsed.Host == "":
		return label
	case strings.Contains(label, " ") || !strings.Contains(strings.ToLower(label), strings.ToLower(parsed.Hostname())):
		return "[" + label + "](" + address + ")"
	case strings.Contains(label, "…"): // Slack has shortened it
		return address
	default:
		return label
	}
}
