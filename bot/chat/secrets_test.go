package chat_test

import (
	"strings"
	"testing"

	"whybot/bot/diagnosis"
	"whybot/bot/redact"
	"whybot/internal/testing/expect"
	"whybot/internal/testing/testbot"
	"whybot/internal/textfile"
)

// The secrets are made up.
const (
	weakPassword = "swordfish"
	apiKey       = "9c1e5b7d2468ace013579bdf02468ace"
	// unnamedSecretError quotes weakPassword without a name.
	unnamedSecretError = "cp: error writing '" + weakPassword + "': Disk quota exceeded"
	namedSecret        = "export DB_PASSWORD=" + weakPassword
	trainingLine       = "step 120 loss: 2.3412 tokens_per_sec: 51234.5 PASS=1 lr: 3e-4\n"
)

// largePadding makes a file too large to be redacted in full.
var largePadding = strings.Repeat(trainingLine, 5<<20/len(trainingLine))

func attachLog(text string) []testbot.File {
	return []testbot.File{{Name: "job.log", Content: []byte(text)}}
}

// expectNoLeak checks the posts, the store's files and the log for each of secrets.
func expectNoLeak(t *testing.T, b *testbot.Bot, secrets ...string) {
	t.Helper()
	for _, channelID := range []string{testbot.HelpChannel, testbot.DirectChannel(testbot.Requester)} {
		for _, post := range b.Client.ListPosts(channelID) {
			expect.NotContains(t, post.Text, secrets...)
		}
	}
	for _, secret := range secrets {
		if strings.Contains(testbot.ReadStoreFiles(t, b.StorePath)+b.ReadLog(), secret) {
			t.Errorf("the store or the log contains %q", secret)
		}
	}
}

func TestSecretIsRedactedAcrossMessageAndAttachments(t *testing.T) {
	t.Parallel()
	for name, m := range map[string]message{
		"NamedInText":            {Text: namedSecret, Files: attachLog(unnamedSecretError)},
		"NamedInAttachment":      {Text: unnamedSecretError, Files: attachLog(namedSecret)},
		"NamedInLaterAttachment": {Files: append(attachLog(unnamedSecretError), testbot.File{Name: "env", Content: []byte(namedSecret)})},
		"NamedInLargeAttachment": {Text: unnamedSecretError, Files: attachLog(namedSecret + "\n" + largePadding)},
		"QuotedFromLargeFile":    {Text: namedSecret, Files: attachLog(largePadding + unnamedSecretError + "\n" + largePadding)},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			b := testbot.New(t)
			expect.Contains(t, b.Ask(m).Text, testbot.QuotaAnswer, redact.Placeholder, "a password")
			expectNoLeak(t, b, weakPassword)
		})
	}
}

func TestSecretIsRedactedInLaterMessage(t *testing.T) {
	t.Parallel()
	b := testbot.New(t)
	threadID := b.SendMessage(message{Text: "I ran " + namedSecret})
	b.Restart()
	expect.Contains(t, b.Ask(message{Text: unnamedSecretError, Thread: threadID}).Text, testbot.QuotaAnswer, redact.Placeholder)
	expectNoLeak(t, b, weakPassword)
	expect.Contains(t, b.Ask(message{Text: unnamedSecretError}).Text, weakPassword) // another thread is unaffected
}

func TestSecretIsRedactedInEarlierMessageAndItsAnswer(t *testing.T) {
	t.Parallel()
	for name, earlier := range map[string]message{
		"Answer":         {Text: unnamedSecretError},
		"ErrorSignature": {Text: testbot.UnknownError + " for " + weakPassword},
		"Guess":          {Text: testbot.UnknownError + " for " + weakPassword, MentionsBot: true},
		"Check":          {Text: "check\n#!/bin/bash\n#SBATCH -t 30-0 -J " + weakPassword + "\n./solver", MentionsBot: true},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			b := testbot.New(t)
			threadID := b.SendMessage(earlier)
			b.SendMessage(message{Text: "I ran " + namedSecret, User: testbot.OtherUser, Thread: threadID})
			b.ExpectPost(testbot.DirectChannel(testbot.OtherUser), "", "a password", "replace the secret")
			if name == "Answer" {
				b.ExpectPost(testbot.HelpChannel, threadID, testbot.QuotaAnswer, redact.Placeholder)
				b.ExpectAnsweredThreads(threadID)
			}
			expectNoLeak(t, b, weakPassword)
		})
	}
}

