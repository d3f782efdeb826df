package outbox

import (
	"context"
	"time"

	"whybot/bot/platform"
	"whybot/bot/queue"
)

// duplicateCheckDelays holds the time from the creation of a post to each check for duplicates of it.
var duplicateCheckDelays = []time.Duration{3 * time.Second, time.Minute, 10 * time.Minute}

// duplicateCheckTimeout is how long the failing calls of one check are retried.
const duplicateCheckTimeout = time.Minute

// ScheduleDuplicateChecks deletes the posts other than kept that have the key of delivery. Such a post appears when the
// platform processes a failed attempt after the retry has looked for it. The checks are not stored, and end with the process.
//
// The caller must have committed kept, so that no other worker can keep a different post.
func (o *Outbox) ScheduleDuplicateChecks(delivery Delivery, attempt Attempt, kept platform.Post) {
	to, key := delivery.To, delivery.Key // the timers must not retain delivery.Reply, which quotes a paste
	for _, delay := range duplicateCheckDelays {
		time.AfterFunc(delay, func() {
			err := queue.RunWithRecover(func() error { return o.deleteDuplicates(to, key, attempt.QueuedAt, kept) })
			if err != nil {
				o.log.Warn("cannot check for duplicate posts", "channel", kept.Channel, "error", err)
			}
		})
	}
}

func (o *Outbox) deleteDuplicates(in platform.Destination, key platform.IdempotencyKey, since time.Time, kept platform.Post) error {
	ctx := context.Background()
	_, err := platform.Retry(ctx, duplicateCheckTimeout, func() ([]platform.Post, error) {
		posts, err := o.client.FindPosts(ctx, in, key, since)
		for _, post := range posts {
			if post.ID == kept.ID {
				continue
			}
			if err := o.client.DeletePost(ctx, post); err != nil && !platform.IsPermanent(err) {
				return nil, err
			}
		}
		return posts, err
	})
	return err
}
