package db

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"whybot/store/thread"
)

// Backup is a verified, temporary copy of a backup file, migrated to the current format.
type Backup struct {
	Store *DB
	// HasChecksum is false for a backup of format 5 or earlier, and for the file of a stopped store.
	// Changed text in such a file is undetectable as long as it remains well-formed.
	HasChecksum bool

	tempDirectory string
}

// OpenBackup copies content to a temporary file, and verifies it. The caller must close the result.
func OpenBackup(ctx context.Context, content io.Reader) (*Backup, error) {
	tempDirectory, err := os.MkdirTemp("", "whybot-restore-")
	if err != nil {
		return nil, err
	}
	backup := &Backup{tempDirectory: tempDirectory}
	if err := backup.load(ctx, content); err != nil {
		return nil, errors.Join(err, backup.Close())
	}
	return backup, nil
}

func (b *Backup) load(ctx context.Context, content io.Reader) error {
	path := filepath.Join(b.tempDirectory, "backup")
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	size, err := io.Copy(file, content)
	if err := errors.Join(err, file.Close()); err != nil {
		return err
	}
	header, err := verifyChecksum(path)
	switch {
	case err != nil:
		return err
	case header == fileHeader{}:
		return errors.New("the file is not a whybot backup; decompress it first if it is compressed")
	case size != header.computeFileSize():
		return fmt.Errorf("the backup is truncated or altered: it has %d bytes, expected %d", size, header.computeFileSize())
	}
	b.HasChecksum = header.hasChecksum()
	if b.Store, err = open(ctx, path, options{checksIntegrity: true}); err == nil {
		err = b.Store.validateRows(ctx)
	}
	if errors.Is(err, ErrNotFound) {
		return errors.New("the file is not a whybot backup")
	} else if err != nil {
		return fmt.Errorf("the backup is damaged or unreadable: %w", err)
	}
	return nil
}

// Close deletes the temporary copy.
func (b *Backup) Close() (err error) {
	if b.Store != nil {
		err = b.Store.Close()
	}
	return errors.Join(err, os.RemoveAll(b.tempDirectory))
}

// ErrNotEmpty means that Restore would delete data.
var ErrNotEmpty = errors.New("the store is not empty")

// Restore atomically loads backup into the store, which must be empty unless replace is true.
func (db *DB) Restore(ctx context.Context, backup *Backup, replace bool) error {
	defer db.scheduleWALTruncation()
	return db.copyFrom(ctx, backup.Store, replace)
}

// validateRows returns an error if a SQLite store holds a value that whybot cannot have written.
func (db *DB) validateRows(ctx context.Context) error {
	violatingTable, err := firstRow(queryRows(ctx, db, singleColumn[string], `SELECT "table" FROM pragma_foreign_key_check`))
	if violatingTable != "" {
		return fmt.Errorf("table %s has a row whose cluster is missing", violatingTable)
	}
	for _, table := range backupTables {
		if err == nil {
			err = scanTable(ctx, db.pool, table, func(columns []*sql.ColumnType, values []column) error {
				return validateRow(table, columns, values)
			})
		}
	}
	return err
}

func validateRow(table string, columns []*sql.ColumnType, values []column) error {
	for i, c := range columns {
		isValid := false
		switch value := values[i].(type) {
		case int64:
			isValid = c.DatabaseTypeName() == "BIGINT" || c.DatabaseTypeName() == "BOOLEAN" && (value == 0 || value == 1)
		case []byte:
			isValid = c.DatabaseTypeName() == "BYTEA"
		case string:
			isValid = c.DatabaseTypeName() == "TEXT" && isValidText(c.Name(), value)
		}
		if !isValid {
			return fmt.Errorf("column %s.%s has an invalid value", table, c.Name())
		}
	}
	return nil
}

func isValidText(columnName, value string) bool {
	if !utf8.ValidString(value) || strings.Contains(value, "\x00") { // see sanitizeArgs
		return false
	}
	switch columnName {
	case "payload", "files", "shadowed_rules", "rejected_rules":
		return json.Valid([]byte(value))
	case "state":
		return slices.Contains([]thread.State{
			thread.Unanswered, thread.Answered, thread.Solved, thread.Removed, thread.CommandAnswered, thread.CommandExecuted,
		}, thread.State(value))
	default:
		return true
	}
}
