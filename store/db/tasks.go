package db

import (
	"context"
	"errors"
	"time"

	"whybot/store/thread"
)

// Task is a persistent unit of work. Tasks with the same OrderingKey run in order, one at a time.
type Task struct {
	Platform, OrderingKey, Payload string
	// RecentEventCount is the number of the sender's other events in the preceding minute, at most 100.
	RecentEventCount int
	QueuedAt         time.Time
	// AttemptCount is the number of attempts that were started and not committed, including the current one.
	AttemptCount int

	id         int64
	leaseToken string
}

// Event is a task from a platform, which may deliver it twice or out of order.
type Event struct {
	Task Task
	// ID and Version identify duplicates. An event is dropped if its ID has been received with the same or a later Version.
	ID      string
	Version int64
	Sender  string
	SentAt  time.Time
}

// EnqueueEvents stores a task for each event that is not a duplicate.
func (db *DB) EnqueueEvents(ctx context.Context, now time.Time, events ...Event) error {
	return db.write(ctx, func(tx *transaction) {
		for _, e := range events {
			if tx.queryInt(`SELECT 1 FROM received_events WHERE id = $1 AND version >= $2`, e.ID, e.Version) > 0 {
				continue
			}
			// Both timestamps must be recent, because events sent over an hour are received at once after an outage.
			e.Task.RecentEventCount = int(tx.queryInt(`SELECT COUNT(*) FROM (SELECT 1 FROM received_events
				WHERE sender = $1 AND sent_at BETWEEN $2 AND $3 AND received_at > $4 LIMIT 100) AS recent`,
				e.Sender, timestamp(e.SentAt.Add(-time.Minute)), timestamp(e.SentAt), timestamp(now.Add(-time.Minute))))
			tx.exec(`INSERT INTO received_events (id, version, sender, sent_at, received_at) VALUES ($1, $2, $3, $4, $5)`,
				e.ID, e.Version, e.Sender, timestamp(e.SentAt), timestamp(now))
			tx.insertTask(e.Task, now)
		}
		tx.execUnprepared(db.notifyStatement)
	})
}

func (tx *transaction) insertTask(task Task, now time.Time) {
	tx.exec(`INSERT INTO tasks (id, platform, ordering_key, payload, recent_event_count, queued_at, due_at, attempt_count, lease_token)
		VALUES ((SELECT COALESCE(MAX(id), 0) + 1 FROM tasks), $1, $2, $3, $4, $5, $5, 0, '')`,
		task.Platform, task.OrderingKey, task.Payload, task.RecentEventCount, timestamp(now))
}

// Listen calls wake whenever another process may have added a task, until ctx ends. On SQLite it returns immediately.
func (db *DB) Listen(ctx context.Context, wake func()) {
	if db.listen != nil {
		db.listen(ctx, wake)
	}
}

// Lease reserves tasks for one process. After ExpiresAt, any process may lease them.
type Lease struct {
	// Token must be unique to one call of LeaseTasks.
	Token     string
	ExpiresAt time.Time
}

const dueTasksQuery = `SELECT id FROM tasks AS task WHERE due_at <= $1 AND platform = $2
	AND NOT EXISTS (SELECT 1 FROM tasks AS earlier WHERE earlier.ordering_key = task.ordering_key AND earlier.id < task.id)
	ORDER BY due_at, id LIMIT $3`

// LeaseTasks leases at most limit tasks of platform that are due at now.
func (db *DB) LeaseTasks(ctx context.Context, platform string, limit int, now time.Time, lease Lease) (tasks []Task, err error) {
	// Checking first avoids a write transaction while the queue is idle.
	if due, err := queryRows(ctx, db, singleColumn[int64], dueTasksQuery, timestamp(now), platform, 1); len(due) == 0 {
		return nil, err
	}
	fields := func(t *Task) []column {
		return []column{
			&t.Platform, &t.OrderingKey, &t.Payload, &t.RecentEventCount, (*timestamp)(&t.QueuedAt), &t.AttemptCount, &t.id, &t.leaseToken,
		}
	}
	err = db.write(ctx, func(tx *transaction) {
		if statement := tx.prepare(`UPDATE tasks SET attempt_count = attempt_count + 1, lease_token = $4, due_at = $5
			WHERE id IN (` + dueTasksQuery + `)
			RETURNING platform, ordering_key, payload, recent_event_count, queued_at, attempt_count, id, lease_token`); statement != nil {
			tasks, err = scanRows(tx.ctx, statement, fields, timestamp(now), platform, limit, lease.Token, timestamp(lease.ExpiresAt))
			tx.fail(db.wrapError("write to", err))
		}
	})
	if err != nil {
		return nil, err
	}
	return tasks, nil
}

// ErrLeaseLost means that another process has leased the task.
var ErrLeaseLost = errors.New("task lease lost to another process")

// updateLeasedTask runs statement on the row of task, and fails the transaction if the lease is lost.
func (tx *transaction) updateLeasedTask(task Task, statement string, args ...column) {
	if tx.exec(statement+` WHERE id = $1 AND lease_token = $2`, append([]column{task.id, task.leaseToken}, args...)...) == 0 {
		tx.fail(ErrLeaseLost)
	}
}

// RenewLease extends the lease on task.
func (db *DB) RenewLease(ctx context.Context, task Task, until time.Time) error {
	return db.write(ctx, func(tx *transaction) { tx.updateLeasedTask(task, `UPDATE tasks SET due_at = $3`, timestamp(until)) })
}

// RescheduleTask releases the lease on task, stores its AttemptCount, and makes it due at until.
func (db *DB) RescheduleTask(ctx context.Context, task Task, until time.Time) error {
	return db.write(ctx, func(tx *transaction) {
		tx.updateLeasedTask(task, `UPDATE tasks SET due_at = $3, attempt_count = $4, lease_token = ''`, timestamp(until), task.AttemptCount)
	})
}

// CommitTask atomically applies change and stores the Payload and AttemptCount of task. An empty Payload deletes the task.
func (db *DB) CommitTask(ctx context.Context, task Task, change thread.Change) error {
	defer db.scheduleWALTruncation() // the previous payload and the replaced pastes hold text
	return db.write(ctx, func(tx *transaction) {
		if task.Payload == "" {
			tx.updateLeasedTask(task, `DELETE FROM tasks`)
		} else {
			tx.updateLeasedTask(task, `UPDATE tasks SET payload = $3, attempt_count = $4`, task.Payload, task.AttemptCount)
		}
		tx.applyChange(change)
		if len(change.CreatedPosts) > 0 {
			tx.setCheckpoint(lastPostCheckpointPrefix+task.Platform, time.Now())
		}
	})
}

// ListTaskPayloads returns the payloads of the first 100 tasks with orderingKey.
func (db *DB) ListTaskPayloads(ctx context.Context, orderingKey string) ([]string, error) {
	return queryRows(ctx, db, singleColumn[string], `SELECT payload FROM tasks WHERE ordering_key = $1 ORDER BY id LIMIT 100`, orderingKey)
}

// CountTasks returns the number of unfinished tasks.
func (db *DB) CountTasks(ctx context.Context) (int, error) {
	return firstRow(queryRows(ctx, db, singleColumn[int], `SELECT COUNT(*) FROM tasks`))
}
