package chat_test

import (
	"errors"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"whybot/bot/platform"
	"whybot/bot/queue"
	"whybot/internal/testing/expect"
	"whybot/internal/testing/testbot"
)

func TestPanicOrStallAffectsOnlyItsOwnMessage(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		const attemptCount = 4
		b := testbot.New(t)
		panicking := b.EnqueueMessage(testbot.Message{Files: []testbot.File{{Name: "panic"}}, MentionsBot: true})
		stalling := b.EnqueueMessage(testbot.Message{Files: []testbot.File{{Name: "stall"}}, MentionsBot: true})
		undeliverable := b.EnqueueMessage(testbot.Message{Text: testbot.QuotaError})
		healthy := b.EnqueueMessage(testbot.Message{Text: testbot.QuotaError})

		var downloadCount atomic.Int32
		b.Client.InjectFaults(func(call testbot.Call) error {
			switch {
			case call.Method == "OpenAttachment":
				if downloadCount.Add(1); call.Argument == "stall" {
					<-t.Context().Done() // ignores the attempt's own context
				}
			case call != testbot.Call{Method: "CreatePost", Argument: undeliverable}:
				return nil
			}
			panic("the private text of a paste")
		})
		var healthyPostCount atomic.Int32
		time.AfterFunc(time.Second, func() { healthyPostCount.Store(int32(len(b.Client.ListPosts(testbot.HelpChannel)))) })
		b.RunQueueFor((attemptCount + 1) * queue.AttemptTimeout)

		b.ExpectAnsweredThreads(panicking, stalling, healthy)
		b.ExpectPost(testbot.HelpChannel, panicking, "went wrong")
		b.ExpectPost(testbot.HelpChannel, stalling, "went wrong")
		b.ExpectPost(testbot.HelpChannel, healthy, testbot.QuotaAnswer)
		if actual := healthyPostCount.Load(); actual != 1 {
			t.Errorf("posts after one second: expected 1, actual %d", actual)
		}
		if actual := downloadCount.Load(); actual != 2*attemptCount {
			t.Errorf("downloads: expected %d, actual %d", 2*attemptCount, actual)
		}
		expect.Contains(t, b.ReadLog(), "panic")
		expect.NotContains(t, b.ReadLog(), "private text")
	})
}

func TestFailedPostIsCreatedOnce(t *testing.T) {
	t.Parallel()
	for name, fault := range map[string]error{
		"Unavailable":  errors.New("status 503"),
		"RateLimited":  &platform.RateLimitError{RetryAfter: 30 * time.Second},
		"ResponseLost": testbot.ErrResponseLost,
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				b := testbot.New(t)
				b.Client.InjectFaults(failMethod("CreatePost", fault))
				threadID := b.SendMessage(testbot.Message{Text: testbot.QuotaError})
				b.Client.InjectFaults(nil)
				b.Restart()
				b.RunQueueFor(time.Minute)
				b.RedeliverMessage(threadID)
				b.ExpectAnsweredThreads(threadID)

				b.EditMessage(threadID, testbot.ImportError)
				b.ExpectPost(testbot.HelpChannel, threadID, testbot.ImportAnswer)
				b.ExpectAnsweredThreads(threadID)
			})
		})
	}
}

func TestFailingPostIsDroppedAfterThreeDays(t *testing.T) {
	t.Parallel()
	for _, test := range []struct {
		outage            time.Duration
		expectedPostCount int
	}{{71 * time.Hour, 1}, {73 * time.Hour, 0}} {
		t.Run(test.outage.String(), func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				b := testbot.New(t)
				b.Client.InjectFaults(failMethod("CreatePost", errors.New("status 503")))
				b.SendMessage(testbot.Message{Text: testbot.QuotaError})
				time.Sleep(test.outage)
				b.ProcessQueue()
				b.Client.InjectFaults(nil)
				b.RunQueueFor(time.Minute)
				b.ExpectEmptyQueue()
				b.ExpectPostCount(testbot.HelpChannel, test.expectedPostCount)
			})
		})
	}
}

func failMethod(method string, fault error) func(testbot.Call) error {
	return func(call testbot.Call) error {
		if call.Method == method {
			return fault
		}
		return nil
	}
}
