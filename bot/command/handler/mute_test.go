package handler_test

import (
	"testing"

	"whybot/internal/testing/expect"
	"whybot/internal/testing/testbot"
)

func TestMuteSuppressesOnlyOwnAutoReplies(t *testing.T) {
	t.Parallel()
	b := testbot.New(t)
	expect.Contains(t, b.RunSlashCommand("/whybot mute"), "only when I am asked")
	b.SendMessage(message{Text: testbot.QuotaError})
	mention := b.SendMessage(message{Text: testbot.QuotaError, MentionsBot: true})
	otherUsersPaste := b.SendMessage(message{Text: testbot.QuotaError, User: testbot.OtherUser})
	b.ExpectAnsweredThreads(mention, otherUsersPaste)
	unmute := b.Ask(message{Text: "unmute", MentionsBot: true}).Thread
	b.ExpectAnsweredThreads(mention, otherUsersPaste, unmute, b.SendMessage(message{Text: testbot.QuotaError}))
}
