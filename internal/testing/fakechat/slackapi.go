package fakechat

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"path"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/gorilla/websocket"
)

// newAPIHandler returns the Web API, and the endpoints for files, response URLs and Socket Mode.
func (s *Slack) newAPIHandler() http.Handler {
	mux := http.NewServeMux()
	method := func(name, token string, serve func(*http.Request) object) {
		mux.HandleFunc("/api/"+name, func(w http.ResponseWriter, r *http.Request) {
			response := object{"error": "invalid_auth"}
			if r.Header.Get("Authorization") == "Bearer "+token || r.FormValue("token") == token {
				s.withLock(func() {
					response = serve(r)
					w.Header().Set("X-OAuth-Scopes", s.scopes)
				})
			}
			response["ok"] = response["error"] == nil
			w.Header().Set("Content-Type", "application/json")
			fmt.Fprint(w, encodeJSON(response))
		})
	}
	method("auth.test", slackBotToken, func(*http.Request) object {
		return object{"user_id": slackBotUser, "bot_id": "BWHYBOT", "user": "whybot",
			"team": "HPC", "team_id": "THPC", "enterprise_id": "EUNIVERSITY", "url": "https://hpc.slack.example/"}
	})
	method("apps.connections.open", slackAppToken, func(r *http.Request) object { return object{"url": "ws://" + r.Host + "/socket"} })
	method("users.info", slackBotToken, describeUser)
	method("usergroups.users.list", slackBotToken, func(*http.Request) object { return object{"users": []string{s.UserID(Staff)}} })
	method("files.info", slackBotToken, func(r *http.Request) object {
		if messageID, _, _ := strings.Cut(r.FormValue("file"), "-"); s.findMessage(messageID) == nil {
			return object{"error": "file_not_found"}
		}
		return object{"file": object{"url_private": s.FileURL(r.FormValue("file"))}}
	})
	method("conversations.open", slackBotToken, func(r *http.Request) object {
		return object{"channel": object{"id": formatChannelID(DirectChannel(parseUserID(r.FormValue("users"))))}}
	})
	method("conversations.replies", slackBotToken, func(r *http.Request) object { return formatHistory(s.repliesByThread[r.FormValue("ts")]) })
	method("conversations.history", slackBotToken,
		func(r *http.Request) object {
			return formatHistory(s.messagesByChannel[parseChannelID(r.FormValue("channel"))])
		})
	method("chat.postMessage", slackBotToken, rejectOversizedBlocks(s.postMessage))
	method("chat.update", slackBotToken, rejectOversizedBlocks(s.changeBotPost(func(e *storedMessage, r *http.Request) {
		e.Text, e.buttons, _ = s.readPost(r)
	})))
	method("chat.delete", slackBotToken, s.changeBotPost(func(e *storedMessage, _ *http.Request) { e.deletedAt = time.Now() }))
	method("chat.postEphemeral", slackBotToken, rejectOversizedBlocks(s.postEphemeral))
	method("views.open", slackBotToken, s.openView)

	mux.HandleFunc("POST /respond/{trigger}", func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		var m struct{ Blocks json.RawMessage }
		if json.Unmarshal(body, &m) != nil || len(m.Blocks) > maxBlocksSize {
			http.Error(w, "invalid_blocks", http.StatusBadRequest)
			return
		}
		s.withLock(func() { s.responsesByTrigger[r.PathValue("trigger")] = s.readEphemeral(body) })
	})
	mux.HandleFunc("GET /files/{file}", func(w http.ResponseWriter, r *http.Request) {
		var scopes string
		s.withLock(func() { scopes = s.scopes })
		if r.Header.Get("Authorization") != "Bearer "+slackBotToken || scopes != "" && !strings.Contains(scopes, "files:read") {
			fmt.Fprint(w, `<!DOCTYPE html><html lang="en-US"><head><link href="https://a.slack-edge.com/signin.css">`)
			return
		}
		s.serveFile(w, r)
	})
	mux.HandleFunc("GET /socket", func(w http.ResponseWriter, r *http.Request) {
		s.serveSocket(w, r, func(socket *websocket.Conn) { _ = socket.WriteJSON(object{"type": "hello"}) }, s.readAck)
	})
	return mux
}

