// Package upgrade_test opens a store of each released format, which every later version must read without loss.
// The format covers the tables and their content: task payloads, the YAML of rules and the names of settings.
//
// Never regenerate a file in testdata. When a release changes the format, fill any new table in TestGenerateStore,
// and add a store that is named after the last migration, or else after the release:
//
//	go test ./e2e/upgrade -run GenerateStore -new-store testdata/format-6.db.gz
package upgrade_test

import (
	"path/filepath"
	"strings"
	"testing"
	"time"

	"whybot/bot/diagnosis"
	"whybot/bot/platform"
	"whybot/internal/textfile"
	"whybot/store/thread"
)

func TestReadsEveryReleasedFormat(t *testing.T) {
	t.Parallel()
	paths, _ := filepath.Glob("testdata/*.db.gz")
	if len(paths) == 0 {
		t.Fatal("testdata contains no store")
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			forEachDatabase(t, path, func(t *testing.T, f fixture, isRestored bool) {
				token, err := f.bot.DB.LoadAuthToken(t.Context(), "session", baseTime)
				assertNoError(t, err)
				assertEqual(t, "the session is kept", token.Owner.Name == admin.ID, !isRestored)
				assertConfigurationIsKept(t, f)
				assertCasesAreKept(t, f)
				assertTasksFinish(t, f)
			})
		})
	}
}

func assertConfigurationIsKept(t *testing.T, f fixture) {
	ctx := t.Context()
	site, err := f.bot.Sites.FindSite(ctx, "yggdrasil")
	assertNoError(t, err)
	assertEqual(t, "cluster title", site.Cluster.Title, "Yggdrasil")
	assertEqual(t, "node count", len(site.Cluster.Nodes), 208)
	commandPrefix, _, err := f.bot.Sites.LoadCommandPrefix(ctx, "yggdrasil")
	assertNoError(t, err)
	assertEqual(t, "command prefix", commandPrefix, []string{"ssh", "login1"})
	d, err := f.bot.Diagnoser.Diagnose(ctx,
		diagnosis.Query{Files: []textfile.File{{Text: "srun: error: cpu116: task 0: Illegal instruction"}}})
	assertNoError(t, err)
	assertContains(t, d.BuildReply(true), "AMD EPYC 7742")

	loadErrors, err := f.bot.Sites.ListLoadErrors(ctx)
	assertNoError(t, err)
	assertEqual(t, "load error count", len(loadErrors), 0)
	history, err := f.bot.Editor.ListRevisions(ctx, "tape-offline")
	assertNoError(t, err)
	assertEqual(t, "revision count", len(history), 2)
	assertEqual(t, "author", history[0].Author, "admin")
	assertEqual(t, "the first revision is kept", strings.Contains(history[1].YAML, "within a day"), true)

	settings := f.handler.HandleSlashCommand(ctx, platform.SlashCommand{Channel: "support", User: admin, Text: "channel"})
	assertEqual(t, "channel cluster", settings.Facts[0].Value.String(), "yggdrasil")
	syncedAt, err := f.bot.DB.LoadCheckpoint(ctx, "timer/sync")
	assertNoError(t, err)
	assertEqual(t, "sync timer", syncedAt, baseTime)
}

func assertCasesAreKept(t *testing.T, f fixture) {
	reports, err := f.bot.DB.ListReports(t.Context(), "yggdrasil", "site.tape", time.Time{})
	assertNoError(t, err)
	assertEqual(t, "report count", len(reports), 2)

	answered, pastes, err := f.bot.DB.LoadCase(t.Context(), "room/support/answered")
	assertNoError(t, err)
	assertEqual(t, "state", answered.State, thread.Answered)
	assertEqual(t, "rule", answered.Rule, "tape-offline")
	answered.Post.ID = strings.TrimPrefix(answered.Post.ID, postIDPrefix) // formats 4 and 5 have no prefix
	assertEqual(t, "post", answered.Post, thread.Post{Channel: "support", ID: "answered"})
	assertEqual(t, "files", thread.CollectFiles(pastes), []textfile.File{{Text: tapePaste}})
}

func assertTasksFinish(t *testing.T, f fixture) {
	assertNoError(t, f.handler.EnqueueMessages(t.Context(), newTapeMessage("answered")))
	taskCount, err := f.bot.DB.CountTasks(t.Context())
	assertNoError(t, err)
	assertEqual(t, "task count after a duplicate", taskCount, 3)

	f.runDueTasks()
	for _, threadID := range []string{"answered", "unsent", "unread"} {
		assertContains(t, f.findLatestReply(t, threadID),
			"The tape archive is offline", tapePaste, "within the hour", "again later", "https://example.org/tape")
	}
	assertContains(t, f.findLatestReply(t, "answered"), "That solved it.")
	delivered, _, err := f.bot.DB.LoadCase(t.Context(), "room/support/unsent")
	assertNoError(t, err)
	assertEqual(t, "post of the queued answer", delivered.Post.ID, postIDPrefix+"unsent")
	assertEqual(t, "button of the queued answer", f.findLatestReply(t, "unsent").Buttons[0].Object, string(delivered.ID)+" 0")
}
