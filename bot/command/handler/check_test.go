package handler_test

import (
	"strings"
	"testing"

	"whybot/internal/testing/testbot"
)

const (
	allClear       = "I find nothing that would stop"
	acceptedScript = "#!/bin/bash\n#SBATCH -p m100_usr_prod\nsrun ./solver"
	refusedScript  = "#!/bin/bash\n#SBATCH -p m100_usr_prod -t 3-0\nRscript analysis\ncp out /unique/results"
)

func TestCheckGivesNoFalseAllClear(t *testing.T) {
	t.Parallel()
	b := testbot.New(t)
	for text, expected := range map[string]string{
		acceptedScript + "\nIs this ok on m100?":                     allClear,
		acceptedScript + "\ngives the error **Too many inputs**":     "send the exact error message",
		acceptedScript + "\nsegfaults immediately":                   "send the exact error message",
		acceptedScript + "\n" + testbot.UnknownError:                 "widget 17",
		acceptedScript + "\n" + testbot.QuotaError:                   testbot.QuotaAnswer,
		acceptedScript + "\nsbatch: error: Jobs here need a project": "could not be submitted",
		acceptedScript + "\n#SBATCH --mem=8G":                        "has a problem",
		acceptedScript + "\n#!/bin/bash\n#SBATCH -p nowhere":         "every script after the first",
		acceptedScript + "\necho \"oops":                             "shell syntax error",
		refusedScript + "\nSubmitted batch job 4212":                 "already accepted",
		refusedScript + "\nValueError: bad shape":                    "bad shape",
		"#!/bin/bash\n#SBATCH -p m100_usr_prod -M other\n./solver":   "only part",
		"#!/bin/bash\n#PBS -q m100_usr_prod -l nodes=1\n./solver":    "only part",
		"#!/bin/bash\n./solver":                                      "no scheduler directives",
		"sbatch -p m100_usr_prod job.sh":                             "only part",
	} {
		for _, command := range []string{"check", "diagnose"} {
			actual := b.RunSlashCommand("/whybot " + command + " on m100 " + text)
			if command == "check" && !strings.Contains(actual, expected) || strings.Contains(actual, "would be refused") ||
				strings.Contains(actual, allClear) != (expected == allClear) {
				t.Errorf("%s %q: expected %q in:\n%s", command, text, expected, actual)
			}
		}
	}
}

func TestCheckWithUnreadAttachmentGivesNoAllClear(t *testing.T) {
	t.Parallel()
	screenshot := testbot.File{Name: "error.png", MediaType: "image/png", Content: []byte(testbot.PNGHeader)}
	post := testbot.New(t).Ask(testbot.Message{Text: "check " + acceptedScript, Files: []testbot.File{screenshot}, MentionsBot: true})
	if !strings.Contains(post.Text, "send the exact error message") {
		t.Errorf("got:\n%s", post.Text)
	}
}

func TestCheckGivesReasonWhenRuleIsDisabled(t *testing.T) {
	t.Parallel()
	b := testbot.New(t)
	b.RunAdminCommand("rules disable request-over-limit")
	actual := b.RunSlashCommand("/whybot check " + refusedScript)
	if !strings.Contains(actual, "`over-limit`: partition m100_usr_prod time") {
		t.Errorf("got:\n%s", actual)
	}
}

func TestCheckShowsWholeFixedScript(t *testing.T) {
	t.Parallel()
	b, expected := testbot.New(t), strings.Replace(refusedScript, "3-0", "24:00:00", 1)
	for _, command := range []string{"check", "diagnose"} {
		response := b.RunCommand(testbot.Requester, testbot.HelpChannel, "/whybot "+command+" "+refusedScript)
		if statement := "changes `--time` from 3-0 to 24:00:00"; response.Reply.Listing != expected ||
			!strings.Contains(response.Reply.Body.String(), statement) {
			t.Errorf("%s: expected %q and then the whole script in:\n%s", command, statement, response.Text)
		}
	}
	if b.ExpectPostCount(testbot.HelpChannel, 0); strings.Contains(testbot.ReadStoreFiles(t, b.StorePath), "/unique/results") {
		t.Error("the script of a slash command is in the store")
	}
	post := b.Ask(testbot.Message{Text: "check ```" + refusedScript + "\nexport API_TOKEN=Zq8vN2xL5mR7tK4w```", MentionsBot: true})
	if !strings.HasPrefix(post.Reply.Listing, expected) || strings.Contains(post.Text, "Zq8vN2") ||
		!strings.Contains(post.Text, "secrets back") {
		t.Errorf("expected the whole script without its secret in:\n%s", post.Text)
	}
}

func TestCheckShowsOnlyDiffOrWords(t *testing.T) {
	t.Parallel()
	b := testbot.New(t)
	for text, expected := range map[string]string{
		refusedScript + "\nThis is the main step.\n./solver":     "I cannot tell which lines are the script",
		refusedScript + strings.Repeat("\n./solver input", 1000): "too long for a message",
		"#SBATCH -p m100_usr_prod -A grant42":                    "I offer no fixed script: another account would pay",
		"#SBATCH -p m100_usr_prod -a 1-1500":                     "sbatch --array=0-498 --export=ALL,ARRAY_OFFSET=1002 SCRIPT",
	} {
		response := b.RunCommand(testbot.Requester, testbot.HelpChannel, "/whybot check "+text)
		if !strings.Contains(response.Text, expected) || strings.Contains(response.Reply.Listing, "#SBATCH") {
			t.Errorf("%.80q: expected %q and no script in:\n%s", text, expected, response.Text)
		}
	}
}

func TestMoreShowsNoScriptThatTheExcerptCut(t *testing.T) {
	t.Parallel()
	b, output := testbot.New(t), strings.Repeat("[step 1] done\n", 2000)
	text := output + refusedScript + strings.Repeat("\n./solver input", 50) + "\n./last_step\n" + output
	post := b.Ask(testbot.Message{Files: []testbot.File{{Name: "session.txt", Content: []byte(text)}}})
	details := b.ClickButton(testbot.Requester, post, "More").Reply
	if details.Diff == "" && !strings.Contains(details.Listing, "./last_step") {
		t.Errorf("expected the diff or the whole script in:\n%s", details)
	}
}
