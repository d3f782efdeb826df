package mattermost

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/cenkalti/backoff/v7"
	"github.com/gorilla/websocket"
	"github.com/mattermost/mattermost-server/v6/model"

	"whybot/bot/platform"
	"whybot/internal/webclient"
)

// streamPosition is the position in the server's event stream up to which all events are stored. A new socket resumes from it.
type streamPosition struct {
	connectionID string
	nextSequence int64
	// needsCatchUp means that a catch-up has failed. It is retried while new events are received.
	needsCatchUp bool
	// checkpointedAt is when receivedUntilCheckpoint was last set.
	checkpointedAt time.Time
}

// maxRetryDelay caps the back-off, so that recovery from an outage is quick.
const maxRetryDelay = 5 * time.Second

// Run receives events until ctx ends, and then finishes the work in progress. It fails only if the server rejects the token.
func (a *Adapter) Run(ctx context.Context) error {
	if a.config.URL == "" { // slash commands alone need no connection
		return nil
	}
	var goroutines sync.WaitGroup
	defer goroutines.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	goroutines.Go(func() { a.handler.Run(ctx) })

	var position streamPosition
	backOff := backoff.NewExponentialBackOff()
	backOff.MaxInterval = maxRetryDelay
	for {
		// With an invalid token, the socket closes without an error, so GetMe checks the token first.
		self, response, err := a.api.GetMe("")
		if isRejectedWith(http.StatusUnauthorized, response, err) {
			return fmt.Errorf("mattermost rejects WHYBOT_MATTERMOST_TOKEN: %w", simplifyError(err))
		}
		if err == nil && self.Id == "" {
			err = errInvalidResponse
		}
		if before := position; err == nil {
			a.self.Store(self)
			if err = a.readSocket(ctx, &position); position != before {
				backOff.Reset()
			}
		}
		if ctx.Err() == nil {
			a.log.Warn("not connected; retrying", "error", err)
		}
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(backOff.NextBackOff()):
		}
	}
}

// maxBatchSize is the maximum number of events that are stored in one transaction.
const maxBatchSize = 500

// readSocket reads one socket until it closes. Reconnecting, sending on or closing the client is racy, so readSocket closes the
// underlying connection and drains the client's channels.
func (a *Adapter) readSocket(ctx context.Context, position *streamPosition) error {
	dialer := &websocket.Dialer{Proxy: http.ProxyFromEnvironment, HandshakeTimeout: webclient.Timeout}
	const withAuthHeader = true // without it the server replays nothing
	client, err := model.NewReliableWebSocketClientWithDialer(dialer, "ws"+strings.TrimPrefix(a.api.URL, "http"),
		a.config.Token, position.connectionID, int(position.nextSequence), withAuthHeader)
	if err != nil {
		return err
	}
	client.Listen()
	defer context.AfterFunc(ctx, func() { _ = client.Conn.Close() })()
	a.isConnected.Store(position.connectionID != "" && !position.needsCatchUp) // a resumed socket gets no hello
	defer a.isConnected.Store(false)
	retryDelay := time.Second
	retry := time.NewTicker(retryDelay)
	defer retry.Stop()
	for {
		select {
		case <-retry.C:
			position.needsCatchUp = position.needsCatchUp && !a.tryCatchUp(ctx)
			retryDelay = min(2*retryDelay, maxRetryDelay)
			retry.Reset(retryDelay)
			a.isConnected.Store(position.connectionID != "" && !position.needsCatchUp)
		case <-client.PingTimeoutChannel:
			_ = client.Conn.Close()
		case <-client.ResponseChannel:
		case event, isOpen := <-client.EventChannel:
			if !isOpen {
				return errors.Join(errors.New("the socket closed"), err)
			}
			batch := []*model.WebSocketEvent{event}
			for len(client.EventChannel) > 0 && len(batch) < maxBatchSize {
				batch = append(batch, <-client.EventChannel)
			}
			// After a failure, position does not advance, so that the next socket replays these events.
			if err == nil {
				if err = a.enqueueEvents(ctx, batch, position); err != nil {
					_ = client.Conn.Close()
				}
			}
		}
	}
}

// enqueueEvents stores events, and advances position past them.
func (a *Adapter) enqueueEvents(ctx context.Context, events []*model.WebSocketEvent, position *streamPosition) error {
	next := *position
	var messages []platform.Message
	for _, event := range events {
		if next.nextSequence = event.GetSequence() + 1; event.EventType() == model.WebsocketEventHello {
			// A hello starts a new stream, in which missed events are not replayed.
			next.connectionID, _ = event.GetData()["connection_id"].(string)
			next.needsCatchUp = !a.tryCatchUp(ctx)
			a.isConnected.Store(!next.needsCatchUp)
			a.log.Info("connected")
		}
		converted, err := a.convertEvent(event)
		if err != nil {
			return err
		}
		messages = append(messages, converted...)
	}
	err := a.handler.EnqueueMessages(ctx, messages...)
	if err == nil && !next.needsCatchUp && time.Since(next.checkpointedAt) > time.Minute {
		next.checkpointedAt, err = time.Now(), a.handler.SetCheckpoint(ctx, receivedUntilCheckpoint, time.Now().Add(-maxClockSkew))
	}
	if err == nil {
		*position = next
	}
	return err
}
