package db

import (
	"bytes"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

// openPopulatedStore opens a store and inserts rows into every table.
func openPopulatedStore(t *testing.T, address string) *DB {
	t.Helper()
	ctx, store := t.Context(), openStore(t, address)
	public := newFailureChange("public", baseTime)
	public.Cases[0].IsPrivate, public.Cases[0].RejectedRules = false, nil
	commitChange(t, store, newFailureChange("private", baseTime))
	commitChange(t, store, public)
	assertNoError(t, errors.Join(
		store.SaveCluster(ctx, "lab", labFiles, baseTime), store.SaveCommandPrefix(ctx, "lab", []string{"ssh", "login1"}),
		store.SaveRules(ctx, 0, []RuleVersion{{Rule: "a", YAML: "title: é\xff", At: baseTime}, {Rule: "a", Previous: 1, At: baseTime}}),
		store.SaveSecretFingerprints(ctx, "thread", []string{"fingerprint", "fingerprint"}, baseTime),
		store.SaveSetting(ctx, "number", "007"), store.SetCheckpoint(ctx, "timer", baseTime),
		store.EnqueueEvents(ctx, baseTime, newEvent(`"waiting"`, "thread")), // a payload is JSON
	))
	return store
}

func createBackup(t *testing.T, store *DB) []byte {
	t.Helper()
	directory := t.TempDir()
	path := filepath.Join(directory, "backup")
	assertNoError(t, store.WriteBackup(t.Context(), path))
	assertErrorContains(t, store.WriteBackup(t.Context(), path), "already exists")
	assertErrorContains(t, store.WriteBackup(t.Context(), filepath.Join(path, "below a file")), "cannot write")
	assertEqual(t, len(must(os.ReadDir(directory))), 1)
	return must(os.ReadFile(path))
}

func testBackupCoversEveryTable(t *testing.T, newAddress addressFactory) {
	store := openPopulatedStore(t, newAddress(t))
	assertEqual(t, listTables(store), slices.Sorted(slices.Values(slices.Concat(backupTables, []string{"goose_db_version", "auth_tokens"}))))
	for table, rows := range dumpTables(t, store) {
		if len(rows) == 0 {
			t.Errorf("openPopulatedStore leaves %s empty, so no test restores it", table)
		}
	}
}

func testRestoreCopiesAllRows(t *testing.T, from, to addressFactory) {
	ctx, source, target := t.Context(), openPopulatedStore(t, from(t)), openStore(t, to(t))
	assertNoError(t, source.SaveAuthToken(ctx, AuthToken{Hash: "session", ExpiresAt: baseTime.Add(day)}))
	assertNoError(t, restoreBytes(t, target, createBackup(t, source), false))
	assertEqual(t, dumpTables(t, target), dumpTables(t, source))
	assertEqual(t, must(target.LoadAuthToken(ctx, "session", baseTime)), AuthToken{})

	assertNoError(t, target.EnqueueEvents(ctx, baseTime, newEvent(`"waiting"`, "thread"), newEvent("new", "thread")))
	assertEqual(t, sortPayloads(drainQueue(t, target, baseTime)), []string{`"waiting"`, "new"})
}

// An event and its task are written in one transaction, to two tables.
func testBackupIsConsistentSnapshot(t *testing.T, newAddress addressFactory) {
	address := newAddress(t)
	store, writer := openStore(t, address), openStore(t, address)
	writing, stop, stopped := make(chan bool, 1), make(chan bool), make(chan error)
	go func() {
		var err error
		for i := 0; ; i++ {
			err = errors.Join(err, writer.EnqueueEvents(t.Context(), baseTime, newEvent(fmt.Sprint(i), "thread")))
			select {
			case <-stop:
				stopped <- err
				return
			case writing <- true:
			default:
			}
		}
	}()
	defer func() {
		close(stop)
		assertNoError(t, <-stopped)
	}()
	for range 3 {
		<-writing
		path := filepath.Join(t.TempDir(), "backup")
		assertNoError(t, store.WriteBackup(t.Context(), path))
		if rows := dumpTables(t, openStore(t, path)); len(rows["tasks"]) == 0 || len(rows["tasks"]) != len(rows["received_events"]) {
			t.Errorf("%d tasks for %d events", len(rows["tasks"]), len(rows["received_events"]))
		}
	}
}

func testRestoreRequiresReplace(t *testing.T, newAddress addressFactory) {
	ctx, source, target := t.Context(), openPopulatedStore(t, newSQLitePath(t)), openStore(t, newAddress(t))
	backup := createBackup(t, source)
	assertNoError(t, target.SetCheckpoint(ctx, "timer/expire", baseTime))
	assertNoError(t, restoreBytes(t, target, backup, false))

	assertNoError(t, target.SaveSetting(ctx, "since", "then"))
	before := dumpTables(t, target)
	assertEqual(t, errors.Is(restoreBytes(t, target, backup, false), ErrNotEmpty), true)
	assertEqual(t, dumpTables(t, target), before)
	assertNoError(t, restoreBytes(t, target, backup, true))
	assertEqual(t, dumpTables(t, target), dumpTables(t, source))
}

// applySQL returns the SQLite database file after running statements on it.
func applySQL(t *testing.T, file []byte, statements string) []byte {
	path := filepath.Join(t.TempDir(), "altered")
	assertNoError(t, os.WriteFile(path, file, 0o600))
	raw := must(sql.Open("sqlite", path))
	must(raw.ExecContext(t.Context(), statements))
	assertNoError(t, raw.Close())
	return must(os.ReadFile(path))
}

func restoreBytes(t *testing.T, store *DB, content []byte, replace bool) error {
	backup, err := OpenBackup(t.Context(), bytes.NewReader(content))
	if err != nil {
		return err
	}
	return errors.Join(store.Restore(t.Context(), backup, replace), backup.Close())
}

const pageSize = 4096

func testRestoreRejectsInvalidFiles(t *testing.T, newAddress addressFactory) {
	const notABackup, wrongChecksum, wrongSize = "not a whybot backup", "checksum does not match", "bytes, expected"
	const addNewerVersion = `INSERT INTO goose_db_version (version_id, is_applied) VALUES (999, true)`
	store := openPopulatedStore(t, newAddress(t))
	valid := createBackup(t, store)
	legacy := applySQL(t, valid, clearChecksumStatement)
	assertNoError(t, store.SaveSetting(t.Context(), "since", "then"))
	before := dumpTables(t, store)
	zeroPage := func(file []byte) []byte {
		return slices.Concat(file[:5*pageSize], make([]byte, pageSize), file[6*pageSize:])
	}
	for name, test := range map[string]struct {
		file          []byte
		expectedError string
	}{
		"empty":         {nil, notABackup},
		"text":          {bytes.Repeat([]byte("INSERT INTO clusters;\n"), 100), notABackup},
		"foreign":       {applySQL(t, nil, `CREATE TABLE clusters (stars)`), notABackup},
		"missing page":  {valid[:len(valid)-pageSize], wrongChecksum},
		"missing bytes": {valid[:len(valid)-10], wrongChecksum},
		"appended byte": {slices.Concat(valid, []byte{0}), wrongChecksum},
		"zeroed page":   {zeroPage(valid), wrongChecksum},
		"changed text":  {bytes.Replace(valid, []byte("Killed"), []byte("Filled"), 1), wrongChecksum},
		"deleted row":   {applySQL(t, valid, `DELETE FROM reports`), wrongChecksum},

		"legacy, missing page":  {legacy[:len(legacy)-pageSize], wrongSize},
		"legacy, missing bytes": {legacy[:len(legacy)-10], wrongSize},
		"legacy, appended byte": {slices.Concat(legacy, []byte{0}), wrongSize},
		"legacy, zeroed page":   {zeroPage(legacy), "damaged"},
		"legacy, changed key":   {bytes.Replace(legacy, []byte("number"), []byte("lumber"), 1), "integrity check"},
		"legacy, invalid UTF-8": {bytes.Replace(legacy, []byte("Killed"), []byte("\xffilled"), 1), "pastes.files"},
		"legacy, invalid JSON":  {bytes.Replace(legacy, []byte(`"Killed"`), []byte(`'Killed"`), 1), "pastes.files"},
		"legacy, invalid state": {bytes.Replace(legacy, []byte("answered"), []byte("answerad"), 1), "cases.state"},
		"legacy, wrong type":    {applySQL(t, legacy, `UPDATE cases SET opened_at = 'x'`), "cases.opened_at"},
		"legacy, orphaned row":  {applySQL(t, legacy, `DELETE FROM clusters`), "whose cluster is missing"},
		"legacy, missing table": {applySQL(t, legacy, `DROP TABLE reports`), "no such table: reports"},
		"newer":                 {applySQL(t, legacy, addNewerVersion), "a newer whybot"},
	} {
		t.Run(name, func(t *testing.T) {
			assertErrorContains(t, restoreBytes(t, store, test.file, true), test.expectedError)
			assertEqual(t, dumpTables(t, store), before)
		})
	}
	assertNoError(t, restoreBytes(t, store, legacy, true))
}

// The test covers every byte of the header, which holds the checksum, and one byte in every 251 after it.
func TestAnyChangedByteIsDetected(t *testing.T) {
	t.Parallel()
	valid := createBackup(t, openPopulatedStore(t, newSQLitePath(t)))
	for offset := range valid {
		if offset >= headerSize && offset%251 != 0 {
			continue
		}
		changed := slices.Clone(valid)
		if changed[offset] = 0; valid[offset] == 0 {
			changed[offset] = 1
		}
		if backup, err := OpenBackup(t.Context(), bytes.NewReader(changed)); err == nil {
			t.Errorf("a change at offset %d is not detected", offset)
			assertNoError(t, backup.Close())
		}
	}
}

func TestBackupWorksAsStore(t *testing.T) {
	t.Parallel()
	valid, path := createBackup(t, openPopulatedStore(t, newSQLitePath(t))), filepath.Join(t.TempDir(), "whybot.db")
	assertNoError(t, os.WriteFile(path, valid[:len(valid)-10], 0o600))
	_, err := Open(t.Context(), path)
	assertErrorContains(t, err, "checksum does not match")

	assertNoError(t, os.WriteFile(path, valid, 0o600))
	store := openStore(t, path)
	assertEqual(t, must(store.LoadClusterFiles(t.Context(), "lab")), labFiles)
	assertNoError(t, store.Close())
	assertEqual(t, bytes.Equal(must(os.ReadFile(path)), valid), true) // reading keeps the checksum

	store = openStore(t, path)
	assertNoError(t, errors.Join(store.SaveSetting(t.Context(), "changed", "yes"), store.Close()))
	assertEqual(t, must(openStore(t, path).LoadSettings(t.Context(), "changed")), []string{"yes"})
}
