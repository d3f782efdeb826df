package db

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
	"github.com/pressly/goose/v3/lock"
)

// writeLockID is the key of the advisory lock that serializes whybot's writers.
const writeLockID = 0x776879626f74

// validURLPattern allows only the `@` that ends the password. With an unescaped `/` or `@`, part of the password
// would be parsed as the host or the database, which errors include.
var validURLPattern = regexp.MustCompile(`^postgres(ql)?://([^@/?#]*@)?[^@]*$`)

func openPostgres(address string, o options) (engine, error) {
	config, err := pgx.ParseConfig(address)
	if err != nil || !validURLPattern.MatchString(address) { // the error could quote a password
		return engine{}, errors.New("expected a file path or postgres://USER:PASSWORD@HOST/DATABASE, with the password's symbols as %XX; " +
			"also check the options after the `?`, and that the files which they name are readable")
	}
	if config.ConnectTimeout == 0 {
		config.ConnectTimeout = lockTimeout
	}
	migrationLocker, err := lock.NewPostgresSessionLocker(lock.WithLockTimeout(1, 60))
	if err != nil {
		return engine{}, err
	}
	return engine{
		pool:             configurePool(stdlib.OpenDB(*config)),
		name:             fmt.Sprintf("postgres://%s:%d/%s", config.Host, config.Port, config.Database),
		dialect:          goose.DialectPostgres,
		migrationOptions: []goose.ProviderOption{goose.WithSessionLocker(migrationLocker)},
		existsQuery:      `SELECT COUNT(to_regclass('cluster_files'))`,
		checkIntegrity:   checkPostgresIntegrity,
		// READ COMMITTED lets a writer see the previous lock holder's changes, whatever the server's default. The idle
		// timeout releases the lock of a frozen replica.
		lockStatement: fmt.Sprintf(`SET TRANSACTION ISOLATION LEVEL READ COMMITTED; SET LOCAL lock_timeout = %d;
			SET LOCAL idle_in_transaction_session_timeout = %d; SELECT pg_advisory_xact_lock(%d)`,
			o.lockTimeout.Milliseconds(), lockTimeout.Milliseconds(), writeLockID),
		notifyStatement: `NOTIFY whybot`,
		listen: func(ctx context.Context, wake func()) {
			for ctx.Err() == nil {
				listenUntilDisconnected(ctx, config, wake)
				select {
				case <-ctx.Done():
				case <-time.After(time.Second):
				}
			}
		},
	}, nil
}

// listenUntilDisconnected ignores errors, because a notification only shortens the wait for the next poll.
func listenUntilDisconnected(ctx context.Context, config *pgx.ConnConfig, wake func()) {
	conn, err := pgx.ConnectConfig(ctx, config)
	if err != nil {
		return
	}
	defer conn.Close(ctx)
	for _, err = conn.Exec(ctx, `LISTEN whybot`); err == nil; _, err = conn.WaitForNotification(ctx) {
		wake()
	}
}

// isUnreachable reports whether err is a connection failure, which includes a wrong password.
func isUnreachable(err error) bool {
	_, is := errors.AsType[*pgconn.ConnectError](err)
	return is
}

// findPostgresHint returns the remediation to append to err, or "".
func findPostgresHint(err error) string {
	driverErr, ok := errors.AsType[*pgconn.PgError](err)
	if !ok {
		return ""
	}
	const lockNotAvailable, diskFull, insufficientPrivilege = "55P03", "53100", "42501"
	return map[string]string{
		lockNotAvailable:      lockedHint,
		diskFull:              diskFullHint,
		insufficientPrivilege: "; make whybot's user the owner of the database",
	}[driverErr.Code]
}
