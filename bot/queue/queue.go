// Package queue runs a platform's stored tasks in any number of processes. A task stays in the store until its
// handler has finished it, so a task that a crash interrupted is leased again.
package queue

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"

	"whybot/store/db"
)

const (
	workerCount = 32
	// pollInterval is the maximum delay of a due task when nothing wakes the queue.
	pollInterval = 250 * time.Millisecond
	// maxRetryDelay is the longest wait before the next attempt at a failed task.
	maxRetryDelay = 8 * time.Second
	// leaseDuration is how long the tasks of a dead process stay unavailable to others.
	leaseDuration = 12 * time.Second
	// AttemptTimeout is the maximum duration of one attempt.
	AttemptTimeout = 2 * time.Minute
	// ShutdownTimeout is how long due tasks may keep running after a shutdown has begun.
	ShutdownTimeout = 20 * time.Second
)

// Store stores and leases tasks.
type Store interface {
	EnqueueEvents(ctx context.Context, now time.Time, events ...db.Event) error
	Listen(ctx context.Context, wake func())
	LeaseTasks(ctx context.Context, platform string, limit int, now time.Time, lease db.Lease) ([]db.Task, error)
	RenewLease(ctx context.Context, task db.Task, until time.Time) error
	RescheduleTask(ctx context.Context, task db.Task, until time.Time) error
}

// Queue passes one platform's tasks to a Handler.
type Queue struct {
	store    Store
	platform string
	log      *slog.Logger
	wakeups  chan struct{}
	// enqueuedCount counts the events since tasks were last leased.
	enqueuedCount atomic.Int64
}

// Handler finishes task with db.CommitTask. If it returns an error, the task is retried with exponential back-off.
type Handler func(ctx context.Context, task *db.Task) error

// PostponeError makes the queue retry a task after Delay, without counting the attempt in its AttemptCount.
type PostponeError struct {
	Delay time.Duration
}

func (e *PostponeError) Error() string { return "postponed by " + e.Delay.String() }

// New returns the queue of platform.
func New(store Store, platform string, log *slog.Logger) *Queue {
	return &Queue{store: store, platform: platform, log: log, wakeups: make(chan struct{}, 1)}
}

// Enqueue stores the events that are not duplicates.
func (q *Queue) Enqueue(ctx context.Context, events ...db.Event) error {
	q.enqueuedCount.Add(int64(len(events)))
	defer q.wake()
	return q.store.EnqueueEvents(ctx, time.Now(), events...)
}

func (q *Queue) wake() {
	select {
	case q.wakeups <- struct{}{}:
	default:
	}
}

// Run handles tasks until ctx ends. It then finishes the tasks that are due, within ShutdownTimeout.
func (q *Queue) Run(ctx context.Context, handle Handler) {
	var goroutines sync.WaitGroup
	defer goroutines.Wait()
	goroutines.Go(func() { q.store.Listen(ctx, q.wake) })
	workerCtx, cancelWorkers := context.WithCancel(context.WithoutCancel(ctx))
	defer cancelWorkers()
	defer context.AfterFunc(ctx, func() { time.AfterFunc(ShutdownTimeout, cancelWorkers) })()

	busyWorkers, isFailing := make(chan struct{}, workerCount), false
	for workerCtx.Err() == nil {
		isShuttingDown, idleCount := ctx.Err() != nil, workerCount-len(busyWorkers)
		tasks, err := q.leaseTasks(workerCtx, idleCount)
		if err != nil && !isFailing {
			q.log.Error("cannot lease tasks; retrying", "error", err)
		}
		if isFailing = err != nil; isShuttingDown && idleCount == workerCount && len(tasks) == 0 {
			return
		}
		for _, task := range tasks {
			busyWorkers <- struct{}{}
			goroutines.Go(func() {
				q.runAttempt(workerCtx, task, handle)
				<-busyWorkers
				q.wake()
			})
		}
		select {
		case <-q.wakeups:
		case <-time.After(pollInterval):
		}
	}
}

// During a burst of events, the queue sleeps for throttleDelay and then leases at most throttledBatchSize tasks.
// That leaves the CPU to the acknowledgements, for which the platform is waiting.
const (
	throttledBatchSize = 2
	throttleDelay      = 10 * time.Millisecond
)

func (q *Queue) leaseTasks(ctx context.Context, limit int) ([]db.Task, error) {
	if q.enqueuedCount.Swap(0) > throttledBatchSize {
		time.Sleep(throttleDelay)
		limit = min(limit, throttledBatchSize)
	}
	if limit == 0 {
		return nil, nil
	}
	return q.store.LeaseTasks(ctx, q.platform, limit, time.Now(), db.Lease{Token: rand.Text(), ExpiresAt: time.Now().Add(leaseDuration)})
}

// runAttempt renews the lease while handle runs, and reschedules task if it fails.
func (q *Queue) runAttempt(ctx context.Context, task db.Task, handle Handler) {
	ctx, cancel := context.WithTimeout(ctx, AttemptTimeout)
	defer cancel()
	handlerTask, done := task, make(chan error, 1)
	go func() { done <- RunWithRecover(func() error { return handle(ctx, &handlerTask) }) }()
	for {
		var err error
		select {
		case err = <-done:
			task = handlerTask
		case <-ctx.Done(): // the handler may keep running, but cannot commit without the lease
			err = fmt.Errorf("handler did not return: %w", ctx.Err())
		case <-time.After(leaseDuration / 4):
			if err = q.store.RenewLease(ctx, task, time.Now().Add(leaseDuration)); err == nil {
				continue
			}
		}
		if cancel(); err != nil && !errors.Is(err, db.ErrLeaseLost) {
			q.rescheduleTask(context.WithoutCancel(ctx), task, err)
		}
		return
	}
}

func (q *Queue) rescheduleTask(ctx context.Context, task db.Task, cause error) {
	delay := min(maxRetryDelay, time.Second/2<<min(task.AttemptCount, 10))
	if postponed, ok := errors.AsType[*PostponeError](cause); ok {
		delay, task.AttemptCount = postponed.Delay, task.AttemptCount-1
	} else {
		q.log.Warn("task failed; retrying", "thread", task.OrderingKey, "attempts", task.AttemptCount, "error", cause)
	}
	_ = q.store.RescheduleTask(ctx, task, time.Now().Add(delay)) // on failure, the lease expires instead
}

// RunWithRecover converts a panic in run to an error. The error holds the stack, but not the panic's value, which might quote a paste.
func RunWithRecover(run func() error) (err error) {
	defer func() {
		if value := recover(); value != nil {
			err = fmt.Errorf("panic with a value of type %T:\n%s", value, debug.Stack())
		}
	}()
	return run()
}
