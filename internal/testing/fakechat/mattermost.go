package fakechat

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"
	"github.com/mattermost/mattermost-server/v6/model"
)

// The Mattermost bot's identity.
const (
	mattermostToken   = "fake-access-token"
	mattermostBotUser = "whybotuserid"
	commandToken      = "fake-command-token"
)

// Mattermost is a fake server, modelled on the recorded behaviour of a real one. This file implements the users' actions.
// It differs on purpose in one respect: it does not deduplicate posts by pending_post_id, which a real server does for only 30 seconds.
type Mattermost struct {
	serverState
	// events holds all published events. connections and firstEvent hold the index of a connection's first event, for replay.
	events      []object
	connections map[string]int
	firstEvent  map[*websocket.Conn]int
	// hookUseCounts counts the requests to each command's response URL, and hookResponse holds the latest one.
	hookUseCounts  map[string]int
	hookResponse   Response
	tokenExpiresAt time.Time
	isEditDenied   bool
}

// NewMattermost starts a server.
func NewMattermost(t testing.TB) *Mattermost {
	m := &Mattermost{connections: map[string]int{}, firstEvent: map[*websocket.Conn]int{}, hookUseCounts: map[string]int{},
		tokenExpiresAt: time.Now().AddDate(100, 0, 0)}
	m.start(t, m.newAPIHandler(), denyMattermostAccess)
	return m
}

func denyMattermostAccess(w http.ResponseWriter, _ *http.Request) {
	writeAppError(w, http.StatusForbidden, "api.context.permissions.app_error")
}

// Env implements Chat.
func (m *Mattermost) Env() []string {
	return []string{
		"WHYBOT_MATTERMOST_URL=" + m.server.URL, "WHYBOT_MATTERMOST_TOKEN=" + mattermostToken,
		"WHYBOT_MATTERMOST_COMMAND_TOKENS=another-team," + commandToken, "WHYBOT_PUBLIC_URL=" + m.url,
	}
}

// SetTokenExpiry sets the expiry of the bot's token, which has been in use for tokenAge.
func (m *Mattermost) SetTokenExpiry(at time.Time) { m.withLock(func() { m.tokenExpiresAt = at }) }

// RevokeEditPermission implements MattermostServer.
func (m *Mattermost) RevokeEditPermission() { m.withLock(func() { m.isEditDenied = true }) }

const tokenAge = 80 * 24 * time.Hour

// DropSockets implements FakeServer.
func (m *Mattermost) DropSockets(discardHistory bool) {
	m.withLock(func() {
		if m.dropSockets(); discardHistory {
			clear(m.connections)
		}
	})
}

func toUnixMillis(at time.Time) int64 { return max(0, at.UnixMilli()) }

func (m *Mattermost) formatPost(e *storedMessage) object {
	post := object{
		"id": e.id, "channel_id": formatChannelID(e.Channel), "user_id": m.UserID(e.User), "root_id": e.Thread, "message": e.Text,
		"create_at": toUnixMillis(e.createdAt), "edit_at": toUnixMillis(e.editedAt), "delete_at": toUnixMillis(e.deletedAt),
	}
	if e.MentionsBot {
		post["message"] = "@whybot " + e.Text
	}
	var ids []string
	var infos []object
	for i, file := range e.Files {
		ids = append(ids, fmt.Sprint(e.id, "-", i))
		infos = append(infos, object{"id": ids[i], "name": file.Name, "mime_type": file.MediaType, "size": len(file.Content)})
		post["file_ids"], post["metadata"] = ids, object{"files": infos}
	}
	switch e.SenderKind {
	case SenderOtherBot:
		post["props"] = object{"from_bot": "true"}
	case SenderWhybot:
		post["user_id"], post["props"] = mattermostBotUser, object{"whybot_key": e.key}
	case SenderSystem:
		post["type"] = "system_header_change"
	case SenderHuman:
	}
	return post
}

func getChannelType(c Channel) model.ChannelType {
	switch {
	case c.isDirect():
		return model.ChannelTypeDirect
	case c == PrivateChannel:
		return model.ChannelTypePrivate
	default:
		return model.ChannelTypeOpen
	}
}

func (m *Mattermost) publishEvent(kind string, e *storedMessage) {
	data := object{"post": encodeJSON(m.formatPost(e))}
	if kind == model.WebsocketEventPosted {
		data["channel_type"], data["sender_name"] = getChannelType(e.Channel), "@"+e.User
	}
	m.events = append(m.events, object{"event": kind, "data": data, "broadcast": object{"channel_id": formatChannelID(e.Channel)}})
	for _, socket := range m.sockets {
		m.writeEvent(socket, len(m.events)-1)
	}
}

// writeEvent sends events[index] with its sequence number in the connection of socket. The hello event has the number 0.
func (m *Mattermost) writeEvent(socket *websocket.Conn, index int) {
	m.events[index]["seq"] = index - m.firstEvent[socket] + 1
	_ = socket.WriteJSON(m.events[index])
}

