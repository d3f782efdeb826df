package chat_test

import (
	"testing"
	"testing/synctest"
	"time"

	"whybot/internal/testing/expect"
	"whybot/internal/testing/testbot"
)

func TestAnswerButtons(t *testing.T) {
	t.Parallel()
	synctest.Test(t, testAnswerButtons)
}

func testAnswerButtons(t *testing.T) {
	b := testbot.New(t)
	first := b.Ask(message{Text: testbot.QuotaError + "\n" + testbot.ImportError})
	expect.Contains(t, b.ClickButton(testbot.OtherUser, first, "Not it").Text, "Only the asker and staff")
	expect.Contains(t, b.ClickButton(testbot.OtherUser, first, "Remove").Text, "Only the asker and staff")
	expect.Contains(t, b.ClickButton(testbot.OtherUser, first, "More").Text, testbot.ImportAnswer)

	b.ClickButton(testbot.Requester, first, "Not it")
	second := b.ExpectPost(testbot.HelpChannel, first.Thread, "No module named")
	expect.NotContains(t, second.Text, testbot.QuotaAnswer)
	b.ClickButton(testbot.Requester, second, "Not it") // the second click of a double click
	b.ExpectPost(testbot.HelpChannel, first.Thread, "No module named")
	time.Sleep(2 * time.Second)
	b.ClickButton(testbot.Requester, second, "Not it")
	ticket := b.ExpectPost(testbot.HelpChannel, first.Thread, "needs a person", "out.nc", "Not the cause", testbot.QuotaAnswer)
	b.ExpectAnsweredThreads(first.Thread)
	time.Sleep(2 * time.Second)
	b.ClickButton(testbot.Staff, ticket, "Remove")
	b.SendMessage(message{Text: testbot.QuotaError, Thread: first.Thread})
	b.ExpectAnsweredThreads()

	b.RunAdminCommand("channel cluster yggdrasil")
	script := b.Ask(message{Text: testbot.OverLimitScript})
	expect.Contains(t, b.ClickButton(testbot.Requester, script, "More").Text, "#!/bin/bash\n#SBATCH -t ", "./solver `date`")
	b.ClickButton(testbot.Requester, script, "Not it")
	b.ExpectPost(testbot.HelpChannel, script.Thread, "hpc-support@example.org", "-t 30-0")
}

func TestDoubleClickCountsOnce(t *testing.T) {
	t.Parallel()
	b := testbot.New(t)
	answer := b.Ask(message{Text: testbot.QuotaError + "\n" + testbot.ImportError})
	b.ClickButton(testbot.Requester, answer, "Not it")
	b.ClickButton(testbot.Requester, answer, "Not it")
	expect.NotContains(t, b.ExpectPost(testbot.HelpChannel, answer.Thread, "No module named").Text, "needs a person")
}

func TestEditToOtherFailureResetsVotes(t *testing.T) {
	t.Parallel()
	b := testbot.New(t)
	answer := b.Ask(message{Text: testbot.OOMError})
	b.ClickButton(testbot.Requester, answer, "Not it")
	b.ExpectPost(testbot.HelpChannel, answer.Thread, "needs a person", "Job id:\n  4211")
	b.EditMessage(answer.Thread, testbot.QuotaError)
	b.ClickButton(testbot.Requester, b.ExpectPost(testbot.HelpChannel, answer.Thread, testbot.QuotaAnswer), "That solved it")
	b.ExpectPost(testbot.HelpChannel, answer.Thread, "That solved it.")
	b.EditMessage(answer.Thread, testbot.ImportError)
	expect.NotContains(t, b.ExpectPost(testbot.HelpChannel, answer.Thread, testbot.ImportAnswer).Text, "That solved it.")
}
