package db

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"whybot/internal/textfile"
	"whybot/store/thread"
)

func assertErrorContains(t *testing.T, err error, substring string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), substring) {
		t.Fatalf("error = %v, expected it to contain %q", err, substring)
	}
}

func testConcurrentFirstOpen(t *testing.T, newAddress addressFactory) {
	address, errs := newAddress(t), make([]error, 6)
	var all sync.WaitGroup
	for i := range errs {
		all.Go(func() {
			store, err := Open(t.Context(), address)
			if errs[i] = err; err == nil {
				errs[i] = errors.Join(store.CheckIntegrity(t.Context()), store.Close())
			}
		})
	}
	all.Wait()
	assertNoError(t, errors.Join(errs...))
	const duplicateVersions = `SELECT version_id FROM goose_db_version WHERE version_id > 0 GROUP BY version_id HAVING COUNT(*) > 1`
	assertEqual(t, must(queryRows(t.Context(), openStore(t, address), singleColumn[int], duplicateVersions)), nil)
}

func testOpenExistingCreatesNothing(t *testing.T, newAddress addressFactory) {
	address := newAddress(t)
	for range 2 { // the first call must not create it
		if _, err := OpenExisting(t.Context(), address); !errors.Is(err, ErrNotFound) {
			t.Fatalf("error = %v, expected ErrNotFound", err)
		}
	}
	openStore(t, address)
	assertNoError(t, must(OpenExisting(t.Context(), address)).Close())
}

func testOpenRejectsNewerFormat(t *testing.T, newAddress addressFactory) {
	address := newAddress(t)
	newer := openPopulatedStore(t, address)
	must(newer.pool.ExecContext(t.Context(), `INSERT INTO goose_db_version (version_id, is_applied) VALUES (999, true)`))
	before := dumpTables(t, newer)

	_, err := Open(t.Context(), address)
	assertErrorContains(t, err, "written by a newer whybot (format 999;")
	assertEqual(t, dumpTables(t, newer), before)
	assertEqual(t, must(queryRows(t.Context(), newer, singleColumn[int], `SELECT MAX(version_id) FROM goose_db_version`)), []int{999})
}

// holdWriteLock blocks inside a write transaction until release is called.
func holdWriteLock(t *testing.T, store *DB) (release func()) {
	holding, released, done := make(chan bool), make(chan bool), make(chan error)
	go func() {
		done <- store.write(t.Context(), func(tx *transaction) {
			tx.exec(`INSERT INTO settings (name, value) VALUES ('held', 'yes')`)
			close(holding)
			<-released
		})
	}()
	<-holding
	return func() {
		close(released)
		assertNoError(t, <-done)
	}
}

func testLockTimeout(t *testing.T, newAddress addressFactory) {
	ctx, address := t.Context(), newAddress(t)
	holder := openPopulatedStore(t, address)
	release := holdWriteLock(t, holder)

	store := must(open(ctx, address, options{lockTimeout: 50 * time.Millisecond}))
	defer store.Close()
	assertEqual(t, must(store.LoadClusterFiles(ctx, "lab")), labFiles)
	assertNoError(t, store.WriteBackup(ctx, filepath.Join(t.TempDir(), "backup")))
	err := store.SaveSetting(ctx, "late", "yes")
	assertErrorContains(t, err, "another process holds the write lock")
	if _, ok := errors.AsType[Error](err); !ok {
		t.Error("the error is not a store error")
	}

	release()
	assertEqual(t, must(store.LoadSettings(ctx, "held", "late")), []string{"yes", ""})
	assertNoError(t, store.SaveSetting(ctx, "late", "yes"))
}

func testFailedWriteDoesNotAffectBatch(t *testing.T, newAddress addressFactory) {
	store := openStore(t, newAddress(t))
	release := holdWriteLock(t, store)
	errs := make([]error, 5)
	var all sync.WaitGroup
	for i := range errs {
		files := []textfile.File{{Name: "a"}, {Name: "b"}}
		if i%2 == 1 {
			files[1].Name = "a"
		}
		all.Go(func() { errs[i] = store.SaveCluster(t.Context(), fmt.Sprint(i), files, baseTime) })
		for len(store.pendingWrites) <= i {
			runtime.Gosched()
		}
	}
	release()
	all.Wait()

	for i, err := range errs {
		assertEqual(t, err != nil, i%2 == 1)
	}
	var saved []string
	for _, imported := range must(store.ListClusters(t.Context())) {
		saved = append(saved, fmt.Sprint(imported.Cluster, "@", imported.Revision))
	}
	assertEqual(t, saved, []string{"0@1", "2@1", "4@1"})
}

