package upgrade_test

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"whybot/bot/platform"
	"whybot/bot/reply"
	"whybot/internal/textfile"
	"whybot/store/thread"
)

// pendingStore is a backup that the release with format 5 wrote while it had unfinished work of every kind, and
// pendingCalls holds the calls that this release makes to finish that work. Each thread is named after its content:
//
//	queued-*   a committed delivery. The direct message sets every field of reply.Reply.
//	vote-*     an unprocessed vote
//	message-*  an unprocessed message. With thread-deletion, these set every field of platform.Message.
//	stored-bom, draft, executed: a script with a byte-order mark, an unsaved `learn` draft, and an executed command
const (
	pendingStore = "testdata/pending-5/backup.db.gz"
	pendingCalls = "testdata/pending-5/calls.json"
)

func TestFinishesPendingWorkOfFormat5(t *testing.T) {
	t.Parallel()
	forEachDatabase(t, pendingStore, func(t *testing.T, f fixture, _ bool) {
		f.runDueTasks()
		taskCount, err := f.bot.DB.CountTasks(t.Context())
		assertNoError(t, err)
		assertEqual(t, "unfinished task count", taskCount, 0)
		assertEqual(t, "calls", omitWording(f.client.calls), omitWording(loadExpectedCalls(t)))

		assertVotesApply(t, f)
		assertMessageFieldsApply(t, f)
		assertByteOrderMarkIsKept(t, f)
		assertDraftCanBeSaved(t, f)
		assertEditDoesNotRepeatCommand(t, f)
	})
}

// loadExpectedCalls rejects unknown keys, so that renaming a JSON key cannot drop a field from both sides of the comparison.
func loadExpectedCalls(t *testing.T) (calls map[string][]clientCall) {
	file, err := os.Open(pendingCalls)
	assertNoError(t, err)
	defer file.Close()
	decoder := json.NewDecoder(file)
	decoder.DisallowUnknownFields()
	assertNoError(t, decoder.Decode(&calls))
	return calls
}

// omitWording returns calls without the replies that the running version composes, and without their random keys.
func omitWording(calls map[string][]clientCall) map[string][]clientCall {
	result := map[string][]clientCall{}
	for id := range calls {
		for _, call := range calls[id] {
			if call.Reply != nil && !strings.HasPrefix(id, "queued-") {
				call.Key, call.Reply = "", &reply.Reply{Quotes: call.Reply.Quotes}
			}
			result[id] = append(result[id], call)
		}
	}
	return result
}

func (f fixture) loadCase(t *testing.T, messageID string) (thread.Case, []thread.Paste) {
	t.Helper()
	c, pastes, err := f.bot.DB.LoadCase(t.Context(), thread.NewMessageKey(f.client.Name(), "support", messageID))
	assertNoError(t, err)
	return c, pastes
}

func assertVotesApply(t *testing.T, f fixture) {
	for id, expected := range map[string]struct {
		state         thread.State
		rejectedRules []string
	}{
		"vote-solved":       {thread.Solved, nil},
		"vote-rejected":     {thread.Answered, []string{"tape-offline"}},
		"vote-removed":      {thread.Removed, nil},
		"vote-second-round": {thread.Solved, []string{"tape-offline"}},
	} {
		c, _ := f.loadCase(t, id)
		assertEqual(t, id+": state", c.State, expected.state)
		assertEqual(t, id+": rejected rules", c.RejectedRules, expected.rejectedRules)
	}
}

func assertMessageFieldsApply(t *testing.T, f fixture) {
	private, _ := f.loadCase(t, "message-private")
	assertEqual(t, "IsPrivate", private.IsPrivate, true)
	assertEqual(t, "Cluster", private.Cluster, "west")
	assertEqual(t, "User.ID", private.RequesterID, "message-private")
	assertContains(t, f.findLatestReply(t, "message-private"), "The tape archive is offline", "within the hour", "https://example.org/tape")
	assertContains(t, f.findLatestReply(t, "message-edit"), "The disk archive is offline")
	assertContains(t, f.findLatestReply(t, "message-direct"), "out of alignment")
	assertContains(t, f.findLatestReply(t, "secret-owner"), "a password")

	history, err := f.bot.Editor.ListRevisions(t.Context(), "quota-exceeded")
	assertNoError(t, err)
	assertEqual(t, "User.Name", history[0].Author, "Ada (room admin)")

	for _, id := range []string{"message-deletion", "thread-deletion"} {
		stored, err := f.bot.DB.LoadThread(t.Context(), thread.NewMessageKey(f.client.Name(), "support", id))
		assertNoError(t, err)
		assertEqual(t, id+": remaining rows", len(stored.Cases)+len(stored.Pastes), 0)
	}
}

func assertByteOrderMarkIsKept(t *testing.T, f fixture) {
	expected := textfile.File{Name: "job.sh", Text: strings.TrimPrefix(scriptWithBOM, "\ufeff"), HasBOM: true}
	for _, id := range []string{"stored-bom", "message-attachment"} {
		_, pastes := f.loadCase(t, id)
		files := thread.CollectFiles(pastes)
		assertEqual(t, id+": attachment", files[len(files)-1], expected)
	}
}

func assertDraftCanBeSaved(t *testing.T, f fixture) {
	f.handler.HandleInteraction(t.Context(),
		platform.Interaction{Channel: "support", User: admin, Action: "savedraft", Object: "room/support/draft-command"})
	message := newTapeMessage("after-draft")
	message.Text = "frobnicate: fatal error: widget 3 is out of alignment"
	assertNoError(t, f.handler.EnqueueMessages(t.Context(), message))
	f.runDueTasks()
	assertContains(t, f.findLatestReply(t, "after-draft"), "Realign the widget.")
}

// The command selected the cluster east, and a slash command then selected west.
func assertEditDoesNotRepeatCommand(t *testing.T, f fixture) {
	edit := newTapeMessage("executed")
	edit.Channel, edit.User, edit.IsRequest, edit.Version, edit.Text = "other", admin, true, 1, "channel cluster east"
	assertNoError(t, f.handler.EnqueueMessages(t.Context(), edit))
	f.runDueTasks()
	settings, err := f.bot.DB.LoadChannelSettings(t.Context(), thread.NewChannelKey(f.client.Name(), "other"))
	assertNoError(t, err)
	assertEqual(t, "channel cluster", settings.Cluster, "west")
	assertEqual(t, "calls after the edit", f.client.calls["executed"], nil)
}
