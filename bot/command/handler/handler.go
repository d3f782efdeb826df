// Package handler implements the chat commands, one per file. To add a command, add a file whose init function
// calls register. The help lists the commands in the order of their file names.
package handler

import (
	"context"
	"log/slog"

	"whybot/bot/analytics"
	"whybot/bot/auth"
	"whybot/bot/command"
	"whybot/bot/editor"
	"whybot/bot/incident"
	"whybot/bot/lookup"
	"whybot/bot/outbox"
	"whybot/store/thread"
)

// Store is the part of the database that commands use directly.
type Store interface {
	incident.Store
	LoadCase(ctx context.Context, id thread.MessageKey) (thread.Case, []thread.Paste, error)
	LoadChannelSettings(ctx context.Context, channel thread.ChannelKey) (thread.ChannelSettings, error)
	SetChannelMode(ctx context.Context, channel thread.ChannelKey, mode thread.Mode) error
	SetChannelCluster(ctx context.Context, channel thread.ChannelKey, clusterName string) error
	SetStaffChannel(ctx context.Context, channel thread.ChannelKey) error
	SetMuted(ctx context.Context, user thread.UserKey, isMuted bool) error
}

// Services holds what the commands of one platform depend on.
type Services struct {
	Store     Store
	Sites     command.SiteFinder
	Lookups   *lookup.Service
	Editor    *editor.Editor
	Analytics *analytics.Service
	Sessions  *auth.Sessions
	// Client is for a post that must succeed before the command takes effect. Replies are returned, and not posted.
	Client    outbox.Client
	PublicURL string
	Log       *slog.Logger
}

var constructors []func(*Services) command.Command

func register(constructor func(*Services) command.Command) {
	constructors = append(constructors, constructor)
}

// NewCommands returns all commands.
func NewCommands(services *Services) []command.Command {
	commands := make([]command.Command, len(constructors))
	for i, constructor := range constructors {
		commands[i] = constructor(services)
	}
	return commands
}
