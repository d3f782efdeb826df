package db

import (
	"context"
	"time"
)

// LoadSettings returns the value of each of names, or "" if it is not set.
func (db *DB) LoadSettings(ctx context.Context, names ...string) ([]string, error) {
	if len(names) == 0 {
		return nil, nil
	}
	args, values := make([]column, len(names)), make([]string, len(names))
	for i, name := range names {
		args[i] = name
	}
	rows, err := queryRows(ctx, db, func(row *[2]string) []column { return []column{&row[0], &row[1]} },
		`SELECT name, value FROM settings WHERE name IN (`+formatPlaceholders(len(names))+`)`, args...)
	stored := map[column]string{}
	for _, row := range rows {
		stored[row[0]] = row[1]
	}
	for i, name := range sanitizeArgs(args) {
		values[i] = stored[name]
	}
	return values, err
}

// SaveSetting stores the setting name. An empty value deletes it.
func (db *DB) SaveSetting(ctx context.Context, name, value string) error {
	return db.write(ctx, func(tx *transaction) {
		if tx.exec(`DELETE FROM settings WHERE name = $1`, name); value != "" {
			tx.exec(`INSERT INTO settings (name, value) VALUES ($1, $2)`, name, value)
		}
	})
}

// LoadCheckpoint returns the checkpoint name, or the zero time.
func (db *DB) LoadCheckpoint(ctx context.Context, name string) (time.Time, error) {
	at, err := firstRow(queryRows(ctx, db, singleColumn[timestamp], `SELECT checkpoint_at FROM checkpoints WHERE name = $1`, name))
	return time.Time(at), err
}

// SetCheckpoint stores the checkpoint name, unless its stored time is later than at.
func (db *DB) SetCheckpoint(ctx context.Context, name string, at time.Time) error {
	return db.write(ctx, func(tx *transaction) { tx.setCheckpoint(name, at) })
}

// TryAcquireTimer reports whether the caller must run timer. It returns true to one process per interval.
func (db *DB) TryAcquireTimer(ctx context.Context, timer string, now time.Time, interval time.Duration) (due bool, err error) {
	err = db.write(ctx, func(tx *transaction) {
		if due = tx.isCheckpointBefore(timer, now.Add(-interval)); due {
			tx.setCheckpoint(timer, now)
		}
	})
	return due && err == nil, err
}

func (tx *transaction) isCheckpointBefore(name string, at time.Time) bool {
	return tx.queryInt(`SELECT checkpoint_at FROM checkpoints WHERE name = $1`, name) <= at.UnixMicro()
}

func (tx *transaction) setCheckpoint(name string, at time.Time) {
	tx.exec(`INSERT INTO checkpoints (name, checkpoint_at) VALUES ($1, $2)
		ON CONFLICT (name) DO UPDATE SET checkpoint_at = $2 WHERE checkpoints.checkpoint_at < $2`, name, timestamp(at))
}
