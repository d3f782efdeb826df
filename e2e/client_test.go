package e2e

import (
	"context"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"whybot/adapters/mattermost"
	"whybot/adapters/slack"
	"whybot/bot/platform"
	"whybot/bot/reply"
	"whybot/internal/testing/expect"
	"whybot/internal/testing/fakechat"
)

// recordingHandler replaces the bot behind an adapter. Each of its replies has the button "More".
type recordingHandler struct {
	messages chan platform.Message
	// directMessages receives the text of each direct message.
	directMessages chan string
}

func newReplyWithButton(text string) *reply.Reply {
	content := reply.NewTextReply("%s", text)
	content.Buttons = []reply.Button{{Label: "More", Action: "more", Object: text}}
	return content
}

func (h recordingHandler) EnqueueMessages(_ context.Context, messages ...platform.Message) error {
	for _, m := range messages {
		h.messages <- m
	}
	return nil
}

func (recordingHandler) HandleSlashCommand(_ context.Context, command platform.SlashCommand) *reply.Reply {
	return newReplyWithButton(command.Text)
}

func (recordingHandler) HandleInteraction(_ context.Context, click platform.Interaction) *reply.Reply {
	return newReplyWithButton(click.Action + " " + click.Object)
}

func (h recordingHandler) SendDirectMessage(_ context.Context, _ string, content *reply.Reply) error {
	h.directMessages <- content.String()
	return nil
}

func (recordingHandler) LoadCheckpoint(context.Context, platform.Checkpoint) (time.Time, error) {
	return time.Time{}, nil
}
func (recordingHandler) SetCheckpoint(context.Context, platform.Checkpoint, time.Time) error {
	return nil
}
func (recordingHandler) Run(context.Context) {}

// clientFixture is an adapter in the test's own process, connected to a fake server.
type clientFixture struct {
	server  fakechat.FakeServer
	client  platform.Client
	handler recordingHandler
}

func startClientFixture(t *testing.T, server fakechat.FakeServer) clientFixture {
	t.Helper()
	env := map[string]string{}
	for _, assignment := range server.Env() {
		name, value, _ := strings.Cut(strings.TrimPrefix(assignment, "WHYBOT_"), "=")
		env[name] = value
	}
	f := clientFixture{server: server, handler: recordingHandler{make(chan platform.Message, 100), make(chan string, 100)}}
	host := platform.Host{PublicURL: env["PUBLIC_URL"], Log: slog.New(slog.DiscardHandler)}
	host.Connect = func(client platform.Client) platform.Handler { f.client = client; return f.handler }
	var adapter interface {
		RegisterRoutes(mux *http.ServeMux)
		Run(ctx context.Context) error
		IsReady() bool
	}
	var err error
	if env["MATTERMOST_URL"] != "" {
		adapter, err = mattermost.New(mattermost.Config{
			URL: env["MATTERMOST_URL"], Token: env["MATTERMOST_TOKEN"], CommandTokens: strings.Split(env["MATTERMOST_COMMAND_TOKENS"], ","),
		}, host)
	} else {
		adapter, err = slack.New(slack.Config{
			APIURL: env["SLACK_API_URL"], BotToken: env["SLACK_BOT_TOKEN"], AppToken: env["SLACK_APP_TOKEN"],
			SigningSecret: env["SLACK_SIGNING_SECRET"],
		}, host)
	}
	if err != nil {
		t.Fatal(err)
	}
	mux, done := http.NewServeMux(), make(chan error)
	adapter.RegisterRoutes(mux)
	listener := httptest.NewServer(mux)
	server.SetBotAddresses(listener.Listener.Addr().String())
	go func() { done <- adapter.Run(t.Context()) }()
	t.Cleanup(func() {
		if err := <-done; err != nil {
			t.Error(err)
		}
		listener.Close()
	})
	fakechat.WaitUntil(t, "the adapter to be ready", adapter.IsReady)
	return f
}

func runOnClients(t *testing.T, test func(*testing.T, clientFixture)) {
	t.Helper()
	t.Parallel()
	for name, newServer := range fakeServerFactories {
		t.Run(name, func(t *testing.T) { test(t, startClientFixture(t, newServer(t))) })
	}
}

