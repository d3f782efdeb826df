package db

import (
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"

	"github.com/pressly/goose/v3"
	"modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"
)

func openSQLite(path string, o options) (engine, error) {
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) && !o.create {
		return engine{}, fmt.Errorf("%s: %w", path, ErrNotFound)
	}
	if err := createPrivateFile(path); err != nil {
		return engine{}, err
	}
	header, err := verifyChecksum(path)
	if err != nil {
		return engine{}, fmt.Errorf("%s: %w", path, err)
	}
	// An immediate transaction excludes other writers, and secure_delete overwrites deleted content with zeros.
	settings := fmt.Sprintf("?_txlock=immediate&_pragma=busy_timeout(%d)&_pragma=journal_mode(wal)"+
		"&_pragma=foreign_keys(on)&_pragma=secure_delete(on)", o.lockTimeout.Milliseconds())
	conn, err := sql.Open("sqlite", "file:"+url.PathEscape(path)+settings)
	if err != nil {
		return engine{}, err
	}
	return engine{
		pool: configurePool(conn), name: path, dialect: goose.DialectSQLite3, lockTimeout: o.lockTimeout,
		existsQuery: `SELECT COUNT(*) FROM sqlite_schema WHERE name = 'cluster_files'`,
		hasWAL:      true, hasChecksum: header.hasChecksum(), checkIntegrity: checkSQLiteIntegrity,
	}, nil
}

// createPrivateFile creates path with mode 0600 unless it exists. SQLite would make it world-readable.
func createPrivateFile(path string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_RDONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if errors.Is(err, fs.ErrExist) {
		return nil
	}
	if err != nil {
		return err
	}
	return file.Close()
}

// findSQLiteHint returns the remediation to append to err, or "".
func findSQLiteHint(err error) string {
	driverErr, ok := errors.AsType[*sqlite.Error](err)
	if !ok {
		return ""
	}
	const primaryCodeMask = 0xff
	return map[int]string{
		codes.SQLITE_BUSY:     lockedHint,
		codes.SQLITE_FULL:     diskFullHint,
		codes.SQLITE_IOERR:    "; its disk may be full or over quota",
		codes.SQLITE_READONLY: "; whybot must be able to write the file and its directory",
		codes.SQLITE_CANTOPEN: "; whybot must be able to write the file and its directory",
		codes.SQLITE_CORRUPT:  corruptionHint,
		codes.SQLITE_NOTADB:   "; the file is not a whybot store",
	}[driverErr.Code()&primaryCodeMask]
}
