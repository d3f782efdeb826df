package e2e

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"whybot/internal/testing/fakechat"
)

// runConcurrently is runOnFakeServers for a test that mostly waits for a timeout, a lease or a back-off delay. The platforms
// share one of the -parallel slots, so that the other slots stay available to tests that use the CPU.
func runConcurrently(t *testing.T, test func(*testing.T, *chatFixture, fakechat.FakeServer)) {
	t.Helper()
	t.Parallel()
	var subtests sync.WaitGroup
	for name, newServer := range fakeServerFactories {
		subtests.Go(func() {
			t.Run(name, func(t *testing.T) {
				server := newServer(t)
				test(t, startChatFixture(t, server), server)
			})
		})
	}
	subtests.Wait()
}

// injectOnce returns a selector that injects fault into the first request whose path has one of pathSuffixes.
func injectOnce(fault fakechat.Fault, pathSuffixes ...string) (faults func(string) fakechat.Fault, wasInjected *atomic.Bool) {
	wasInjected = new(atomic.Bool)
	return func(path string) fakechat.Fault {
		if hasAnySuffix(path, pathSuffixes) && !wasInjected.Swap(true) {
			return fault
		}
		return fakechat.NoFault
	}, wasInjected
}

func hasAnySuffix(path string, suffixes []string) bool {
	return slices.ContainsFunc(suffixes, func(suffix string) bool { return strings.HasSuffix(path, suffix) })
}

var transientFaults = []fakechat.Fault{
	fakechat.RateLimited, fakechat.Unavailable, fakechat.ResponseLost, fakechat.ProxyTimeout, fakechat.ProxyMaintenancePage,
	fakechat.ProxyForbidden,
}

var createPostPaths = []string{"chat.postMessage", "/v4/posts"}

func TestFailedPostIsCreatedOnce(t *testing.T) {
	runConcurrently(t, func(t *testing.T, c *chatFixture, platform fakechat.FakeServer) {
		var threads []string
		for _, fault := range transientFaults {
			faults, wasInjected := injectOnce(fault, createPostPaths...)
			platform.InjectFaults(faults)
			threads = append(threads, c.SendMessage(message{Text: quotaError}))
			fakechat.WaitUntil(t, "the fault", wasInjected.Load)
			c.expectAnsweredThreads(threads...)
		}
		// The bot has found the post whose response was lost, so it can edit it.
		c.EditMessage(threads[2], importError)
		c.waitForPost(fakechat.HelpChannel, threads[2], importAnswer)
		c.expectAnsweredThreads(threads...)
	})
}

func TestSlowPostIsCreatedOnce(t *testing.T) {
	runConcurrently(t, func(t *testing.T, c *chatFixture, platform fakechat.FakeServer) {
		var requestCount atomic.Int64
		platform.InjectFaults(func(path string) fakechat.Fault {
			if hasAnySuffix(path, createPostPaths) && requestCount.Add(1) == 1 {
				return fakechat.SlowProcessing
			}
			return fakechat.NoFault
		})
		thread := c.SendMessage(message{Text: quotaError})
		if c.waitForPost(fakechat.HelpChannel, thread); requestCount.Load() != 1 {
			t.Errorf("requests to create the post: expected 1, actual %d", requestCount.Load())
		}
		c.expectAnsweredThreads(thread)
	})
}

func TestPostIsNotRepeatedWhileItsLookupFails(t *testing.T) {
	runConcurrently(t, func(t *testing.T, c *chatFixture, platform fakechat.FakeServer) {
		postFault, _ := injectOnce(fakechat.ErrorAfterProcessing, createPostPaths...)
		lookupFault, wasInjected := injectOnce(fakechat.ProxyForbidden, "conversations.replies", "/thread")
		platform.InjectFaults(func(path string) fakechat.Fault { return cmp.Or(postFault(path), lookupFault(path)) })
		thread := c.SendMessage(message{Text: quotaError})
		fakechat.WaitUntil(t, "the look-up", wasInjected.Load)
		c.expectAnsweredThreads(thread)
	})
}

func TestRejectedEditBecomesNewPost(t *testing.T) {
	runConcurrently(t, func(_ *testing.T, c *chatFixture, platform fakechat.FakeServer) {
		thread := c.sendAndWait(message{Text: quotaError}).Thread
		platform.ExpireEditWindow()
		c.EditMessage(thread, importError)
		c.waitForPost(fakechat.HelpChannel, thread, importAnswer)
		c.expectAnsweredThreads(thread)
	})
}

