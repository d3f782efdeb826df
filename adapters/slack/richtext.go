package slack

import (
	"cmp"
	"strings"
)

// element is a node of rich text.
type element struct {
	Type      string    `json:"type"`
	BlockID   string    `json:"block_id"`
	Elements  []element `json:"elements"`
	Text      string    `json:"text"`
	URL       string    `json:"url"`
	Name      string    `json:"name"`
	UserID    string    `json:"user_id"`
	ChannelID string    `json:"channel_id"`
	GroupID   string    `json:"usergroup_id"`
	Range     string    `json:"range"`
	Style     struct {
		Code bool `json:"code"`
	} `json:"style"`
}

func (e element) formatText(inCode bool) string {
	switch {
	case e.Style.Code:
		return "`" + cmp.Or(e.Text, e.URL) + "`"
	case e.Type == "link" && !inCode:
		return formatLink(e.URL, e.Text)
	default:
		return cmp.Or(e.Text, e.URL)
	}
}

type richTextWriter struct {
	strings.Builder
	botID string
	// mrkdwnText is the same message in mrkdwn. Only that contains the names of mentioned channels and groups.
	mrkdwnText                             string
	mentionsBot, hasUnknownElement, inCode bool
}

func (r *richTextWriter) writeElements(elements []element) {
	for _, e := range elements {
		switch e.Type {
		case "rich_text", "rich_text_section", "rich_text_quote", "rich_text_list":
			r.writeElements(e.Elements)
			r.endLine()
		case "rich_text_preformatted":
			r.WriteString("```\n")
			r.inCode = true
			r.writeElements(e.Elements)
			r.inCode = false
			r.endLine()
			r.WriteString("```\n")
		case "text", "link":
			r.WriteString(e.formatText(r.inCode))
		case "emoji": // Slack converts :100: in a log to an emoji
			r.WriteString(":" + e.Name + ":")
		case "user":
			if e.UserID == r.botID {
				r.mentionsBot = true
			} else {
				r.writeMention("@" + e.UserID)
			}
		case "channel":
			r.writeMention("#" + e.ChannelID)
		case "usergroup":
			r.writeMention("!subteam^" + e.GroupID)
		case "broadcast":
			r.writeMention("!" + e.Range)
		default:
			r.hasUnknownElement = true
		}
	}
}

func (r *richTextWriter) writeMention(target string) {
	_, after, _ := strings.Cut(r.mrkdwnText, "<"+target+"|")
	name, _, _ := strings.Cut(after, ">")
	r.WriteString(formatMention(target, name))
}

func (r *richTextWriter) endLine() {
	if r.Len() > 0 && !strings.HasSuffix(r.String(), "\n") {
		r.WriteByte('\n')
	}
}