func TestSecretInLargeLogReachesNoReply(t *testing.T) {
	t.Parallel()
	const quotaError = ": Disk quota exceeded"
	longLine := "wget --password " + weakPassword + " " + strings.Repeat("y", 75) + quotaError + strings.Repeat(" x", 300)
	for name, lines := range map[string]string{
		"Quote":          "curl --api-key " + apiKey + quotaError,
		"NameIsCutOff":   longLine,
		"VeryLongLine":   strings.Repeat("z ", 50_000) + longLine,
		"NamedNearby":    namedSecret + "\n" + strings.Repeat(trainingLine, 20) + unnamedSecretError,
		"NamedFarAway":   "API_KEY=" + apiKey + "\n" + largePadding + "cp: error writing '" + apiKey + "'" + quotaError,
		"CapturedInText": namedSecret + "\nModuleNotFoundError: No module named '" + weakPassword + "'",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			b := testbot.New(t)
			answer := b.Ask(message{Files: attachLog(largePadding + lines + "\n" + largePadding)})
			expect.Contains(t, answer.Text, redact.Placeholder, "replace the secret")
			explanation := b.Ask(message{Text: "rules explain quota-exceeded", User: testbot.Admin, Thread: answer.Thread, MentionsBot: true})
			expect.Contains(t, explanation.Text, "quota-exceeded", "active")
			expectNoLeak(t, b, apiKey[8:20], weakPassword[5:])
		})
	}
}

func TestFixedScriptKeepsCodeWithoutSecret(t *testing.T) {
	t.Parallel()
	const code = "DB_PASSWORD=$1\nMAX_TOKEN=10000000\nread -p \"Password: \" pw && rm -rf \"$tmp\"\n"
	b := testbot.New(t)
	answer := b.Ask(message{Text: "```\n#!/bin/bash\n#SBATCH -p shared-cpu -t 30-0\n" + code + namedSecret + "\n```"})
	expect.Contains(t, b.ClickButton(testbot.Requester, answer, "More").Text, code+"export DB_PASSWORD="+redact.Placeholder)
	expectNoLeak(t, b, weakPassword)
}

func TestRuleFileIsSavedWhole(t *testing.T) {
	t.Parallel()
	b := testbot.New(t)
	rule := strings.Replace(testbot.WidgetRule, "[Realign it.]", "['Pass `--password PASSWORD`, or set `API_KEY=$KEY`.']", 1)
	padding := strings.Repeat("# a comment\n", 30_000)
	b.Ask(message{Text: "rules put", Files: attachLog(padding + rule + padding), User: testbot.Admin, MentionsBot: true})
	expect.Contains(t, b.Ask(message{Text: testbot.UnknownError}).Text, "--password PASSWORD", "API_KEY=$KEY")
}

func TestLogWithNULBytesIsDiagnosed(t *testing.T) {
	t.Parallel()
	answer := testbot.New(t).Ask(message{Files: attachLog("step 1\x00\nstep 2\x00\x00\n" + testbot.QuotaError)})
	expect.Contains(t, answer.Text, testbot.QuotaAnswer)
}

// BenchmarkTrainingLog compares the chat path with the diagnosis alone, which is what the command line runs.
func BenchmarkTrainingLog(b *testing.B) {
	text := namedSecret + "\n" + strings.Repeat(trainingLine, 250_000_000/len(trainingLine)) + unnamedSecretError
	files := attachLog(text)
	b.Run("Chat", func(b *testing.B) {
		fixture := testbot.New(b)
		b.SetBytes(int64(len(text)))
		b.ReportAllocs()
		for i := 0; b.Loop(); i++ {
			answer := fixture.Ask(message{Files: files, User: "U" + strings.Repeat("A", i)}) // each user is below the rate limit
			expect.Contains(b, answer.Text, redact.Placeholder)
		}
	})
	b.Run("Diagnosis", func(b *testing.B) {
		diagnoser := testbot.New(b).Core.Diagnoser
		b.SetBytes(int64(len(text)))
		b.ReportAllocs()
		for b.Loop() {
			if _, err := diagnoser.Diagnose(b.Context(), diagnosis.Query{Files: []textfile.File{{Name: "job.log", Text: text}}}); err != nil {
				b.Fatal(err)
			}
		}
	})
}