func TestRedeliveredMessageIsAnsweredOnce(t *testing.T) {
	runConcurrently(t, func(_ *testing.T, c *chatFixture, platform fakechat.FakeServer) {
		thread := c.SendMessage(message{Text: "Morning all"})
		reply, deleted := c.SendMessage(message{Text: quotaError, Thread: thread}), c.SendMessage(message{Text: quotaError})
		platform.Redeliver(reply)
		c.EditMessage(reply, importError)
		c.DeleteMessage(deleted)
		c.waitUntilIdle()
		c.stop()
		c.startServer()
		platform.Redeliver(reply)
		platform.Redeliver(deleted)
		c.expectAnsweredThreads(thread)
		c.waitForPost(fakechat.HelpChannel, thread, importAnswer)
	})
}

func TestQueuedTaskSurvivesKill(t *testing.T) {
	runConcurrently(t, func(t *testing.T, c *chatFixture, platform fakechat.FakeServer) {
		faults, wasInjected := injectOnce(fakechat.NoResponse, createPostPaths...)
		platform.InjectFaults(faults)
		thread := c.SendMessage(message{Text: quotaError})
		fakechat.WaitUntil(t, "the post to begin", wasInjected.Load)
		c.kill()
		c.startServer()
		c.expectAnsweredThreads(thread)
	})
}

func TestShutdownDrainsQueue(t *testing.T) {
	t.Parallel()
	c := startChatFixture(t, fakechat.NewSlack(t, false))
	const pasteCount = 50
	for i := range pasteCount {
		c.SendMessage(message{Text: quotaError, User: fakechat.User(fmt.Sprint(i))})
	}
	if c.stop(); len(c.ListPosts(fakechat.HelpChannel)) != pasteCount {
		t.Errorf("%d pastes have an answer", len(c.ListPosts(fakechat.HelpChannel)))
	}
}

func TestStalledDownloadDoesNotBlockOtherThreads(t *testing.T) {
	runConcurrently(t, func(t *testing.T, c *chatFixture, platform fakechat.FakeServer) {
		faults, wasInjected := injectOnce(fakechat.NoResponse, "-0")
		platform.InjectFaults(faults)
		stalled := c.SendMessage(message{Files: []fakechat.File{{Name: "log", Content: []byte(quotaError)}}})
		fakechat.WaitUntil(t, "the download to begin", wasInjected.Load)
		c.expectAnsweredThreads(stalled, c.sendAndWait(message{Text: importError}).Thread)
	})
}

// net/http retries a GET that fails on a reused connection, so ResponseLost is repeated until the idle connections are used up.
func TestFailedDownloadIsRetried(t *testing.T) {
	runConcurrently(t, func(_ *testing.T, c *chatFixture, platform fakechat.FakeServer) {
		var threads []string
		for _, fault := range transientFaults {
			var attemptCount atomic.Int64
			platform.InjectFaults(func(path string) fakechat.Fault {
				if strings.Contains(path, "/files/") && (attemptCount.Add(1) == 1 || fault == fakechat.ResponseLost && attemptCount.Load() <= 3) {
					return fault
				}
				return fakechat.NoFault
			})
			threads = append(threads, c.SendMessage(message{Files: []fakechat.File{{Name: "log", Content: []byte(quotaError)}}}))
			c.expectAnsweredThreads(threads...)
		}
	})
}

func TestFailedDeletionIsRetried(t *testing.T) {
	runConcurrently(t, func(t *testing.T, c *chatFixture, platform fakechat.FakeServer) {
		for _, fault := range []fakechat.Fault{fakechat.ProxyTimeout, fakechat.ProxyMaintenancePage} {
			thread := c.SendMessage(message{Text: "It broke."})
			paste := c.SendMessage(message{Text: quotaError, Thread: thread})
			faults, wasInjected := injectOnce(fault, "chat.delete", "/posts/"+c.waitForPost(fakechat.HelpChannel, thread).ID)
			platform.InjectFaults(faults)
			c.DeleteMessage(paste)
			fakechat.WaitUntil(t, "the fault", wasInjected.Load)
			c.expectAnsweredThreads()
		}
	})
}

