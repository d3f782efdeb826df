package chat

import (
	"context"
	"math"
	"time"

	"whybot/bot/outbox"
	"whybot/bot/platform"
	"whybot/bot/reply"
	"whybot/store/db"
	"whybot/store/thread"
)

// EnqueueMessages implements platform.Handler. It stores no unredacted text.
func (p *Pipeline) EnqueueMessages(ctx context.Context, messages ...platform.Message) error {
	if len(messages) == 0 {
		return nil
	}
	events := make([]db.Event, len(messages))
	for i, m := range messages {
		content := payload{Message: &m}
		if m.IsDeleted { // no version of the message can follow its deletion
			m.Text, m.Attachments, m.Version, m.User = "", nil, math.MaxInt64, platform.User{}
		}
		threadKey := thread.NewMessageKey(p.platformName, m.Channel, m.Thread)
		var err error
		if content.SecretKinds, err = p.redactMessage(ctx, threadKey, &m); err != nil {
			return err
		}
		events[i] = db.Event{
			Task: newTask(p.platformName, threadKey, content),
			ID:   string(p.messageKey(&m)), Version: m.Version, Sender: string(thread.NewUserKey(p.platformName, m.User.ID)), SentAt: m.SentAt,
		}
	}
	return p.queue.Enqueue(ctx, events...)
}

// SendDirectMessage implements platform.Handler.
func (p *Pipeline) SendDirectMessage(ctx context.Context, userID string, content *reply.Reply) error {
	delivery := outbox.NewPost(platform.Destination{User: userID}, content)
	task := newTask(p.platformName, thread.NewUserKey(p.platformName, userID), payload{Deliveries: []outbox.Delivery{delivery}})
	return p.queue.Enqueue(ctx, db.Event{Task: task, ID: string(delivery.Key), SentAt: time.Now()})
}

func (p *Pipeline) enqueueVote(ctx context.Context, threadKey thread.MessageKey, vote votePayload) error {
	now := time.Now()
	vote.CastAt = now
	return p.queue.Enqueue(ctx, db.Event{
		Task: newTask(p.platformName, threadKey, payload{Vote: &vote}), ID: "vote/" + string(vote.Case), Version: now.UnixMicro(), SentAt: now,
	})
}
