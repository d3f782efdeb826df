package fakechat

import (
	"cmp"
	"crypto/rand"
	"encoding/json"
	"net/http"
	"net/http/httputil"
	"net/url"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/mattermost/mattermost-server/v6/model"
)

// RealMattermost is a new team, with new users and a new bot, on a real server. They are not deleted, so use a disposable server.
type RealMattermost struct {
	*reverseProxy
	// faultInjector is a proxy between the bot and the server.
	faultInjector
	t               testing.TB
	serverURL, name string
	otherBot        *model.Client4
	admin           *model.Client4
	teamID          string
	botID           string
	users           map[User]*realUser
	channels        map[Channel]string
	authors         map[string]User
	env             []string
}

type realUser struct {
	id  string
	api *model.Client4
	// responses receives the user's ephemeral posts and dialogs.
	responses chan Response
}

// NewRealMattermost skips the test unless WHYBOT_TEST_MATTERMOST names a server, and WHYBOT_TEST_MATTERMOST_TOKEN is its admin's.
// setUp runs `whybot setup mattermost` with some arguments, and returns what that prints.
func NewRealMattermost(t testing.TB, setUp func(args ...string) string) *RealMattermost {
	t.Helper()
	server := os.Getenv("WHYBOT_TEST_MATTERMOST")
	if server == "" {
		t.Skip("set WHYBOT_TEST_MATTERMOST to test against a real server")
	}
	m := &RealMattermost{
		reverseProxy: newReverseProxy(t), t: t, serverURL: server, name: "whybot" + strings.ToLower(rand.Text()[:6]),
		admin: model.NewAPIv4Client(server),
		users: map[User]*realUser{}, channels: map[Channel]string{}, authors: map[string]User{},
	}
	m.admin.SetToken(os.Getenv("WHYBOT_TEST_MATTERMOST_TOKEN"))
	m.teamID = must(m.admin.CreateTeam(&model.Team{Name: m.name, DisplayName: m.name, Type: model.TeamInvite}))(t).Id
	m.startFaultInjector()
	args := []string{"--url", m.server.URL, "--admin-token", m.admin.AuthToken, "--public-url", m.url, "--username", m.name, "--team", m.name}
	for _, c := range []Channel{HelpChannel, StaffChannel, PrivateChannel} {
		name := string(cmp.Or(c, "support"))
		m.channels[c] = must(m.admin.CreateChannel(&model.Channel{TeamId: m.teamID, Name: name, DisplayName: name,
			Type: getChannelType(c)}))(t).Id
		args = append(args, "--channel", name)
	}
	for line := range strings.Lines(setUp(args...)) {
		if strings.HasPrefix(line, "WHYBOT_") {
			m.env = append(m.env, strings.TrimSpace(line))
		}
	}
	m.botID = must(m.admin.GetUserByUsername(m.name, ""))(t).Id
	return m
}

func (m *RealMattermost) startFaultInjector() {
	target, err := url.Parse(m.serverURL)
	if err != nil {
		m.t.Fatal(err)
	}
	m.start(m.t, &httputil.ReverseProxy{
		Rewrite:      func(r *httputil.ProxyRequest) { r.SetURL(target) },
		ErrorHandler: func(w http.ResponseWriter, _ *http.Request, _ error) { w.WriteHeader(http.StatusBadGateway) },
	}, denyMattermostAccess)
}

// ExpireEditWindow implements MattermostServer. It forbids all edits on the whole server until the test ends, so the test must not be
// parallel.
func (m *RealMattermost) ExpireEditWindow() {
	setLimit := func(seconds int) {
		response, err := m.admin.DoAPIPut("/config/patch", encodeJSON(object{"ServiceSettings": object{"PostEditTimeLimit": seconds}}))
		if err != nil {
			m.t.Fatal(err)
		}
		_ = response.Body.Close()
	}
	previous := *must(m.admin.GetConfig())(m.t).ServiceSettings.PostEditTimeLimit
	m.t.Cleanup(func() { setLimit(previous) })
	setLimit(0)
}

// RevokeEditPermission implements MattermostServer. Like ExpireEditWindow, it affects the whole server.
func (m *RealMattermost) RevokeEditPermission() {
	role := must(m.admin.GetRoleByName(model.ChannelUserRoleId))(m.t)
	setPermissions := func(ids []string) { must(m.admin.PatchRole(role.Id, &model.RolePatch{Permissions: &ids}))(m.t) }
	m.t.Cleanup(func() { setPermissions(role.Permissions) })
	setPermissions(slices.DeleteFunc(slices.Clone(role.Permissions), func(id string) bool { return id == model.PermissionEditPost.Id }))
}

func must[T any](result T, _ *model.Response, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return result
	}
}

// ensureUser creates user on first use.
func (m *RealMattermost) ensureUser(user User) *realUser {
	if m.users[user] != nil {
		return m.users[user]
	}
	name, password := string(cmp.Or(user, "asker"))+m.name[len("whybot"):], "Aa1!"+rand.Text()
	u := &realUser{api: model.NewAPIv4Client(m.serverURL), responses: make(chan Response, 100)}
	u.id = must(m.admin.CreateUser(&model.User{Username: name, Email: name + "@example.org", Password: password}))(m.t).Id
	must(m.admin.AddTeamMember(m.teamID, u.id))(m.t)
	for _, c := range []Channel{HelpChannel, StaffChannel, PrivateChannel} {
		must(m.admin.AddChannelMember(m.channels[c], u.id))(m.t)
	}
	must(u.api.Login(name, password))(m.t)
	m.channels[DirectChannel(user)] = must(u.api.CreateDirectChannel(u.id, m.botID))(m.t).Id

	socket, err := model.NewWebSocketClient4("ws"+strings.TrimPrefix(m.serverURL, "http"), u.api.AuthToken)
	if err != nil {
		m.t.Fatal(err)
	}
	socket.Listen()
	m.t.Cleanup(func() { _ = socket.Conn.Close() })
	<-socket.EventChannel
	go u.collectResponses(socket)
	m.users[user] = u
	return u
}

