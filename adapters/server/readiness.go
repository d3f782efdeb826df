package server

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"whybot/bot"
)

const (
	// readinessTimeout is how long a probe waits for the store.
	readinessTimeout = 3 * time.Second
	// minCheckInterval and idleFactor bound the load that frequent probes cause: a check that succeeded is not repeated
	// for minCheckInterval plus idleFactor times its duration.
	minCheckInterval = time.Second
	idleFactor       = 50
)

// readinessChecker determines whether the bot can answer messages.
type readinessChecker struct {
	serverCtx        context.Context
	bot              *bot.Bot
	adapters         []ChatAdapter
	write, integrity *cachedCheck
}

func newReadinessChecker(serverCtx context.Context, b *bot.Bot, adapters []ChatAdapter) *readinessChecker {
	return &readinessChecker{
		serverCtx: serverCtx, bot: b, adapters: adapters,
		write:     &cachedCheck{run: b.DB.CheckWritable, log: b.Log},
		integrity: &cachedCheck{run: b.DB.CheckIntegrity, log: b.Log, idleFactor: idleFactor},
	}
}

// check returns the reasons why the bot cannot answer. They omit the store's own errors, because probes are unauthenticated.
func (r *readinessChecker) check() (failures error) {
	if r.serverCtx.Err() != nil {
		return errors.New("shutting down")
	}
	ctx, cancel := context.WithTimeout(r.serverCtx, readinessTimeout)
	defer cancel()
	addFailure := func(format string, args ...any) { failures = errors.Join(failures, fmt.Errorf(format, args...)) }
	for _, adapter := range r.adapters {
		if !adapter.IsReady() {
			addFailure("not connected to %s", adapter.Name())
		}
		if r.bot.DB.CheckQueue(ctx, adapter.Name(), time.Now()) != nil {
			addFailure("the %s queue is stalled or cannot be read", adapter.Name())
		}
	}
	if isFinished, err := r.write.awaitResult(r.serverCtx, ctx.Done()); !isFinished || err != nil {
		addFailure("the store does not accept writes")
	}
	// Scanning a large store takes longer than readinessTimeout, so the previous result applies until it finishes.
	if _, err := r.integrity.awaitResult(r.serverCtx, ctx.Done()); err != nil {
		addFailure("the store is damaged or cannot be read")
	}
	return failures
}

// cachedCheck shares the runs of a check among concurrent and frequent callers.
type cachedCheck struct {
	run        func(context.Context) error
	idleFactor time.Duration
	log        *slog.Logger

	mutex sync.Mutex
	// done is closed when the latest run has finished. expiresAt is zero while it is running.
	done      chan struct{}
	expiresAt time.Time
	err       error
}

// awaitResult starts a run with ctx if the cached result has expired. If timeout closes first, it returns the previous result.
func (c *cachedCheck) awaitResult(ctx context.Context, timeout <-chan struct{}) (isFinished bool, err error) {
	c.mutex.Lock()
	if c.done == nil || !c.expiresAt.IsZero() && time.Now().After(c.expiresAt) {
		c.done, c.expiresAt = make(chan struct{}), time.Time{}
		go c.refresh(ctx)
	}
	done := c.done
	c.mutex.Unlock()
	select {
	case <-done:
	case <-timeout:
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return done != c.done || !c.expiresAt.IsZero(), c.err
}

func (c *cachedCheck) refresh(ctx context.Context) {
	startedAt := time.Now()
	err := c.run(ctx)
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if err != nil && c.err == nil && ctx.Err() == nil {
		c.log.Error("a health check failed", "error", err)
	}
	c.err, c.expiresAt = err, time.Now().Add(minCheckInterval)
	if err == nil {
		c.expiresAt = c.expiresAt.Add(c.idleFactor * time.Since(startedAt))
	}
	close(c.done)
}
