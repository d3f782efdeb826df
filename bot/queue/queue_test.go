package queue_test

import (
	"context"
	"errors"
	"log/slog"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"whybot/bot/queue"
	"whybot/store/db"
	"whybot/store/thread"
)

// invocation is one call of the handler.
type invocation struct {
	elapsed      time.Duration
	attemptCount int
}

// fixture is a store with one queued task. It must be used inside a synctest bubble.
type fixture struct {
	store       *db.DB
	start       time.Time
	mutex       sync.Mutex
	invocations []invocation
}

func newFixture(t *testing.T) *fixture {
	store, err := db.Open(t.Context(), filepath.Join(t.TempDir(), "whybot.db"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = store.Close() })
	f := &fixture{store: store, start: time.Now()}
	if err := f.newQueue().Enqueue(t.Context(), db.Event{Task: db.Task{Platform: "test", Payload: "work"}, ID: "1"}); err != nil {
		t.Fatal(err)
	}
	return f
}

func (f *fixture) newQueue() *queue.Queue {
	return queue.New(f.store, "test", slog.New(slog.DiscardHandler))
}

// runReplicas runs replicaCount queues for duration. firstAttempt handles the first invocation; a nil result finishes the task.
func (f *fixture) runReplicas(t *testing.T, replicaCount int, duration time.Duration, firstAttempt func(context.Context) error) {
	ctx, cancel := context.WithTimeout(t.Context(), duration)
	defer cancel()
	handle := func(ctx context.Context, task *db.Task) error {
		f.mutex.Lock()
		f.invocations = append(f.invocations, invocation{time.Since(f.start).Truncate(time.Second), task.AttemptCount})
		isFirst := len(f.invocations) == 1
		f.mutex.Unlock()
		if isFirst {
			if err := firstAttempt(ctx); err != nil {
				return err
			}
		}
		task.Payload = ""
		return f.store.CommitTask(ctx, *task, thread.Change{})
	}
	var replicas sync.WaitGroup
	for range replicaCount {
		replicas.Go(func() { f.newQueue().Run(ctx, handle) })
	}
	replicas.Wait()
}

func (f *fixture) assertResult(t *testing.T, expected []invocation, expectedTaskCount int) {
	t.Helper()
	taskCount, err := f.store.CountTasks(t.Context())
	if !slices.Equal(f.invocations, expected) || taskCount != expectedTaskCount || err != nil {
		t.Errorf("invocations %v and %d tasks (%v), expected %v and %d", f.invocations, taskCount, err, expected, expectedTaskCount)
	}
}

func waitForCancellation(ctx context.Context) error {
	<-ctx.Done()
	return ctx.Err()
}

func TestRunRetries(t *testing.T) {
	for name, test := range map[string]struct {
		firstAttempt func(context.Context) error
		// expected holds the invocations after the first.
		expected []invocation
	}{
		"success":  {func(context.Context) error { return nil }, nil},
		"error":    {func(context.Context) error { return errors.New("failed") }, []invocation{{time.Second, 2}}},
		"panic":    {func(context.Context) error { panic("failed") }, []invocation{{time.Second, 2}}},
		"postpone": {func(context.Context) error { return &queue.PostponeError{Delay: time.Minute} }, []invocation{{time.Minute, 1}}},
		"timeout":  {waitForCancellation, []invocation{{queue.AttemptTimeout + time.Second, 2}}},
		"slow":     {func(context.Context) error { time.Sleep(time.Minute); return nil }, nil},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				f := newFixture(t)
				f.runReplicas(t, 2, queue.AttemptTimeout+5*time.Second, test.firstAttempt)
				f.assertResult(t, append([]invocation{{0, 1}}, test.expected...), 0)
			})
		})
	}
}

func TestRunTakesOverAnExpiredLease(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := newFixture(t)
		leased, err := f.store.LeaseTasks(t.Context(), "test", 1, f.start, db.Lease{Token: "dead", ExpiresAt: f.start.Add(12 * time.Second)})
		if err != nil {
			t.Fatal(err)
		}
		f.runReplicas(t, 2, 20*time.Second, func(context.Context) error { return nil })
		f.assertResult(t, []invocation{{12 * time.Second, 2}}, 0)
		if err := f.store.CommitTask(t.Context(), leased[0], thread.Change{}); !errors.Is(err, db.ErrLeaseLost) {
			t.Errorf("the commit of the former holder returned %v, expected ErrLeaseLost", err)
		}
	})
}

func TestShutdownKeepsAnUnfinishedTask(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := newFixture(t)
		f.runReplicas(t, 1, time.Second, waitForCancellation)
		f.assertResult(t, []invocation{{0, 1}}, 1)
		if elapsed := time.Since(f.start).Truncate(time.Second); elapsed != time.Second+queue.ShutdownTimeout {
			t.Errorf("Run returned after %v", elapsed)
		}
	})
}

func TestRunWithRecoverOmitsThePanicValue(t *testing.T) {
	err := queue.RunWithRecover(func() error { panic(strings.ToUpper("pasted text")) })
	if err == nil || strings.Contains(err.Error(), "PASTED TEXT") || !strings.Contains(err.Error(), "queue_test.go") {
		t.Errorf("error: %v", err)
	}
}
