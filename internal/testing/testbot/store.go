package testbot

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"whybot/bot/sites"
	"whybot/deploy/samples"
	"whybot/internal/textfile"
	"whybot/store/db"
)

// storeTemplate saves each test the migrations and the validation of the sample clusters.
type storeTemplate struct {
	// emptyStore is a migrated SQLite file.
	emptyStore     []byte
	filesByCluster map[string][]textfile.File
}

var loadStoreTemplate = sync.OnceValues(func() (template storeTemplate, err error) {
	directory, err := os.MkdirTemp("", "testbot-")
	if err != nil {
		return template, err
	}
	defer os.RemoveAll(directory)
	ctx, path := context.Background(), filepath.Join(directory, "whybot.db")
	store, err := db.Open(ctx, path)
	if err != nil {
		return template, err
	}
	defer store.Close()
	store.TruncateWAL(ctx) // moves the schema into the main file
	template.emptyStore, err = os.ReadFile(path)
	template.filesByCluster = map[string][]textfile.File{}
	for name, clusterDirectory := range samples.Clusters() {
		_, _, importErr := sites.New(store).Import(ctx, name, clusterDirectory)
		files, loadErr := store.LoadClusterFiles(ctx, name)
		template.filesByCluster[name], err = files, errors.Join(err, importErr, loadErr)
	}
	return template, err
})

// createStore returns the path of a new, migrated SQLite file.
func createStore(t testing.TB) string {
	t.Helper()
	template, err := loadStoreTemplate()
	requireNoError(t, err)
	path := filepath.Join(t.TempDir(), "whybot.db")
	requireNoError(t, os.WriteFile(path, template.emptyStore, 0o600))
	return path
}

// saveSampleClusters uses the test's clock as the import time, because a synctest bubble starts in the year 2000.
func saveSampleClusters(t testing.TB, store *db.DB) {
	t.Helper()
	template, err := loadStoreTemplate()
	requireNoError(t, err)
	for name, files := range template.filesByCluster {
		requireNoError(t, store.SaveCluster(t.Context(), name, files, time.Now()))
	}
}

// CreateSampleStore returns the path of a new SQLite store with the sample clusters, for a test that starts a process.
func CreateSampleStore(t testing.TB) string {
	t.Helper()
	path := createStore(t)
	store, err := db.Open(t.Context(), path)
	requireNoError(t, err)
	defer store.Close()
	saveSampleClusters(t, store)
	return path
}

// ReadStoreFiles returns the raw content of the SQLite file at path and of its write-ahead log.
//
// Closing a file releases the POSIX locks that this process holds on it, so do not call it while this process and
// another one both have the store open.
func ReadStoreFiles(t testing.TB, path string) string {
	t.Helper()
	names, err := filepath.Glob(path + "*")
	requireNoError(t, err)
	var content strings.Builder
	for _, name := range names {
		data, _ := os.ReadFile(name) // SQLite may have deleted the log since Glob
		content.Write(data)
	}
	if content.Len() == 0 {
		t.Fatalf("no store at %s", path)
	}
	return content.String()
}