// ensureOtherBot creates a second bot account in HelpChannel on first use.
func (m *RealMattermost) ensureOtherBot() *model.Client4 {
	if m.otherBot == nil {
		id := must(m.admin.CreateBot(&model.Bot{Username: "other" + m.name}))(m.t).UserId
		must(m.admin.AddTeamMember(m.teamID, id))(m.t)
		must(m.admin.AddChannelMember(m.channels[HelpChannel], id))(m.t)
		m.otherBot = model.NewAPIv4Client(m.serverURL)
		m.otherBot.SetToken(must(m.admin.CreateUserAccessToken(id, "test"))(m.t).Token)
	}
	return m.otherBot
}

func (u *realUser) collectResponses(socket *model.WebSocketClient) {
	for event := range socket.EventChannel {
		var post model.Post
		var dialog model.OpenDialogRequest
		text := func(key string) []byte { value, _ := event.GetData()[key].(string); return []byte(value) }
		switch {
		case event.EventType() == model.WebsocketEventEphemeralMessage && json.Unmarshal(text("post"), &post) == nil && post.Message != "":
			u.responses <- newTextResponse(Post{ID: post.Id, Thread: post.RootId, Text: post.Message, Buttons: listButtons(post.Attachments())})
		case event.EventType() == model.WebsocketEventOpenDialog && json.Unmarshal(text("dialog"), &dialog) == nil:
			u.responses <- Response{Dialog: convertDialog(dialog)}
		}
	}
}

func (m *RealMattermost) waitForResponse(user User) Response {
	select {
	case response := <-m.ensureUser(user).responses:
		return response
	case <-time.After(waitTimeout):
		m.t.Fatal("timed out waiting for a response")
		return Response{}
	}
}

// Env implements Chat.
func (m *RealMattermost) Env() []string { return m.env }

// UserID implements Chat.
func (m *RealMattermost) UserID(user User) string { return m.ensureUser(user).id }

// SendMessage implements Chat.
func (m *RealMattermost) SendMessage(message Message) string {
	api := m.ensureUser(message.User).api
	if message.SenderKind == SenderOtherBot {
		api = m.ensureOtherBot()
	}
	post := &model.Post{ChannelId: m.channels[message.Channel], RootId: message.Thread, Message: message.Text}
	if message.MentionsBot {
		post.Message = "@" + m.name + " " + message.Text
	}
	for _, file := range message.Files {
		post.FileIds = append(post.FileIds, must(api.UploadFile(file.Content, post.ChannelId, file.Name))(m.t).FileInfos[0].Id)
	}
	id := must(api.CreatePost(post))(m.t).Id
	m.authors[id] = message.User
	return id
}

// EditMessage implements Chat.
func (m *RealMattermost) EditMessage(id, text string) {
	must(m.ensureUser(m.authors[id]).api.PatchPost(id, &model.PostPatch{Message: &text}))(m.t)
}

// DeleteMessage implements Chat.
func (m *RealMattermost) DeleteMessage(id string) {
	if _, err := m.ensureUser(m.authors[id]).api.DeletePost(id); err != nil {
		m.t.Fatal(err)
	}
}

// RunCommand implements Chat.
func (m *RealMattermost) RunCommand(user User, channel Channel, line string) Response {
	api := m.ensureUser(user).api
	must(api.ExecuteCommandWithTeam(m.channels[channel], m.teamID, line))(m.t)
	return m.waitForResponse(user)
}

// SendClick implements MattermostServer.
func (m *RealMattermost) SendClick(user User, post Post, label string) {
	button := post.findButton(m.t, label)
	if _, err := m.ensureUser(user).api.DoPostActionWithCookie(post.ID, button.id, "", button.cookie); err != nil {
		m.t.Fatal(err)
	}
}

// ClickButton implements Chat.
func (m *RealMattermost) ClickButton(user User, post Post, label string) Response {
	if m.SendClick(user, post, label); isVote(user, label) {
		return Response{}
	}
	return m.waitForResponse(user)
}

// SubmitDialog implements Chat.
func (m *RealMattermost) SubmitDialog(user User, dialog *Dialog, text string) string {
	response, _, err := m.ensureUser(user).api.SubmitInteractiveDialog(model.SubmitDialogRequest{
		URL: dialog.url, CallbackId: dialog.id, State: dialog.state,
		ChannelId: m.channels[HelpChannel], TeamId: m.teamID, Submission: object{"text": text},
	})
	if err != nil {
		return err.Error()
	}
	return response.Errors["text"]
}

// ListPosts implements Chat.
func (m *RealMattermost) ListPosts(channel Channel) (posts []Post) {
	reader := m.ensureUser(Requester)
	if channel.isDirect() {
		reader = m.ensureUser(User(strings.TrimPrefix(string(channel), "direct")))
	}
	for _, post := range slices.Backward(must(reader.api.GetPostsForChannel(m.channels[channel], 0, 200, "", false))(m.t).ToSlice()) {
		if post.UserId == m.botID && !post.IsSystemMessage() {
			posts = append(posts, Post{ID: post.Id, Thread: post.RootId, Text: post.Message, Channel: channel,
				Buttons: listButtons(post.Attachments())})
		}
	}
	return posts
}

// CountMentions counts how often a user has been notified in a channel.
func (m *RealMattermost) CountMentions(user User, channel Channel) int64 {
	return must(m.admin.GetChannelMember(m.channels[channel], m.UserID(user), ""))(m.t).MentionCount
}
