package bot_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"whybot/bot/auth"
	"whybot/bot/reply"
	"whybot/internal/testing/expect"
	"whybot/internal/testing/proptest"
	"whybot/internal/testing/testbot"
	"whybot/internal/textfile"
)

// drawName returns one of publicNames, or one of privateNames with or without a typo.
func drawName(t *rapid.T, publicNames string, privateNames ...string) string {
	names := strings.Fields(publicNames)
	for _, name := range privateNames {
		names = append(names, name[1:], name[:len(name)-1], strings.ToUpper(name), name)
	}
	return rapid.SampledFrom(names).Draw(t, "name")
}

// drawPaste returns a script, a log or both.
func drawPaste(t *rapid.T) string {
	options := []string{
		"-p " + drawName(t, "open funded closed x open,funded", hiddenPartition, groupPartition),
		"-A " + drawName(t, "general x", privateAccount),
		"--reservation=" + drawName(t, "x", privateReservation, privateMaintenance),
		"-w " + drawName(t, "n1 n5 n9", hiddenNode),
		"-C " + drawName(t, "common x", hiddenFeature),
		"-q " + drawName(t, "normal x", hiddenPartition),
		"-t " + drawName(t, "1:00:00 5:00:00 1-12 2-12 8-0"),
		drawName(t, "-N3 -N5 -n24 -c32 --mem=100G --gres=gpu:1"),
	}
	selected := rapid.SliceOfNDistinct(rapid.SampledFrom(options), 1, 3, rapid.ID).Draw(t, "options")
	log := rapid.SampledFrom([]string{
		"", "", "", "dump the cluster", "srun: error: n1: task 0: Illegal instruction",
		"sbatch: error: invalid partition specified: " + drawName(t, "x", hiddenPartition),
	}).Draw(t, "log")
	return "```\n" + formatScript(strings.Join(selected, " ")) + " --device cuda\n```\n" + log
}

func drawLookup(t *rapid.T) string {
	name := drawName(t, "lab n1 n[1-5] 1 x open normal", hiddenPartition, groupPartition, hiddenNode)
	return rapid.SampledFrom([]string{
		"node " + name, "limits " + name, "limits", "what are the limits of " + name + "?", "job 11", "job 12", "job " + name,
	}).Draw(t, "lookup")
}

// collectReplies sends text as a user with login, and returns every reply and every result of a button. isPrivate selects
// a slash command and a direct message, and otherwise a channel.
func collectReplies(b *testbot.Bot, login, text string, isPrivate bool) (replies []string) {
	userID, channelID := addUser(b, login), testbot.HelpChannel
	if isPrivate {
		replies = append(replies, b.RunCommand(userID, channelID, "/whybot "+text).Text)
		channelID = testbot.DirectChannel(userID)
	}
	post := b.Ask(testbot.Message{Text: text, User: userID, Channel: channelID, MentionsBot: true})
	for _, label := range []string{"More", "Not it", "Not it"} {
		replies = append(replies, post.Text)
		if slices.ContainsFunc(post.Reply.Buttons, func(button reply.Button) bool { return button.Label == label }) {
			clickerID := userID
			if label == "More" && !isPrivate {
				clickerID = addUser(b, strangerLogin)
			}
			replies = append(replies, b.ClickButton(clickerID, post, label).Text)
			post = b.ExpectPost(channelID, post.Thread)
		}
	}
	return append(replies, post.Text)
}

// listDisclosedNames returns those of privateNames that a reply contains, although request does not entitle its readers to them.
func listDisclosedNames(privateNames []string, request string, replies []string) []string {
	// As with `sinfo -p` and `scontrol --all`, the exact name of an unlisted partition or node gives access to its hardware.
	namesUnlistedItem := strings.Contains(request, hiddenPartition) || strings.Contains(request, groupPartition) ||
		strings.Contains(strings.ToLower(request), hiddenNode)
	return slices.DeleteFunc(slices.Clone(privateNames), func(name string) bool {
		isWritten := strings.Contains(strings.ToLower(request), name)
		return isWritten || namesUnlistedItem && (name == hiddenNode || name == hiddenFeature) ||
			!strings.Contains(strings.Join(replies, "\n"), name)
	})
}