// SendMessage implements Chat.
func (m *Mattermost) SendMessage(message Message) string {
	id := m.newID("post")
	m.withLock(func() { m.publishEvent(model.WebsocketEventPosted, m.addMessage(id, message)) })
	return id
}

// Redeliver implements FakeServer.
func (m *Mattermost) Redeliver(id string) {
	m.withLock(func() {
		e := m.messagesByID[id]
		first := storedMessage{Message: e.Message, id: id, createdAt: e.createdAt}
		first.Text = e.originalText
		m.publishEvent(model.WebsocketEventPosted, &first)
	})
}

// EditMessage implements Chat.
func (m *Mattermost) EditMessage(id, text string) {
	m.withLock(func() {
		e := m.messagesByID[id]
		e.Text, e.editedAt = text, time.UnixMilli(max(toUnixMillis(time.Now()), toUnixMillis(e.editedAt)+1))
		m.publishEvent(model.WebsocketEventPostEdited, e)
	})
}

// DeleteMessage implements Chat. It also deletes the replies, without an event for them.
func (m *Mattermost) DeleteMessage(id string) {
	m.withLock(func() {
		m.publishEvent(model.WebsocketEventPostDeleted, m.messagesByID[id])
		m.messagesByID[id].deletedAt = time.Now()
		for _, reply := range m.repliesByThread[id] {
			reply.deletedAt = time.Now()
		}
	})
}

// RunCommandWithToken calls the bot as the server would with that token.
func (m *Mattermost) RunCommandWithToken(token, trigger string, user User, channel Channel, line string) (status int, response string) {
	name, text, _ := strings.Cut(line, " ")
	form := url.Values{
		"command": {name}, "text": {text}, "token": {token}, "trigger_id": {trigger},
		"response_url": {m.server.URL + "/site-url/hooks/commands/" + trigger}, // the site URL is not the bot's URL of the server
		"user_id":      {m.UserID(user)}, "user_name": {string(user)}, "channel_id": {formatChannelID(channel)},
	}
	return postToBot(m.url+"/mattermost/commands", form.Encode(), http.Header{"Authorization": {"Token " + token}})
}

// RunCommand implements Chat.
func (m *Mattermost) RunCommand(user User, channel Channel, line string) Response {
	trigger := m.newID("trigger")
	_, body := m.RunCommandWithToken(commandToken, trigger, user, channel, line)
	response := m.readCommandResponse([]byte(body))
	opened, _ := m.findResponse(trigger)
	response.Dialog, response.Post.Channel = opened.Dialog, channel
	return response
}

func (m *Mattermost) readCommandResponse(body []byte) Response {
	var decoded model.CommandResponse
	if err := json.Unmarshal(body, &decoded); err != nil || decoded.ResponseType != "ephemeral" || !decoded.SkipSlackParsing {
		m.t.Errorf("the command response is not ephemeral with skip_slack_parsing: %s", body)
	}
	return newTextResponse(Post{Text: decoded.Text, Buttons: listButtons(decoded.Attachments)})
}

// BuildClickRequest returns what the server would send the bot for a click.
func (m *Mattermost) BuildClickRequest(user User, post Post, label, trigger string) (address, body string) {
	button := post.findButton(m.t, label)
	return button.url, encodeJSON(object{
		"user_id": m.UserID(user), "user_name": user, "channel_id": formatChannelID(post.Channel), "post_id": post.ID, "trigger_id": trigger,
		"context": json.RawMessage(button.value),
	})
}

// PostJSON posts JSON to the bot.
func PostJSON(address, body string) (status int, response string) {
	return postToBot(address, body, http.Header{})
}

// ClickButton implements Chat.
func (m *Mattermost) ClickButton(user User, post Post, label string) Response {
	trigger := m.newID("trigger")
	_, body := PostJSON(m.BuildClickRequest(user, post, label, trigger))
	var decoded model.PostActionIntegrationResponse
	if err := json.Unmarshal([]byte(body), &decoded); err != nil || !decoded.SkipSlackParsing {
		m.t.Fatalf("the click response lacks skip_slack_parsing: %s", body)
	}
	var response Response
	if post.isEphemeral { // the server would put EphemeralText in the thread of post, which does not exist
		m.withLock(func() { response, m.hookResponse = m.hookResponse, Response{} })
	} else {
		response = newTextResponse(Post{Text: decoded.EphemeralText, Thread: cmp.Or(post.Thread, post.ID)})
	}
	opened, _ := m.findResponse(trigger)
	response.Dialog, response.Post.Channel = opened.Dialog, post.Channel
	return response
}

// SendClick implements MattermostServer.
func (m *Mattermost) SendClick(user User, post Post, label string) { m.ClickButton(user, post, label) }

// SubmitDialog implements Chat.
func (m *Mattermost) SubmitDialog(user User, dialog *Dialog, text string) string {
	status, body := PostJSON(dialog.url, encodeJSON(object{"user_id": m.UserID(user), "callback_id": dialog.id,
		"state": dialog.state, "submission": object{"text": text}}))
	var response model.SubmitDialogResponse
	if json.Unmarshal([]byte(body), &response) != nil || status != http.StatusOK {
		return body
	}
	return response.Errors["text"]
}
