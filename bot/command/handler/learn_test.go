package handler_test

import (
	"strings"
	"testing"

	"whybot/internal/testing/expect"
	"whybot/internal/testing/testbot"
)

// requestDraft sends command as the admin in thread, and returns the draft that contains substrings.
func requestDraft(b *testbot.Bot, thread, command string, substrings ...string) testbot.Post {
	b.SendMessage(message{Text: command, User: testbot.Admin, Thread: thread, MentionsBot: true})
	return b.ExpectPost(testbot.HelpChannel, thread, append(substrings, "Shall I answer")...)
}

func TestLearnDraftsRuleFromSolvedThread(t *testing.T) {
	t.Parallel()
	b := testbot.New(t)
	thread := b.SendMessage(message{Text: "Any idea?\n```\nreading input\n" + testbot.UnknownError + "\n```"})
	b.SendMessage(message{Text: strings.NewReplacer("17", "4", "run3", "x").Replace(testbot.UnknownError), User: testbot.OtherUser})
	expect.Contains(t, b.RunAdminCommand("gaps"), "2 × ", "out of alignment")

	const question = "Could you send me the job id, the whole script and the mesh, please?"
	b.SendMessage(message{Text: "Run `realign --all` on the mesh first.", User: testbot.Staff, Thread: thread})
	b.SendMessage(message{Text: question, User: testbot.Staff, Thread: thread})
	b.SendMessage(message{Text: "```\nls -l\n```", User: testbot.ThirdUser, Thread: thread})
	b.SendMessage(message{Text: "learn this", User: testbot.Admin, Thread: thread, MentionsBot: true})
	draft := b.ExpectPost(testbot.HelpChannel, thread, "realign --all", "2 of the 2")
	expect.Contains(t, b.ClickButton(testbot.OtherUser, draft, "Save").Text, "Only admins")
	expect.Contains(t, b.ClickButton(testbot.Admin, draft, "Edit").Reply.Form.Text, "realign --all")
	expect.Contains(t, b.ClickButton(testbot.Admin, draft, "Save").Text, "Saved")

	const similarError = "frobnicate: fatal: widget 902 is out of alignment in /scratch/b/grid.h5"
	recurrence := b.Ask(message{Text: similarError, User: testbot.ThirdUser})
	expect.Contains(t, recurrence.Text, "realign --all")
	expect.Contains(t, b.RunAdminCommand("gaps"), "no failure")
	b.DeleteMessage(thread)
	b.ExpectAnsweredThreads(recurrence.Thread)
}

func TestLearnedRuleMatchesOnlyItsModule(t *testing.T) {
	t.Parallel()
	b := testbot.New(t)
	formatError := func(name string) string { return strings.Replace(testbot.ImportError, "xarray", name, 1) }
	for _, name := range []string{"netCDF4", "xarray"} {
		draft := requestDraft(b, b.SendMessage(message{Text: formatError(name)}), "learn: Load `site-"+name+"`.")
		expect.Contains(t, b.ClickButton(testbot.Admin, draft, "Save").Text, "Saved", strings.ToLower(name))
		expect.Contains(t, b.RunSlashCommand("/whybot diagnose "+formatError(name)), "site-"+name)
	}
	for _, name := range []string{"torch", "xarray_extras"} {
		expect.NotContains(t, b.RunSlashCommand("/whybot diagnose "+formatError(name)), "site-")
	}
}

func TestLearnSelectsFix(t *testing.T) {
	t.Parallel()
	const fix, guess = "Run `realign --all` first.", "Could be the filesystem, we had problems this morning, so just resubmit it."
	fromAdmin := func(text string) message { return message{Text: text, User: testbot.Admin} }
	for name, test := range map[string]struct {
		authorID string
		replies  []message
		command  string
	}{
		"AfterGuess": {
			replies: []message{{Text: guess, User: testbot.Staff}, fromAdmin("Is it the old format? " + fix)}, command: "learn",
		},
		"BeforeClosingRemark": {
			replies: []message{fromAdmin(fix), {Text: "works!"}, fromAdmin("Glad to hear it. Have a nice weekend!")}, command: "learn",
		},
		"InAdminsOwnThread": {
			authorID: testbot.Admin, replies: []message{fromAdmin(guess), fromAdmin("Still fails."), fromAdmin(fix)}, command: "learn",
		},
		"WithThreadReference": {replies: []message{fromAdmin(fix)}, command: "learn from this thread please"},
		"InArguments":         {replies: []message{fromAdmin(guess)}, command: "learn run `realign --all`"},
		"WithoutQuotes":       {replies: []message{fromAdmin(guess)}, command: "learn realign --all"},
		"WithoutSpace":        {command: "learn:" + fix},
		"AfterColon":          {command: "learn from this thread: " + fix},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			b := testbot.New(t)
			id := b.SendMessage(message{Text: testbot.UnknownError, User: test.authorID})
			for _, m := range test.replies {
				m.Thread = id
				b.SendMessage(m)
			}
			b.ClickButton(testbot.Admin, requestDraft(b, id, test.command), "Save")
			answer := b.RunSlashCommand("/whybot diagnose " + testbot.UnknownError)
			expect.Contains(t, answer, "realign --all")
			expect.NotContains(t, answer, "filesystem", "old format", "weekend", "this thread", "Still")
		})
	}
}

func TestSecondLearnReplacesRule(t *testing.T) {
	t.Parallel()
	b := testbot.New(t)
	const id = "widget-out-alignment"
	thread := b.SendMessage(message{Text: testbot.UnknownError})
	b.ClickButton(testbot.Admin, requestDraft(b, thread, "learn: Run `realign --all`."), "Save")
	second := requestDraft(b, thread, "learn: Run `realign --fast`.", "--fast", "It replaces")
	expect.Contains(t, b.ClickButton(testbot.Admin, second, "Save").Text, "Saved "+id+" as version 2")
	expect.Contains(t, b.RunSlashCommand("/whybot diagnose "+testbot.UnknownError), "--fast")

	third := requestDraft(b, thread, "learn: Run `realign --slow`.", "--slow")
	b.RunAdminCommand("rules rollback " + id)
	expect.Contains(t, b.ClickButton(testbot.Admin, third, "Save").Text, "after you opened it")
	expect.Contains(t, b.RunSlashCommand("/whybot diagnose "+testbot.UnknownError), "--all")
	b.RunAdminCommand("rules remove " + id)
	expect.Contains(t, b.RunSlashCommand("/whybot diagnose "+testbot.UnknownError), "I do not know")
}
