package upgrade_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"whybot/bot/editor"
	"whybot/bot/platform"
	"whybot/deploy/samples"
	"whybot/internal/textfile"
	"whybot/store/db"
)

var newStorePath = flag.String("new-store", "", "the file for TestGenerateStore to write")

const tapeRule = `- id: tape-offline
  cause: site.tape
  blames: cluster
  when: log.has("tape robot is offline")
  title: The tape archive is offline
  explain: It is back within the hour.
  fixes: [Submit the job again later.]
  docs: [https://example.org/tape]
  examples:
    fires: ["error: the tape robot is offline"]
    quiet: ["the tape robot is online"]
`

const tapePaste = "error: the tape robot is offline"

var baseTime = time.Date(2026, 3, 2, 12, 0, 0, 0, time.UTC)

func newTapeMessage(user string) platform.Message {
	return platform.Message{Channel: "support", ID: user, Thread: user, SentAt: baseTime, User: platform.User{ID: user}, Text: tapePaste}
}

// TestGenerateStore runs the bot to fill every table, and leaves a task of each kind.
func TestGenerateStore(t *testing.T) {
	if *newStorePath == "" {
		t.Skip("requires -new-store")
	}
	ctx, path := t.Context(), filepath.Join(t.TempDir(), "whybot.db")
	f := newFixture(t, path)
	_, _, err := f.bot.Sites.Import(ctx, "yggdrasil", samples.Clusters()["yggdrasil"])
	assertNoError(t, err)
	for _, rule := range []string{strings.Replace(tapeRule, "the hour", "a day", 1), tapeRule} {
		_, err := f.bot.Editor.SaveRules(ctx, editor.Edit{File: textfile.File{Name: "tape.yaml", Text: rule}, Author: "admin"})
		assertNoError(t, err)
	}
	f.handler.HandleSlashCommand(ctx, platform.SlashCommand{Channel: "support", User: admin, Text: "channel cluster yggdrasil"})
	assertNoError(t, errors.Join(
		f.bot.DB.SaveCommandPrefix(ctx, "yggdrasil", []string{"ssh", "login1"}),
		f.bot.DB.SetCheckpoint(ctx, "timer/sync", baseTime),
		f.bot.DB.SaveAuthToken(ctx, db.AuthToken{Hash: "session", Owner: db.TokenOwner{Name: admin.ID}, ExpiresAt: baseTime.Add(time.Hour)}),
	))

	assertNoError(t, f.handler.EnqueueMessages(ctx, newTapeMessage("answered")))
	f.runDueTasks()
	f.client.isDown = true
	assertNoError(t, f.handler.EnqueueMessages(ctx, newTapeMessage("unsent")))
	f.runDueTasks()
	assertNoError(t, f.handler.EnqueueMessages(ctx, newTapeMessage("unread")))
	solved := f.findLatestReply(t, "answered").Buttons[0]
	f.handler.HandleInteraction(ctx, platform.Interaction{
		Channel: "support", User: platform.User{ID: "answered"}, Action: solved.Action, Object: solved.Object,
	})
	assertNoError(t, f.bot.DB.Close())

	content, err := os.ReadFile(path)
	var compressed bytes.Buffer
	compressor := gzip.NewWriter(&compressed)
	_, compressErr := compressor.Write(content)
	assertNoError(t, errors.Join(err, compressErr, compressor.Close()))
	assertNoError(t, os.WriteFile(*newStorePath, compressed.Bytes(), 0o644))
}