func (s *Slack) readAck(data []byte) {
	var ack struct {
		ID      string          `json:"envelope_id"`
		Payload json.RawMessage `json:"payload"`
	}
	_ = json.Unmarshal(data, &ack)
	pending, _ := s.acks.Load(ack.ID)
	if response, ok := pending.(chan string); ok {
		response <- string(ack.Payload)
	}
}

func denySlackAccess(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Type", "application/json")
	fmt.Fprint(w, encodeJSON(object{"ok": false, "error": "access_denied"}))
}

// Users of other Slack workspaces. Both share a channel with the bot, so neither has is_stranger.
const (
	// OrganisationUser is in another workspace of the same Enterprise Grid organisation.
	OrganisationUser User = "organisation"
	// ExternalUser is in another organisation, connected by Slack Connect.
	ExternalUser User = "external"
)

func describeUser(r *http.Request) object {
	teamID, enterpriseID := "THPC", ""
	switch parseUserID(r.FormValue("user")) {
	case OrganisationUser:
		teamID, enterpriseID = "TPHYSICS", "EUNIVERSITY"
	case ExternalUser:
		teamID, enterpriseID = "TVENDOR", "EVENDOR"
	}
	return object{"user": object{
		"team_id": teamID, "enterprise_user": object{"enterprise_id": enterpriseID},
		"is_email_confirmed": true, "profile": object{"email": Email},
	}}
}

func (s *Slack) postEphemeral(r *http.Request) object {
	if parseChannelID(r.FormValue("channel")) == UnjoinedChannel {
		return object{"error": "channel_not_found"}
	}
	text, buttons, _ := s.readPost(r)
	trigger := s.latestTriggers[r.FormValue("user")]
	s.responsesByTrigger[trigger] = newTextResponse(Post{Text: text, Thread: r.FormValue("thread_ts"), Buttons: buttons})
	return object{"message_ts": s.newTimestamp()}
}

func formatKeyBlocks(e *storedMessage) []object {
	return []object{{"type": "divider", "block_id": e.key}}
}

func formatHistory(entries []*storedMessage) object {
	messages := []object{}
	for _, e := range entries {
		if e.deletedAt.IsZero() {
			messages = append(messages, object{"ts": e.id, "blocks": formatKeyBlocks(e)})
		}
	}
	return object{"messages": messages}
}

// maxBlocksSize approximates Slack's undocumented limit for a message's blocks, in bytes.
const maxBlocksSize = 13_200

func rejectOversizedBlocks(serve func(*http.Request) object) func(*http.Request) object {
	return func(r *http.Request) object {
		if len(r.FormValue("blocks")) > maxBlocksSize {
			return object{"error": "msg_blocks_too_long"}
		}
		return serve(r)
	}
}

func (s *Slack) postMessage(r *http.Request) object {
	m := Message{SenderKind: SenderWhybot, Channel: parseChannelID(r.FormValue("channel")), Thread: r.FormValue("thread_ts")}
	if user := r.FormValue("channel"); strings.HasPrefix(user, "U") {
		m.Channel = DirectChannel(parseUserID(user))
	}
	e := s.addMessage(s.newTimestamp(), m)
	if e.Text, e.buttons, e.key = s.readPost(r); e.key == "" {
		s.t.Error("the post has no key")
	}
	return object{"channel": formatChannelID(m.Channel), "ts": e.id}
}

func (s *Slack) changeBotPost(change func(*storedMessage, *http.Request)) func(*http.Request) object {
	return func(r *http.Request) object {
		e := s.findMessage(r.FormValue("ts"))
		if e == nil || e.SenderKind != SenderWhybot || formatChannelID(e.Channel) != r.FormValue("channel") {
			return object{"error": "message_not_found"}
		}
		if e.isEditExpired && path.Base(r.URL.Path) == "chat.update" {
			return object{"error": "edit_window_closed"}
		}
		change(e, r)
		return object{}
	}
}

