package chat

import (
	"context"
	"errors"
	"slices"

	"whybot/bot/conversation"
	"whybot/bot/incident"
	"whybot/bot/outbox"
	"whybot/bot/platform"
	"whybot/rules"
	"whybot/store/db"
	"whybot/store/thread"
)

// prepareDeliveries completes each action with its incident note, its permalink and, for a new post, an idempotency key.
func (p *Pipeline) prepareDeliveries(ctx context.Context, actions []conversation.Action) ([]outbox.Delivery, error) {
	deliveries := make([]outbox.Delivery, len(actions))
	for i, action := range actions {
		if err := incident.AddNote(ctx, p.config.Store, action.Reply, action.Reports); err != nil {
			return nil, err
		}
		if url := p.findPermalink(action.LinkTo); url != "" {
			action.Reply.Links = append(slices.Clone(action.Reply.Links), rules.Link{Title: "The message", URL: url})
		}
		if deliveries[i] = (outbox.Delivery{Post: action.Post, Reply: action.Reply}); action.Post.ID == "" {
			deliveries[i] = outbox.NewPost(action.To, action.Reply)
			deliveries[i].Case = action.Case
		}
	}
	return deliveries, nil
}

// commit stores change, and replaces the payload of task with the remaining deliveries, in one transaction.
func (p *Pipeline) commit(ctx context.Context, task *db.Task, change thread.Change, remaining []outbox.Delivery) error {
	next := *task
	next.Payload, next.AttemptCount = payload{Deliveries: remaining}.encode(), 1
	err := p.config.Store.CommitTask(ctx, next, change)
	if err == nil {
		*task = next
	}
	return err
}

// deliver performs deliveries in order, and commits after each.
func (p *Pipeline) deliver(ctx context.Context, task *db.Task, deliveries []outbox.Delivery) error {
	for i, delivery := range deliveries {
		attempt := outbox.Attempt{QueuedAt: task.QueuedAt, IsRetry: task.AttemptCount > 1}
		post, err := p.outbox.Deliver(ctx, delivery, attempt)
		if errors.Is(err, platform.ErrNotEditable) {
			return p.replacePost(ctx, task, delivery, deliveries[i+1:])
		}
		if err != nil {
			return err
		}
		var change thread.Change
		if post.ID != "" && delivery.Case != "" {
			change.CreatedPosts = map[thread.MessageKey]thread.Post{delivery.Case: post}
		}
		if err := p.commit(ctx, task, change, deliveries[i+1:]); err != nil {
			return err
		}
		if post.ID != "" && attempt.IsRetry {
			p.outbox.ScheduleDuplicateChecks(delivery, attempt, post)
		}
	}
	return nil
}

// replacePost delivers edit as a new post, which its case records, and deletes the old post. It then delivers remaining.
func (p *Pipeline) replacePost(ctx context.Context, task *db.Task, edit outbox.Delivery, remaining []outbox.Delivery) error {
	stored, err := p.config.Store.LoadThread(ctx, thread.MessageKey(task.OrderingKey))
	if err != nil {
		return err
	}
	replacement := outbox.NewPost(platform.Destination{Channel: edit.Post.Channel}, edit.Reply)
	if edit.Post.Channel == stored.Key.ChannelID() { // the post of a trial is in the staff channel, outside threads
		replacement.To.Thread = stored.Key.MessageID()
	}
	if c := stored.FindLatestCase(func(c *thread.Case) bool { return c.Post == edit.Post }); c != nil {
		replacement.Case = c.ID
	}
	deliveries := slices.Concat([]outbox.Delivery{replacement, {Post: edit.Post}}, remaining)
	if err := p.commit(ctx, task, thread.Change{}, deliveries); err != nil {
		return err
	}
	return p.deliver(ctx, task, deliveries)
}
