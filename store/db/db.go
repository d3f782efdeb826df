// Package db is the store, in SQLite or PostgreSQL. No other package contains SQL. Each query is written
// once, in the dialect common to both; sqlite.go and postgres.go hold the differences.
package db

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"sync"
	"time"

	"github.com/cenkalti/backoff/v7"
	"github.com/pressly/goose/v3"
)

//go:embed migrations/*.sql
var migrations embed.FS

// DB is an open store. It is safe for concurrent use, also by several processes.
type DB struct {
	engine
	// statements holds a *sql.Stmt for each query that has run.
	statements sync.Map

	pendingWrites chan *writeRequest
	writerLock    chan struct{}
	wal           walTruncator
}

// engine holds what differs between SQLite and PostgreSQL.
type engine struct {
	pool *sql.DB
	// name identifies the store in messages, and contains no password.
	name             string
	dialect          goose.Dialect
	migrationOptions []goose.ProviderOption
	// lockStatement excludes other writers until the transaction ends, and notifyStatement wakes their listen. Either may be empty.
	lockStatement, notifyStatement string
	// hasWAL means that the client must truncate the write-ahead log.
	hasWAL bool
	// hasChecksum means that the store is a backup file, whose checksum must be cleared before the first change.
	hasChecksum    bool
	lockTimeout    time.Duration
	checkIntegrity func(ctx context.Context, pool *sql.DB) error
	// existsQuery returns 1 if the database contains a store, and otherwise 0.
	existsQuery string
	listen      func(ctx context.Context, wake func())
}

// Open opens and migrates the store at address: a postgres:// URL, or the path of a SQLite file, which is created if missing.
func Open(ctx context.Context, address string) (*DB, error) {
	return open(ctx, address, options{create: true, lockTimeout: lockTimeout})
}

// ErrNotFound means that an address does not exist, or does not contain a store.
var ErrNotFound = errors.New("whybot store not found")

// OpenExisting is like Open, but returns ErrNotFound instead of creating a store.
func OpenExisting(ctx context.Context, address string) (*DB, error) {
	return open(ctx, address, options{lockTimeout: lockTimeout})
}

type options struct {
	create bool
	// checksIntegrity verifies the file before a migration can rebuild its indexes.
	checksIntegrity bool
	// lockTimeout is how long a writer waits for another process.
	lockTimeout time.Duration
}

// serverAddressPattern also matches a malformed URL, whose password would otherwise be logged as part of a file name.
var serverAddressPattern = regexp.MustCompile(`(?i)://|^postgres(ql)?:|:.*@|password=`)

func open(ctx context.Context, address string, o options) (*DB, error) {
	connect := openSQLite
	if serverAddressPattern.MatchString(address) {
		connect = openPostgres
	}
	e, err := connect(address, o)
	if err != nil {
		return nil, fmt.Errorf("cannot open the store: %w", err)
	}
	if !o.create {
		err = e.checkExists(ctx)
	}
	if err == nil && o.checksIntegrity {
		err = e.checkIntegrity(ctx, e.pool)
	}
	if err == nil {
		err = e.migrate(ctx)
	}
	if err != nil {
		return nil, errors.Join(e.wrapError("open", err), e.pool.Close())
	}
	return &DB{engine: e, pendingWrites: make(chan *writeRequest, maxBatchSize), writerLock: make(chan struct{}, 1)}, nil
}

func (e engine) checkExists(ctx context.Context) error {
	var found bool
	if err := e.pool.QueryRowContext(ctx, e.existsQuery).Scan(&found); err != nil || found {
		return err
	}
	return ErrNotFound
}

func (e engine) migrate(ctx context.Context) error {
	// Processes that open a store concurrently race for each migration. The loser fails, and skips that migration on its retry.
	_, err := backoff.Retry(ctx, func() (struct{}, error) { return struct{}{}, e.tryMigrate(ctx) },
		backoff.WithBackOff(backoff.NewConstantBackOff(50*time.Millisecond)), backoff.WithMaxTries(12), backoff.WithMaxElapsedTime(lockTimeout))
	return backoff.LastError(err)
}

func (e engine) tryMigrate(ctx context.Context) error {
	files, err := fs.Sub(migrations, "migrations")
	if err != nil {
		return err
	}
	provider, err := goose.NewProvider(e.dialect, e.pool, files, e.migrationOptions...)
	if err != nil {
		return err
	}
	stored, newest, err := provider.GetVersions(ctx)
	if isUnreachable(err) {
		return backoff.Permanent(err)
	}
	if err != nil || stored == newest {
		return err
	}
	if stored > newest {
		return backoff.Permanent(fmt.Errorf("it was written by a newer whybot (format %d; this version supports up to %d)", stored, newest))
	}
	if e.hasChecksum {
		if _, err := e.pool.ExecContext(ctx, clearChecksumStatement); err != nil {
			return err
		}
	}
	_, err = provider.Up(ctx)
	return err
}

// Error is a failure of the database, as opposed to an invalid request.
type Error struct{ error }

// IsStoreError reports whether err wraps an Error.
func IsStoreError(err error) bool {
	_, failed := errors.AsType[Error](err)
	return failed
}

// Unwrap returns the driver's error.
func (e Error) Unwrap() error { return e.error }

func (e engine) wrapError(operation string, err error) error {
	if err == nil {
		return nil
	}
	return Error{fmt.Errorf("cannot %s the store %s: %w%s", operation, e.name, err, findSQLiteHint(err)+findPostgresHint(err))}
}

const (
	corruptionHint = "; restore a backup into a new store"
	lockedHint     = "; another process holds the write lock, and nothing was changed"
	diskFullHint   = "; free some space on its disk; no stored data was lost"
)

// String returns the address of the store, without any password.
func (db *DB) String() string { return db.name }

// Close closes the store.
func (db *DB) Close() error {
	db.flushWALTruncation()
	return db.pool.Close()
}