func testInvalidUTF8AndNUL(t *testing.T, newAddress addressFactory) {
	const invalid, sanitized = "caf\xe9 \x00 é'", "caf\ufffd \ufffd é'"
	ctx, store := t.Context(), openStore(t, newAddress(t))
	assertNoError(t, store.SaveCluster(ctx, "lab", []textfile.File{{Name: invalid, Text: invalid}}, baseTime))
	assertEqual(t, must(store.LoadClusterFiles(ctx, "lab")), []textfile.File{{Name: sanitized, Text: invalid}})

	assertNoError(t, store.SaveSetting(ctx, invalid, invalid))
	assertEqual(t, must(store.LoadSettings(ctx, invalid)), []string{sanitized})

	assertNoError(t, store.SaveRules(ctx, 0, []RuleVersion{{Rule: invalid, YAML: invalid}}))
	assertEqual(t, must(store.ListRuleVersions(ctx, invalid))[0].YAML, sanitized)

	commitChange(t, store, thread.Change{
		Cases:  []thread.Case{{ID: invalid, Thread: invalid, ErrorSignature: invalid}},
		Pastes: []thread.Paste{{ID: invalid, Thread: invalid, Files: []textfile.File{{Text: invalid}}}},
	})
	stored, err := store.LoadThread(ctx, invalid)
	assertNoError(t, err)
	assertEqual(t, stored.Cases[0].ErrorSignature, sanitized)
	assertEqual(t, stored.Pastes[0].Files[0].Text, "caf\ufffd \x00 é'")
}

func TestNewFilesArePrivate(t *testing.T) {
	path, backup := newSQLitePath(t), filepath.Join(t.TempDir(), "backup")
	assertNoError(t, openStore(t, path).WriteBackup(t.Context(), backup))
	for _, file := range []string{path, path + "-wal", backup} {
		assertEqual(t, must(os.Stat(file)).Mode().Perm(), 0o600)
	}
}

func TestFullDatabaseRollsBackWrite(t *testing.T) {
	ctx, store := t.Context(), openPopulatedStore(t, newSQLitePath(t))
	before := dumpTables(t, store)
	store.pool.SetMaxOpenConns(2) // the limit holds for one connection, and a write uses two
	limit := func(pages int) {
		one, other := must(store.pool.Conn(ctx)), must(store.pool.Conn(ctx))
		must(one.ExecContext(ctx, fmt.Sprint("PRAGMA max_page_count = ", pages)))
		must(other.ExecContext(ctx, fmt.Sprint("PRAGMA max_page_count = ", pages)))
		assertNoError(t, errors.Join(one.Close(), other.Close()))
	}
	large := []textfile.File{{Name: "nodes.txt", Text: strings.Repeat("x", 1<<20)}}

	limit(100)
	assertErrorContains(t, store.SaveCluster(ctx, "lab", large, baseTime), "free some space")
	assertEqual(t, dumpTables(t, store), before)
	assertNoError(t, store.CheckIntegrity(ctx))
	limit(1) // SQLite raises it to the current size
	assertErrorContains(t, store.CheckWritable(ctx), "free some space")
	limit(10000)
	assertNoError(t, store.CheckWritable(ctx))
	assertNoError(t, store.SaveCluster(ctx, "lab", large, baseTime))
}

func TestOpenRejectsNonDatabaseFile(t *testing.T) {
	path, text := filepath.Join(t.TempDir(), "config.yaml"), strings.Repeat("listen: here\n", 20)
	assertNoError(t, os.WriteFile(path, []byte(text), 0o600))
	_, err := Open(t.Context(), path)
	assertErrorContains(t, err, "not a whybot store")
	assertEqual(t, string(must(os.ReadFile(path))), text)
}
