package slack

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"whybot/bot/platform"

	"github.com/slack-go/slack"
)

// eventCallback is the payload of an event in both the Events API and Socket Mode. slack-go's types are not used, because they reject
// a whole message that has one unknown block or event type.
type eventCallback struct {
	Challenge string `json:"challenge"`
	Event     event  `json:"event"`
}

type event struct {
	Type        string              `json:"type"`
	Subtype     string              `json:"subtype"`
	Channel     string              `json:"channel"`
	ChannelType string              `json:"channel_type"`
	User        string              `json:"user"`
	BotID       string              `json:"bot_id"`
	Text        string              `json:"text"`
	Blocks      []element           `json:"blocks"`
	Files       []file              `json:"files"`
	Attachments []messageAttachment `json:"attachments"`
	TS          string              `json:"ts"`
	ThreadTS    string              `json:"thread_ts"`
	// An edit or a deletion holds the current and the previous version of the message.
	DeletedTS string `json:"deleted_ts"`
	Message   *event `json:"message"`
	Previous  *event `json:"previous_message"`
}

// userMessageSubtypes lists the subtypes of messages that users write.
var userMessageSubtypes = []string{"", slack.MsgSubTypeFileShare, slack.MsgSubTypeThreadBroadcast}

// systemUserIDs are the senders of Slack's own notifications, which have no bot_id.
var systemUserIDs = []string{"USLACKBOT", "USLACK"}

// convertEvent returns the user message that e creates, edits or deletes, or nil.
func (a *Adapter) convertEvent(e event) []platform.Message {
	if e.Type != "message" && e.Type != "app_mention" {
		return nil
	}
	current, previous := cmp.Or(e.Message, &e), cmp.Or(e.Previous, &event{})
	m := a.convertContent(current, e.ChannelType)
	m.Channel, m.ID, m.SentAt = e.Channel, cmp.Or(e.DeletedTS, current.TS), parseTimestamp(e.TS)
	m.Thread = cmp.Or(current.ThreadTS, previous.ThreadTS, m.ID)
	switch {
	case e.Subtype == slack.MsgSubTypeMessageDeleted || current.Subtype == "tombstone": // a tombstone replaces a deleted thread root
		m.IsDeleted = true
	case current.BotID != "" || current.User == "" || current.User == a.self.UserID || slices.Contains(systemUserIDs, current.User) ||
		!slices.Contains(userMessageSubtypes, current.Subtype):
		return nil
	case e.Subtype == slack.MsgSubTypeMessageChanged:
		previousContent := a.convertContent(previous, e.ChannelType)
		if m.Text == previousContent.Text && m.IsRequest == previousContent.IsRequest &&
			slices.Equal(m.Attachments, previousContent.Attachments) {
			return nil // for example, Slack has added a link preview
		}
		m.Version = m.SentAt.UnixMicro()
	case e.Message != nil:
		return nil
	}
	return []platform.Message{m}
}

func (a *Adapter) convertContent(message *event, channelType string) platform.Message {
	m := platform.Message{
		User: platform.User{ID: message.User}, Attachments: convertFiles(message.Files),
		IsDirect: channelType == "im", IsPrivate: channelType != "channel",
	}
	m.Text, m.IsRequest = a.decodeMessageText(message.Text, message.Blocks)
	m.IsRequest = m.IsRequest || m.IsDirect
	a.appendForwardedMessages(&m, message.Attachments)
	return m
}

// parseTimestamp parses ts, which is Unix seconds with six decimals. It returns the current time if ts is invalid.
func parseTimestamp(ts string) time.Time {
	integerPart, fraction, _ := strings.Cut(ts, ".")
	seconds, err := strconv.ParseInt(integerPart, 10, 64)
	if err != nil {
		return time.Now()
	}
	micros, _ := strconv.ParseInt(fraction, 10, 64)
	return time.Unix(seconds, micros*1000)
}