// postAnswer sends a message with a file, and creates a post with the key "key" in its thread.
func (f clientFixture) postAnswer(t *testing.T) (platform.Message, platform.Destination, platform.Post) {
	t.Helper()
	f.server.SendMessage(message{Files: []fakechat.File{{Name: "log", Content: []byte(quotaError)}}})
	received := <-f.handler.messages
	thread := platform.Destination{Channel: received.Channel, Thread: received.Thread}
	created, err := f.client.CreatePost(t.Context(), thread, "key", newReplyWithButton("answer"))
	if err != nil {
		t.Fatal(err)
	}
	return received, thread, created
}

func (f clientFixture) injectAlways(fault fakechat.Fault) {
	f.server.InjectFaults(func(string) fakechat.Fault { return fault })
}

func (f clientFixture) download(ctx context.Context, file platform.Attachment) error {
	body, err := f.client.OpenAttachment(ctx, file)
	if err != nil {
		return err
	}
	defer body.Close()
	_, err = io.ReadAll(body)
	return err
}

func getError[Result any](_ Result, err error) error { return err }

func TestOnlyPlatformRejectionIsPermanent(t *testing.T) {
	runOnClients(t, func(t *testing.T, f clientFixture) {
		received, thread, created := f.postAnswer(t)
		ctx, content, userID := t.Context(), reply.NewTextReply("text"), received.User.ID
		groupID := "S" + strings.Repeat("a", 25) // valid on both platforms
		for _, fault := range []fakechat.Fault{
			fakechat.Unavailable, fakechat.RateLimited, fakechat.ProxyTimeout, fakechat.ProxyNotFound, fakechat.ProxyForbidden,
			fakechat.ProxyAuthRequired, fakechat.ProxyMaintenancePage, fakechat.GatewayJSONError, fakechat.GatewayJSONSuccess,
			fakechat.AccessDenied,
		} {
			f.injectAlways(fault)
			errorsByCall := map[string]error{
				"CreatePost":           getError(f.client.CreatePost(ctx, thread, "other", content)),
				"CreatePost to a user": getError(f.client.CreatePost(ctx, platform.Destination{User: userID}, "other", content)),
				"FindPosts":            getError(f.client.FindPosts(ctx, thread, "key", time.Now())),
				"FindPosts in channel": getError(f.client.FindPosts(ctx, platform.Destination{Channel: thread.Channel}, "key", time.Now())),
				"EditPost":             f.client.EditPost(ctx, created, content),
				"DeletePost":           f.client.DeletePost(ctx, created),
				"LookUpPerson":         getError(f.client.LookUpPerson(ctx, userID)),
			}
			if fault != fakechat.AccessDenied { // a denied look-up means no membership
				errorsByCall["IsGroupMember"] = getError(f.client.IsGroupMember(ctx, userID, groupID))
			}
			// The downloader detects a response with status 200 by its size.
			if fault != fakechat.ProxyMaintenancePage && fault != fakechat.GatewayJSONSuccess && fault != fakechat.AccessDenied {
				errorsByCall["OpenAttachment"] = f.download(ctx, received.Attachments[0])
			}
			for call, err := range errorsByCall {
				if err == nil || platform.IsPermanent(err) != (fault == fakechat.AccessDenied) {
					t.Errorf("%s with fault %d: error %v, permanent: %v", call, fault, err, platform.IsPermanent(err))
				}
			}
		}
	})
}

func TestDownloadFailsPermanentlyOnlyForMissingFile(t *testing.T) {
	runOnClients(t, func(t *testing.T, f clientFixture) {
		received, _, _ := f.postAnswer(t)
		faults, _ := injectOnce(fakechat.ProxyNotFound, "-0")
		f.server.InjectFaults(faults)
		if err := f.download(t.Context(), received.Attachments[0]); err == nil || platform.IsPermanent(err) {
			t.Errorf("existing file: expected a transient error, actual %v", err)
		}
		f.server.DeleteMessage(received.ID)
		if err := f.download(t.Context(), received.Attachments[0]); !platform.IsPermanent(err) {
			t.Errorf("deleted file: expected a permanent error, actual %v", err)
		}
	})
}

