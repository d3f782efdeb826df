package slack

import (
	"context"
	"encoding/json"
	"errors"

	"whybot/bot/platform"

	"github.com/slack-go/slack"
	"github.com/slack-go/slack/socketmode"
	"golang.org/x/sync/errgroup"
)

// runSocket creates a new client after each failure, because the client's own back-off grows to five minutes.
func (a *Adapter) runSocket(ctx context.Context) error {
	return a.retryUntilAuthError(ctx, "WHYBOT_SLACK_APP_TOKEN", func() error {
		defer a.isConnected.Store(false)
		client := socketmode.New(a.api)
		group, ctx := errgroup.WithContext(ctx)
		group.Go(func() error { return client.RunContext(ctx) })
		group.Go(func() error { return a.readSocket(ctx, client) })
		return group.Wait()
	})
}

// maxBatchSize is the capacity of the buffer of events that are stored in one transaction.
const maxBatchSize = 500

func (a *Adapter) readSocket(ctx context.Context, client *socketmode.Client) error {
	// Reading continues during a write to the store. The events that arrive meanwhile form the next batch.
	envelopes := make(chan *socketmode.Request, maxBatchSize)
	defer close(envelopes)
	a.goroutines.Go(func() {
		for first := range envelopes {
			batch := []*socketmode.Request{first}
			for range len(envelopes) {
				batch = append(batch, <-envelopes)
			}
			a.enqueueEvents(ctx, client, batch)
		}
	})
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case e := <-client.Events:
			request, err := a.handleSocketEvent(e)
			switch {
			case err != nil:
				return err
			case request == nil || request.EnvelopeID == "":
			case request.Type == socketmode.RequestTypeEventsAPI:
				envelopes <- request
			default:
				a.goroutines.Go(func() { a.acknowledge(ctx, client, request, a.handleRequest(ctx, request)) })
			}
		}
	}
}

func (a *Adapter) handleSocketEvent(e socketmode.Event) (*socketmode.Request, error) {
	switch data := e.Data.(type) {
	case *slack.ConnectionErrorEvent:
		return nil, data.ErrorObj
	case *slack.ConnectingEvent:
		a.isConnected.Store(false)
	case *socketmode.ConnectedEvent:
		a.isConnected.Store(true)
		a.log.Info("connected")
	case *socketmode.ErrorBadMessage: // slack-go cannot parse the event, but the envelope may be valid
		_ = json.Unmarshal(data.Message, &e.Request)
	}
	return e.Request, nil
}

func (a *Adapter) enqueueEvents(ctx context.Context, client *socketmode.Client, batch []*socketmode.Request) {
	var messages []platform.Message
	for _, request := range batch {
		var callback eventCallback
		if decodeLeniently(request.Payload, &callback) == nil {
			a.recordOwnPost(callback.Event)
			messages = append(messages, a.convertEvent(callback.Event)...)
		}
	}
	if err := a.handler.EnqueueMessages(ctx, messages...); err != nil {
		a.log.Error("cannot store events; Slack will redeliver them", "error", err)
		return
	}
	for _, request := range batch {
		a.acknowledge(ctx, client, request, nil)
	}
}

func (a *Adapter) handleRequest(ctx context.Context, request *socketmode.Request) ack {
	var command slack.SlashCommand
	var i interaction
	switch {
	case request.Type == socketmode.RequestTypeSlashCommands && json.Unmarshal(request.Payload, &command) == nil:
		return a.handleCommand(ctx, command)
	case request.Type == socketmode.RequestTypeInteractive && decodeLeniently(request.Payload, &i) == nil:
		return a.handleInteraction(ctx, i)
	default:
		return nil
	}
}

func (a *Adapter) acknowledge(ctx context.Context, client *socketmode.Client, request *socketmode.Request, body ack) {
	response := socketmode.Response{EnvelopeID: request.EnvelopeID}
	if body != nil {
		response.Payload = body
	}
	if err := client.SendCtx(ctx, response); err != nil && ctx.Err() == nil {
		a.log.Warn("cannot acknowledge a request", "type", request.Type, "error", err)
	}
}

// decodeLeniently unmarshals data into target, and ignores type mismatches, which occur in unknown event types.
func decodeLeniently[T any](data []byte, target *T) error {
	err := json.Unmarshal(data, target)
	if _, isTypeMismatch := errors.AsType[*json.UnmarshalTypeError](err); isTypeMismatch {
		return nil
	}
	return err
}
