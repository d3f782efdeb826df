package fakechat

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gorilla/websocket"
	"github.com/mattermost/mattermost-server/v6/model"
)

// MattermostStaffGroupID identifies the only group, whose only member is Staff.
const MattermostStaffGroupID = "staffgroup0000000000000000"

// newAPIHandler returns the REST API and the websocket endpoint.
func (m *Mattermost) newAPIHandler() http.Handler {
	mux := http.NewServeMux()
	// serve returns the JSON response, or "" for status 400.
	route := func(pattern string, serve func(*http.Request) string) {
		mux.HandleFunc(strings.Replace(pattern, " ", " /api/v4", 1), func(w http.ResponseWriter, r *http.Request) {
			var response string
			if status, errorID := m.checkPostAccess(r); status != http.StatusOK {
				writeAppError(w, status, errorID)
				return
			}
			if m.withLock(func() { response = serve(r) }); response == "" {
				writeAppError(w, http.StatusBadRequest, "api.context.invalid_body_param.app_error")
				return
			}
			fmt.Fprint(w, response)
		})
	}
	channel := func(c Channel) object {
		return object{"id": formatChannelID(c), "name": cmp.Or(c, "help"), "type": getChannelType(c)}
	}
	route("GET /users/me", func(*http.Request) string {
		return encodeJSON(object{"id": mattermostBotUser, "username": "whybot", "is_bot": true})
	})
	route("GET /users/{id}", func(r *http.Request) string {
		return encodeJSON(object{"id": r.PathValue("id"), "username": cmp.Or(parseUserID(r.PathValue("id")), "bob"), "email": Email})
	})
	route("GET /users/{id}/channels", func(*http.Request) string {
		all := []object{channel(HelpChannel)}
		for c := range m.messagesByChannel {
			if c != HelpChannel {
				all = append(all, channel(c))
			}
		}
		return encodeJSON(all)
	})
	route("GET /users/{id}/groups", func(r *http.Request) string {
		if parseUserID(r.PathValue("id")) != Staff {
			return "[]"
		}
		return encodeJSON([]object{{"id": MattermostStaffGroupID}})
	})
	route("GET /users/{id}/sessions", func(*http.Request) string {
		session := func(age time.Duration, expiresAt time.Time) object {
			return object{"create_at": time.Now().Add(-age).UnixMilli(), "expires_at": expiresAt.UnixMilli(),
				"props": object{"type": "UserAccessToken"}}
		}
		return encodeJSON([]object{session(2*tokenAge, time.Now().Add(time.Hour)), session(tokenAge, m.tokenExpiresAt)})
	})
	route("GET /config/client", func(*http.Request) string { return encodeJSON(object{"RequireEmailVerification": "true"}) })
	route("GET /channels/{id}", func(r *http.Request) string { return encodeJSON(channel(parseChannelID(r.PathValue("id")))) })
	route("POST /channels/direct", func(r *http.Request) string {
		return encodeJSON(channel(DirectChannel(parseUserID(model.ArrayFromJSON(r.Body)[1]))))
	})
	route("GET /channels/{id}/posts", m.listPosts)
	route("GET /posts/{id}/thread", func(r *http.Request) string {
		thread := append([]*storedMessage{m.messagesByID[r.PathValue("id")]}, m.repliesByThread[r.PathValue("id")]...)
		return m.encodePostList(slices.DeleteFunc(thread, func(e *storedMessage) bool { return e == nil || !e.deletedAt.IsZero() }))
	})
	route("GET /posts/{id}", func(r *http.Request) string { return encodeJSON(m.formatPost(m.messagesByID[r.PathValue("id")])) })
	route("POST /posts", m.createPost)
	route("PUT /posts/{id}/patch", m.changeBotPost(model.WebsocketEventPostEdited,
		func(e *storedMessage, r *http.Request) bool { return m.readPost(r, e) }))
	route("DELETE /posts/{id}", m.changeBotPost(model.WebsocketEventPostDeleted,
		func(e *storedMessage, _ *http.Request) bool { e.deletedAt = time.Now(); return true }))
	route("POST /actions/dialogs/open", func(r *http.Request) string {
		var request model.OpenDialogRequest
		_ = json.NewDecoder(r.Body).Decode(&request)
		m.responsesByTrigger[request.TriggerId] = Response{Dialog: convertDialog(request)}
		return "{}"
	})
	mux.HandleFunc("POST /hooks/commands/{id}", m.serveCommandHook)
	mux.HandleFunc("GET /api/v4/files/{file}", m.serveFile)
	mux.HandleFunc("GET /api/v4/websocket", func(w http.ResponseWriter, r *http.Request) {
		m.serveSocket(w, r, func(socket *websocket.Conn) { m.replayOrSendHello(socket, r) }, func([]byte) {})
	})
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if _, token, _ := strings.Cut(r.Header.Get("Authorization"), " "); token == mattermostToken || strings.HasPrefix(r.URL.Path, "/hooks/") {
			mux.ServeHTTP(w, r)
		} else {
			writeAppError(w, http.StatusUnauthorized, "api.context.session_expired.app_error")
		}
	})
}

func writeAppError(w http.ResponseWriter, status int, id string) {
	http.Error(w, encodeJSON(object{"id": id, "message": http.StatusText(status), "status_code": status}), status)
}

