package db

import (
	"bytes"
	"context"
	"os"
	"testing"
	"time"

	"whybot/internal/textfile"
	"whybot/store/thread"
)

// newFailureChange returns a case in its own thread, with a paste and a report. Every field is set.
func newFailureChange(id string, at time.Time) thread.Change {
	key := thread.MessageKey(id)
	return thread.Change{
		Cases: []thread.Case{{
			ID: key, Thread: key, RequesterID: "alice", IsPrivate: true, OpenedAt: at,
			State: thread.Answered, Cluster: "lab", Rule: "rule", Cause: "node.fault",
			ErrorSignature: "signature of " + id, ShadowedRules: []string{"a"}, RejectedRules: []string{"b", "c"},
			ReplyHash: "hash", Post: thread.Post{Channel: "channel", ID: "post"},
		}},
		Pastes: []thread.Paste{{
			ID: key, Thread: key, Case: key, SenderID: "alice", FromStaff: true, IsRequest: true, ReceivedAt: at,
			Files: []textfile.File{{Text: "text of " + id}, {Name: "job.out", Text: "Killed"}},
		}},
		Reports: []thread.Report{newReport(id, id, at)},
	}
}

func testCases(t *testing.T, newAddress addressFactory) {
	ctx, store := t.Context(), openStore(t, newAddress(t))
	first, second, command := newFailureChange("1", baseTime), newFailureChange("2", baseTime.Add(time.Hour)), newFailureChange("3", baseTime)
	second.Cases[0].Thread, second.Pastes[0].Thread, second.Cases[0].ErrorSignature = "1", "1", ""
	command.Cases[0].State, command.Cases[0].ErrorSignature = thread.CommandAnswered, ""
	for _, change := range []thread.Change{second, first, command} {
		commitChange(t, store, change)
	}
	stored, err := store.LoadThread(ctx, "1")
	pastes := stored.Pastes
	assertNoError(t, err)
	assertEqual(t, pastes, []thread.Paste{first.Pastes[0], second.Pastes[0]})
	assertEqual(t, stored.Cases, []*thread.Case{&first.Cases[0], &second.Cases[0]})
	assertEqual(t, thread.CollectFiles(pastes), append(first.Pastes[0].Files, second.Pastes[0].Files...))
	assertEqual(t, must(store.listFailures(ctx, time.Time{})), []thread.Case{second.Cases[0], first.Cases[0]})
	assertEqual(t, must(store.listFailures(ctx, baseTime)), second.Cases)
	assertEqual(t, must(store.ListUnexplainedCases(ctx)), first.Cases)
	assertEqual(t, must(store.ListCasesWithPastes(ctx)), []thread.MessageKey{"2", "1"})

	first.Cases[0].State, first.Cases[0].RejectedRules = thread.Solved, nil
	commitChange(t, store, thread.Change{
		Cases: first.Cases, CreatedPosts: map[thread.MessageKey]thread.Post{"1": {Channel: "other", ID: "answer"}},
		DeletedPastes: []thread.MessageKey{"2"},
	})
	first.Cases[0].Post = thread.Post{Channel: "other", ID: "answer"}
	found, pastes, err := store.LoadCase(ctx, "1")
	assertNoError(t, err)
	assertEqual(t, found, first.Cases[0])
	assertEqual(t, pastes, first.Pastes)
	assertEqual(t, must(store.ListCasesWithPastes(ctx)), []thread.MessageKey{"1"})

	commitChange(t, store, thread.Change{DeletedCases: []thread.MessageKey{"1"}})
	found, _, err = store.LoadCase(ctx, "1")
	assertNoError(t, err)
	assertEqual(t, found, thread.Case{})
}

func testDeleteExpired(t *testing.T, newAddress addressFactory) {
	ctx, store := t.Context(), openStore(t, newAddress(t))
	for id, age := range map[string]time.Duration{"recent": 29 * day, "old": 31 * day, "expired": CaseRetention + day} {
		commitChange(t, store, newFailureChange(id, baseTime.Add(-age)))
		assertNoError(t, store.EnqueueEvents(ctx, baseTime.Add(-age), newEvent(id, id)))
		assertNoError(t, store.SaveSecretFingerprints(ctx, "thread", []string{id}, baseTime.Add(-age)))
	}
	assertNoError(t, store.EnqueueEvents(ctx, baseTime.Add(-6*day), newEvent("this week", "this week")))
	for id, age := range map[string]time.Duration{"unassigned": time.Hour, "old unassigned": 2 * day} {
		key := thread.MessageKey(id)
		paste := thread.Paste{ID: key, Thread: key, ReceivedAt: baseTime.Add(-age), Files: []textfile.File{{Text: "text of " + id}}}
		commitChange(t, store, thread.Change{Pastes: []thread.Paste{paste}})
	}
	assertNoError(t, store.SaveAuthToken(ctx, AuthToken{Hash: "valid", ExpiresAt: baseTime.Add(time.Second)}))
	assertNoError(t, store.SaveAuthToken(ctx, AuthToken{Hash: "expired", ExpiresAt: baseTime.Add(-time.Second)}))

	assertNoError(t, store.DeleteExpired(ctx, baseTime, 30*day))
	assertEqual(t, must(store.LoadSecretFingerprints(ctx, "thread")), []string{"recent"})
	for query, expected := range map[string][]string{
		`id FROM pastes`: {"old unassigned", "recent", "unassigned"},
		`id FROM pastes WHERE files LIKE '%text%'`: {"recent", "unassigned"},
		`id FROM cases`: {"old", "recent"},
		`id FROM cases WHERE error_signature <> ''`:    {"recent"},
		`case_id FROM reports`:                         {"recent"},
		`payload FROM tasks`:                           {"recent", "this week"},
		`id FROM received_events WHERE id = LOWER(id)`: {"this week"}, // excludes the events of commitChange
		`hash FROM auth_tokens`:                        {"valid"},
	} {
		assertEqual(t, must(queryRows(ctx, store, singleColumn[string], "SELECT "+query+" ORDER BY 1")), expected)
	}
}

func TestDeletedTextIsErasedFromDisk(t *testing.T) {
	store := openStore(t, newSQLitePath(t))
	isOnDisk := func(text string) bool {
		return bytes.Contains(append(must(os.ReadFile(store.name)), must(os.ReadFile(store.name+"-wal"))...), []byte(text))
	}
	commitChange(t, store, newFailureChange("old", baseTime.Add(-2*day)))
	commitChange(t, store, newFailureChange("deleted", baseTime))
	assertNoError(t, store.DeleteExpired(t.Context(), baseTime, day))
	assertEqual(t, []bool{isOnDisk("text of old"), isOnDisk("signature of old"), isOnDisk("text of deleted")}, []bool{false, false, true})

	commitChange(t, store, thread.Change{DeletedPastes: []thread.MessageKey{"deleted"}})
	store.TruncateWAL(t.Context())
	assertEqual(t, isOnDisk("text of deleted"), false)
}

// listFailures returns the cases opened after since, latest first, excluding commands.
func (db *DB) listFailures(ctx context.Context, since time.Time) ([]thread.Case, error) {
	return caseTable.selectWhere(ctx, db, `opened_at > $1 AND `+isFailureCondition+` ORDER BY opened_at DESC, id`, timestamp(since))
}
