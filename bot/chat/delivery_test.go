package chat_test

import (
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"whybot/bot/platform"
	"whybot/internal/testing/testbot"
)

func TestPostThatAppearsAfterItsRetryIsDeleted(t *testing.T) {
	t.Parallel()
	for _, delay := range []time.Duration{2 * time.Second, 12 * time.Second, 9 * time.Minute} {
		t.Run(delay.String(), func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				b := testbot.NewWithoutClusters(t)
				b.Client.InjectFaults(failMethod("CreatePost", testbot.DelayedEffect{Delay: delay}))
				threadID := b.SendMessage(testbot.Message{Text: testbot.QuotaError})
				b.Client.InjectFaults(nil)
				b.RunQueueFor(1500 * time.Millisecond)
				recorded := b.ExpectPost(testbot.HelpChannel, threadID)
				time.Sleep(11 * time.Minute)
				b.ExpectAnsweredThreads(threadID)

				b.EditMessage(threadID, testbot.ImportError)
				if actual := b.ExpectPost(testbot.HelpChannel, threadID, testbot.ImportAnswer); actual.ID != recorded.ID {
					t.Errorf("remaining post: expected %s, actual %s", recorded.ID, actual.ID)
				}
			})
		})
	}
}

func TestUneditablePostIsReplaced(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		b := testbot.NewWithoutClusters(t)
		original := b.Ask(testbot.Message{Text: testbot.QuotaError})
		var hasLostResponse atomic.Bool
		b.Client.InjectFaults(func(call testbot.Call) error {
			switch {
			case call == testbot.Call{Method: "EditPost", Argument: original.ID}:
				return platform.ErrNotEditable
			case call.Method == "CreatePost" && !hasLostResponse.Swap(true):
				return testbot.ErrResponseLost
			default:
				return nil
			}
		})
		b.EditMessage(original.Thread, testbot.ImportError)
		b.RunQueueFor(5 * time.Second)
		b.ExpectAnsweredThreads(original.Thread)
		replacement := b.ExpectPost(testbot.HelpChannel, original.Thread, testbot.ImportAnswer)

		b.ClickButton(testbot.Requester, replacement, "That solved it")
		if actual := b.ExpectPost(testbot.HelpChannel, original.Thread, "That solved it."); actual.ID != replacement.ID {
			t.Errorf("edited post: expected %s, actual %s", replacement.ID, actual.ID)
		}
		b.ClickButton(testbot.Requester, replacement, "Remove")
		b.ExpectAnsweredThreads()
	})
}

func TestUneditableTrialPostIsReplacedInStaffChannel(t *testing.T) {
	t.Parallel()
	b := testbot.NewWithoutClusters(t)
	b.RunCommand(testbot.Admin, testbot.StaffChannel, "/whybot channel staff")
	b.RunAdminCommand("channel trial")
	threadID := b.SendMessage(testbot.Message{Text: testbot.QuotaError})
	b.Client.InjectFaults(failMethod("EditPost", platform.ErrNotEditable))
	b.EditMessage(threadID, testbot.ImportError)
	b.ExpectPost(testbot.StaffChannel, "", testbot.ImportAnswer)
	b.ExpectPostCount(testbot.StaffChannel, 2) // the other post confirms the channel's setup
	b.ExpectAnsweredThreads()
}
