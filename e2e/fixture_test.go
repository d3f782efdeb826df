package e2e

import (
	"io"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"whybot/internal/testing/expect"
	"whybot/internal/testing/fakechat"
	"whybot/internal/testing/testbot"
)

type (
	message = fakechat.Message
	post    = fakechat.Post
)

var fakeServerFactories = map[string]func(testing.TB) fakechat.FakeServer{
	"SlackSocketMode": func(t testing.TB) fakechat.FakeServer { return fakechat.NewSlack(t, true) },
	"SlackEventsAPI":  func(t testing.TB) fakechat.FakeServer { return fakechat.NewSlack(t, false) },
	"Mattermost":      func(t testing.TB) fakechat.FakeServer { return fakechat.NewMattermost(t) },
}

const (
	quotaError, quotaAnswer   = testbot.QuotaError, testbot.QuotaAnswer
	importError, importAnswer = testbot.ImportError, testbot.ImportAnswer
	oomError, oomScript       = testbot.OOMError, testbot.OOMScript
	unknownError, widgetRule  = testbot.UnknownError, testbot.WidgetRule
)

var (
	expectContains, expectNotContains = expect.Contains, expect.NotContains
	gzipRepeated                      = testbot.GzipRepeated
)

// chatFixture is a whybot process that is connected to one platform.
type chatFixture struct {
	fakechat.Chat
	installation
	server
}

func startChatFixture(t testing.TB, chat fakechat.Chat, env ...string) *chatFixture {
	t.Helper()
	roles := []string{"WHYBOT_ADMINS=" + chat.UserID(fakechat.Admin), "WHYBOT_STAFF=" + chat.UserID(fakechat.Staff)}
	c := &chatFixture{Chat: chat, installation: newInstallation(t, slices.Concat(chat.Env(), roles, env)...)}
	c.startServer()
	return c
}

func (c *chatFixture) startServer() {
	c.server = c.startReadyServer()
	c.SetBotAddresses(c.address)
}

// restartServer restarts the bot with the additional variables env, as NAME=VALUE.
func (c *chatFixture) restartServer(env ...string) {
	c.stop()
	c.env = append(c.env, env...)
	c.startServer()
}

func (in installation) startReadyServer() server {
	s := in.startProcess("serve")
	fakechat.WaitUntil(in.t, "the bot to be ready", func() bool { return httpGet(in.t, s.address, "/readyz") == "ok\n" })
	return s
}

// runOnFakeServers runs test in parallel on each fake server, with a process of its own.
func runOnFakeServers(t *testing.T, test func(*testing.T, *chatFixture, fakechat.FakeServer)) {
	t.Helper()
	t.Parallel()
	for name, newServer := range fakeServerFactories {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			platform := newServer(t)
			test(t, startChatFixture(t, platform), platform)
		})
	}
}

// runOnAllPlatforms is runOnFakeServers, and also runs test on the real Mattermost server if one is configured.
func runOnAllPlatforms(t *testing.T, test func(*testing.T, *chatFixture)) {
	t.Helper()
	runOnFakeServers(t, func(t *testing.T, c *chatFixture, _ fakechat.FakeServer) { test(t, c) })
	t.Run("RealMattermost", func(t *testing.T) {
		t.Parallel()
		test(t, startChatFixture(t, newRealMattermost(t)))
	})
}

func newRealMattermost(t *testing.T) *fakechat.RealMattermost {
	t.Helper()
	return fakechat.NewRealMattermost(t, func(args ...string) string {
		return newInstallation(t).runCommand("", append([]string{"setup", "mattermost"}, args...)...)
	})
}

// waitUntilIdle waits until the bot has processed every message that was sent. A platform delivers messages in order, so
// the reply to a sentinel message shows that the earlier ones are queued.
func (c *chatFixture) waitUntilIdle() {
	c.t.Helper()
	c.waitUntilIdleAs(fakechat.Sentinel)
}

func (c *chatFixture) waitUntilIdleAs(sentinel fakechat.User) {
	c.t.Helper()
	direct := fakechat.DirectChannel(sentinel)
	sentinelID := c.SendMessage(message{Text: "help", User: sentinel, Channel: direct})
	fakechat.WaitUntil(c.t, "the reply to the sentinel message", func() bool { return len(c.listThreadPosts(direct, sentinelID)) > 0 })
	fakechat.WaitUntil(c.t, "an empty queue", func() bool { return c.readMetric("whybot_queue_depth") == 0 })
}

func (c *chatFixture) listThreadPosts(channel fakechat.Channel, thread string) []post {
	return slices.DeleteFunc(c.ListPosts(channel), func(p post) bool { return p.Thread != thread })
}

// waitForPost returns the latest post in thread that contains all substrings. An empty thread selects the posts outside threads.
func (c *chatFixture) waitForPost(channel fakechat.Channel, thread string, substrings ...string) (found post) {
	c.t.Helper()
	var posts []post
	defer func() {
		if found.ID == "" {
			c.t.Logf("posts in the thread: %+v\n%s", posts, c.stop())
		}
	}()
	fakechat.WaitUntil(c.t, "a post with "+strings.Join(substrings, " and "), func() bool {
		posts = c.listThreadPosts(channel, thread)
		for _, p := range posts {
			if !slices.ContainsFunc(substrings, func(s string) bool { return !strings.Contains(p.Text, s) }) {
				found = p
			}
		}
		return found.ID != ""
	})
	return found
}

// sendAndWait starts a thread, and returns the bot's answer in it.
func (c *chatFixture) sendAndWait(m message) post {
	c.t.Helper()
	return c.waitForPost(m.Channel, c.SendMessage(m))
}

// runSlashCommand runs a slash command as Requester in HelpChannel, and returns the response.
func (c *chatFixture) runSlashCommand(line string) string {
	return c.RunCommand(fakechat.Requester, fakechat.HelpChannel, line).Text
}

// runAdminCommand runs `/whybot arguments` as Admin in HelpChannel, and returns the response.
func (c *chatFixture) runAdminCommand(arguments string) string {
	return c.RunCommand(fakechat.Admin, fakechat.HelpChannel, "/whybot "+arguments).Text
}

// expectAnsweredThreads waits until the bot is idle, and checks that HelpChannel has exactly one post of the bot for each
// thread id in expected.
func (c *chatFixture) expectAnsweredThreads(expected ...string) {
	c.t.Helper()
	c.waitUntilIdle()
	var actual []string
	for _, p := range c.ListPosts(fakechat.HelpChannel) {
		actual = append(actual, p.Thread)
	}
	if diff := cmp.Diff(slices.Sorted(slices.Values(expected)), slices.Sorted(slices.Values(actual))); diff != "" {
		c.t.Errorf("answered threads (-expected +actual):\n%s\n%+v", diff, c.ListPosts(fakechat.HelpChannel)[:min(len(actual), 5)])
	}
}

func httpGet(t testing.TB, address, path string) string {
	t.Helper()
	response, err := http.Get("http://" + address + path) //nolint:noctx // the server's own timeouts bound it
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	body, _ := io.ReadAll(response.Body)
	return string(body)
}

// readMetric returns the value of the series name, or -1 if it is absent.
func (c *chatFixture) readMetric(name string) float64 {
	c.t.Helper()
	pattern := regexp.MustCompile(`(?m)^` + regexp.QuoteMeta(name) + ` (\S+)$`)
	match := pattern.FindStringSubmatch(httpGet(c.t, c.address, "/metrics"))
	if match == nil {
		return -1
	}
	value, _ := strconv.ParseFloat(match[1], 64)
	return value
}
