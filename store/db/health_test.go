package db

import (
	"database/sql"
	"fmt"
	"net/url"
	"os"
	"testing"
	"time"

	"whybot/store/thread"
)

func testHealthyStorePassesChecks(t *testing.T, newAddress addressFactory) {
	store := openPopulatedStore(t, newAddress(t))
	before := dumpTables(t, store)
	assertNoError(t, store.CheckWritable(t.Context()))
	assertNoError(t, store.CheckIntegrity(t.Context()))
	assertEqual(t, dumpTables(t, store), before)
}

func TestCheckWritableFailsOnReadOnlyConnection(t *testing.T) {
	t.Parallel()
	store := openStore(t, newSQLitePath(t))
	assertNoError(t, store.pool.Close())
	store.pool = must(sql.Open("sqlite", "file:"+url.PathEscape(store.name)+"?mode=ro"))
	assertErrorContains(t, store.CheckWritable(t.Context()), "must be able to write")
}

func TestCheckIntegrityDetectsDamageInOpenStore(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"pastes", "tasks", "cases_by_thread"} {
		store := openPopulatedStore(t, newSQLitePath(t))
		store.TruncateWAL(t.Context())
		assertNoError(t, store.CheckIntegrity(t.Context())) // fills the page cache
		page := must(queryRows(t.Context(), store, singleColumn[int64], `SELECT rootpage FROM sqlite_schema WHERE name = $1`, name))[0]
		file := must(os.OpenFile(store.name, os.O_WRONLY, 0))
		must(file.WriteAt(make([]byte, pageSize), (page-1)*pageSize))
		assertNoError(t, file.Close())
		assertErrorContains(t, store.CheckIntegrity(t.Context()), "restore a backup")
	}
}

func testCheckQueue(t *testing.T, newAddress addressFactory) {
	ctx, store, now := t.Context(), openStore(t, newAddress(t)), time.Now()
	queuedAt := now.Add(-2 * stallTimeout)
	addFailingTask := func(id int) {
		assertNoError(t, store.EnqueueEvents(ctx, queuedAt, newEvent(fmt.Sprint(id), fmt.Sprint(id))))
		assertNoError(t, store.CheckQueue(ctx, "chat", queuedAt.Add(time.Minute)))
		assertErrorContains(t, store.CheckQueue(ctx, "chat", now), "no worker has run it")
		assertNoError(t, store.RescheduleTask(ctx, leaseDueTasks(store, queuedAt)[0], now))
	}
	for id := range minFailingThreadCount {
		assertNoError(t, store.CheckQueue(ctx, "chat", now))
		addFailingTask(id)
	}
	assertErrorContains(t, store.CheckQueue(ctx, "chat", now), "3 threads have waited")
	assertNoError(t, store.CheckQueue(ctx, "other platform", now))

	// A later post shows that the bot can answer, although those tasks keep failing.
	assertNoError(t, store.EnqueueEvents(ctx, queuedAt, newEvent("delivered", "delivered")))
	posted := thread.Change{CreatedPosts: map[thread.MessageKey]thread.Post{"delivered": {ID: "post"}}}
	assertNoError(t, finishTask(store, leaseDueTasks(store, queuedAt)[0], posted))
	assertNoError(t, store.CheckQueue(ctx, "chat", now))
	later := now.Add(time.Hour)
	assertEqual(t, len(leaseDueTasks(store, later)), minFailingThreadCount)
	assertNoError(t, store.CheckQueue(ctx, "chat", later))
}
