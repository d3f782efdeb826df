package e2e

import (
	"slices"
	"strings"
	"testing"

	"whybot/bot/command/handler"
	"whybot/bot/reply"
	"whybot/internal/testing/fakechat"
	"whybot/internal/testing/testbot"
)

const (
	// otherChannel is a public channel that has nothing to do with the button. Trial answers go to testbot.StaffChannel.
	otherChannel = "COTHER"
	// ruleMarker is in the text of every rule and draft of these tests, and in no refusal.
	ruleMarker = "out of alignment"
)

var (
	allUsers          = []string{testbot.Requester, testbot.OtherUser, testbot.Staff, testbot.Admin}
	requesterAndStaff = []string{testbot.Requester, testbot.Staff, testbot.Admin}
	adminOnly         = []string{testbot.Admin}
	allChannels       = []string{testbot.HelpChannel, testbot.PrivateChannel, testbot.StaffChannel, otherChannel}
)

// buttonAccess states who may click a button, and where.
type buttonAccess struct {
	name, action string
	// createReply returns a reply that has a button with action.
	createReply     func(*testbot.Bot) *reply.Reply
	users, channels []string
	// shownText is in the response to an allowed click. If it is empty, such a click changes a post or a rule.
	shownText string
}

func askInChannel(channel string) func(*testbot.Bot) *reply.Reply {
	return func(b *testbot.Bot) *reply.Reply {
		return b.Ask(testbot.Message{Text: quotaError + "\n" + importError, Channel: channel}).Reply
	}
}

func askInTrial(b *testbot.Bot) *reply.Reply {
	b.RunAdminCommand("channel trial")
	b.SendMessage(testbot.Message{Text: quotaError + "\n" + importError})
	return b.ExpectPost(testbot.StaffChannel, "", "trial").Reply
}

func askWithScript(b *testbot.Bot) *reply.Reply {
	b.RunAdminCommand("channel cluster yggdrasil")
	return b.Ask(testbot.Message{Text: testbot.OverLimitScript}).Reply
}

func requestDraft(b *testbot.Bot) *reply.Reply {
	thread := b.SendMessage(testbot.Message{Text: unknownError})
	fix := "learn: Realign it, as in " + thread + "." // each draft differs, so that saving it is a change
	return b.Ask(testbot.Message{Text: fix, User: testbot.Admin, Thread: thread, MentionsBot: true}).Reply
}

func requestGaps(b *testbot.Bot) *reply.Reply {
	b.SendMessage(testbot.Message{Text: unknownError})
	return b.RunCommand(testbot.Admin, testbot.HelpChannel, "/whybot gaps").Reply
}

func requestRule(b *testbot.Bot) *reply.Reply {
	b.RunAdminCommand("rules put\n" + widgetRule)
	return b.RunCommand(testbot.Admin, testbot.HelpChannel, "/whybot rules show widget").Reply
}

func requestTemplate(b *testbot.Bot) *reply.Reply {
	return b.RunCommand(testbot.Admin, testbot.HelpChannel, "/whybot rules add").Reply
}

func listButtonAccess() []buttonAccess {
	helpChannel, helpAndStaffChannels := []string{testbot.HelpChannel}, []string{testbot.HelpChannel, testbot.StaffChannel}
	table := []buttonAccess{
		{"Script", "more", askWithScript, allUsers, helpAndStaffChannels, "./solver"},
		{"Draft", "opendraft", requestDraft, adminOnly, helpChannel, ruleMarker},
		{"Draft", "savedraft", requestDraft, adminOnly, helpChannel, ""},
		{"Gaps", "draftgap", requestGaps, adminOnly, allChannels, ruleMarker},
		{"Rule", "openrule", requestRule, adminOnly, allChannels, ruleMarker},
		{"Template", "openrule", requestTemplate, adminOnly, allChannels, "Scratch is down"},
	}
	for _, answer := range []buttonAccess{
		{name: "Answer", createReply: askInChannel(testbot.HelpChannel), channels: helpAndStaffChannels},
		{name: "TrialAnswer", createReply: askInTrial, channels: helpAndStaffChannels},
		{name: "PrivateAnswer", createReply: askInChannel(testbot.PrivateChannel), channels: []string{testbot.PrivateChannel}},
	} {
		table = append(table, buttonAccess{answer.name, "more", answer.createReply, allUsers, answer.channels, importAnswer})
		for _, vote := range []string{"solved", "notit", "remove"} {
			table = append(table, buttonAccess{answer.name, vote, answer.createReply, requesterAndStaff, answer.channels, ""})
		}
	}
	return table
}

