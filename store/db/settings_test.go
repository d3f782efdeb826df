package db

import (
	"testing"
	"time"
)

func testSettingsAndCheckpoints(t *testing.T, newAddress addressFactory) {
	ctx, store := t.Context(), openStore(t, newAddress(t))
	for _, setting := range [][2]string{{"a", "old"}, {"a", "new"}, {"b", "old"}, {"b", ""}, {"c", "007"}} {
		assertNoError(t, store.SaveSetting(ctx, setting[0], setting[1]))
	}
	assertEqual(t, must(store.LoadSettings(ctx, "c", "b", "a", "unknown", "a")), []string{"007", "", "new", "", "new"})
	assertEqual(t, must(store.LoadSettings(ctx)), nil)

	assertEqual(t, must(store.LoadCheckpoint(ctx, "read")).IsZero(), true)
	for _, at := range []time.Time{baseTime, baseTime.Add(day), baseTime} {
		assertNoError(t, store.SetCheckpoint(ctx, "read", at))
	}
	assertEqual(t, must(store.LoadCheckpoint(ctx, "read")), baseTime.Add(day))
}

func testTimerIsAcquiredOnce(t *testing.T, newAddress addressFactory) {
	address := newAddress(t)
	countAcquisitions := func(timer string, after time.Duration) int {
		return countConcurrentSuccesses(t, address, func(store *DB) (bool, error) {
			return store.TryAcquireTimer(t.Context(), timer, baseTime.Add(after), time.Hour)
		})
	}
	assertEqual(t, countAcquisitions("sync", 0), 1)
	assertEqual(t, countAcquisitions("sync", 59*time.Minute), 0)
	assertEqual(t, countAcquisitions("expire", 59*time.Minute), 1)
	assertEqual(t, countAcquisitions("sync", time.Hour), 1)
}
