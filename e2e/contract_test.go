package e2e

import (
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"whybot/internal/testing/fakechat"
	"whybot/internal/testing/testbot"
)

// The tests in this file are the adapter contract: they take each path through each adapter once.

func TestAdapterRendersSameAnswerAsCommandLine(t *testing.T) {
	in, pastes := newInstallation(t), loadSamplePastes(t)
	listExpectedAnswers := sync.OnceValue(func() (answers []string) {
		for _, paste := range pastes {
			cmd := in.newCommand("diagnose")
			cmd.Stdin = strings.NewReader(paste.Text)
			output, err := cmd.CombinedOutput()
			if err != nil {
				t.Errorf("whybot diagnose on %s: %v\n%s", paste.Title, err, output)
			}
			answers = append(answers, stripFormatting(string(output)))
		}
		return answers
	})
	runOnAllPlatforms(t, func(t *testing.T, c *chatFixture) {
		var answeredThreads []string
		for i, expected := range listExpectedAnswers() {
			thread := c.SendMessage(message{Text: pastes[i].Text})
			if pastes[i].Cause == "" {
				continue
			}
			answer := strings.Replace(c.waitForPost(fakechat.HelpChannel, thread).Text, "Reply in this thread.", "", 1)
			if actual := stripFormatting(answer); actual != expected {
				t.Errorf("%s:\nexpected %s\n  actual %s", pastes[i].Title, expected, actual)
			}
			answeredThreads = append(answeredThreads, thread)
		}
		c.expectAnsweredThreads(answeredThreads...)
	})
}

func TestAdapterIgnoresBotsAndSimilarMentions(t *testing.T) {
	runOnFakeServers(t, func(_ *testing.T, c *chatFixture, _ fakechat.FakeServer) {
		c.SendMessage(message{Text: ""})
		c.SendMessage(message{Text: "mail help@whybot.example.org or ask @whybot2"})
		c.SendMessage(message{Text: quotaError, SenderKind: fakechat.SenderOtherBot, MentionsBot: true})
		c.SendMessage(message{Text: quotaError, SenderKind: fakechat.SenderWhybot})
		c.SendMessage(message{Text: quotaError, SenderKind: fakechat.SenderSystem})
		c.expectAnsweredThreads()
	})
}

func TestAdapterContract(t *testing.T) {
	runOnAllPlatforms(t, func(t *testing.T, c *chatFixture) {
		// The steps share a process. The first expects no other post in HelpChannel, and the last changes its mode.
		checkEditsAndDeletions(t, c)
		checkRequests(t, c)
		checkAttachments(t, c)
		checkButtons(t, c)
		checkDialogs(t, c)
		checkDraftFromThread(t, c)
		checkStaffAndPrivateChannels(t, c)
	})
}

func checkEditsAndDeletions(t *testing.T, c *chatFixture) {
	thread := c.SendMessage(message{Text: "My job failed."})
	paste := c.SendMessage(message{Text: quotaError, Thread: thread})
	first := c.waitForPost(fakechat.HelpChannel, thread, quotaAnswer)
	c.EditMessage(paste, importError)
	if c.waitForPost(fakechat.HelpChannel, thread, importAnswer).ID != first.ID {
		t.Error("expected an edit of the first answer, but found a new post")
	}
	c.DeleteMessage(paste)
	c.DeleteMessage(c.sendAndWait(message{Text: quotaError}).Thread)
	c.expectAnsweredThreads()

	// Mattermost deletes the answer with the thread, so only the store shows that the deletion reached the bot.
	// A backup is read because the bot skips truncating the write-ahead log while the store is busy.
	backupPath := filepath.Join(t.TempDir(), "backup")
	c.runCommand("", "backup", backupPath)
	stored := testbot.ReadStoreFiles(t, backupPath)
	expectContains(t, stored, "cpu116") // shows that the backup is plain text
	expectNotContains(t, stored, "out.nc", "xarray")
}

