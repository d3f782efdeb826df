// Package chat connects one platform to the bot. A message passes through these stages, each a method of Pipeline:
//
//	EnqueueMessages → loadThread → extractText → route → runCommand → decide → commit → deliver
//
// The first runs in the adapter's goroutine, and the others in a worker of the queue (see processTask).
package chat

import (
	"context"
	"log/slog"
	"strings"
	"time"

	"whybot/bot/attachment"
	"whybot/bot/auth"
	"whybot/bot/command"
	"whybot/bot/diagnosis"
	"whybot/bot/incident"
	"whybot/bot/metrics"
	"whybot/bot/outbox"
	"whybot/bot/platform"
	"whybot/bot/queue"
	"whybot/internal/textfile"
	"whybot/store/db"
	"whybot/store/thread"
)

// Store is the part of the database that the pipeline uses.
type Store interface {
	queue.Store
	incident.Store
	LoadThread(ctx context.Context, key thread.MessageKey) (thread.Thread, error)
	LoadCase(ctx context.Context, id thread.MessageKey) (thread.Case, []thread.Paste, error)
	LoadChannelSettings(ctx context.Context, channel thread.ChannelKey) (thread.ChannelSettings, error)
	IsMuted(ctx context.Context, user thread.UserKey) (bool, error)
	ListTaskPayloads(ctx context.Context, orderingKey string) ([]string, error)
	CommitTask(ctx context.Context, task db.Task, change thread.Change) error
	RaiseAlert(ctx context.Context, name string, now time.Time, quietPeriod time.Duration, tasks ...db.Task) (isNew bool, err error)
	LoadSecretFingerprints(ctx context.Context, key thread.MessageKey) ([]string, error)
	SaveSecretFingerprints(ctx context.Context, key thread.MessageKey, fingerprints []string, now time.Time) error
	TruncateWAL(ctx context.Context)
	LoadCheckpoint(ctx context.Context, name string) (time.Time, error)
	SetCheckpoint(ctx context.Context, name string, at time.Time) error
}

// Config holds the dependencies of a Pipeline.
type Config struct {
	Client    platform.Client
	Store     Store
	Commands  *command.Registry
	Diagnoser *diagnosis.Diagnoser
	Sites     command.SiteFinder
	Roles     command.RoleChecker
	Metrics   *metrics.Metrics
	// FingerprintKey is the key of redact.NewRedactor.
	FingerprintKey []byte
	// Log must never receive text that users pasted.
	Log *slog.Logger
}

// Pipeline implements platform.Handler.
type Pipeline struct {
	config       Config
	platformName string
	queue        *queue.Queue
	downloader   *attachment.Downloader
	outbox       *outbox.Outbox
	requests     rateLimiter
}

// New returns the pipeline of config.Client. It accepts messages at once, and processes them while Run is running.
func New(config Config) *Pipeline {
	name := config.Client.Name()
	config.Log = config.Log.With("platform", name)
	return &Pipeline{
		config: config, platformName: name,
		queue:      queue.New(config.Store, name, config.Log),
		downloader: attachment.NewDownloader(config.Client, config.Log),
		outbox:     outbox.New(config.Client, config.Log),
	}
}

// Run implements platform.Handler.
func (p *Pipeline) Run(ctx context.Context) { p.queue.Run(ctx, p.processTask) }

// LoadCheckpoint implements platform.Handler.
func (p *Pipeline) LoadCheckpoint(ctx context.Context, name platform.Checkpoint) (time.Time, error) {
	return p.config.Store.LoadCheckpoint(ctx, string(name))
}

// SetCheckpoint implements platform.Handler.
func (p *Pipeline) SetCheckpoint(ctx context.Context, name platform.Checkpoint, at time.Time) error {
	return p.config.Store.SetCheckpoint(ctx, string(name), at)
}

func (p *Pipeline) messageKey(m *platform.Message) thread.MessageKey {
	return thread.NewMessageKey(p.platformName, m.Channel, m.ID)
}

func (p *Pipeline) newSender(userID string) auth.Sender {
	return auth.Sender{Platform: p.platformName, UserID: userID}
}

// buildCaseQuery returns the query for files of the user requesterID. isDirect means that only that user reads the reply.
func (p *Pipeline) buildCaseQuery(files []textfile.File, clusterName, requesterID string, isDirect bool) diagnosis.Query {
	sender := p.newSender(requesterID)
	sender.IsOnlyReader = isDirect
	return diagnosis.Query{Files: files, Cluster: clusterName, Sender: sender}
}

func (p *Pipeline) newOrigin(channelID string, user platform.User) command.Origin {
	return command.Origin{
		Channel: thread.NewChannelKey(p.platformName, channelID), Sender: p.newSender(user.ID),
		Author:       strings.TrimSpace(user.Name + " (" + p.platformName + " " + user.ID + ")"),
		Capabilities: p.config.Client.Capabilities(),
	}
}

// findPermalink returns "" for a message on another platform.
func (p *Pipeline) findPermalink(key thread.MessageKey) string {
	if key.Platform() != p.platformName {
		return ""
	}
	return p.config.Client.Permalink(key.ChannelID(), key.MessageID())
}
