package db

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"
)

// SQLite's write-ahead log holds earlier versions of pages, including deleted text, until it is truncated.
const (
	// walTruncationDelay is the time from a change to the truncation. All changes in that time share one truncation.
	walTruncationDelay = time.Second
	// walBusyTimeout is how long a truncation waits for readers, during which it blocks writers.
	walBusyTimeout = 100 * time.Millisecond
)

// walTruncator holds the state of the delayed truncation.
type walTruncator struct {
	mutex sync.Mutex
	// timer is nil unless a truncation is scheduled.
	timer    *time.Timer
	isClosed bool
}

// TruncateWAL erases deleted text from SQLite's write-ahead log. If that fails, as it does during a long read,
// it is retried in the background until it succeeds.
func (db *DB) TruncateWAL(ctx context.Context) {
	if db.tryTruncateWAL(context.WithoutCancel(ctx)) != nil {
		db.scheduleWALTruncation()
	}
}

// scheduleWALTruncation calls TruncateWAL within walTruncationDelay.
func (db *DB) scheduleWALTruncation() {
	db.wal.mutex.Lock()
	defer db.wal.mutex.Unlock()
	if db.hasWAL && db.wal.timer == nil && !db.wal.isClosed {
		db.wal.timer = time.AfterFunc(walTruncationDelay, func() {
			db.wal.mutex.Lock()
			db.wal.timer = nil
			db.wal.mutex.Unlock()
			db.TruncateWAL(context.Background())
		})
	}
}

// flushWALTruncation runs a scheduled truncation immediately, and prevents further ones.
func (db *DB) flushWALTruncation() {
	db.wal.mutex.Lock()
	isScheduled := db.wal.timer != nil && db.wal.timer.Stop()
	db.wal.isClosed = true
	db.wal.mutex.Unlock()
	if isScheduled {
		db.TruncateWAL(context.Background())
	}
}

func (db *DB) tryTruncateWAL(ctx context.Context) error {
	if !db.hasWAL {
		return nil
	}
	// This process's writers then wait on the channel, instead of sleeping in SQLite's busy handler.
	db.writerLock <- struct{}{}
	defer func() { <-db.writerLock }()
	conn, err := db.pool.Conn(ctx)
	if err != nil {
		return err
	}
	defer conn.Close()
	setBusyTimeout := func(timeout time.Duration) error {
		_, err := conn.ExecContext(ctx, fmt.Sprint("PRAGMA busy_timeout = ", timeout.Milliseconds()))
		return err
	}
	var isBusy bool
	var frameCount, copiedFrameCount int
	err = errors.Join(
		setBusyTimeout(walBusyTimeout),
		conn.QueryRowContext(ctx, `PRAGMA wal_checkpoint(TRUNCATE)`).Scan(&isBusy, &frameCount, &copiedFrameCount),
		setBusyTimeout(db.lockTimeout),
	)
	if err == nil && isBusy {
		err = errors.New("the write-ahead log is in use")
	}
	return db.wrapError("write to", err)
}