func TestFindPostsReturnsEveryUndeletedDuplicate(t *testing.T) {
	runOnClients(t, func(t *testing.T, f clientFixture) {
		_, thread, first := f.postAnswer(t)
		second, _ := f.client.CreatePost(t.Context(), thread, "key", reply.NewTextReply("answer"))
		deleted, _ := f.client.CreatePost(t.Context(), thread, "key", reply.NewTextReply("answer"))
		if err := f.client.DeletePost(t.Context(), deleted); err != nil {
			t.Fatal(err)
		}
		posts, err := f.client.FindPosts(t.Context(), thread, "key", time.Now())
		if len(posts) != 2 || !slices.Contains(posts, first) || !slices.Contains(posts, second) {
			t.Errorf("expected %v and %v, actual %v, error %v", first, second, posts, err)
		}
	})
}

func TestSlackFindsPostFromItsEventWithoutHistoryAccess(t *testing.T) {
	t.Parallel()
	for _, socketMode := range []bool{true, false} {
		f := startClientFixture(t, fakechat.NewSlack(t, socketMode))
		_, thread, created := f.postAnswer(t)
		f.server.Redeliver(created.ID)
		f.injectAlways(fakechat.AccessDenied)
		for key, expected := range map[platform.IdempotencyKey][]platform.Post{"key": {created}, "other": nil} {
			if posts, _ := f.client.FindPosts(t.Context(), thread, key, time.Now()); !slices.Equal(posts, expected) {
				t.Errorf("posts with the key %q: expected %v, actual %v", key, expected, posts)
			}
		}
	}
}

func TestSlackIdentifiesOnlyUsersOfItsOrganisation(t *testing.T) {
	t.Parallel()
	f := startClientFixture(t, fakechat.NewSlack(t, false))
	for user, expected := range map[fakechat.User]string{
		fakechat.Requester: fakechat.Email, fakechat.OrganisationUser: fakechat.Email, fakechat.ExternalUser: "",
	} {
		if identity, err := f.client.LookUpPerson(t.Context(), f.server.UserID(user)); err != nil || identity.VerifiedEmail != expected {
			t.Errorf("email of %q: expected %q, actual %q, error %v", user, expected, identity.VerifiedEmail, err)
		}
	}
}

func TestClickResponseAppearsInThread(t *testing.T) {
	runOnClients(t, func(t *testing.T, f clientFixture) {
		_, thread, _ := f.postAnswer(t)
		faults, _ := injectOnce(fakechat.ProxyForbidden, "chat.postEphemeral")
		f.server.InjectFaults(faults)
		response := f.server.ClickButton(fakechat.Requester, f.server.ListPosts(fakechat.HelpChannel)[0], "More")
		if expect.Contains(t, response.Text, "more answer"); response.Post.Thread != thread.Thread {
			t.Errorf("thread of the response: expected %q, actual %q", thread.Thread, response.Post.Thread)
		}
	})
}

func TestButtonsOnSlashCommandResponseWork(t *testing.T) {
	runOnClients(t, func(t *testing.T, f clientFixture) {
		for _, channel := range []fakechat.Channel{fakechat.HelpChannel, fakechat.UnjoinedChannel} {
			response := f.server.RunCommand(fakechat.Requester, channel, "/whybot script")
			for _, expected := range []string{"more script", "more more script"} {
				response = f.server.ClickButton(fakechat.Requester, response.Post, "More")
				expect.Contains(t, response.Text, expected)
			}
		}
	})
}

func TestMattermostSendsDirectMessageOnceResponseURLIsUsedUp(t *testing.T) {
	t.Parallel()
	f := startClientFixture(t, fakechat.NewMattermost(t))
	response := f.server.RunCommand(fakechat.Requester, fakechat.HelpChannel, "/whybot script")
	for range fakechat.MaxHookUseCount + 1 {
		f.server.ClickButton(fakechat.Requester, response.Post, "More")
	}
	if count := len(f.handler.directMessages); count != 1 {
		t.Fatalf("direct messages: expected 1, actual %d", count)
	}
	expect.Contains(t, <-f.handler.directMessages, "more script")
}
