package db

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// backupTables lists each table after the tables that it references. Backups omit auth_tokens.
var backupTables = []string{
	"clusters", "cluster_files", "cluster_sources", "rule_versions", "settings", "checkpoints", "received_events", "tasks",
	"pastes", "cases", "reports", "secret_fingerprints",
}

// WriteBackup writes a consistent snapshot of the store to the new file path, which is a SQLite store with a checksum.
func (db *DB) WriteBackup(ctx context.Context, path string) error {
	if _, err := os.Lstat(path); err == nil {
		return fmt.Errorf("%s already exists; name a new file", path)
	}
	// The file is renamed to path only when it is complete.
	tempDirectory, err := os.MkdirTemp(filepath.Dir(path), ".whybot-backup-")
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("cannot write %s: %w", path, pathErr.Err)
	} else if err != nil {
		return err
	}
	defer os.RemoveAll(tempDirectory)
	target, err := Open(ctx, filepath.Join(tempDirectory, "store"))
	if err != nil {
		return err
	}
	// Close ignores a failed checkpoint, which would leave rows in the write-ahead log.
	if err := errors.Join(target.copyFrom(ctx, db, false), target.tryTruncateWAL(ctx), target.Close()); err != nil {
		return err
	}
	if err := writeChecksum(target.name); err != nil {
		return err
	}
	return os.Rename(target.name, path)
}

func (db *DB) copyFrom(ctx context.Context, source *DB, replace bool) error {
	snapshot, err := source.pool.BeginTx(ctx, &sql.TxOptions{Isolation: sql.LevelRepeatableRead, ReadOnly: true})
	if err != nil {
		return source.wrapError("read", err)
	}
	defer snapshot.Rollback() //nolint:errcheck // the transaction is read-only
	return db.write(ctx, func(tx *transaction) {
		for _, table := range slices.Backward(backupTables) {
			// A server writes checkpoints even if it has received no message.
			if tx.exec("DELETE FROM "+table) > 0 && !replace && table != "checkpoints" {
				tx.fail(ErrNotEmpty)
			}
		}
		for _, table := range backupTables {
			tx.fail(source.wrapError("read", copyTable(snapshot, tx, table)))
		}
	})
}

func copyTable(source *sql.Tx, target *transaction, table string) error {
	insertStatement := ""
	return scanTable(target.ctx, source, table, func(columns []*sql.ColumnType, values []column) error {
		names := make([]string, len(columns))
		for i, c := range columns {
			names[i] = c.Name()
			if number, isNumber := values[i].(int64); isNumber && c.DatabaseTypeName() == "BOOLEAN" { // as SQLite stores it
				values[i] = number != 0
			} else if content, isBytes := values[i].([]byte); isBytes && content == nil { // which a driver would write as NULL
				values[i] = []byte{}
			}
		}
		if insertStatement == "" {
			insertStatement = fmt.Sprintf("INSERT INTO %s (%s) VALUES (%s)", table, strings.Join(names, ", "), formatPlaceholders(len(names)))
		}
		target.exec(insertStatement, values...)
		return target.err
	})
}

// querier is a *sql.DB or a *sql.Tx.
type querier interface {
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
}

// scanTable calls visit with the driver's values of each row of table, until visit returns an error.
func scanTable(ctx context.Context, source querier, table string, visit func(columns []*sql.ColumnType, values []column) error) error {
	rows, err := source.QueryContext(ctx, "SELECT * FROM "+table)
	if err != nil {
		return err
	}
	defer rows.Close()
	columns, err := rows.ColumnTypes()
	values, destinations := make([]column, len(columns)), make([]column, len(columns))
	for i := range values {
		destinations[i] = &values[i]
	}
	for err == nil && rows.Next() {
		if err = rows.Scan(destinations...); err == nil {
			err = visit(columns, values)
		}
	}
	return errors.Join(err, rows.Err())
}
