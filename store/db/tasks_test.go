package db

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"testing"
	"time"

	"whybot/store/thread"

	"golang.org/x/sync/errgroup"
)

const leaseDuration = 10 * time.Second

// newEvent returns an event whose payload is its id.
func newEvent(id, thread string) Event {
	return Event{Task: Task{Platform: "chat", OrderingKey: thread, Payload: id}, ID: id, Sender: "alice", SentAt: baseTime}
}

func newLease(now time.Time) Lease {
	return Lease{Token: rand.Text(), ExpiresAt: now.Add(leaseDuration)}
}

func leaseDueTasks(store *DB, now time.Time) []Task {
	return must(store.LeaseTasks(context.Background(), "chat", 1000, now, newLease(now)))
}

func finishTask(store *DB, task Task, change thread.Change) error {
	task.Payload = ""
	return store.CommitTask(context.Background(), task, change)
}

// commitChange applies change as the bot does, by finishing a task.
func commitChange(t *testing.T, store *DB, change thread.Change) {
	t.Helper()
	setup := newEvent(rand.Text(), rand.Text())
	setup.Task.Platform = "setup"
	assertNoError(t, store.EnqueueEvents(t.Context(), baseTime, setup))
	assertNoError(t, finishTask(store, must(store.LeaseTasks(t.Context(), "setup", 1, baseTime, newLease(baseTime)))[0], change))
}

func sortPayloads(tasks []Task) (all []string) {
	for _, task := range tasks {
		all = append(all, task.Payload)
	}
	slices.Sort(all)
	return all
}

// drainQueue finishes all tasks, which must share one ordering key, and returns them in order.
func drainQueue(t *testing.T, store *DB, now time.Time) (all []Task) {
	for tasks := leaseDueTasks(store, now); len(tasks) > 0; tasks = leaseDueTasks(store, now) {
		assertEqual(t, len(tasks), 1)
		assertNoError(t, finishTask(store, tasks[0], thread.Change{}))
		all = append(all, tasks[0])
	}
	return all
}

func testEnqueueDropsDuplicatesAndStaleVersions(t *testing.T, newAddress addressFactory) {
	store := openStore(t, newAddress(t))
	version := func(n int64) Event {
		e := newEvent("message", "thread")
		e.Version, e.Task.Payload = n, fmt.Sprint(n)
		return e
	}
	assertNoError(t, store.EnqueueEvents(t.Context(), baseTime, version(0), version(0), version(2), version(1)))
	assertEqual(t, sortPayloads(drainQueue(t, store, baseTime)), []string{"0", "2"})
	assertNoError(t, store.EnqueueEvents(t.Context(), baseTime, version(2), version(math.MaxInt64), version(3)))
	assertEqual(t, sortPayloads(drainQueue(t, store, baseTime)), []string{fmt.Sprint(math.MaxInt64)})
}

func testRecentEventCount(t *testing.T, newAddress addressFactory) {
	store := openStore(t, newAddress(t))
	enqueue := func(sender string, sent, received time.Duration) int {
		e := newEvent(rand.Text(), "thread")
		e.Sender, e.SentAt = sender, baseTime.Add(sent)
		assertNoError(t, store.EnqueueEvents(t.Context(), baseTime.Add(received), e))
		return drainQueue(t, store, baseTime.Add(received))[0].RecentEventCount
	}
	assertEqual(t, enqueue("alice", 0, 0), 0)
	assertEqual(t, enqueue("alice", time.Second, time.Second), 1)
	assertEqual(t, enqueue("bob", time.Second, time.Second), 0)
	assertEqual(t, enqueue("alice", 30*time.Second, 30*time.Second), 2)
	assertEqual(t, enqueue("alice", 80*time.Second, 80*time.Second), 1)
	// After an outage, events sent minutes apart are received at once.
	assertEqual(t, enqueue("alice", 10*time.Minute, time.Hour), 0)
	assertEqual(t, enqueue("alice", 20*time.Minute, time.Hour), 0)
}

func testExpiredLeaseCannotWrite(t *testing.T, newAddress addressFactory) {
	ctx, store := t.Context(), openStore(t, newAddress(t))
	assertNoError(t, store.EnqueueEvents(ctx, baseTime, newEvent("first", "thread")))
	assertEqual(t, must(store.LeaseTasks(ctx, "other platform", 1, baseTime, newLease(baseTime))), nil)
	stale := leaseDueTasks(store, baseTime)[0]
	assertEqual(t, stale, Task{Platform: "chat", OrderingKey: "thread", Payload: "first", QueuedAt: baseTime, AttemptCount: 1})

	assertNoError(t, store.RenewLease(ctx, stale, baseTime.Add(time.Minute)))
	assertEqual(t, leaseDueTasks(store, baseTime.Add(leaseDuration)), nil)
	later := baseTime.Add(time.Minute)
	current := leaseDueTasks(store, later)[0]
	assertEqual(t, current.AttemptCount, 2)

	assertLeaseLost := func() {
		t.Helper()
		change := thread.Change{Cases: []thread.Case{{ID: "stale", OpenedAt: baseTime}}}
		for _, err := range []error{
			store.RenewLease(ctx, stale, later), store.RescheduleTask(ctx, stale, later),
			store.CommitTask(ctx, stale, change), finishTask(store, stale, change),
		} {
			assertEqual(t, errors.Is(err, ErrLeaseLost), true)
		}
		assertEqual(t, must(store.listFailures(ctx, time.Time{})), nil)
	}
	assertLeaseLost()

	// The next task reuses the id of the finished one.
	assertNoError(t, finishTask(store, current, thread.Change{}))
	assertNoError(t, store.EnqueueEvents(ctx, later, newEvent("second", "thread")))
	assertLeaseLost()
	assertEqual(t, must(store.CountTasks(ctx)), 1)
}

func testReplicasPreserveTaskOrder(t *testing.T, newAddress addressFactory) {
	const threadCount, tasksPerThread = 4, 10
	address, done := newAddress(t), make(chan Task, 3*threadCount*tasksPerThread)
	replicas, ctx := errgroup.WithContext(t.Context())
	for range 3 {
		store := openStore(t, address)
		replicas.Go(func() error { // every replica receives every event
			for i := range threadCount * tasksPerThread {
				if err := store.EnqueueEvents(ctx, baseTime, newEvent(strconv.Itoa(i), strconv.Itoa(i%threadCount))); err != nil {
					return err
				}
			}
			return nil
		})
		replicas.Go(func() error {
			for len(done) < threadCount*tasksPerThread {
				tasks, err := store.LeaseTasks(ctx, "chat", 2, baseTime, newLease(baseTime))
				for _, task := range tasks {
					done <- task
					err = errors.Join(err, finishTask(store, task, thread.Change{}))
				}
				if err != nil {
					return err
				}
				time.Sleep(time.Millisecond)
			}
			return nil
		})
	}
	assertNoError(t, replicas.Wait())
	close(done)

	actual, expected := map[string][]string{}, map[string][]string{}
	for task := range done {
		actual[task.OrderingKey] = append(actual[task.OrderingKey], task.Payload)
	}
	for i := range threadCount * tasksPerThread {
		expected[strconv.Itoa(i%threadCount)] = append(expected[strconv.Itoa(i%threadCount)], strconv.Itoa(i))
	}
	assertEqual(t, actual, expected)
	assertEqual(t, must(openStore(t, address).CountTasks(t.Context())), 0)
}
