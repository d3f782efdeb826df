package handler_test

import (
	"testing"

	"whybot/internal/testing/expect"
	"whybot/internal/testing/testbot"
)

type message = testbot.Message

func TestAdminConfiguresChannel(t *testing.T) {
	t.Parallel()
	b := testbot.New(t)
	expect.Contains(t, b.RunCommand(testbot.Staff, testbot.HelpChannel, "/whybot channel mention-only").Text, "Only admins", testbot.Staff)
	expect.Contains(t, b.RunAdminCommand("channel trail"), "Nothing has changed")
	expect.Contains(t, b.RunAdminCommand("channel cluster nowhere"), "no cluster called")
	expect.Contains(t, b.RunAdminCommand("channel cluster Yggdrasil"), "yggdrasil")
	answer := b.Ask(message{Text: testbot.OverLimitScript})
	expect.Contains(t, answer.Text, "+#SBATCH -t")
	expect.Contains(t, b.RunSlashCommand("/whybot limits"), "shared-cpu")

	expect.Contains(t, b.RunAdminCommand("channel mention-only"), "when I am asked")
	b.SendMessage(message{Text: testbot.QuotaError})
	b.ExpectAnsweredThreads(answer.Thread, b.SendMessage(message{Text: testbot.QuotaError, MentionsBot: true}))
}
