package db

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"whybot/internal/testing/pgtest"
)

// suite holds the tests that run on both databases.
var suite = map[string]func(*testing.T, addressFactory){
	"concurrent first open":   testConcurrentFirstOpen,
	"open existing":           testOpenExistingCreatesNothing,
	"newer format":            testOpenRejectsNewerFormat,
	"lock timeout":            testLockTimeout,
	"failed write in a batch": testFailedWriteDoesNotAffectBatch,
	"invalid UTF-8":           testInvalidUTF8AndNUL,

	"clusters":        testClusters,
	"cluster updates": testUpdateClusterDetectsConflict,
	"rule versions":   testRuleVersions,
	"settings":        testSettingsAndCheckpoints,
	"auth tokens":     testAuthTokens,
	"timers":          testTimerIsAcquiredOnce,
	"cases":           testCases,
	"case counts":     testCaseCounts,
	"reports":         testReports,
	"alerts":          testAlertIsRaisedOnce,
	"expiry":          testDeleteExpired,

	"duplicates":    testEnqueueDropsDuplicatesAndStaleVersions,
	"recent events": testRecentEventCount,
	"leases":        testExpiredLeaseCannotWrite,
	"replicas":      testReplicasPreserveTaskOrder,
	"queue model":   testQueueMatchesModel,

	"healthy store": testHealthyStorePassesChecks,
	"stalled queue": testCheckQueue,

	"backup under writes": testBackupIsConsistentSnapshot,
	"every table":         testBackupCoversEveryTable,
	"restore over data":   testRestoreRequiresReplace,
	"invalid backups":     testRestoreRejectsInvalidFiles,
}

// addressFactory returns the address of a store that does not exist yet.
type addressFactory func(testing.TB) string

func newSQLitePath(t testing.TB) string {
	return filepath.Join(t.TempDir(), "new directory", "what? 100% #1.db")
}

func TestSQLite(t *testing.T) {
	t.Parallel()
	runSuite(t, newSQLitePath)
	t.Run("restore", func(t *testing.T) { testRestoreCopiesAllRows(t, newSQLitePath, newSQLitePath) })
}

func TestPostgreSQL(t *testing.T) {
	t.Parallel()
	server := pgtest.Start(t)
	// The parent subtest waits for its parallel children, which must finish before the restart.
	t.Run("suite", func(t *testing.T) { runSuite(t, server.CreateDatabase) })
	t.Run("restore", func(t *testing.T) { testRestoreCopiesAllRows(t, server.CreateDatabase, server.CreateDatabase) })
	t.Run("restore from SQLite", func(t *testing.T) { testRestoreCopiesAllRows(t, newSQLitePath, server.CreateDatabase) })
	t.Run("restore into SQLite", func(t *testing.T) { testRestoreCopiesAllRows(t, server.CreateDatabase, newSQLitePath) })
	t.Run("strict isolation", func(t *testing.T) {
		testTimerIsAcquiredOnce(t, func(t testing.TB) string {
			return server.CreateDatabase(t) + "&default_transaction_isolation=serializable"
		})
	})
	t.Run("read-only", func(t *testing.T) {
		address := server.CreateDatabase(t)
		openStore(t, address)
		assertErrorContains(t, openStore(t, address+"&default_transaction_read_only=on").CheckWritable(t.Context()), "read-only")
	})
	t.Run("passwords", func(t *testing.T) { testErrorsOmitPassword(t, server) })
	t.Run("restart", func(t *testing.T) { testRecoveryAfterServerRestart(t, server) })
}

func runSuite(t *testing.T, newAddress addressFactory) {
	for name, test := range suite {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, newAddress)
		})
	}
}

// baseTime is the clock of the tests.
var baseTime = time.Date(2026, 3, 2, 12, 0, 0, 123456000, time.UTC)

const day = 24 * time.Hour

func openStore(t testing.TB, address string) *DB {
	t.Helper()
	store, err := Open(context.Background(), address)
	assertNoError(t, err)
	t.Cleanup(func() { _ = store.Close() })
	return store
}

// fatalReporter is a *testing.T or a *rapid.T.
type fatalReporter interface {
	Helper()
	Fatalf(format string, args ...any)
}

func assertNoError(t fatalReporter, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("%v", err)
	}
}

// must panics on an error in the setup of a test.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func assertEqual[T any](t fatalReporter, actual, expected T) {
	t.Helper()
	if diff := cmp.Diff(expected, actual, cmpopts.EquateEmpty(), cmpopts.IgnoreUnexported(Task{})); diff != "" {
		t.Fatalf("(-expected +actual):\n%s", diff)
	}
}

// countConcurrentSuccesses runs attempt concurrently on several handles of the store at address, and counts the true results.
func countConcurrentSuccesses(t *testing.T, address string, attempt func(*DB) (bool, error)) (count int) {
	t.Helper()
	stores := []*DB{openStore(t, address), openStore(t, address), openStore(t, address)}
	succeeded, errs := make([]bool, 2*len(stores)), make([]error, 2*len(stores))
	var all sync.WaitGroup
	for i := range succeeded {
		all.Go(func() { succeeded[i], errs[i] = attempt(stores[i/2]) })
	}
	all.Wait()
	for i := range succeeded {
		if assertNoError(t, errs[i]); succeeded[i] {
			count++
		}
	}
	return count
}

// listTables returns the table names in the catalog of the database.
func listTables(store *DB) []string {
	query := `SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'`
	if store.listen != nil {
		query = `SELECT tablename FROM pg_tables WHERE schemaname = 'public'`
	}
	return slices.Sorted(slices.Values(must(queryRows(context.Background(), store, singleColumn[string], query))))
}

// dumpTables formats the rows of backupTables, identically for both databases.
func dumpTables(t *testing.T, store *DB) map[string][]string {
	t.Helper()
	all := map[string][]string{}
	for _, table := range backupTables {
		rows := must(store.pool.QueryContext(t.Context(), "SELECT * FROM "+table))
		all[table] = nil
		for rows.Next() {
			var row []column
			for range must(rows.Columns()) {
				row = append(row, new(column))
			}
			assertNoError(t, rows.Scan(row...))
			for i := range row {
				if row[i] = *row[i].(*column); row[i] == true { //nolint:forcetypeassert // allocated above
					row[i] = 1
				} else if row[i] == false {
					row[i] = 0
				}
			}
			all[table] = append(all[table], fmt.Sprintf("%#v", row))
		}
		assertNoError(t, rows.Err())
		slices.Sort(all[table])
	}
	return all
}
