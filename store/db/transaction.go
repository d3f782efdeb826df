package db

import (
	"context"
	"database/sql"
	"errors"
	"time"
)

const (
	// lockTimeout is how long a writer waits for another process.
	lockTimeout = 10 * time.Second
	// writeTimeout is long enough to restore a large backup.
	writeTimeout = 10 * time.Minute
	maxBatchSize = 256
)

// writeRequest is a change that is waiting for a transaction.
type writeRequest struct {
	change func(*transaction)
	done   chan error
}

// write applies change atomically. The store has one writer at a time across all processes, so change runs in
// isolation. Pending changes share one transaction and one fsync. If another change in it fails, change runs again.
func (db *DB) write(ctx context.Context, change func(*transaction)) error {
	w := &writeRequest{change, make(chan error, 1)}
	select {
	case db.pendingWrites <- w:
	case <-ctx.Done():
		return ctx.Err()
	}
	for {
		select {
		case err := <-w.done:
			return err
		case db.writerLock <- struct{}{}:
			db.commitPendingWrites(context.WithoutCancel(ctx))
			<-db.writerLock
		}
	}
}

func (db *DB) commitPendingWrites(ctx context.Context) {
	batch := make([]*writeRequest, len(db.pendingWrites))
	for i := range batch {
		batch[i] = <-db.pendingWrites
	}
	for len(batch) > 0 {
		failedIndex, err := db.commit(ctx, batch)
		if failedIndex < 0 {
			for _, w := range batch {
				w.done <- err
			}
			return
		}
		batch[failedIndex].done <- err
		batch = append(batch[:failedIndex], batch[failedIndex+1:]...)
	}
}

// commit applies batch in one transaction. failedIndex is the index of the change that failed, or -1 if err applies to all.
func (db *DB) commit(ctx context.Context, batch []*writeRequest) (failedIndex int, err error) {
	ctx, cancel := context.WithTimeout(ctx, writeTimeout)
	defer cancel()
	tx := &transaction{db: db, ctx: ctx}
	if tx.sqlTx, err = db.pool.BeginTx(ctx, nil); err != nil {
		return -1, db.wrapError("write to", err)
	}
	defer tx.sqlTx.Rollback() //nolint:errcheck // does nothing once committed
	if db.hasChecksum {
		tx.execUnprepared(clearChecksumStatement)
	}
	if tx.execUnprepared(db.lockStatement); tx.err != nil {
		return -1, tx.err
	}
	for i, w := range batch {
		if w.change(tx); tx.err != nil {
			return i, tx.err
		}
	}
	return -1, db.wrapError("write to", tx.sqlTx.Commit())
}

// transaction records its first error, and skips all statements after it.
type transaction struct {
	db    *DB
	ctx   context.Context
	sqlTx *sql.Tx
	err   error
}

func (tx *transaction) fail(err error) {
	if tx.err == nil {
		tx.err = err
	}
}

// exec returns the number of affected rows.
func (tx *transaction) exec(query string, args ...column) (changed int64) {
	if statement := tx.prepare(query); statement != nil {
		result, err := statement.ExecContext(tx.ctx, sanitizeArgs(args)...)
		if err == nil {
			changed, err = result.RowsAffected()
		}
		tx.fail(tx.db.wrapError("write to", err))
	}
	return changed
}

// execUnprepared runs statements that cannot be prepared.
func (tx *transaction) execUnprepared(statements string) {
	if tx.err == nil && statements != "" {
		_, err := tx.sqlTx.ExecContext(tx.ctx, statements)
		tx.fail(tx.db.wrapError("write to", err))
	}
}

// queryInt returns the single value that query selects, or 0 if it selects no row.
func (tx *transaction) queryInt(query string, args ...column) (n int64) {
	if statement := tx.prepare(query); statement != nil {
		if err := statement.QueryRowContext(tx.ctx, sanitizeArgs(args)...).Scan(&n); !errors.Is(err, sql.ErrNoRows) {
			tx.fail(tx.db.wrapError("read", err))
		}
	}
	return n
}

func (tx *transaction) prepare(query string) *sql.Stmt {
	if tx.err != nil {
		return nil
	}
	statement, err := tx.db.prepare(tx.ctx, query)
	if tx.fail(tx.db.wrapError("write to", err)); err != nil {
		return nil
	}
	return tx.sqlTx.StmtContext(tx.ctx, statement)
}
