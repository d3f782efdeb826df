// Package outbox creates, edits and deletes the bot's posts, so that a retry never creates a post twice.
package outbox

import (
	"context"
	"crypto/rand"
	"errors"
	"log/slog"
	"sync"
	"time"

	"whybot/bot/platform"
	"whybot/bot/queue"
	"whybot/bot/reply"
	"whybot/store/thread"
)

// deliveryTimeout is the age at which a delivery that keeps failing is dropped.
const deliveryTimeout = 3 * 24 * time.Hour

// Delivery is a post to create, edit or delete. The JSON keys are part of the store's format.
type Delivery struct {
	// Post is the post to edit or delete. If it is zero, a post is created at To with Key.
	Post platform.Post           `json:"Post"`
	To   platform.Destination    `json:"To"`
	Key  platform.IdempotencyKey `json:"Key"`
	// Reply is nil to delete Post.
	Reply *reply.Reply `json:"Reply"`
	// Case is the case that records the created post, or empty.
	Case thread.MessageKey `json:"Case"`
}

// NewPost returns a delivery that creates a post.
func NewPost(to platform.Destination, content *reply.Reply) Delivery {
	return Delivery{To: to, Key: platform.IdempotencyKey(rand.Text()), Reply: content}
}

// Attempt describes the task that holds a delivery.
type Attempt struct {
	QueuedAt time.Time
	// IsRetry means that an earlier attempt may have created the post.
	IsRetry bool
}

// Client is the part of platform.Client that changes posts.
type Client interface {
	CreatePost(ctx context.Context, to platform.Destination, key platform.IdempotencyKey, content *reply.Reply) (platform.Post, error)
	FindPosts(ctx context.Context, in platform.Destination, key platform.IdempotencyKey, since time.Time) ([]platform.Post, error)
	EditPost(ctx context.Context, post platform.Post, content *reply.Reply) error
	DeletePost(ctx context.Context, post platform.Post) error
}

// Outbox delivers to one platform.
type Outbox struct {
	client Client
	log    *slog.Logger

	mutex sync.Mutex
	// rateLimitedUntil holds the end of each channel's rate limit, by channel id.
	rateLimitedUntil map[string]time.Time
}

// New returns an Outbox for client.
func New(client Client, log *slog.Logger) *Outbox {
	return &Outbox{client: client, log: log, rateLimitedUntil: map[string]time.Time{}}
}

// Deliver performs delivery, and returns the post if it created one. An error other than platform.ErrNotEditable means that the
// delivery must be retried. A delivery that failed permanently, or is older than deliveryTimeout, is logged and dropped.
func (o *Outbox) Deliver(ctx context.Context, delivery Delivery, attempt Attempt) (platform.Post, error) {
	post, err := o.sendUnlessRateLimited(ctx, delivery, attempt)
	if platform.IsPermanent(err) || err != nil && time.Since(attempt.QueuedAt) > deliveryTimeout {
		o.log.Warn("delivery failed; dropping it", "channel", delivery.channelID(), "error", err)
		return platform.Post{}, nil
	}
	return post, err
}

func (d Delivery) channelID() string { return d.To.Channel + d.Post.Channel }

// sendUnlessRateLimited postpones all of a channel's deliveries once one of them has hit a rate limit.
func (o *Outbox) sendUnlessRateLimited(ctx context.Context, delivery Delivery, attempt Attempt) (post platform.Post, err error) {
	o.mutex.Lock()
	delay := time.Until(o.rateLimitedUntil[delivery.channelID()])
	o.mutex.Unlock()
	if delay > 0 {
		return post, &queue.PostponeError{Delay: delay}
	}
	if panicErr := queue.RunWithRecover(func() error { post, err = o.send(ctx, delivery, attempt); return nil }); panicErr != nil {
		return post, platform.Permanent(panicErr)
	}
	if limit, isLimited := errors.AsType[*platform.RateLimitError](err); isLimited {
		o.mutex.Lock()
		defer o.mutex.Unlock()
		o.rateLimitedUntil[delivery.channelID()] = time.Now().Add(limit.RetryAfter)
		return post, &queue.PostponeError{Delay: limit.RetryAfter}
	}
	return post, err
}

func (o *Outbox) send(ctx context.Context, d Delivery, attempt Attempt) (platform.Post, error) {
	switch {
	case d.Reply == nil:
		return platform.Post{}, o.client.DeletePost(ctx, d.Post)
	case d.Post.ID != "":
		return platform.Post{}, o.client.EditPost(ctx, d.Post, d.Reply)
	case attempt.IsRetry:
		posts, err := o.client.FindPosts(ctx, d.To, d.Key, attempt.QueuedAt)
		if len(posts) > 0 {
			return posts[0], nil
		}
		if err != nil && !platform.IsPermanent(err) {
			return platform.Post{}, err
		}
	}
	post, err := o.client.CreatePost(ctx, d.To, d.Key, d.Reply)
	if err == nil && post.ID == "" {
		err = errors.New("create post: the response has no post id")
	}
	return post, err
}
