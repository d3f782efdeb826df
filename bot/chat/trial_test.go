package chat_test

import (
	"testing"

	"whybot/internal/testing/expect"
	"whybot/internal/testing/testbot"
)

// staffGreetingCount is the number of posts with which a new staff channel starts.
const staffGreetingCount = 1

func TestTrialAnswersGoOnlyToStaffChannel(t *testing.T) {
	t.Parallel()
	for name, deleteRoot := range rootDeletions {
		t.Run(name, func(t *testing.T) {
			b := testbot.New(t)
			expect.Contains(t, b.RunAdminCommand("channel trial"), "needs a staff channel")
			expect.Contains(t, b.RunCommand(testbot.Admin, testbot.StaffChannel, "/whybot channel staff").Text, "this one")
			b.RunAdminCommand("channel trial")
			expect.Contains(t, b.RunAdminCommand("channel staff"), "Nothing has changed")
			b.RunCommand(testbot.Admin, testbot.PrivateChannel, "/whybot channel trial")

			paste := b.SendMessage(message{Text: testbot.QuotaError})
			b.ClickButton(testbot.Staff, b.ExpectPost(testbot.StaffChannel, "", testbot.QuotaAnswer, "trial"), "That solved it")
			b.ExpectPost(testbot.StaffChannel, "", "That solved it.")
			b.SendMessage(message{Text: testbot.ImportError, Channel: testbot.PrivateChannel})
			expect.NotContains(t, b.ExpectPost(testbot.StaffChannel, "", "private channel").Text, testbot.ImportAnswer)
			deleteRoot(b, paste)
			b.ExpectAnsweredThreads()
			b.ExpectPostCount(testbot.StaffChannel, staffGreetingCount+1)
			b.ExpectPostCount(testbot.PrivateChannel, 0)
		})
	}
}

func TestTrialAnswerMovesToThreadAfterTrial(t *testing.T) {
	t.Parallel()
	b := testbot.New(t)
	b.RunCommand(testbot.Admin, testbot.StaffChannel, "/whybot channel staff")
	b.RunAdminCommand("channel trial")
	thread := b.SendMessage(message{Text: testbot.QuotaError})
	b.ExpectPost(testbot.StaffChannel, "", testbot.QuotaAnswer)
	b.RunAdminCommand("channel automatic")
	b.SendMessage(message{Text: "so?", Thread: thread, MentionsBot: true})
	b.ExpectAnsweredThreads(thread)
	b.ExpectPostCount(testbot.StaffChannel, staffGreetingCount)
}
