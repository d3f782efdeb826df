package upgrade_test

import (
	"cmp"
	"context"
	"errors"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	gocmp "github.com/google/go-cmp/cmp"

	"whybot/bot"
	"whybot/bot/platform"
	"whybot/bot/reply"
	"whybot/internal/testing/pgtest"
	"whybot/internal/testing/testbot"
	"whybot/internal/textfile"
	"whybot/store/db"
)

var admin = platform.User{ID: "admin"}

// scriptWithBOM is the content of every attachment.
const scriptWithBOM = "\ufeff#!/bin/bash\n#SBATCH --time=5\n./solver\n"

// clientCall is one call of the bot on its platform.
type clientCall struct {
	Method     string
	To         platform.Destination
	Post       platform.Post
	Key        platform.IdempotencyKey
	Attachment platform.Attachment
	Reply      *reply.Reply
}

// recordingClient is a platform that records calls by the id of their thread, user or attachment.
type recordingClient struct {
	testbot.NullClient
	mutex  sync.Mutex
	calls  map[string][]clientCall
	isDown bool
}

// postIDPrefix and the id of a thread make the id of a post in it.
const postIDPrefix = "reply-"

func (c *recordingClient) recordCall(id string, call clientCall) error {
	if c.isDown {
		return errors.New("the platform is down")
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	id = strings.TrimPrefix(id, postIDPrefix)
	c.calls[id] = append(c.calls[id], call)
	return nil
}

// Name returns the platform's name in the keys of the stores in testdata.
func (*recordingClient) Name() string { return "room" }

func (c *recordingClient) CreatePost(_ context.Context, to platform.Destination, key platform.IdempotencyKey, content *reply.Reply,
) (platform.Post, error) {
	post := platform.Post{Channel: to.Channel, ID: postIDPrefix + cmp.Or(to.Thread, to.User)}
	return post, c.recordCall(post.ID, clientCall{Method: "CreatePost", To: to, Key: key, Reply: content})
}

func (c *recordingClient) EditPost(_ context.Context, post platform.Post, content *reply.Reply) error {
	return c.recordCall(post.ID, clientCall{Method: "EditPost", Post: post, Reply: content})
}

func (c *recordingClient) DeletePost(_ context.Context, post platform.Post) error {
	return c.recordCall(post.ID, clientCall{Method: "DeletePost", Post: post})
}

func (c *recordingClient) OpenAttachment(_ context.Context, file platform.Attachment) (io.ReadCloser, error) {
	return io.NopCloser(strings.NewReader(scriptWithBOM)), c.recordCall(file.Address, clientCall{Method: "OpenAttachment", Attachment: file})
}

// fixture is a bot that is connected to a recordingClient.
type fixture struct {
	bot     *bot.Bot
	handler platform.Handler
	client  *recordingClient
}

func newFixture(t *testing.T, address string) fixture {
	t.Helper()
	store, err := db.Open(t.Context(), address)
	assertNoError(t, err)
	t.Cleanup(func() { _ = store.Close() })
	b, client := bot.New(store, slog.New(slog.NewTextHandler(t.Output(), nil))), &recordingClient{calls: map[string][]clientCall{}}
	b.Authorizer.AdminIDs = []string{admin.ID}
	return fixture{b, b.Connect(client), client}
}

// forEachDatabase runs test on the gzipped store at path: opened in place, and restored into SQLite and into PostgreSQL.
func forEachDatabase(t *testing.T, path string, test func(t *testing.T, f fixture, isRestored bool)) {
	file, err := textfile.Open(path)
	assertNoError(t, err)
	t.Run("opened", func(t *testing.T) {
		t.Parallel()
		address := filepath.Join(t.TempDir(), "whybot.db")
		assertNoError(t, os.WriteFile(address, []byte(file.Text), 0o600))
		test(t, newFixture(t, address), false)
	})
	for name, newAddress := range map[string]func(*testing.T) string{
		"restored into SQLite":     func(t *testing.T) string { return filepath.Join(t.TempDir(), "whybot.db") },
		"restored into PostgreSQL": func(t *testing.T) string { return pgtest.Start(t).CreateDatabase(t) },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			f := newFixture(t, newAddress(t))
			backup, err := db.OpenBackup(t.Context(), strings.NewReader(file.Text))
			assertNoError(t, err)
			assertNoError(t, errors.Join(f.bot.DB.Restore(t.Context(), backup, false), backup.Close()))
			test(t, f, true)
		})
	}
}

// runDueTasks relies on Run to finish the due tasks when its context has ended.
func (f fixture) runDueTasks() {
	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	f.handler.Run(ctx)
}

func (f fixture) findLatestReply(t *testing.T, id string) *reply.Reply {
	t.Helper()
	calls := f.client.calls[id]
	if len(calls) == 0 {
		t.Fatalf("no reply in %s", id)
	}
	return calls[len(calls)-1].Reply
}

func assertNoError(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func assertEqual[T any](t *testing.T, subject string, actual, expected T) {
	t.Helper()
	if diff := gocmp.Diff(expected, actual); diff != "" {
		t.Errorf("%s (-expected +actual):\n%s", subject, diff)
	}
}

func assertContains(t *testing.T, content *reply.Reply, substrings ...string) {
	t.Helper()
	if content == nil {
		t.Fatal("the reply is nil")
	}
	for _, substring := range substrings {
		if !strings.Contains(content.String(), substring) {
			t.Errorf("%q is not in:\n%s", substring, content)
		}
	}
}
