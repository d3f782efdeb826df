package fakechat

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"
)

// The Slack app's identity.
const (
	slackBotToken = "xoxb-fake"
	slackAppToken = "xapp-fake"
	slackBotUser  = "UWHYBOT"
	// SigningSecret signs the fake server's HTTP requests.
	SigningSecret = "fake-signing-secret"
)

// Slack is a fake workspace, modelled on Slack's documentation. This file implements the users' actions.
type Slack struct {
	serverState
	scopes     string
	socketMode bool
	// acks holds a channel for each envelope that waits for its acknowledgement.
	acks sync.Map
	// latestTriggers holds the trigger of each user's latest click, by user id. chat.postEphemeral does not name it.
	latestTriggers map[string]string
}

// NewSlack starts a workspace that delivers by Socket Mode or by the Events API.
func NewSlack(t testing.TB, socketMode bool) *Slack {
	s := &Slack{socketMode: socketMode, latestTriggers: map[string]string{}}
	s.start(t, s.newAPIHandler(), denySlackAccess)
	return s
}

// Env implements Chat.
func (s *Slack) Env() []string {
	transport := "WHYBOT_SLACK_SIGNING_SECRET=" + SigningSecret
	if s.socketMode {
		transport = "WHYBOT_SLACK_APP_TOKEN=" + slackAppToken
	}
	return []string{"WHYBOT_SLACK_API_URL=" + s.server.URL + "/api/", "WHYBOT_SLACK_BOT_TOKEN=" + slackBotToken,
		transport, "WHYBOT_PUBLIC_URL=" + s.url}
}

// SetScopes sets the scopes of the bot's token.
func (s *Slack) SetScopes(scopes ...string) {
	s.withLock(func() { s.scopes = strings.Join(scopes, ",") })
}

// DropSockets implements FakeServer.
func (s *Slack) DropSockets(bool) { s.withLock(s.dropSockets) }

// sendEnvelope sends an envelope on one of the sockets, and waits for its acknowledgement.
func (s *Slack) sendEnvelope(kind string, payload object) (response string, acknowledged bool) {
	id, ack := s.newID("envelope"), make(chan string, 1)
	s.acks.Store(id, ack)
	defer s.acks.Delete(id)
	envelope := []byte(encodeJSON(object{"type": kind, "envelope_id": id, "payload": payload}))
	s.withLock(func() {
		acknowledged = len(s.sockets) > 0 && s.sockets[s.requestCount.Add(1)%uint64(len(s.sockets))].WriteMessage(1, envelope) == nil
	})
	if !acknowledged {
		return "", false
	}
	timeout := waitTimeout // only events are redelivered after a timeout
	if kind == "events_api" {
		timeout = 3 * time.Second
	}
	select {
	case response = <-ack:
		return response, true
	case <-time.After(timeout):
		return "", false
	}
}

// PostSigned sends body to the bot's path, signed with secret and the timestamp at.
func (s *Slack) PostSigned(path, body, secret string, at time.Time) (status int, response string) {
	mac := hmac.New(sha256.New, []byte(secret))
	fmt.Fprintf(mac, "v0:%d:%s", at.Unix(), body)
	return postToBot("http://"+s.nextAddress()+path, body, http.Header{
		"X-Slack-Request-Timestamp": {strconv.FormatInt(at.Unix(), 10)},
		"X-Slack-Signature":         {fmt.Sprintf("v0=%x", mac.Sum(nil))},
	})
}

// sendUntilAcknowledged repeats a request until the bot acknowledges it, and returns the acknowledgement's body.
func (s *Slack) sendUntilAcknowledged(kind string, payload object) (response string) {
	path, body := "/slack/events", encodeJSON(payload)
	switch kind {
	case "interactive":
		path, body = "/slack/interactions", url.Values{"payload": {body}}.Encode()
	case "slash_commands":
		form := url.Values{}
		for key, value := range payload {
			form.Set(key, fmt.Sprint(value))
		}
		path, body = "/slack/commands", form.Encode()
	}
	WaitUntil(s.t, "an acknowledgement", func() (acknowledged bool) {
		if s.socketMode {
			response, acknowledged = s.sendEnvelope(kind, payload)
			return acknowledged
		}
		status, text := s.PostSigned(path, body, SigningSecret, time.Now())
		response = text
		return status == http.StatusOK
	})
	return response
}

