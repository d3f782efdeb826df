package db

import (
	"bytes"
	"database/sql"
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"whybot/internal/textfile"
	"whybot/store/thread"
)

// countOnDisk returns the number of occurrences of text in the database file and its write-ahead log.
func countOnDisk(store *DB, text string) int {
	return bytes.Count(must(os.ReadFile(store.name)), []byte(text)) + bytes.Count(must(os.ReadFile(store.name+"-wal")), []byte(text))
}

func waitForTruncation() {
	time.Sleep(walTruncationDelay + walBusyTimeout)
	synctest.Wait()
}

func newPasteChange(id, text string) thread.Change {
	return thread.Change{Pastes: []thread.Paste{{ID: thread.MessageKey(id), Files: []textfile.File{{Text: text}}}}}
}

// The burst splits and merges b-tree pages, which copies rows within the file.
func TestDiscardedTextIsErasedAfterBurst(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		store, random := openStore(t, newSQLitePath(t)), rand.New(rand.NewPCG(1, 1))
		var events []Event
		for i := range 200 {
			events = append(events, newEvent(fmt.Sprint(i), fmt.Sprint(i)))
			events[i].Task.Payload = strings.Repeat("small talk ", 1+random.IntN(80))
		}
		assertNoError(t, store.EnqueueEvents(t.Context(), baseTime, events...))
		tasks := leaseDueTasks(store, baseTime)
		random.Shuffle(len(tasks), func(i, j int) { tasks[i], tasks[j] = tasks[j], tasks[i] })
		for i, task := range tasks { // the second half edits the pastes of the first
			text := strings.Repeat([]string{"edited out ", "remaining "}[i/100], 1+random.IntN(80))
			assertNoError(t, finishTask(store, task, newPasteChange(fmt.Sprint(i%100), text)))
		}
		assertEqual(t, countOnDisk(store, "small talk") > 0, true) // no commit waits for a truncation

		waitForTruncation()
		assertEqual(t, []int{countOnDisk(store, "small talk"), countOnDisk(store, "edited out")}, []int{0, 0})
		assertEqual(t, countOnDisk(store, "remaining") > 0, true)
	})
}

func TestTruncationIsRetriedAfterLongRead(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		store := openStore(t, newSQLitePath(t))
		commitChange(t, store, newPasteChange("1", "edited out"))
		reader := must(store.pool.BeginTx(t.Context(), &sql.TxOptions{ReadOnly: true}))
		must(reader.ExecContext(t.Context(), `SELECT COUNT(*) FROM pastes`))
		commitChange(t, store, newPasteChange("1", "remaining"))
		waitForTruncation()
		assertEqual(t, countOnDisk(store, "edited out") > 0, true)

		assertNoError(t, reader.Rollback())
		waitForTruncation()
		assertEqual(t, countOnDisk(store, "edited out"), 0)
	})
}

func TestCloseTruncatesWALThatAnotherProcessKeepsOpen(t *testing.T) {
	t.Parallel()
	path := newSQLitePath(t)
	store, other := openStore(t, path), openStore(t, path)
	commitChange(t, store, newPasteChange("1", "edited out"))
	commitChange(t, store, newPasteChange("1", "remaining"))
	assertNoError(t, store.Close())
	assertEqual(t, countOnDisk(other, "edited out"), 0)
}
