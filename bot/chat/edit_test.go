package chat_test

import (
	"testing"

	"whybot/internal/testing/expect"
	"whybot/internal/testing/testbot"
)

// rootDeletions holds the two ways in which platforms delete a thread's first message.
var rootDeletions = map[string]func(*testbot.Bot, string){
	"RepliesRemain":     (*testbot.Bot).DeleteMessage,
	"RepliesAreDeleted": (*testbot.Bot).DeleteThread,
}

func TestAnswerFollowsEditsAndDeletions(t *testing.T) {
	t.Parallel()
	for name, deleteRoot := range rootDeletions {
		t.Run(name, func(t *testing.T) {
			b := testbot.New(t)
			thread := b.SendMessage(message{Text: "My job failed."})
			paste := b.SendMessage(message{Text: testbot.QuotaError, Thread: thread})
			first := b.ExpectPost(testbot.HelpChannel, thread, testbot.QuotaAnswer)
			if b.EditMessage(paste, testbot.ImportError); b.ExpectPost(testbot.HelpChannel, thread, testbot.ImportAnswer).ID != first.ID {
				t.Error("expected an edit of the first answer, but found a new post")
			}
			b.EditMessage(paste, "never mind")
			b.ExpectAnsweredThreads()
			b.EditMessage(paste, testbot.OOMError)
			script := b.SendMessage(message{Text: testbot.OOMScript, Thread: thread})
			b.ExpectPost(testbot.HelpChannel, thread, "7G")
			b.DeleteMessage(script)
			b.ExpectPost(testbot.HelpChannel, thread, "send the batch script")
			b.DeleteMessage(paste)
			deleteRoot(b, b.Ask(message{Text: testbot.QuotaError}).Thread)
			b.ExpectAnsweredThreads()
			expect.NotContains(t, testbot.ReadStoreFiles(t, b.StorePath), "out.nc", "oom_kill", "--mem=7G", "xarray")
		})
	}
}

func TestEditOpensNewCase(t *testing.T) {
	t.Parallel()
	b := testbot.New(t)
	thread := b.Ask(message{Text: testbot.ImportError}).Thread
	followUp := b.SendMessage(message{Text: "Installed it. Now I get:", Thread: thread})
	b.EditMessage(followUp, "Installed it. Now I get:\n"+testbot.QuotaError)
	b.ExpectAnsweredThreads(thread, thread)
	expect.NotContains(t, b.ExpectPost(testbot.HelpChannel, thread, testbot.ImportAnswer).Text, testbot.QuotaAnswer)

	removed := b.Ask(message{Text: testbot.QuotaError})
	b.ClickButton(testbot.Requester, removed, "Remove")
	b.EditMessage(removed.Thread, testbot.QuotaError+" again")
	b.ExpectAnsweredThreads(thread, thread)
	b.EditMessage(removed.Thread, testbot.ImportError)
	b.ExpectPost(testbot.HelpChannel, removed.Thread, testbot.ImportAnswer)
}