// DeliverEvent sends any event.
func (s *Slack) DeliverEvent(event object) {
	s.sendUntilAcknowledged("events_api", object{"type": "event_callback", "event_id": s.newID("Ev"), "event": event})
}

var (
	slackEscaper    = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;")
	hostNamePattern = regexp.MustCompile(`\b\w+\.(sh|org)\b`)
)

// encodeMrkdwn escapes text and links host names, as Slack does even inside code.
func encodeMrkdwn(text string) string {
	if text = slackEscaper.Replace(text); strings.Contains(text, ".sh") || strings.Contains(text, ".org") {
		return hostNamePattern.ReplaceAllString(text, "<http://$0|$0>")
	}
	return text
}

func (s *Slack) newTimestamp() string {
	return fmt.Sprintf("%d.%06d", time.Now().Unix(), s.lastID.Add(1))
}

func (s *Slack) formatMessage(e *storedMessage, text string) object {
	m := object{"type": "message", "channel": formatChannelID(e.Channel), "channel_type": "channel", "user": s.UserID(e.User), "ts": e.id,
		"text": encodeMrkdwn(text)}
	if e.Thread != "" {
		m["thread_ts"] = e.Thread
	}
	if e.Channel.isDirect() {
		m["channel_type"] = "im"
	} else if e.Channel == PrivateChannel {
		m["channel_type"] = "group"
	}
	if e.MentionsBot {
		m["text"] = "<@" + slackBotUser + "> " + encodeMrkdwn(text)
	}
	var files []object
	for i, file := range e.Files {
		id := fmt.Sprint(e.id, "-", i)
		files = append(files, object{"id": id, "name": file.Name, "mimetype": file.MediaType, "size": len(file.Content),
			"url_private": s.FileURL(id)})
		m["files"], m["subtype"] = files, "file_share"
	}
	switch e.SenderKind {
	case SenderOtherBot:
		m["bot_id"] = "BOTHER"
	case SenderWhybot:
		m["user"], m["blocks"] = slackBotUser, formatKeyBlocks(e)
	case SenderSystem:
		m["subtype"] = "channel_topic"
	case SenderHuman:
	}
	return m
}

// FileURL returns the download URL of the file id.
func (s *Slack) FileURL(id string) string { return s.server.URL + "/files/" + id }

// SendMessage implements Chat.
func (s *Slack) SendMessage(m Message) (id string) {
	s.withLock(func() { id = s.addMessage(s.newTimestamp(), m).id })
	s.Redeliver(id)
	return id
}

// Redeliver implements FakeServer. A mention is delivered as both a message and an app_mention event.
func (s *Slack) Redeliver(id string) {
	var event object
	var mention bool
	s.withLock(func() {
		event, mention = s.formatMessage(s.messagesByID[id], s.messagesByID[id].originalText), s.messagesByID[id].MentionsBot
	})
	if s.DeliverEvent(event); mention {
		event["type"] = "app_mention"
		delete(event, "channel_type")
		s.DeliverEvent(event)
	}
}

// deliverChange calls apply to change the message id and complete the event, and then delivers the event.
func (s *Slack) deliverChange(id string, apply func(e *storedMessage, event object)) {
	var event object
	s.withLock(func() {
		before := s.formatMessage(s.messagesByID[id], s.messagesByID[id].Text)
		event = object{"type": "message", "channel": before["channel"], "channel_type": before["channel_type"],
			"ts": s.newTimestamp(), "previous_message": before}
		apply(s.messagesByID[id], event)
	})
	s.DeliverEvent(event)
}

