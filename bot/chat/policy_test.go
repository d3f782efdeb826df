package chat_test

import (
	"strings"
	"testing"

	"whybot/deploy/samples"
	"whybot/internal/testing/expect"
	"whybot/internal/testing/testbot"
)

type message = testbot.Message

func TestNoAutoReplyWithoutKnownCause(t *testing.T) {
	t.Parallel()
	b := testbot.New(t)
	for _, text := range []string{"Lunch, anyone?", "", testbot.UnknownError, "mail help@whybot.example.org or ask @whybot2"} {
		b.SendMessage(message{Text: text})
	}
	b.ExpectAnsweredThreads()
}

func TestRequestAlwaysGetsReply(t *testing.T) {
	t.Parallel()
	b, direct := testbot.New(t), testbot.DirectChannel(testbot.Requester)
	for _, test := range []struct {
		request  message
		expected []string
	}{
		{message{Text: "why is the sky blue?", MentionsBot: true}, []string{"I see nothing here"}},
		{message{Text: "why is the sky blue?", Channel: direct}, []string{"I see nothing here"}},
		{message{Text: "step 1 done\n" + testbot.UnknownError, MentionsBot: true}, []string{"I do not know", "widget 17", "the job id"}},
		{message{Text: "node cpu042", MentionsBot: true}, []string{"NHC: ib0 link down"}},
		{message{MentionsBot: true}, []string{"/whynode NAME"}},
		{message{Text: "job 4212 on m100", MentionsBot: true}, []string{"direct message"}},
	} {
		expect.Contains(t, b.Ask(test.request).Text, test.expected...)
	}
	b.ExpectPost(direct, "", "whybot cluster sync")
}

func TestSamplePastesAreAnsweredOnlyWithCause(t *testing.T) {
	t.Parallel()
	pastes, err := samples.LoadPastes()
	if err != nil {
		t.Fatal(err)
	}
	b := testbot.New(t)
	var expected []string
	for _, paste := range pastes {
		if id := b.SendMessage(message{Text: paste.Text}); paste.Cause != "" {
			expected = append(expected, id)
		}
	}
	b.ExpectAnsweredThreads(expected...)
}

func TestStaffReplySuppressesAutoReply(t *testing.T) {
	t.Parallel()
	b := testbot.New(t)
	userThread := b.SendMessage(message{Text: "My job failed."})
	b.SendMessage(message{Text: "Show me the log. Does it say " + testbot.ImportError + "?", User: testbot.Staff, Thread: userThread})
	b.SendMessage(message{Text: testbot.QuotaError, Thread: userThread})
	staffThread := b.SendMessage(message{Text: "Look at this.", User: testbot.Staff})
	b.SendMessage(message{Text: testbot.QuotaError, User: testbot.Staff, Thread: staffThread})
	b.ExpectAnsweredThreads(staffThread)

	b.SendMessage(message{User: testbot.Staff, Thread: userThread, MentionsBot: true})
	b.ExpectPost(testbot.HelpChannel, userThread, testbot.QuotaAnswer)
}

func TestQueuedStaffReplySuppressesAutoReply(t *testing.T) {
	t.Parallel()
	b := testbot.New(t)
	thread := b.EnqueueMessage(message{Text: testbot.QuotaError})
	b.SendMessage(message{Text: "Clean up your home.", User: testbot.Staff, Thread: thread})
	b.ExpectAnsweredThreads()
}

func TestRequesterFollowUpIsReadInMentionOnlyMode(t *testing.T) {
	t.Parallel()
	b := testbot.New(t)
	b.RunAdminCommand("channel mention-only")
	thread := b.Ask(message{Text: testbot.OOMError, MentionsBot: true}).Thread
	b.SendMessage(message{Text: testbot.OOMScript, Thread: thread})
	b.ExpectPost(testbot.HelpChannel, thread, "7G")
	b.SendMessage(message{Text: testbot.QuotaError, Thread: thread})
	b.ExpectAnsweredThreads(thread)
}

func TestCommandsAndThanksInAnsweredThread(t *testing.T) {
	t.Parallel()
	b := testbot.New(t)
	thread := b.Ask(message{Text: testbot.QuotaError}).Thread
	for _, test := range []struct{ text, expected string }{
		{"help", "/whynode NAME"},
		{"what are the limits of shared-cpu?", "shared-cpu"},
		{"that worked!", "You are welcome"},
		{"mute, please", "only when I am asked"},
		{"Please unmute", "answer what you paste again"},
	} {
		expect.Contains(t, b.Ask(message{Text: test.text, Thread: thread, MentionsBot: true}).Text, test.expected)
	}
}

func TestAttachedFailureOutranksCommandWords(t *testing.T) {
	t.Parallel()
	b := testbot.New(t)
	log := []testbot.File{{Name: "log", Content: []byte("step 1\n" + strings.Repeat("\x00", 4096) + testbot.QuotaError)}}
	for _, text := range []string{"help", "job failed", "check this", "rules for scratch purging?", "why did job 4212 fail?"} {
		expect.Contains(t, b.Ask(message{Text: text, Files: log, MentionsBot: true}).Text, testbot.QuotaAnswer)
	}
	expect.Contains(t, b.Ask(message{Text: "node cpu042", Files: []testbot.File{pngFile}, MentionsBot: true}).Text, "ib0")
	screenshot := b.SendMessage(message{Files: []testbot.File{pngFile}})
	b.SendMessage(message{Thread: screenshot, MentionsBot: true})
	b.ExpectPost(testbot.HelpChannel, screenshot, "as text")
}
