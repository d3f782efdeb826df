// Package bot assembles the bot's services on one store. The packages below it hold the logic.
package bot

import (
	"crypto/rand"
	"log/slog"

	"whybot/bot/analytics"
	"whybot/bot/auth"
	"whybot/bot/chat"
	"whybot/bot/command"
	"whybot/bot/command/handler"
	"whybot/bot/diagnosis"
	"whybot/bot/editor"
	"whybot/bot/lookup"
	"whybot/bot/metrics"
	"whybot/bot/platform"
	"whybot/bot/sites"
	"whybot/store/db"
)

// Bot holds the services that all interfaces share.
type Bot struct {
	DB         *db.DB
	Sites      *sites.Sites
	Authorizer *auth.Authorizer
	Sessions   *auth.Sessions
	Diagnoser  *diagnosis.Diagnoser
	Lookups    *lookup.Service
	Editor     *editor.Editor
	Analytics  *analytics.Service
	Metrics    *metrics.Metrics
	// PublicURL is the address of the bot's HTTP server, without a trailing slash. Set it before Host or Connect.
	PublicURL string
	// FingerprintKey keys the stored fingerprints of secrets, and is never stored itself. It is random unless it is set before
	// Connect, and only an equal key recognises the fingerprints of another process.
	FingerprintKey []byte
	// Log must never receive text that users pasted.
	Log *slog.Logger
}

// New returns a bot on store.
func New(store *db.DB, log *slog.Logger) *Bot {
	b := &Bot{DB: store, Sites: sites.New(store), Authorizer: auth.NewAuthorizer(log), FingerprintKey: []byte(rand.Text()), Log: log}
	b.Metrics = metrics.New(store, b.Sites)
	b.Sessions = auth.NewSessions(store, b.Authorizer)
	b.Diagnoser = diagnosis.NewDiagnoser(b.Sites, b.Authorizer, b.Metrics.RuleErrors, log)
	b.Lookups = lookup.New(b.Sites, store, b.Authorizer)
	b.Editor = editor.New(store, b.Sites, b.Diagnoser)
	b.Analytics = analytics.New(store, b.Sites, b.Diagnoser)
	return b
}

// Host returns what a chat adapter needs to connect itself.
func (b *Bot) Host() platform.Host {
	return platform.Host{Connect: b.Connect, PublicURL: b.PublicURL, Log: b.Log}
}

// Connect puts the bot on the platform of client. All platforms must be connected before any of them runs.
func (b *Bot) Connect(client platform.Client) platform.Handler {
	b.Authorizer.AddDirectory(client.Name(), client)
	commands := handler.NewCommands(&handler.Services{
		Store: b.DB, Sites: b.Sites, Lookups: b.Lookups, Editor: b.Editor, Analytics: b.Analytics, Sessions: b.Sessions,
		Client: client, PublicURL: b.PublicURL, Log: b.Log,
	})
	return chat.New(chat.Config{
		Client: client, Store: b.DB, Commands: command.NewRegistry(b.Sites, b.Authorizer, commands...),
		Diagnoser: b.Diagnoser, Sites: b.Sites, Roles: b.Authorizer, Metrics: b.Metrics, FingerprintKey: b.FingerprintKey, Log: b.Log,
	})
}