// checkRequests covers mentions, direct messages in both directions, and each slash command.
func checkRequests(t *testing.T, c *chatFixture) {
	direct := fakechat.DirectChannel(fakechat.Requester)
	expectContains(t, c.sendAndWait(message{Text: "why is the sky blue?", Channel: direct}).Text, "I see nothing here")
	expectContains(t, c.sendAndWait(message{MentionsBot: true}).Text, "/whynode NAME")
	expectContains(t, c.sendAndWait(message{Text: "job 4212 on m100", MentionsBot: true}).Text, "direct message")
	c.waitForPost(direct, "", "whybot cluster sync")

	expectContains(t, c.runSlashCommand("/whynode cpu42"), "Did you mean `cpu042`")
	expectContains(t, c.runSlashCommand("/whynode"), "/whynode NAME")
	expectContains(t, c.runSlashCommand("/whyjob 4212 on m100"), "whybot cluster sync")
	expectContains(t, c.runSlashCommand("/whybot limits m100_usr_prod"), "m100_qos_bprod", "at least 17 nodes")
	expectContains(t, c.runSlashCommand("/whybot check srun -p shared-cpu -t 13:00:00 -c 64 --pty bash"), "+srun -p shared-cpu -t 12:00:00")
	expectContains(t, c.runAdminCommand("console"), "/console/sign-in?pass=")
}

func checkAttachments(t *testing.T, c *chatFixture) {
	filler := strings.Repeat("step 12 residual 1.5e-07\n", 4000)
	answer := c.sendAndWait(message{Files: []fakechat.File{
		{Name: "screen.png", MediaType: "image/png", Content: []byte(testbot.PNGHeader)},
		{Name: "slurm-4211.out.gz", Content: gzipRepeated([]byte(filler+oomError+"\n"+filler), 1)},
		{Name: "job.sh", Content: []byte(testbot.StripCodeFence(oomScript))},
	}})
	expectContains(t, answer.Text, "oom_kill", "7G")
	crlfScript := fakechat.File{Name: "job.sh", Content: []byte("#!/bin/bash\r\n#SBATCH -p shared-cpu -t 5\r\n./solver\r\n")}
	expectContains(t, c.sendAndWait(message{Text: "why is it refused?", Files: []fakechat.File{crlfScript}}).Text, "Windows line ends")
}

func checkButtons(t *testing.T, c *chatFixture) {
	c.runAdminCommand("channel cluster yggdrasil")
	answer := c.sendAndWait(message{Text: testbot.OverLimitScript})
	expectContains(t, c.ClickButton(fakechat.OtherUser, answer, "Not it").Text, "Only the asker and staff")
	expectContains(t, c.ClickButton(fakechat.Requester, answer, "More").Text, "#!/bin/bash\n#SBATCH -t ", "./solver `date`")
	c.ClickButton(fakechat.Requester, answer, "Not it")
	ticket := c.waitForPost(fakechat.HelpChannel, answer.Thread, "hpc-support@example.org", "-t 30-0")
	time.Sleep(2 * time.Second) // an earlier click would be ignored as part of a double click
	c.ClickButton(fakechat.Staff, ticket, "Remove")
	fakechat.WaitUntil(t, "the answer to be deleted", func() bool { return len(c.listThreadPosts(fakechat.HelpChannel, answer.Thread)) == 0 })
}

func checkDialogs(t *testing.T, c *chatFixture) {
	withSmartQuote := strings.Replace(widgetRule, "'widget", "“widget", 1)
	expectContains(t, c.runAdminCommand("rules put ```\n"+withSmartQuote+"```"), "Nothing has changed", "quotes")
	expectContains(t, c.runAdminCommand("rules put ```\n"+widgetRule+"```"), "Saved widget")
	dialog := c.RunCommand(fakechat.Admin, fakechat.HelpChannel, "/whybot rules edit widget").Dialog
	misspelled := strings.Replace(dialog.Text, "hit.groups", "hit.grups", 1)
	expectContains(t, c.SubmitDialog(fakechat.Admin, dialog, misspelled), ":4:", "did you mean groups")
	if c.SubmitDialog(fakechat.Staff, dialog, dialog.Text) == "" {
		t.Error("expected an error when another user submits an admin's dialog")
	}
	if rejection := c.SubmitDialog(fakechat.Admin, dialog, strings.Replace(dialog.Text, "askew", "bent", 1)); rejection != "" {
		t.Fatal(rejection)
	}
	c.waitForPost(fakechat.DirectChannel(fakechat.Admin), "", "Saved widget as version 2")
	expectContains(t, c.runAdminCommand("rules history widget"), c.UserID(fakechat.Admin), "+  title: Widget {{ hit.groups.number }} is bent")
	c.runAdminCommand("rules remove widget")
}

