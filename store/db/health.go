package db

import (
	"context"
	"crypto/rand"
	"database/sql"
	"encoding/base64"
	"fmt"
	"strings"
	"time"
)

// writeProbeSize is the size of a large message in bytes. A smaller write can fit in pages that are already allocated.
const writeProbeSize = 64 << 10

// CheckWritable commits a transaction that inserts and deletes a row, so it fails on a full disk or a read-only store.
func (db *DB) CheckWritable(ctx context.Context) error {
	incompressible := make([]byte, writeProbeSize)
	rand.Read(incompressible)
	return db.write(ctx, func(tx *transaction) {
		tx.exec(`INSERT INTO settings (name, value) VALUES ('write-probe', $1)`, base64.StdEncoding.EncodeToString(incompressible))
		tx.exec(`DELETE FROM settings WHERE name = 'write-probe'`)
	})
}

// CheckIntegrity reads every table, and returns an error if a page is damaged. On SQLite it also verifies the indexes.
func (db *DB) CheckIntegrity(ctx context.Context) error {
	return db.wrapError("read", db.checkIntegrity(ctx, db.pool))
}

func checkSQLiteIntegrity(ctx context.Context, pool *sql.DB) error {
	var result string
	// Dropping the connection's page cache makes the check read the file.
	if err := pool.QueryRowContext(ctx, `PRAGMA shrink_memory; PRAGMA integrity_check(1)`).Scan(&result); err != nil || result == "ok" {
		return err
	}
	return fmt.Errorf("integrity check failed: %s%s", strings.Join(strings.Fields(result), " "), corruptionHint)
}

func checkPostgresIntegrity(ctx context.Context, pool *sql.DB) error {
	for _, table := range backupTables { // the cast also reads the values that are stored out of line
		if _, err := pool.ExecContext(ctx, `SELECT MAX(LENGTH(t::text)) FROM `+table+` AS t`); err != nil {
			return err
		}
	}
	return nil
}

const (
	// stallTimeout is how long tasks must wait, with no post created, for the queue to count as stalled.
	stallTimeout = 5 * time.Minute
	// minFailingThreadCount keeps a single undeliverable answer from counting as a stalled queue.
	minFailingThreadCount = 3
	// lastPostCheckpointPrefix and a platform's name make the checkpoint of its latest post.
	lastPostCheckpointPrefix = "last-post/"
)

// CheckQueue returns an error if the queue of platform is stalled at now: no post has been created for stallTimeout, and either
// a task has been due for that long, or minFailingThreadCount threads have waited that long with no post since they were queued.
func (db *DB) CheckQueue(ctx context.Context, platform string, now time.Time) error {
	cutoff := now.Add(-stallTimeout)
	lastPostAt, err := db.LoadCheckpoint(ctx, lastPostCheckpointPrefix+platform)
	if err != nil || lastPostAt.After(cutoff) {
		return err
	}
	overdueIDs, err := queryRows(ctx, db, singleColumn[int64], dueTasksQuery, timestamp(cutoff), platform, 1)
	if len(overdueIDs) > 0 {
		return fmt.Errorf("the %s queue is stalled: a task has been due for over %s, and no worker has run it", platform, stallTimeout)
	} else if err != nil {
		return err
	}
	threadCount, err := firstRow(queryRows(ctx, db, singleColumn[int],
		`SELECT COUNT(DISTINCT ordering_key) FROM tasks WHERE platform = $1 AND queued_at BETWEEN $2 AND $3`,
		platform, timestamp(lastPostAt), timestamp(cutoff)))
	if threadCount >= minFailingThreadCount {
		return fmt.Errorf("the %s queue is stalled: %d threads have waited for over %s, and no post has succeeded",
			platform, threadCount, stallTimeout)
	}
	return err
}