func TestFailedGroupLookupIsRetriedForCommand(t *testing.T) {
	t.Parallel()
	for _, fault := range []fakechat.Fault{fakechat.Unavailable, fakechat.ProxyTimeout, fakechat.RateLimited} {
		slack := fakechat.NewSlack(t, false)
		c := startChatFixture(t, slack, "WHYBOT_ADMINS=SADMINS")
		faults, wasInjected := injectOnce(fault, "usergroups.users.list")
		slack.InjectFaults(faults)
		response := c.RunCommand(fakechat.Staff, fakechat.HelpChannel, "/whybot channel mention-only")
		if expectContains(t, response.Text, "when I am asked"); !wasInjected.Load() {
			t.Error("the group was not looked up")
		}
	}
}

func TestMattermostCatchesUpBehindARestartingProxy(t *testing.T) {
	t.Parallel()
	platform := fakechat.NewMattermost(t)
	c := startChatFixture(t, platform)
	var missed []string
	for fault, pathSuffix := range map[fakechat.Fault]string{
		fakechat.ProxyNotFound: "/channels", fakechat.ProxyForbidden: "/C/posts", fakechat.ProxyAuthRequired: "/channels",
		fakechat.GatewayJSONSuccess: "/C/posts",
	} {
		c.stop()
		missed = append(missed, c.SendMessage(message{Text: quotaError}))
		faults, wasInjected := injectOnce(fault, pathSuffix)
		platform.InjectFaults(faults)
		c.startServer()
		fakechat.WaitUntil(t, "the fault", wasInjected.Load)
		c.expectAnsweredThreads(missed...)
	}
}

func TestMattermostCatchesUp(t *testing.T) {
	t.Parallel()
	for name, open := range mattermostFactories {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			platform := open(t)
			platform.SendMessage(message{Text: quotaError}) // ignored, because it precedes the first start
			c := startChatFixture(t, platform)
			edited, deleted := c.sendAndWait(message{Text: quotaError}).Thread, c.SendMessage(message{Text: "Help."})
			paste := c.SendMessage(message{Text: quotaError, Thread: deleted})
			c.expectAnsweredThreads(edited, deleted)
			c.kill()

			c.EditMessage(edited, importError)
			c.DeleteMessage(paste)
			missed := c.SendMessage(message{Files: []fakechat.File{{Name: "log", Content: []byte(quotaError)}}})
			c.SendMessage(message{Text: "Clean up your home.", User: fakechat.Staff, Thread: c.SendMessage(message{Text: quotaError})})
			direct := c.SendMessage(message{Text: "hello", Channel: fakechat.DirectChannel(fakechat.Requester)})
			c.startServer()
			c.expectAnsweredThreads(edited, missed)
			c.waitForPost(fakechat.HelpChannel, edited, importAnswer)
			c.waitForPost(fakechat.DirectChannel(fakechat.Requester), direct)
		})
	}
}

func TestMattermostCatchUpPaginates(t *testing.T) {
	runOnMattermost(t, func(_ *testing.T, c *chatFixture, _ fakechat.MattermostServer) {
		c.stop()
		// A real server does not define which posts it omits, so there is a paste at either end.
		first := c.SendMessage(message{Text: quotaError})
		for range 1100 {
			c.SendMessage(message{Text: importError, SenderKind: fakechat.SenderOtherBot})
		}
		last := c.SendMessage(message{Text: quotaError})
		c.startServer()
		c.expectAnsweredThreads(first, last)
	})
}

func TestMattermostReceivesEventsWhileCatchUpFails(t *testing.T) {
	t.Parallel()
	platform := fakechat.NewMattermost(t)
	c := startChatFixture(t, platform)
	c.stop()
	platform.DropSockets(true)
	missed := c.SendMessage(message{Text: quotaError})
	platform.InjectFaults(func(path string) fakechat.Fault {
		if strings.HasSuffix(path, "/channels") {
			return fakechat.Unavailable
		}
		return fakechat.NoFault
	})
	c.server = c.startProcess("serve") // it is not ready until it has caught up
	c.SetBotAddresses(c.address)
	platform.WaitForSocket()
	live := c.sendAndWait(message{Text: importError}).Thread
	platform.InjectFaults(func(string) fakechat.Fault { return fakechat.NoFault })
	c.waitForPost(fakechat.HelpChannel, missed)
	c.expectAnsweredThreads(missed, live)
}
