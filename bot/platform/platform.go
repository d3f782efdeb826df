// Package platform is the contract between the bot and a chat adapter. The adapter implements Client, and passes
// its platform's events to a Handler.
package platform

import (
	"context"
	"io"
	"log/slog"
	"time"

	"whybot/bot/reply"
	"whybot/store/cluster"
	"whybot/store/thread"
)

// Client is what the bot calls on a chat platform. A call that fails is retried, unless its error is marked with Permanent.
type Client interface {
	Directory
	// Name is part of every stored key, and must never change.
	Name() string
	Capabilities() Capabilities
	// CreatePost attaches key to the new post, so that FindPosts can find it.
	CreatePost(ctx context.Context, to Destination, key IdempotencyKey, content *reply.Reply) (Post, error)
	// FindPosts returns the undeleted posts that were created with key after since. With an error, the result may be partial.
	FindPosts(ctx context.Context, in Destination, key IdempotencyKey, since time.Time) ([]Post, error)
	// EditPost returns ErrNotEditable if post must be replaced with a new one.
	EditPost(ctx context.Context, post Post, content *reply.Reply) error
	DeletePost(ctx context.Context, post Post) error
	// OpenAttachment starts the download of file.
	OpenAttachment(ctx context.Context, file Attachment) (io.ReadCloser, error)
	// Permalink returns the URL of a message, or "". It makes no request.
	Permalink(channelID, messageID string) string
}

// Directory looks up a platform's users.
type Directory interface {
	LookUpPerson(ctx context.Context, userID string) (cluster.Identity, error)
	// IsGroupMember returns false if groupID names no group.
	IsGroupMember(ctx context.Context, userID, groupID string) (bool, error)
}

// Capabilities holds a platform's limits, in characters.
type Capabilities struct {
	// MaxListingLength leaves room for the rest of a reply. It is at most reply.MaxListingLength.
	MaxListingLength int
	// MaxFormLength is the capacity of a dialog's text field.
	MaxFormLength int
}

// Handler is what an adapter calls on the bot.
type Handler interface {
	// EnqueueMessages returns once messages are stored, so the adapter acknowledges them afterwards.
	// A duplicate, or a version older than one already received, is ignored.
	EnqueueMessages(ctx context.Context, messages ...Message) error
	// HandleSlashCommand returns the reply, which only the sender may see.
	HandleSlashCommand(ctx context.Context, command SlashCommand) *reply.Reply
	// HandleInteraction returns a reply that only the user may see, or nil.
	HandleInteraction(ctx context.Context, interaction Interaction) *reply.Reply
	// SendDirectMessage queues content for userID. It is for a reply that the platform cannot deliver otherwise.
	SendDirectMessage(ctx context.Context, userID string, content *reply.Reply) error
	// LoadCheckpoint returns the time that was last passed to SetCheckpoint, or the zero time.
	LoadCheckpoint(ctx context.Context, name Checkpoint) (time.Time, error)
	// SetCheckpoint stores a time that all replicas share. A checkpoint never moves back.
	SetCheckpoint(ctx context.Context, name Checkpoint, at time.Time) error
	// Run processes the messages that any replica has enqueued. When ctx ends, it finishes the tasks that are due and returns.
	Run(ctx context.Context)
}

// Host is what an adapter's constructor receives from the bot.
type Host struct {
	// Connect puts the bot on the platform of client.
	Connect func(client Client) Handler
	// PublicURL is the address of the bot's HTTP server, without a trailing slash.
	PublicURL string
	Log       *slog.Logger
}

// Checkpoint names a stored time, such as that of the last event received. The name must be unique across platforms.
type Checkpoint string

// IdempotencyKey identifies a post across attempts to create it.
type IdempotencyKey string

// Post identifies a message of the bot.
type Post = thread.Post
