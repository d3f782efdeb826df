package chat_test

import (
	"fmt"
	"testing"
	"testing/synctest"
	"time"

	"whybot/internal/testing/expect"
	"whybot/internal/testing/testbot"
)

func TestMessagesOverRateLimitAreSkipped(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		b := testbot.New(t)
		var accepted []string
		for i := range 30 {
			if id := b.SendMessage(message{Text: fmt.Sprint(testbot.QuotaError, " ", i)}); i < 20 {
				accepted = append(accepted, id)
			}
		}
		b.EditMessage(accepted[0], testbot.ImportError)
		accepted = append(accepted, b.SendMessage(message{Text: testbot.QuotaError, User: testbot.OtherUser}))
		b.ExpectAnsweredThreads(accepted...)
		b.ExpectPost(testbot.HelpChannel, accepted[0], testbot.ImportAnswer)
		b.ExpectPostCount(testbot.DirectChannel(testbot.Requester), 1)
		b.ExpectPost(testbot.DirectChannel(testbot.Requester), "", "more than 20 in a minute")

		time.Sleep(time.Minute + time.Second)
		expect.Contains(t, b.Ask(message{Text: testbot.QuotaError}).Text, testbot.QuotaAnswer)
	})
}

func TestThrottledStaffReplySuppressesAutoReply(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		b := testbot.New(t)
		thread := b.SendMessage(message{Text: "My job failed."})
		for range 20 {
			b.SendMessage(message{Text: "Noted.", User: testbot.Staff})
		}
		b.SendMessage(message{Text: "Show me.", User: testbot.Staff, Thread: thread})
		b.SendMessage(message{Text: testbot.QuotaError, Thread: thread})
		b.ExpectAnsweredThreads()
	})
}