func (s *Slack) readPost(r *http.Request) (text string, buttons []Button, key string) {
	if r.FormValue("unfurl_links") != "false" || r.FormValue("unfurl_media") != "false" || r.FormValue("link_names") != "" {
		s.t.Error("the post would unfurl links or link names")
	}
	if fallback := r.FormValue("text"); fallback == "" || strings.ContainsAny(fallback, "<>") || utf8.RuneCountInString(fallback) > 4000 {
		s.t.Errorf("invalid fallback text: %q", fallback)
	}
	return s.readBlocks([]byte(r.FormValue("blocks")))
}

func (s *Slack) readEphemeral(body []byte) Response {
	var response struct {
		ResponseType string          `json:"response_type"`
		Replace      bool            `json:"replace_original"`
		Blocks       json.RawMessage `json:"blocks"`
	}
	if err := json.Unmarshal(body, &response); err != nil || response.ResponseType != "ephemeral" || response.Replace {
		s.t.Errorf("the response is not a new, ephemeral message: %s", body)
	}
	text, buttons, _ := s.readBlocks(response.Blocks)
	return newTextResponse(Post{Text: text, Buttons: buttons})
}

// block is any block, or any element of one.
type block struct {
	Type     string          `json:"type"`
	ID       string          `json:"block_id"`
	Text     json.RawMessage `json:"text"`
	ActionID string          `json:"action_id"`
	Value    string          `json:"value"`
	Elements []block         `json:"elements"`
	Element  struct {
		Initial string `json:"initial_value"`
	} `json:"element"`
}

type textObject struct {
	Type, Text string
	Verbatim   bool
}

// readBlocks joins the texts of the encoded blocks, and checks them against Slack's limits.
func (s *Slack) readBlocks(encoded []byte) (text string, buttons []Button, key string) {
	var blocks []block
	if err := json.Unmarshal(encoded, &blocks); err != nil || len(blocks) == 0 || len(blocks) > 50 {
		s.t.Errorf("invalid blocks: %s", encoded)
	}
	var texts []string
	for _, b := range blocks {
		var content textObject
		switch key = cmp.Or(key, b.ID); b.Type {
		case "actions":
			for _, button := range b.Elements {
				_ = json.Unmarshal(button.Text, &content)
				buttons = append(buttons, Button{Label: content.Text, id: button.ActionID, value: button.Value})
			}
		case "rich_text":
			_ = json.Unmarshal(b.Elements[0].Elements[0].Text, &content.Text)
			texts = append(texts, "`````\n"+content.Text+"\n`````")
		default:
			_ = json.Unmarshal(b.Text, &content)
			if n := utf8.RuneCountInString(content.Text); n == 0 || n > 3000 || content.Type != "mrkdwn" || !content.Verbatim {
				s.t.Errorf("invalid section: %+v", content)
			}
			texts = append(texts, content.Text)
		}
	}
	return strings.Join(texts, "\n\n"), buttons, key
}

func (s *Slack) openView(r *http.Request) object {
	var request struct {
		Trigger string `json:"trigger_id"`
		View    struct {
			ID     string `json:"callback_id"`
			State  string `json:"private_metadata"`
			Title  textObject
			Blocks []block
		}
	}
	err := json.NewDecoder(r.Body).Decode(&request)
	view := request.View
	if err != nil || len(view.Blocks) == 0 || len(view.Title.Text) > 24 || len([]rune(view.Blocks[0].Element.Initial)) > 3000 {
		return object{"error": "invalid_arguments"}
	}
	s.responsesByTrigger[request.Trigger] = Response{Dialog: &Dialog{Text: view.Blocks[0].Element.Initial, id: view.ID, state: view.State}}
	return object{}
}