// readVisibleState returns the stored rules, and the bot's posts in allChannels.
func readVisibleState(t *testing.T, b *testbot.Bot) string {
	t.Helper()
	state, err := b.Core.Editor.ExportRules(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	texts := []string{state}
	for _, channel := range allChannels {
		for _, p := range b.Client.ListPosts(channel) {
			texts = append(texts, p.Text)
		}
	}
	return strings.Join(texts, "\n")
}

func findButtonLabel(t *testing.T, content *reply.Reply, action string) string {
	t.Helper()
	index := slices.IndexFunc(content.Buttons, func(button reply.Button) bool { return button.Action == action })
	if index < 0 {
		t.Fatalf("no button with the action %q in:\n%s", action, content)
	}
	return content.Buttons[index].Label
}

// checkClick clicks the button of test in content as user in channel, and reports whether that changed a post or a rule.
func checkClick(t *testing.T, b *testbot.Bot, test buttonAccess, content *reply.Reply, user, channel string) bool {
	t.Helper()
	before := readVisibleState(t, b)
	response := b.ClickButton(user, testbot.Post{Channel: channel, Reply: content}, findButtonLabel(t, content, test.action))
	hasChanged := readVisibleState(t, b) != before
	isShown := test.shownText != "" && strings.Contains(response.Text, test.shownText)
	isAllowed := slices.Contains(test.users, user) && slices.Contains(test.channels, channel)
	if hasChanged != (isAllowed && test.shownText == "") || isShown != (isAllowed && test.shownText != "") {
		t.Errorf("%s in %s: expected isAllowed = %t, actual hasChanged = %t and:\n%s", user, channel, isAllowed, hasChanged, response.Text)
	}
	if !isAllowed && (response.Reply == nil || response.Reply.Form != nil) {
		t.Errorf("%s in %s: expected a refusal, actual %+v", user, channel, response.Reply)
	}
	return hasChanged
}

func TestButtonAccess(t *testing.T) {
	t.Parallel()
	for _, test := range listButtonAccess() {
		t.Run(test.name+"/"+test.action, func(t *testing.T) {
			t.Parallel()
			b := testbot.New(t)
			b.RunCommand(testbot.Admin, testbot.StaffChannel, "/whybot channel staff")
			content := test.createReply(b)
			for _, user := range allUsers {
				for _, channel := range allChannels {
					if hasChanged := checkClick(t, b, test, content, user, channel); hasChanged {
						content = test.createReply(b)
					}
				}
			}
		})
	}
}

func TestDialogAccess(t *testing.T) {
	t.Parallel()
	for _, test := range listButtonAccess() {
		if test.shownText == "" || test.action == "more" { // every other button that shows text opens a dialog
			continue
		}
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			b := testbot.New(t)
			content := test.createReply(b)
			form := b.ClickButton(testbot.Admin, testbot.Post{Channel: testbot.HelpChannel, Reply: content},
				findButtonLabel(t, content, test.action)).Reply.Form
			for _, user := range allUsers {
				before := readVisibleState(t, b)
				response := b.SubmitDialog(user, form, strings.Replace(widgetRule, "askew", "bent", 1))
				if isAllowed := user == testbot.Admin; response.Reply.IsRefusal == isAllowed || (readVisibleState(t, b) != before) != isAllowed {
					t.Errorf("%s: expected isAllowed = %t, actual:\n%s", user, isAllowed, response.Text)
				}
			}
		})
	}
}

func TestAccessTestsCoverEveryAction(t *testing.T) {
	t.Parallel()
	covered := []string{"saveform"} // by TestDialogAccess
	for _, test := range listButtonAccess() {
		covered = append(covered, test.action)
	}
	for _, c := range handler.NewCommands(&handler.Services{}) {
		for action := range c.Actions {
			if !slices.Contains(covered, action) {
				t.Errorf("listButtonAccess lacks the action %q of the command %q", action, c.Name)
			}
		}
	}
	b := testbot.New(t)
	check := "check on yggdrasil\n" + testbot.OverLimitScript
	for _, content := range []*reply.Reply{
		b.RunCommand(testbot.Requester, testbot.HelpChannel, "/whybot "+check).Reply,
		b.Ask(testbot.Message{Text: check, MentionsBot: true}).Reply,
	} {
		if expectContains(t, content.String(), "#SBATCH -t"); len(content.Buttons) > 0 {
			t.Errorf("listButtonAccess lacks the buttons of check: %v", content.Buttons)
		}
	}
}

// TestAdapterReportsActingUser checks that the bot authorises the user who clicks or submits, and not the post's addressee.
func TestAdapterReportsActingUser(t *testing.T) {
	runOnAllPlatforms(t, func(t *testing.T, c *chatFixture) {
		answer := c.sendAndWait(message{Text: quotaError + "\n" + importError})
		expectContains(t, c.ClickButton(fakechat.OtherUser, answer, "Remove").Text, "Only the asker and staff")
		expectContains(t, c.ClickButton(fakechat.OtherUser, answer, "More").Text, importAnswer)
		c.ClickButton(fakechat.Admin, answer, "That solved it")
		c.waitForPost(fakechat.HelpChannel, answer.Thread, "That solved it.")

		thread := c.SendMessage(message{Text: unknownError})
		c.SendMessage(message{Text: "learn: Realign it.", User: fakechat.Admin, Thread: thread, MentionsBot: true})
		draft := c.waitForPost(fakechat.HelpChannel, thread, "Realign it.")
		for user, label := range map[fakechat.User]string{fakechat.Requester: "Edit", fakechat.Staff: "Save"} {
			expectContains(t, c.ClickButton(user, draft, label).Text, "Only admins", c.UserID(user))
		}
		gaps := c.RunCommand(fakechat.Admin, fakechat.HelpChannel, "/whybot gaps").Post
		dialog := c.ClickButton(fakechat.Admin, gaps, "Draft 1").Dialog
		if expectContains(t, dialog.Text, ruleMarker); c.SubmitDialog(fakechat.Staff, dialog, widgetRule) == "" {
			t.Error("expected an error when Staff submits the dialog of Admin")
		}

		c.restartServer("WHYBOT_ADMINS=" + c.UserID(fakechat.Staff))
		expectContains(t, c.SubmitDialog(fakechat.Admin, dialog, widgetRule), "Only admins")
		expectContains(t, c.ClickButton(fakechat.Admin, gaps, "Draft 1").Text, "Only admins")
		expectNotContains(t, c.runCommand("", "rules", "export"), ruleMarker)
	})
}
