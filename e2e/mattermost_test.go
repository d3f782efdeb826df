package e2e

import (
	"sync/atomic"
	"testing"

	"whybot/internal/testing/fakechat"
)

// The tests in this file run on the fake and on a real Mattermost server, so they also check that both behave alike.

var mattermostFactories = map[string]func(*testing.T) fakechat.MattermostServer{
	"Fake": func(t *testing.T) fakechat.MattermostServer { return fakechat.NewMattermost(t) },
	"Real": func(t *testing.T) fakechat.MattermostServer { return newRealMattermost(t) },
}

func runOnMattermost(t *testing.T, test func(*testing.T, *chatFixture, fakechat.MattermostServer)) {
	t.Helper()
	t.Parallel()
	for name, newServer := range mattermostFactories {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			server := newServer(t)
			test(t, startChatFixture(t, server), server)
		})
	}
}

func TestMattermostButtonOnCommandResponse(t *testing.T) {
	runOnMattermost(t, func(t *testing.T, c *chatFixture, server fakechat.MattermostServer) {
		c.runCommand(widgetRule, "rules", "put", "-")
		shown := c.RunCommand(fakechat.Admin, fakechat.HelpChannel, "/whybot rules show widget").Post
		expectContains(t, c.ClickButton(fakechat.Admin, shown, "Edit").Dialog.Text, "id: widget")

		c.runCommand("", "rules", "remove", "widget") // without the rule, the button responds with text
		for range fakechat.MaxHookUseCount {
			response := c.ClickButton(fakechat.Admin, shown, "Edit")
			if expectContains(t, response.Text, "Nothing has changed"); response.Post.Thread != "" {
				t.Errorf("expected a response outside threads, actual thread %q", response.Post.Thread)
			}
		}
		server.SendClick(fakechat.Admin, shown, "Edit")
		c.waitForPost(fakechat.DirectChannel(fakechat.Admin), "", "Nothing has changed")
	})
}

// The test is not parallel, because the restrictions apply to the whole server.
func TestMattermostReplacesPostThatItMayNotEdit(t *testing.T) {
	for restriction, forbidEdits := range map[string]func(fakechat.MattermostServer){
		"TimeLimit": fakechat.MattermostServer.ExpireEditWindow, "Permission": fakechat.MattermostServer.RevokeEditPermission,
	} {
		for name, newServer := range mattermostFactories {
			t.Run(restriction+"/"+name, func(t *testing.T) {
				server := newServer(t)
				c := startChatFixture(t, server)
				first := c.sendAndWait(message{Text: quotaError})
				forbidEdits(server)
				c.ClickButton(fakechat.Requester, first, "That solved it")
				if c.waitForPost(fakechat.HelpChannel, first.Thread, "That solved it.").ID == first.ID {
					t.Error("expected a new post, but the server accepted the edit")
				}
				c.expectAnsweredThreads(first.Thread)
			})
		}
	}
}

// A real server would deduplicate a repeated post, so the test counts the requests.
func TestMattermostFindsPostWithUnknownOutcome(t *testing.T) {
	runOnMattermost(t, func(t *testing.T, c *chatFixture, server fakechat.MattermostServer) {
		checkPostIsFound := func(channel fakechat.Channel, isInThread bool) {
			var requestCount atomic.Int64
			server.InjectFaults(func(path string) fakechat.Fault {
				if hasAnySuffix(path, createPostPaths) && requestCount.Add(1) == 1 {
					return fakechat.ErrorAfterProcessing
				}
				return fakechat.NoFault
			})
			paste, thread := c.SendMessage(message{Text: quotaError}), ""
			if isInThread {
				thread = paste
			}
			created := c.waitForPost(channel, thread, quotaAnswer)
			c.EditMessage(paste, importError)
			if edited := c.waitForPost(channel, thread, importAnswer); edited.ID != created.ID || requestCount.Load() != 1 {
				t.Errorf("expected 1 request and an edit of %s, actual %d and %s", created.ID, requestCount.Load(), edited.ID)
			}
		}
		checkPostIsFound(fakechat.HelpChannel, true)
		c.RunCommand(fakechat.Admin, fakechat.StaffChannel, "/whybot channel staff")
		c.runAdminCommand("channel trial")
		checkPostIsFound(fakechat.StaffChannel, false)
	})
}

// The thread is deleted while a request for it fails, so that the retry refers to a deleted post.
func TestMattermostDropsDeliveryToDeletedThread(t *testing.T) {
	runOnMattermost(t, func(t *testing.T, c *chatFixture, server fakechat.MattermostServer) {
		deleteAfterFault := func(thread string, wasInjected *atomic.Bool) {
			fakechat.WaitUntil(t, "the fault", wasInjected.Load)
			c.DeleteMessage(thread)
			c.expectAnsweredThreads()
		}
		faults, wasInjected := injectOnce(fakechat.Unavailable, createPostPaths...)
		server.InjectFaults(faults)
		deleteAfterFault(c.SendMessage(message{Text: quotaError}), wasInjected)

		thread := c.sendAndWait(message{Text: quotaError}).Thread
		faults, wasInjected = injectOnce(fakechat.Unavailable, "/patch")
		server.InjectFaults(faults)
		c.EditMessage(thread, importError)
		deleteAfterFault(thread, wasInjected)
	})
}
