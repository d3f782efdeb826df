package db

import (
	"context"
	"net/url"
	"os"
	"strings"
	"testing"
	"time"

	"whybot/internal/testing/pgtest"
	"whybot/store/thread"
)

func testErrorsOmitPassword(t *testing.T, server *pgtest.Server) {
	validAddress := server.CreateDatabase(t)
	host := must(url.Parse(validAddress)).Host
	assertEqual(t, openStore(t, validAddress).String(), "postgres://"+host+must(url.Parse(validAddress)).Path)
	for address, reason := range map[string]string{
		"postgres://whybot:wrongSECRET@HOST/postgres":          "password authentication failed",
		"postgres://whybot@HOST/postgres?password=SECRETwrong": "password authentication failed",
		"postgres://whybot:SECRET@HOST/missing":                `database "missing" does not exist`,
		"postgres://whybot:SECRET@HOST/x?sslmode=require":      "refused TLS",
	} {
		_, err := Open(t.Context(), strings.NewReplacer("SECRET", server.Password, "HOST", host).Replace(address))
		if assertErrorContains(t, err, reason); strings.Contains(err.Error(), server.Password) {
			t.Errorf("%s: %v", address, err)
		}
	}
}

func TestMalformedURLIsNotQuotedOrOpenedAsFile(t *testing.T) {
	directory := t.TempDir()
	for _, address := range []string{
		"postgres://whybot:hunter2%@/store?host=DIRECTORY",
		"postgres://whybot:hunter2@/store?host=DIRECTORY&connect_timeout=soon",
		"postgres://whybot:x@hunter2@/store?host=DIRECTORY",
		"postgres://whybot:1/hunter2@/store?host=DIRECTORY",
		"postgres://whybot:1?hunter2@/store?host=DIRECTORY",
		"postgres://whybot:1#hunter2@/store?host=DIRECTORY",
		"postgres:/whybot:hunter2@/store?host=DIRECTORY",
		"postgres//whybot:hunter2@/store?host=DIRECTORY",
		"mysql://whybot:hunter2@/store?host=DIRECTORY",
		" postgres://whybot:hunter2@/store?host=DIRECTORY",
		"host=DIRECTORY user=whybot password=hunter2",
	} {
		_, err := Open(t.Context(), strings.ReplaceAll(address, "DIRECTORY", directory))
		if assertErrorContains(t, err, "postgres://USER:PASSWORD@HOST/DATABASE"); strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%s: %v", address, err)
		}
	}
	assertEqual(t, len(must(os.ReadDir(directory))), 0)
}

func TestListenReturnsImmediatelyOnSQLite(t *testing.T) {
	openStore(t, newSQLitePath(t)).Listen(t.Context(), func() { t.Error("wake was called") })
}

// testRecoveryAfterServerRestart also tests notifications before and after the restart.
func testRecoveryAfterServerRestart(t *testing.T, server *pgtest.Server) {
	address := server.CreateDatabase(t)
	store, listener := openStore(t, address), openStore(t, address)
	ctx, stop := context.WithCancel(t.Context())
	wakeups, stopped := make(chan bool, 10), make(chan bool)
	go func() {
		listener.Listen(ctx, func() { wakeups <- true })
		close(stopped)
	}()

	<-wakeups // on connecting, for tasks added while it was disconnected
	assertNoError(t, store.EnqueueEvents(ctx, baseTime, newEvent("before", "thread")))
	<-wakeups
	task := leaseDueTasks(store, baseTime)[0]

	server.Restart()
	<-wakeups
	// Each connection that was open before the restart may fail once.
	for failures := 0; store.EnqueueEvents(ctx, baseTime, newEvent("after", "thread")) != nil; failures++ {
		if failures > store.pool.Stats().MaxOpenConnections {
			t.Fatal("the store does not recover")
		}
	}
	<-wakeups
	assertNoError(t, store.RenewLease(ctx, task, baseTime.Add(time.Hour)))
	assertNoError(t, finishTask(store, task, thread.Change{}))
	assertEqual(t, sortPayloads(leaseDueTasks(store, baseTime)), []string{"after"})
	stop()
	<-stopped
}