// EditMessage implements Chat.
func (s *Slack) EditMessage(id, text string) {
	s.deliverChange(id, func(e *storedMessage, event object) {
		e.Text, event["subtype"], event["message"] = text, "message_changed", s.formatMessage(e, text)
	})
}

// DeleteMessage implements Chat. A message with replies leaves a tombstone.
func (s *Slack) DeleteMessage(id string) {
	s.deliverChange(id, func(e *storedMessage, event object) {
		if e.deletedAt = time.Now(); len(s.repliesByThread[id]) > 0 {
			event["subtype"] = "message_changed"
			event["message"] = object{"subtype": "tombstone", "user": "USLACKBOT", "ts": id, "thread_ts": id, "text": "This message was deleted."}
		} else {
			event["subtype"], event["deleted_ts"] = "message_deleted", id
		}
	})
}

// sendRequest sends a command or a click, and returns its trigger and the body of its acknowledgement.
func (s *Slack) sendRequest(kind string, user User, payload object) (trigger, ack string) {
	trigger = s.newID("trigger")
	s.withLock(func() { s.latestTriggers[s.UserID(user)] = trigger })
	payload["trigger_id"], payload["response_url"] = trigger, s.server.URL+"/respond/"+trigger
	return trigger, s.sendUntilAcknowledged(kind, payload)
}

func (s *Slack) waitForResponse(trigger string, channel Channel) (response Response) {
	WaitUntil(s.t, "a response", func() (isFound bool) { response, isFound = s.findResponse(trigger); return isFound })
	response.Post.Channel = channel
	return response
}

// RunCommand implements Chat. The text is not escaped, as the manifest sets should_escape to false.
func (s *Slack) RunCommand(user User, channel Channel, line string) Response {
	name, text, _ := strings.Cut(line, " ")
	trigger, ack := s.sendRequest("slash_commands", user, object{
		"command": name, "text": text, "user_id": s.UserID(user), "user_name": string(user),
		"channel_id": formatChannelID(channel), "is_enterprise_install": "false",
	})
	if ack != "" {
		s.withLock(func() { s.responsesByTrigger[trigger] = s.readEphemeral([]byte(ack)) })
	}
	return s.waitForResponse(trigger, channel)
}

// ClickButton implements Chat. Slack does not signal the absence of a response, so it waits for one unless the click is a vote.
func (s *Slack) ClickButton(user User, post Post, label string) Response {
	button := post.findButton(s.t, label)
	payload := object{
		"type": "block_actions", "user": object{"id": s.UserID(user), "username": string(user)},
		"channel":   object{"id": formatChannelID(post.Channel)},
		"container": object{"is_ephemeral": post.isEphemeral, "thread_ts": post.Thread},
		"actions":   []object{{"type": "button", "block_id": "b", "action_id": button.id, "value": button.value}},
	}
	if !post.isEphemeral {
		payload["message"] = object{"ts": post.ID, "thread_ts": post.Thread}
	}
	trigger, _ := s.sendRequest("interactive", user, payload)
	if isVote(user, label) {
		return Response{}
	}
	return s.waitForResponse(trigger, post.Channel)
}

// isVote reports whether the only effect of a click is a change to the post.
func isVote(user User, label string) bool {
	return (user == Requester || user == Staff || user == Admin) && (label == "That solved it" || label == "Not it" || label == "Remove")
}

// SubmitDialog implements Chat.
func (s *Slack) SubmitDialog(user User, dialog *Dialog, text string) string {
	_, ack := s.sendRequest("interactive", user, object{
		"type": "view_submission", "user": object{"id": s.UserID(user), "username": string(user)},
		"view": object{
			"callback_id": dialog.id, "private_metadata": dialog.state,
			"state": object{"values": object{"text": object{"text": object{"type": "plain_text_input", "value": text}}}},
		},
	})
	var response struct{ Errors map[string]string }
	_ = json.Unmarshal([]byte(ack), &response)
	return response.Errors["text"]
}