// checkPostAccess returns the server's error if r refers to a deleted post, or is an edit that is not allowed, and otherwise status 200.
func (m *Mattermost) checkPostAccess(r *http.Request) (status int, errorID string) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	switch message, isEdit := m.findMessage(r.PathValue("id")), r.Method == http.MethodPut; {
	case !strings.Contains(r.Pattern, "/posts/{id}"):
	case isEdit && (message == nil || m.isEditDenied):
		return http.StatusForbidden, "api.context.permissions.app_error"
	case message == nil:
		return http.StatusNotFound, "app.post.get.app_error"
	case isEdit && message.isEditExpired:
		return http.StatusBadRequest, "api.post.update_post.permissions_time_limit.app_error"
	}
	return http.StatusOK, ""
}

// MaxHookUseCount is how often the response URL of a Mattermost command works.
const MaxHookUseCount = 5

func (m *Mattermost) serveCommandHook(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	m.withLock(func() {
		if m.hookUseCounts[r.PathValue("id")]++; m.hookUseCounts[r.PathValue("id")] > MaxHookUseCount {
			writeAppError(w, http.StatusBadRequest, "web.command_webhook.general.app_error")
			return
		}
		m.hookResponse = m.readCommandResponse(body)
		fmt.Fprint(w, "ok")
	})
}

func convertDialog(request model.OpenDialogRequest) *Dialog {
	return &Dialog{Text: request.Dialog.Elements[0].Default, id: request.Dialog.CallbackId, state: request.Dialog.State, url: request.URL}
}

// maxReplayCount is how many events a server keeps for a dropped connection.
const maxReplayCount = 256

func (m *Mattermost) replayOrSendHello(socket *websocket.Conn, r *http.Request) {
	seq, _ := strconv.Atoi(r.FormValue("sequence_number"))
	first, known := m.connections[r.FormValue("connection_id")]
	if next := first + seq - 1; known && len(m.events)-next <= maxReplayCount {
		for m.firstEvent[socket] = first; next < len(m.events); next++ {
			m.writeEvent(socket, next)
		}
		return
	}
	id := m.newID("connection")
	m.connections[id], m.firstEvent[socket] = len(m.events), len(m.events)
	_ = socket.WriteJSON(object{"event": "hello", "seq": 0, "data": object{"connection_id": id}, "broadcast": object{}})
}

func (m *Mattermost) encodePostList(entries []*storedMessage) string {
	order, posts := []string{}, object{}
	for _, e := range entries {
		order, posts[e.id] = append(order, e.id), m.formatPost(e)
	}
	return encodeJSON(object{"order": order, "posts": posts})
}

// listPosts returns a page of undeleted posts, newest first, or at most 1,000 posts that changed after the parameter since.
func (m *Mattermost) listPosts(r *http.Request) string {
	number := func(name string) int64 { n, _ := strconv.ParseInt(r.FormValue(name), 10, 64); return n }
	since, skip, limit := number("since"), number("page")*number("per_page"), cmp.Or(number("per_page"), 1000)
	var listed []*storedMessage
	for _, e := range slices.Backward(m.messagesByChannel[parseChannelID(r.PathValue("id"))]) {
		if since > 0 && max(toUnixMillis(e.createdAt), toUnixMillis(e.editedAt), toUnixMillis(e.deletedAt)) <= since || since == 0 &&
			!e.deletedAt.IsZero() {
			continue
		}
		if skip--; skip < 0 {
			if listed = append(listed, e); int64(len(listed)) == limit {
				break
			}
		}
	}
	return m.encodePostList(listed)
}

func (m *Mattermost) createPost(r *http.Request) string {
	e := &storedMessage{SenderKind: SenderWhybot}
	if !m.readPost(r, e) || e.key == "" || e.Thread != "" && (m.findMessage(e.Thread) == nil || m.findMessage(e.Thread).Thread != "") {
		return ""
	}
	created := m.addMessage(m.newID("post"), e.Message)
	created.buttons, created.key = e.buttons, e.key
	m.publishEvent(model.WebsocketEventPosted, created) // a bot receives events for its own posts
	return encodeJSON(m.formatPost(created))
}

var actionIDPattern = regexp.MustCompile(`^[A-Za-z0-9]+$`)

// readPost decodes a new post or a patch from r into e.
func (m *Mattermost) readPost(r *http.Request, e *storedMessage) (valid bool) {
	var post model.Post
	if json.NewDecoder(r.Body).Decode(&post) != nil || len([]rune(post.Message)) > model.PostMessageMaxRunesV2 {
		return false
	}
	if e.Text, e.buttons = post.Message, listButtons(post.Attachments()); e.id == "" {
		e.Channel, e.Thread = parseChannelID(post.ChannelId), post.RootId
		e.key, _ = post.GetProp("whybot_key").(string)
	}
	return !slices.ContainsFunc(e.buttons, func(b Button) bool { return !actionIDPattern.MatchString(b.id) })
}

func listButtons(attachments []*model.SlackAttachment) (buttons []Button) {
	for _, attachment := range attachments {
		for _, action := range attachment.Actions {
			hook := cmp.Or(action.Integration, &model.PostActionIntegration{}) // a real server hides Integration from clients
			buttons = append(buttons, Button{Label: action.Name, id: action.Id, value: encodeJSON(hook.Context), url: hook.URL,
				cookie: action.Cookie})
		}
	}
	return buttons
}

func (m *Mattermost) changeBotPost(event string, change func(*storedMessage, *http.Request) bool) func(*http.Request) string {
	return func(r *http.Request) string {
		e := m.findMessage(r.PathValue("id"))
		if e == nil || e.SenderKind != SenderWhybot || !change(e, r) {
			return ""
		}
		if m.publishEvent(event, e); r.Method == http.MethodDelete {
			return encodeJSON(object{"status": "OK"})
		}
		return encodeJSON(m.formatPost(e))
	}
}
