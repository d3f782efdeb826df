package handler_test

import (
	"regexp"
	"testing"

	"whybot/internal/testing/testbot"
)

func TestConsoleLinkIsSentOnlyToAdminInPrivate(t *testing.T) {
	t.Parallel()
	b, linkPattern := testbot.New(t), regexp.MustCompile(`/console/sign-in\?pass=\w{26}`)
	for _, test := range []struct {
		name, text string
		hasLink    bool
	}{
		{"a user's slash command", b.RunSlashCommand("/whybot console"), false},
		{"an admin's mention", b.Ask(message{Text: "console", User: testbot.Admin, MentionsBot: true}).Text, false},
		{"the direct message after the mention", b.ExpectPost(testbot.DirectChannel(testbot.Admin), "").Text, true},
		{"an admin's slash command", b.RunAdminCommand("console"), true},
	} {
		if linkPattern.MatchString(test.text) != test.hasLink {
			t.Errorf("%s: expected hasLink = %t in:\n%s", test.name, test.hasLink, test.text)
		}
	}
}
