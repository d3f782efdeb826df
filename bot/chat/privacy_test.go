package chat_test

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"whybot/internal/testing/expect"
	"whybot/internal/testing/testbot"
)

func TestSecretsAreRedactedAndReported(t *testing.T) {
	const secret = "q7Lm2Xv9Rt4Bn8Kc1Zp6"
	t.Parallel()
	b := testbot.New(t)
	answer := b.Ask(message{Text: "```\ngit clone https://alice:" + secret + "@git.example.net/x: Disk quota exceeded\n```"})
	expect.Contains(t, answer.Text, "alice:REDACTED_BY_WHYBOT@", "a password", "replace the secret")
	padding := strings.Repeat("all is well\n", 10_000)
	b.SendMessage(message{Files: []testbot.File{{Name: "env.txt", Content: []byte(padding + "export HF_TOKEN=" + secret + "\n" + padding)}}})
	warning := b.ExpectPost(testbot.DirectChannel(testbot.Requester), "", "a token", "replace the secret")
	response := b.RunSlashCommand("/whybot diagnose API_KEY=" + secret + " ./run: Disk quota exceeded")
	expect.Contains(t, response, "replace the secret")
	b.ExpectAnsweredThreads(answer.Thread)

	stored, log := testbot.ReadStoreFiles(t, b.StorePath), b.ReadLog()
	expect.NotContains(t, answer.Text+warning.Text+response+stored+log, secret)
	expect.NotContains(t, log, "quota")
}

func TestPrivatePastesAreNotQuotedElsewhere(t *testing.T) {
	t.Parallel()
	b := testbot.New(t)
	b.RunCommand(testbot.Admin, testbot.StaffChannel, "/whybot channel staff")
	for jobID, userID := range map[string]string{"4301": testbot.Requester, "4302": testbot.OtherUser, "4303": testbot.ThirdUser} {
		b.Ask(message{Text: testbot.UnknownError, User: userID, Channel: testbot.DirectChannel(userID)})
		b.Ask(message{Text: "/home/hush: " + testbot.FormatNodeFailure(jobID), User: userID, Channel: testbot.PrivateChannel})
	}
	incident := b.ExpectPost(testbot.StaffChannel, "", "cpu077", "in private")
	backtest := b.RunAdminCommand("rules try\n" + testbot.WidgetRule)
	expect.Contains(t, backtest, "changes for 3 of the 6")
	visibleText := incident.Text + backtest + b.RunAdminCommand("gaps") + b.RunSlashCommand("/whynode cpu077")
	expect.NotContains(t, visibleText, "hush", "out of alignment in", "Recent diagnoses")
}

func TestPastesAreDeletedAfterRetentionPeriod(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		const retention = 30 * 24 * time.Hour
		b := testbot.New(t)
		deleteExpired := func() string {
			if err := b.Core.DB.DeleteExpired(t.Context(), time.Now(), retention); err != nil {
				t.Fatal(err)
			}
			return testbot.ReadStoreFiles(t, b.StorePath)
		}
		b.SendMessage(message{Text: "We are all out for lunch."})
		b.SendMessage(message{Text: testbot.UnknownError})
		answer := b.Ask(message{Text: testbot.QuotaError + "\n" + testbot.ImportError})

		time.Sleep(retention - time.Hour)
		stored := deleteExpired()
		expect.Contains(t, stored, "out.nc", "widget")
		expect.NotContains(t, stored, "lunch")

		time.Sleep(2 * time.Hour)
		expect.NotContains(t, deleteExpired(), "out.nc", "widget")
		expect.Contains(t, b.ClickButton(testbot.Requester, answer, "More").Text, "no longer keep")
	})
}
