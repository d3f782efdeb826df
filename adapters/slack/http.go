package slack

import (
	"bytes"
	"io"
	"net/http"

	"github.com/slack-go/slack"
)

// RegisterRoutes adds the endpoints that Slack calls. It adds none without a signing secret.
func (a *Adapter) RegisterRoutes(mux *http.ServeMux) {
	if a.config.SigningSecret != "" {
		mux.Handle("POST /slack/events", a.requireSignature(a.serveEvent))
		mux.Handle("POST /slack/commands", a.requireSignature(a.serveCommand))
		mux.Handle("POST /slack/interactions", a.requireSignature(a.serveInteraction))
	}
}

// requireSignature calls next only for a request that Slack has signed within the last five minutes.
func (a *Adapter) requireSignature(next http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		verifier, err := slack.NewSecretsVerifier(r.Header, a.config.SigningSecret)
		if err != nil {
			http.Error(w, "the signature is missing or too old", http.StatusUnauthorized)
			return
		}
		body, err := io.ReadAll(io.TeeReader(r.Body, &verifier))
		if err != nil {
			http.Error(w, err.Error(), http.StatusRequestEntityTooLarge)
			return
		}
		if verifier.Ensure() != nil {
			http.Error(w, "the signature is invalid", http.StatusUnauthorized)
			return
		}
		select {
		case <-a.authenticated:
			r.Body = io.NopCloser(bytes.NewReader(body))
			next(w, r)
		case <-r.Context().Done(): // Slack has timed out, and will retry
			http.Error(w, "not authenticated with Slack yet", http.StatusServiceUnavailable)
		}
	}
}

func (a *Adapter) serveEvent(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	var callback eventCallback
	if err := decodeLeniently(body, &callback); err != nil {
		http.Error(w, "invalid event payload", http.StatusBadRequest)
		return
	}
	a.recordOwnPost(callback.Event)
	if err := a.handler.EnqueueMessages(r.Context(), a.convertEvent(callback.Event)...); err != nil {
		a.log.Error("cannot store an event; Slack will redeliver it", "error", err)
		http.Error(w, "cannot store the event", http.StatusServiceUnavailable)
		return
	}
	w.Header().Set("Content-Type", "text/plain")
	_, _ = io.WriteString(w, callback.Challenge)
}

func (a *Adapter) serveCommand(w http.ResponseWriter, r *http.Request) {
	command, err := slack.SlashCommandParse(r)
	if err != nil {
		http.Error(w, "invalid slash command payload", http.StatusBadRequest)
		return
	}
	writeAck(w, a.handleCommand(r.Context(), command))
}

func (a *Adapter) serveInteraction(w http.ResponseWriter, r *http.Request) {
	var i interaction
	if err := decodeLeniently([]byte(r.PostFormValue("payload")), &i); err != nil {
		http.Error(w, "invalid interaction payload", http.StatusBadRequest)
		return
	}
	writeAck(w, a.handleInteraction(r.Context(), i))
}

func writeAck(w http.ResponseWriter, body ack) {
	if body != nil {
		w.Header().Set("Content-Type", "application/json")
		_, _ = w.Write(body)
	}
}