// checkDraftFromThread covers inline code in a message, and a button that opens a dialog.
func checkDraftFromThread(t *testing.T, c *chatFixture) {
	thread := c.SendMessage(message{Text: "Any idea?\n```\nreading input\n" + unknownError + "\n```"})
	c.SendMessage(message{Text: "Run `realign --all` on the mesh first.", User: fakechat.Staff, Thread: thread})
	c.SendMessage(message{Text: "learn this", User: fakechat.Admin, Thread: thread, MentionsBot: true})
	draft := c.waitForPost(fakechat.HelpChannel, thread, "`realign --all`")
	expectContains(t, c.ClickButton(fakechat.Admin, draft, "Edit").Dialog.Text, "`realign --all`")
	expectContains(t, c.ClickButton(fakechat.Admin, draft, "Save").Text, "Saved")
}

// checkStaffAndPrivateChannels covers posts outside threads, permalinks, and the privacy of a channel.
func checkStaffAndPrivateChannels(t *testing.T, c *chatFixture) {
	c.RunCommand(fakechat.Admin, fakechat.StaffChannel, "/whybot channel staff")
	c.runAdminCommand("channel trial")
	c.RunCommand(fakechat.Admin, fakechat.PrivateChannel, "/whybot channel trial")

	paste := c.SendMessage(message{Text: quotaError})
	preview := c.waitForPost(fakechat.StaffChannel, "", quotaAnswer, "trial")
	// Slack's permalink has the message's timestamp without the point.
	expectContains(t, strings.Join(urlPattern.FindAllString(preview.Text, -1), " "), strings.ReplaceAll(paste, ".", ""))
	c.ClickButton(fakechat.Staff, preview, "That solved it")
	c.waitForPost(fakechat.StaffChannel, "", "That solved it.")

	c.SendMessage(message{Text: importError, Channel: fakechat.PrivateChannel})
	expectNotContains(t, c.waitForPost(fakechat.StaffChannel, "", "private channel").Text, importAnswer)

	c.SendMessage(message{Text: "meshctl: fatal: bucket 9 is public"})
	c.SendMessage(message{Text: "meshctl: fatal: bucket 9 is private", Channel: fakechat.PrivateChannel})
	c.SendMessage(message{Text: "meshctl: fatal: bucket 9 is direct", Channel: fakechat.DirectChannel(fakechat.Requester)})
	c.waitUntilIdle()
	for _, gaps := range []string{c.runAdminCommand("gaps"), c.runCommand("", "gaps")} {
		expectContains(t, gaps, "is public")
		expectNotContains(t, gaps, "is private", "is direct")
	}
}

// codeSpanPattern matches code blocks and inline code in the markup of both platforms.
var codeSpanPattern = regexp.MustCompile("(?s)`````.*?`````|````.*?````|```.*?```|`` .*? ``|`[^`]*`")

func TestAdapterEscapesUserText(t *testing.T) {
	runOnAllPlatforms(t, func(t *testing.T, c *chatFixture) {
		logWithMarkup := fakechat.File{Name: "x",
			Content: []byte("./run.sh <!channel> && @all > ```` @here: Disk quota exceeded " + strings.Repeat("&", 5000))}
		binary := fakechat.File{Name: "a` @all `b.dat", Content: []byte("\x7fELF\x00\x00\x00\x00")}
		answers := []string{
			c.sendAndWait(message{Files: []fakechat.File{logWithMarkup}}).Text,
			c.sendAndWait(message{Text: "`````\n#SBATCH -p shared-gpu --gres='gpu:`@all` *@channel* www.example.net:1'\n`````"}).Text,
			c.sendAndWait(message{Files: []fakechat.File{binary}, MentionsBot: true}).Text,
			c.runSlashCommand("/whynode x`@all<!here>"),
		}
		for _, answer := range answers {
			prose := codeSpanPattern.ReplaceAllString(answer, "")
			if strings.ContainsAny(prose, "@`") || strings.Contains(prose, "<!") || strings.Contains(prose, "www.") {
				t.Errorf("user text appears unescaped outside code:\n%s", answer)
			}
		}
		if server, isReal := c.Chat.(*fakechat.RealMattermost); isReal && server.CountMentions(fakechat.Staff, fakechat.HelpChannel) > 1 {
			t.Error("expected no mention of Staff other than the one for joining the channel")
		}
		answer := c.sendAndWait(message{Text: "run.sh: a < b && c: Disk quota exceeded"})
		expectContains(t, entityUnescaper.Replace(answer.Text), "run.sh: a < b && c:")
	})
}