func TestNoReplyDisclosesPrivateNames(t *testing.T) {
	t.Parallel()
	commonNames := []string{
		privateAccount, privateReservation, privateMaintenance, hiddenPartition, groupPartition, hiddenNode, hiddenFeature, ownerLogin,
	}
	for name, test := range map[string]struct {
		privateData, databasePrivateData string
		extraNames                       []string
	}{
		"AccountsAndReservations": {"accounts,reservations", "none", nil},
		"UnknownDatabaseConfig":   {"reservations", "", nil},
		"Nodes":                   {"nodes,reservations", "users", []string{"zqrepair", "n[1-", "16000"}},
		"Partitions":              {"partitions,usage,jobs,reservations", "none", []string{"funded", "2-00:00:00"}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			b := newPrivateBot(t, test.privateData, test.databasePrivateData)
			proptest.Check(t, func(t *rapid.T) {
				paste := drawPaste(t)
				for _, request := range []string{paste, "check " + paste, drawLookup(t)} {
					// The readers are strangers also if the owner asks in a channel.
					login := rapid.SampledFrom([]string{"", strangerLogin, ownerLogin}).Draw(t, "login")
					replies := collectReplies(b, login, request, login != ownerLogin && rapid.Bool().Draw(t, "isPrivate"))
					if names := listDisclosedNames(slices.Concat(commonNames, test.extraNames), request, replies); len(names) > 0 {
						t.Fatalf("the replies to %q disclose %v:\n%s", request, names, strings.Join(replies, "\n---\n"))
					}
				}
			})
		})
	}
}

func TestViewKeepsOutcomeForKnownUser(t *testing.T) {
	t.Parallel()
	public := newPrivateBot(t, "none", "none")
	private := newPrivateBot(t, "accounts,reservations,nodes", "none")
	proptest.Check(t, func(t *rapid.T) {
		file := textfile.File{Text: strings.Split(drawPaste(t), "```\n")[1]}
		login := rapid.SampledFrom([]string{strangerLogin, ownerLogin}).Draw(t, "login")
		expected, expectedErr := public.Core.Diagnoser.CheckScript(t.Context(), file, "lab",
			auth.Sender{Login: login, IsStaff: true, IsOnlyReader: true})
		actual, err := private.Core.Diagnoser.CheckScript(t.Context(), file, "lab", auth.Sender{Login: login})
		if err != nil || expectedErr != nil || actual.Outcome() != expected.Outcome() {
			t.Fatalf("got %s, %v; expected %s, %v", actual.Outcome(), err, expected.Outcome(), expectedErr)
		}
		if len(actual.Result.Verdict.Problems) > 0 && !actual.IsConfident() {
			t.Fatalf("no finding explains %+v", actual.Result.Verdict.Problems[0])
		}
	})
}

func TestReplyDoesNotConfirmGuessedAccount(t *testing.T) {
	t.Parallel()
	b := newPrivateBot(t, "accounts", "none")
	for _, login := range []string{"", strangerLogin} {
		for _, options := range []string{"-t 60", "-t 60 -n 24", "-t 60 -p funded"} {
			for _, isPrivate := range []bool{false, true} {
				if login != "" && strings.Contains(options, "funded") { // AllowAccounts is public.
					continue
				}
				ask := func(account string) string {
					replies := collectReplies(b, login, formatScript(options+" -A "+account), isPrivate)
					return strings.ReplaceAll(strings.Join(replies, "\n"), account, "ACCOUNT")
				}
				if existing, missing := ask(privateAccount), ask("zqnothing"); existing != missing {
					t.Errorf("login %q, %s: the replies differ:\n%s\n---\n%s", login, options, existing, missing)
				}
			}
		}
	}
}

func TestOwnerSeesOwnNamesOnlyInPrivate(t *testing.T) {
	t.Parallel()
	b := newPrivateBot(t, "accounts,reservations", "none")
	for request, test := range map[string]struct{ name, publicAdvice string }{
		formatScript("-t 60 -A zqacount"):     {privateAccount, "`/whybot check SCRIPT`"},
		formatScript("-t 5:00:00"):            {privateAccount, "`/whybot check SCRIPT`"},
		formatScript("-t 60 --reservation=x"): {privateReservation, "`/whybot check SCRIPT`"},
		"node n1":                             {privateReservation, "`/whynode n1 on lab` shows yours"},
	} {
		privateReplies := collectReplies(b, ownerLogin, request, true)
		expect.Contains(t, privateReplies[0], test.name)
		expect.Contains(t, privateReplies[1], test.name)
		expect.NotContains(t, strings.Join(privateReplies, "\n"), privateMaintenance, hiddenPartition)
		publicReply := askInChannel(b, ownerLogin, request).Text
		expect.Contains(t, publicReply, test.publicAdvice)
		expect.NotContains(t, publicReply, test.name)
	}
}

func TestDirectAnswerKeepsOwnNamesAfterVote(t *testing.T) {
	t.Parallel()
	b := newPrivateBot(t, "accounts", "none")
	userID := addUser(b, ownerLogin)
	post := b.Ask(testbot.Message{Text: formatScript("-t 60 -A zqacount"), User: userID, Channel: testbot.DirectChannel(userID)})
	expect.Contains(t, b.ClickButton(userID, post, "More").Text, "-A "+privateAccount)
	b.ClickButton(userID, post, "That solved it")
	b.ExpectPost(post.Channel, post.Thread, "That solved it.", privateAccount)
}

