package chat_test

import (
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"whybot/bot/platform"
	"whybot/internal/testing/expect"
	"whybot/internal/testing/testbot"
)

var errProxy = errors.New("unexpected HTTP status 403")

func TestStaffReplyWaitsForFailedGroupLookup(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		b := testbot.NewWithoutClusters(t)
		processedThread := b.SendMessage(testbot.Message{Text: "My job failed."})
		b.Client.InjectFaults(failMethod("IsGroupMember", errProxy))
		b.EnqueueMessage(testbot.Message{Text: "Show me the log.", User: testbot.Staff, Thread: processedThread})
		queuedThread := b.EnqueueMessage(testbot.Message{Text: testbot.QuotaError})
		b.EnqueueMessage(testbot.Message{Text: "Clean up your home.", User: testbot.Staff, Thread: queuedThread})
		unrelatedThread := b.EnqueueMessage(testbot.Message{Text: testbot.ImportError})
		b.RunQueueFor(time.Minute)
		b.ExpectPost(testbot.HelpChannel, unrelatedThread, testbot.ImportAnswer)

		b.Client.InjectFaults(nil)
		b.RunQueueFor(15 * time.Second)
		b.SendMessage(testbot.Message{Text: testbot.QuotaError, Thread: processedThread})
		b.ExpectAnsweredThreads(unrelatedThread)
	})
}

func TestCommandInMessageWaitsForFailedGroupLookup(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		b := testbot.NewWithoutClusters(t)
		b.Core.Authorizer.AdminIDs = []string{testbot.StaffGroup}
		b.Client.InjectFaults(failMethod("IsGroupMember", errProxy))
		threadID := b.EnqueueMessage(testbot.Message{Text: "channel mention-only", User: testbot.Staff, MentionsBot: true})
		b.RunQueueFor(time.Minute)
		b.Client.InjectFaults(nil)
		b.RunQueueFor(15 * time.Second)
		b.ExpectPost(testbot.HelpChannel, threadID, "when I am asked")
	})
}

func TestBrokenGroupLookupNeitherBlocksAnswersNorGrantsRole(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		fault           error
		firstDelay      time.Duration
		expectedRefusal string
	}{
		"Transient": {errProxy, 3 * time.Minute, "went wrong"},
		"Permanent": {platform.Permanent(errors.New("no such group")), 0, "Only"},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				b := testbot.NewWithoutClusters(t)
				b.Core.Authorizer.AdminIDs = []string{testbot.Admin, testbot.StaffGroup}
				b.Client.InjectFaults(failMethod("IsGroupMember", test.fault))
				var answer testbot.Post
				for _, delay := range []time.Duration{test.firstDelay, 0} {
					threadID := b.SendMessage(testbot.Message{Text: "My job failed."})
					b.SendMessage(testbot.Message{Text: testbot.QuotaError, Thread: threadID})
					b.RunQueueFor(delay)
					answer = b.ExpectPost(testbot.HelpChannel, threadID, testbot.QuotaAnswer)
				}
				expect.Contains(t, b.RunCommand(testbot.Staff, testbot.HelpChannel, "/whybot channel mention-only").Text, test.expectedRefusal)
				expect.Contains(t, b.ClickButton(testbot.Staff, answer, "Remove").Text, test.expectedRefusal)
				b.ExpectPostCount(testbot.HelpChannel, 2)
				expect.Contains(t, b.RunAdminCommand("channel"), "is automatic")
			})
		})
	}
}
