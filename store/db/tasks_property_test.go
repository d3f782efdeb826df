package db

import (
	"errors"
	"fmt"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"whybot/internal/testing/proptest"
	"whybot/store/thread"
)

// queueModel is an in-memory reference implementation of the queue in store.
type queueModel struct {
	store          *DB
	now            time.Time
	latestVersions map[string]int64
	tasks          []*modelTask
	// leased holds every task that LeaseTasks has returned, including those whose lease is lost.
	leased []Task
}

type modelTask struct {
	Task
	due time.Time
}

func testQueueMatchesModel(t *testing.T, newAddress addressFactory) {
	store := openStore(t, newAddress(t))
	proptest.Check(t, func(t *rapid.T) {
		must(store.pool.ExecContext(t.Context(), `DELETE FROM tasks; DELETE FROM received_events`))
		m := &queueModel{store: store, now: baseTime, latestVersions: map[string]int64{}}
		steps := []func(*rapid.T){m.enqueueEvent, m.enqueueEvent, m.leaseTasks, m.leaseTasks, m.updateTask, m.updateTask, m.advanceClock}
		for range 20 {
			rapid.SampledFrom(steps).Draw(t, "step")(t)
		}
		assertEqual(t, must(store.CountTasks(t.Context())), len(m.tasks))
	})
}

func (m *queueModel) advanceClock(t *rapid.T) {
	m.now = m.now.Add(time.Duration(rapid.IntRange(1, 2).Draw(t, "halves")) * leaseDuration / 2)
}

func (m *queueModel) enqueueEvent(t *rapid.T) {
	id := rapid.IntRange(0, 5).Draw(t, "id")
	e := newEvent(fmt.Sprint(id), fmt.Sprint(id%3))
	e.Version = rapid.Int64Range(1, 3).Draw(t, "version")
	e.Task.Payload = fmt.Sprint(e.ID, " version ", e.Version)
	assertNoError(t, m.store.EnqueueEvents(t.Context(), m.now, e))
	if e.Version > m.latestVersions[e.ID] {
		m.latestVersions[e.ID] = e.Version
		m.tasks = append(m.tasks, &modelTask{e.Task, m.now})
	}
}

func (m *queueModel) leaseTasks(t *rapid.T) {
	var due []*modelTask
	isBlocked := map[string]bool{}
	for _, task := range m.tasks {
		if !isBlocked[task.OrderingKey] && !task.due.After(m.now) {
			due = append(due, task)
		}
		isBlocked[task.OrderingKey] = true
	}
	slices.SortStableFunc(due, func(a, b *modelTask) int { return a.due.Compare(b.due) })

	limit, lease := rapid.IntRange(1, 3).Draw(t, "limit"), newLease(m.now)
	actual, expected := map[string]int{}, map[string]int{}
	for _, task := range due[:min(limit, len(due))] {
		task.AttemptCount, task.leaseToken, task.due = task.AttemptCount+1, lease.Token, lease.ExpiresAt
		expected[task.Payload] = task.AttemptCount
	}
	for _, task := range must(m.store.LeaseTasks(t.Context(), "chat", limit, m.now, lease)) {
		actual[task.Payload] = task.AttemptCount
		m.leased = append(m.leased, task)
	}
	assertEqual(t, actual, expected)
}

func (m *queueModel) updateTask(t *rapid.T) {
	if len(m.leased) == 0 {
		return
	}
	task := m.leased[rapid.IntRange(0, len(m.leased)-1).Draw(t, "task")]
	index := slices.IndexFunc(m.tasks, func(j *modelTask) bool { return j.leaseToken == task.leaseToken && j.OrderingKey == task.OrderingKey })
	model, until := new(modelTask), m.now.Add(leaseDuration/2)
	if index >= 0 {
		model = m.tasks[index]
	}
	var err error
	switch rapid.SampledFrom([]string{"finish", "renew", "reschedule", "commit"}).Draw(t, "update") {
	case "finish":
		err = finishTask(m.store, task, thread.Change{})
		m.tasks = slices.DeleteFunc(m.tasks, func(j *modelTask) bool { return j == model })
	case "renew":
		err, model.due = m.store.RenewLease(t.Context(), task, until), until
	case "reschedule":
		task.AttemptCount--
		err = m.store.RescheduleTask(t.Context(), task, until)
		model.due, model.AttemptCount, model.leaseToken = until, task.AttemptCount, ""
	case "commit":
		task.Payload, task.AttemptCount = task.Payload+", committed", 1
		err, model.Payload, model.AttemptCount = m.store.CommitTask(t.Context(), task, thread.Change{}), task.Payload, task.AttemptCount
	}
	if index >= 0 {
		assertNoError(t, err)
	} else if !errors.Is(err, ErrLeaseLost) {
		t.Fatalf("error = %v, expected ErrLeaseLost", err)
	}
}
