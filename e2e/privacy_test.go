package e2e

import (
	"strings"
	"testing"

	"whybot/internal/testing/fakechat"
	"whybot/internal/testing/testbot"
)

func TestProcessWritesNoSecret(t *testing.T) {
	const secret = "q7Lm2Xv9Rt4Bn8Kc1Zp6"
	runOnAllPlatforms(t, func(t *testing.T, c *chatFixture) {
		answer := c.sendAndWait(message{Text: "```\ngit clone https://alice:" + secret + "@git.example.net/x: Disk quota exceeded\n```"})
		expectContains(t, answer.Text, "alice:REDACTED_BY_WHYBOT@", "a password", "replace the secret")
		padding := strings.Repeat("all is well\n", 10_000)
		c.SendMessage(message{Files: []fakechat.File{{Name: "env.txt", Content: []byte(padding + "export HF_TOKEN=" + secret + "\n" + padding)}}})
		warning := c.waitForPost(fakechat.DirectChannel(fakechat.Requester), "", "a token", "replace the secret")
		response := c.runSlashCommand("/whybot diagnose API_KEY=" + secret + " ./run: Disk quota exceeded")
		expectContains(t, response, "replace the secret")
		c.expectAnsweredThreads(answer.Thread)

		stored := testbot.ReadStoreFiles(t, c.storePath)
		log := c.stop()
		expectNotContains(t, answer.Text+warning.Text+response+stored+log, secret)
		expectNotContains(t, log, "quota", "fake-")
		expectNotContains(t, c.runCommand("API_KEY="+secret+" ./run: Disk quota exceeded", "diagnose", "--json"), secret)
	})
}

func TestServeDeletesExpiredPastes(t *testing.T) {
	t.Parallel()
	c := startChatFixture(t, fakechat.NewMattermost(t))
	c.SendMessage(message{Text: "We are all out for lunch."})
	c.SendMessage(message{Text: unknownError})
	answer := c.sendAndWait(message{Text: quotaError + "\n" + importError})
	c.stop()
	expectContains(t, testbot.ReadStoreFiles(t, c.storePath), "out.nc", "widget")
	expectNotContains(t, testbot.ReadStoreFiles(t, c.storePath), "lunch")
	c.env = append(c.env, "WHYBOT_KEEP=1s")
	c.startServer()
	fakechat.WaitUntil(t, "the pastes to be deleted", func() bool {
		stored := testbot.ReadStoreFiles(t, c.storePath)
		return !strings.Contains(stored, "out.nc") && !strings.Contains(stored, "widget")
	})
	expectContains(t, c.ClickButton(fakechat.Requester, answer, "More").Text, "no longer keep")
}
