package handler_test

import (
	"strings"
	"testing"

	"whybot/bot/editor"
	"whybot/bot/reply"
	"whybot/internal/testing/expect"
	"whybot/internal/testing/testbot"
	"whybot/internal/textfile"
)

func TestAdminEditsRules(t *testing.T) {
	t.Parallel()
	b := testbot.New(t)
	diagnose := func() string { return b.RunSlashCommand("/whybot diagnose " + testbot.UnknownError) }
	sendCommand := func(userID, text string, files ...testbot.File) testbot.Post {
		return b.Ask(message{Text: text, Files: files, User: userID, MentionsBot: true})
	}
	openForm := func() *reply.Form {
		return b.RunCommand(testbot.Admin, testbot.HelpChannel, "/whybot rules edit widget").Reply.Form
	}
	submitForm := func(userID string, form *reply.Form, text string, isRefusal bool) *reply.Reply {
		t.Helper()
		response := b.SubmitDialog(userID, form, text)
		if response.Reply.IsRefusal != isRefusal {
			t.Fatalf("expected IsRefusal = %t for:\n%s", isRefusal, response.Text)
		}
		return response.Reply
	}

	file := testbot.File{Name: "widget.yaml", Content: []byte(testbot.WidgetRule)}
	expect.Contains(t, sendCommand(testbot.Staff, "rules put", file).Text, "Only admins")
	expect.Contains(t, diagnose(), "I do not know")
	b.SendMessage(message{Text: testbot.UnknownError})
	expect.Contains(t, sendCommand(testbot.Admin, "rules put", file).Text, "Saved widget", "1 of the 1")
	expect.Contains(t, diagnose(), "Widget 17 is askew")

	form := openForm()
	refusal := submitForm(testbot.Admin, form, strings.Replace(form.Text, "hit.groups", "hit.grups", 1), true)
	expect.Contains(t, refusal.RefusalReason(), ":4:", "did you mean groups")
	submitForm(testbot.Staff, form, form.Text, true)
	concurrentEdit := textfile.File{Name: "widget.yaml", Text: strings.Replace(testbot.WidgetRule, "askew", "crooked", 1)}
	if _, err := b.Core.Editor.SaveRules(t.Context(), editor.Edit{File: concurrentEdit, Author: "root (command line)"}); err != nil {
		t.Fatal(err)
	}
	expect.Contains(t, diagnose(), "crooked")
	refusal = submitForm(testbot.Admin, form, strings.Replace(form.Text, "askew", "bent", 1), true)
	expect.Contains(t, refusal.RefusalReason(), "saved version 2", "crooked")
	form = openForm()
	expect.Contains(t, submitForm(testbot.Admin, form, strings.Replace(form.Text, "crooked", "bent", 1), false).String(),
		"Saved widget as version 3")
	expect.Contains(t, b.RunAdminCommand("rules history widget"),
		testbot.Admin, "command line", "+  title: Widget {{ hit.groups.number }} is bent")

	// An edit of a command that has had its side effect does not run it again.
	b.EditMessage(sendCommand(testbot.Admin, "rules rollback widget").Thread, "rules rollback `widget`")
	expect.Contains(t, sendCommand(testbot.Admin, "rules export").Text, "direct message")
	expect.Contains(t, diagnose(), "crooked")
	b.RunAdminCommand("rules shadow widget")
	expect.Contains(t, diagnose(), "I do not know")
	expect.Contains(t, b.RunAdminCommand("rules explain widget "+testbot.UnknownError), "shadow", "widget 17")
	b.RunAdminCommand("rules disable quota-exceeded")
	expect.NotContains(t, b.RunSlashCommand("/whybot diagnose "+testbot.QuotaError), testbot.QuotaAnswer)
	expect.Contains(t, b.RunAdminCommand("rules list"), "disabled", "shadow")
	withSmartQuote := strings.Replace(testbot.WidgetRule, "'widget", "“widget", 1)
	expect.Contains(t, b.RunAdminCommand("rules put ```\n"+withSmartQuote+"```"), "Nothing has changed", "quotes")
}
