package server

import (
	"context"
	"errors"
	"log/slog"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/fstest"
	"testing/synctest"
	"time"

	"whybot/internal/testing/testbot"
	"whybot/store/thread"
)

func assertNoError(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// runFor runs replicaCount copies of run, cancels them after duration, and waits for them to return.
func runFor(t *testing.T, duration time.Duration, replicaCount int, run func(context.Context)) {
	ctx, cancel := context.WithTimeout(t.Context(), duration)
	defer cancel()
	var replicas sync.WaitGroup
	for range replicaCount {
		replicas.Go(func() { run(ctx) })
	}
	replicas.Wait()
}

func TestTimerRunsOncePerInterval(t *testing.T) {
	for name, test := range map[string]struct {
		interval                                       time.Duration
		replicaCount, expectedRuns, expectedErrorCount int
		err                                            error
	}{
		"one process":    {interval: time.Hour, replicaCount: 1, expectedRuns: 3},
		"three replicas": {interval: time.Hour, replicaCount: 3, expectedRuns: 3},
		"disabled":       {replicaCount: 1},
		"failing action": {interval: time.Hour, replicaCount: 1, expectedRuns: 3, expectedErrorCount: 3, err: errors.New("action failed")},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				var output strings.Builder
				var runCount atomic.Int64
				store, log := testbot.NewWithoutClusters(t).Core.DB, slog.New(slog.NewTextHandler(&output, nil))
				tested := timer{"test", test.interval, func(context.Context) error { runCount.Add(1); return test.err }}
				for range 2 { // a restart does not reset the interval
					runFor(t, 80*time.Minute, test.replicaCount, func(ctx context.Context) { tested.run(ctx, store, log) })
				}
				if errorCount := strings.Count(output.String(), "level=ERROR"); int(runCount.Load()) != test.expectedRuns ||
					errorCount != test.expectedErrorCount {
					t.Errorf("%d runs and %d errors, expected %d and %d", runCount.Load(), errorCount, test.expectedRuns, test.expectedErrorCount)
				}
			})
		})
	}
}

func TestPastesExpireAfterRetention(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := testbot.NewWithoutClusters(t).Core
		assertNoError(t, b.DB.ApplyChange(t.Context(), thread.Change{Pastes: []thread.Paste{{ID: "1", Thread: "1", ReceivedAt: time.Now()}}}))
		for _, expectedPasteCount := range []int{1, 0} { // after 36 and 72 minutes
			runFor(t, 36*time.Minute, 1, func(ctx context.Context) { runTimers(ctx, b, Settings{Retention: Duration(time.Hour)}) })
			stored, err := b.DB.LoadThread(t.Context(), "1")
			if assertNoError(t, err); len(stored.Pastes) != expectedPasteCount {
				t.Errorf("%d pastes at %s, expected %d", len(stored.Pastes), time.Now(), expectedPasteCount)
			}
		}
	})
}

func TestFailedSyncIsLoggedAndRetried(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var output strings.Builder
		b := testbot.NewWithoutClusters(t).Core
		b.Log = slog.New(slog.NewTextHandler(&output, nil))
		_, _, err := b.Sites.Import(t.Context(), "lab", fstest.MapFS{"site.yaml": {Data: []byte("title: Lab")}})
		assertNoError(t, errors.Join(err, b.DB.SaveCommandPrefix(t.Context(), "lab", []string{"whybot-test-missing-command"})))

		runFor(t, 40*time.Minute, 1, func(ctx context.Context) { runTimers(ctx, b, Settings{SyncInterval: Duration(15 * time.Minute)}) })
		if attemptCount := strings.Count(output.String(), "cluster=lab"); attemptCount != 3 {
			t.Errorf("%d failed syncs were logged, expected 3:\n%s", attemptCount, &output)
		}
	})
}
