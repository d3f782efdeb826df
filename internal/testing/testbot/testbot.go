// Package testbot runs the real bot on a temporary SQLite store and an in-memory chat platform.
//
// A method that acts as a user returns after the bot has processed every task that is due, so a test never polls:
//
//	b := testbot.New(t)
//	answer := b.Ask(testbot.Message{Text: testbot.QuotaError})
//	b.ClickButton(testbot.Requester, answer, "That solved it")
//	b.ExpectPost(testbot.HelpChannel, answer.Thread, "That solved it.")
//
// The queue runs only during such a call. In a synctest bubble, time.Sleep therefore skips days at no cost, and
// RunQueueFor runs retries and timeouts.
package testbot

import (
	"bytes"
	"context"
	"log/slog"
	"sync"
	"testing"
	"time"

	"whybot/bot"
	"whybot/bot/platform"
	"whybot/store/db"
)

// PublicURL is the address that the bot puts in links to its own pages.
const PublicURL = "http://whybot.test"

// Bot is a bot that is connected to an in-memory platform. Its methods must be called from the test's goroutine.
type Bot struct {
	// Core has the store and the services. Restart replaces it, and Handler.
	Core    *bot.Bot
	Handler platform.Handler
	Client  *Client
	// StorePath is the SQLite file.
	StorePath string

	t           testing.TB
	log         logBuffer
	lastEventAt time.Time
}

// New returns a bot whose store has the sample clusters. Admin is an admin, and the members of StaffGroup are staff.
func New(t testing.TB) *Bot {
	t.Helper()
	b := NewWithoutClusters(t)
	saveSampleClusters(t, b.Core.DB)
	return b
}

// NewWithoutClusters is New with an empty store.
func NewWithoutClusters(t testing.TB) *Bot {
	t.Helper()
	b := &Bot{Client: NewClient(), StorePath: createStore(t), t: t}
	t.Cleanup(func() {
		if log := b.ReadLog(); t.Failed() && log != "" {
			t.Logf("the bot's log:\n%s", log)
		}
	})
	b.start([]string{Admin}, []string{StaffGroup})
	return b
}

func (b *Bot) start(adminIDs, staffIDs []string) {
	b.t.Helper()
	store, err := db.Open(b.t.Context(), b.StorePath)
	requireNoError(b.t, err)
	b.t.Cleanup(func() { _ = store.Close() })
	b.Core = bot.New(store, slog.New(slog.NewTextHandler(&b.log, nil)))
	b.Core.PublicURL, b.Core.Authorizer.AdminIDs, b.Core.Authorizer.StaffIDs = PublicURL, adminIDs, staffIDs
	b.Core.FingerprintKey = []byte("test key")
	b.Handler = b.Core.Connect(b.Client)
}

// Restart discards the bot's memory. It keeps the store, the platform and the roles.
func (b *Bot) Restart() {
	b.t.Helper()
	requireNoError(b.t, b.Core.DB.Close())
	b.start(b.Core.Authorizer.AdminIDs, b.Core.Authorizer.StaffIDs)
}

// ProcessQueue runs the tasks that are due. Unless faults have been injected, a task that remains fails the test.
func (b *Bot) ProcessQueue() {
	b.t.Helper()
	b.RunQueueFor(0)
	if !b.Client.hasFaults() {
		b.ExpectEmptyQueue()
	}
}

// RunQueueFor runs the queue for duration, and then until no task is due. It is for a synctest bubble. The queue
// polls the store four times per simulated second, so use time.Sleep and ProcessQueue to skip hours.
func (b *Bot) RunQueueFor(duration time.Duration) {
	ctx, cancel := context.WithTimeout(b.t.Context(), duration)
	defer cancel()
	b.Handler.Run(ctx)
}

// nextEventTime returns the current time, at least a millisecond after the previous event. In a synctest bubble, all
// events would otherwise have the same time.
func (b *Bot) nextEventTime() time.Time {
	time.Sleep(time.Until(b.lastEventAt.Add(time.Millisecond)))
	b.lastEventAt = time.Now()
	return b.lastEventAt
}

// ReadLog returns everything that the bot has logged.
func (b *Bot) ReadLog() string {
	b.log.mutex.Lock()
	defer b.log.mutex.Unlock()
	return b.log.buffer.String()
}

type logBuffer struct {
	mutex  sync.Mutex
	buffer bytes.Buffer
}

func (l *logBuffer) Write(data []byte) (int, error) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return l.buffer.Write(data)
}

func requireNoError(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