func TestStaffSeeEverythingOnlyInPrivate(t *testing.T) {
	t.Parallel()
	b := newPrivateBot(t, "accounts,reservations", "none")
	names := []string{privateReservation, privateMaintenance, hiddenPartition, groupPartition}
	for _, request := range []string{"node n1", "dump the cluster"} {
		expect.Contains(t, b.RunAdminCommand(request), names...)
		expect.NotContains(t, b.Ask(testbot.Message{Text: request, User: testbot.Admin, MentionsBot: true}).Text, names...)
	}
	explain := "rules explain explain-names dump the cluster"
	b.RunAdminCommand("rules add\n" + strings.NewReplacer("dump-cluster", "explain-names", "Everything",
		`"{{ map(cluster.reservations, .name) }}"`).Replace(dumpClusterRule))
	expect.Contains(t, b.RunAdminCommand(explain), privateReservation)
	expect.NotContains(t, b.Ask(testbot.Message{Text: explain, User: testbot.Admin, MentionsBot: true}).Text, names...)

	failingRule := strings.Replace(dumpClusterRule, "[dump the cluster]", "[{cluster: lab, paste: dump the cluster, says: x-y}]", 1)
	expect.Contains(t, b.RunAdminCommand("rules try\n"+failingRule), hiddenPartition)
	expect.NotContains(t, b.Ask(testbot.Message{Text: "rules try\n" + failingRule, User: testbot.Admin, MentionsBot: true}).Text, names...)

	file := textfile.File{Text: formatScript("--reservation=x")}
	d, err := b.Core.Diagnoser.CheckScript(t.Context(), file, "lab", auth.NewLocalSender(""))
	if err != nil {
		t.Fatal(err)
	}
	expect.Contains(t, d.BuildCheckReply().String(), privateReservation, privateMaintenance)
}

func TestPublicDataStaysVisible(t *testing.T) {
	t.Parallel()
	b := newPrivateBot(t, "none", "none")
	expect.Contains(t, askInChannel(b, "", formatScript("-t 60 -A zqacount")).Text, "--account="+privateAccount)
	expect.Contains(t, askInChannel(b, "", "node n1").Text, privateReservation, privateMaintenance)
	expect.Contains(t, askInChannel(b, "", formatScript("-p zqhidden -t 4-0")).Text, "partition zqhidden allows")
	expect.Contains(t, askInChannel(b, "", "limits zqgroup").Text, "9-00:00:00")
}

func TestMaintenanceIsShownWithoutItsName(t *testing.T) {
	t.Parallel()
	b := newPrivateBot(t, "reservations", "none")
	expect.Contains(t, askInChannel(b, strangerLogin, formatScript("-t 2-0")).Text, "cannot finish before the maintenance")
	expect.Contains(t, askInChannel(b, strangerLogin, "node n2").Text, "Reserved: maintenance from")
}

func TestPrivateNodesAndPartitionsAreNotConfirmed(t *testing.T) {
	t.Parallel()
	b := newPrivateBot(t, "nodes,partitions", "none")
	for _, test := range []struct{ command, existing, missing string }{{"/whynode ", "n1", "n7"}, {"/whybot limits ", "funded", "fended"}} {
		existing, missing := runAs(b, strangerLogin, test.command+test.existing), runAs(b, strangerLogin, test.command+test.missing)
		expect.Contains(t, existing, "private")
		if strings.ReplaceAll(existing, test.existing, test.missing) != missing {
			t.Errorf("the replies differ:\n%s\n---\n%s", existing, missing)
		}
	}
	expect.Contains(t, runAs(b, strangerLogin, "/whybot check "+formatScript("-t 5-0")), "would be refused", "keeps private", "--time")
}

func TestJobShowsPrivateFieldsOnlyToOwner(t *testing.T) {
	t.Parallel()
	b := newPrivateBot(t, "accounts", "none")
	expect.Contains(t, runAs(b, ownerLogin, "/whyjob 11"), hiddenPartition, "7.4 GiB", "Elapsed time: 3 days")
	expect.Contains(t, runAs(b, ownerLogin, "/whyjob 12"), "account zqaccount: 2 hours per job")
	expect.Contains(t, runAs(b, strangerLogin, "/whyjob 11"), "wall time")
	expect.NotContains(t, runAs(b, strangerLogin, "/whyjob 11")+runAs(b, strangerLogin, "/whyjob 12"), "zq", "Limit:")

	for _, databasePrivateData := range []string{"jobs", ""} {
		b = newPrivateBot(t, "none", databasePrivateData)
		expect.Contains(t, runAs(b, ownerLogin, "/whyjob 11"), "wall time")
		expect.Contains(t, runAs(b, strangerLogin, "/whyjob 12"), "State: pending")
		ended, missing := runAs(b, strangerLogin, "/whyjob 11"), runAs(b, strangerLogin, "/whyjob 13")
		if strings.Replace(ended, "11", "13", 1) != missing {
			t.Errorf("the replies differ:\n%s\n---\n%s", ended, missing)
		}
	}
}
