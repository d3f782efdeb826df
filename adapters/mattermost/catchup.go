package mattermost

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"whybot/bot/platform"

	"github.com/mattermost/mattermost-server/v6/model"
)

const (
	// receivedUntilCheckpoint names the time before which every post has been stored.
	receivedUntilCheckpoint = "heard/mattermost"
	// maxClockSkew is how far the server's clock may lag behind the local clock.
	maxClockSkew = 5 * time.Minute
	// maxCatchUpAge is the age from which a missed post is ignored. It is shorter than the retention of the store's deduplication
	// keys.
	maxCatchUpAge = 3 * 24 * time.Hour
	// maxChangedPostCount is the server's limit for GetPostsSince, and pageSize is its maximum page size.
	maxChangedPostCount, pageSize = 1000, 200
)

func (a *Adapter) tryCatchUp(ctx context.Context) bool {
	err := a.catchUp(ctx)
	if err != nil && ctx.Err() == nil {
		a.log.Warn("cannot catch up; retrying", "error", err)
	}
	return err == nil
}

// catchUp enqueues the posts that were created, edited or deleted since the checkpoint. On the first start, it only sets the
// checkpoint.
func (a *Adapter) catchUp(ctx context.Context) error {
	checkpoint, err := a.handler.LoadCheckpoint(ctx, receivedUntilCheckpoint)
	if err != nil {
		return err
	}
	if checkpoint.IsZero() {
		return a.handler.SetCheckpoint(ctx, receivedUntilCheckpoint, time.Now())
	}
	since := max(checkpoint.UnixMilli(), time.Now().Add(-maxCatchUpAge).UnixMilli())
	channels, err := retryOnRateLimit(ctx, func() ([]*model.Channel, *model.Response, error) {
		return a.api.GetChannelsForUserWithLastDeleteAt(a.self.Load().Id, 0)
	})
	if err != nil {
		return a.ignorePermanentError(err)
	}
	for _, channel := range channels {
		// A deletion does not update LastPostAt, but matters only within the retention period of pastes.
		if channel.LastPostAt > 0 && time.Since(time.UnixMilli(channel.LastPostAt)) > 30*24*time.Hour {
			continue
		}
		a.channelTypes.Add(channel.Id, channel.Type)
		err = cmp.Or(a.ignorePermanentError(a.catchUpChannel(ctx, channel.Id, since)), err)
	}
	return err
}

func (a *Adapter) ignorePermanentError(err error) error {
	if platform.IsPermanent(err) {
		a.log.Warn("cannot catch up on missed posts; skipping them", "error", err)
		return nil
	}
	return err
}

func (a *Adapter) catchUpChannel(ctx context.Context, channel string, since int64) error {
	posts, err := a.fetchChangedPosts(ctx, channel, since)
	if err != nil {
		return err
	}
	var messages []platform.Message
	for _, post := range slices.SortedFunc(maps.Values(posts), func(a, b *model.Post) int { return cmp.Compare(a.CreateAt, b.CreateAt) }) {
		// The list also has the old versions of edited posts, and posts that only got a reply or a reaction.
		if post.OriginalId != "" || max(post.CreateAt, post.EditAt, post.DeleteAt) < since {
			continue
		}
		converted, err := a.convertPost(post, "")
		if err != nil {
			return err
		}
		messages = append(messages, converted...)
	}
	return a.handler.EnqueueMessages(ctx, messages...)
}

func (a *Adapter) fetchChangedPosts(ctx context.Context, channel string, since int64) (map[string]*model.Post, error) {
	changed, err := retryOnRateLimit(ctx, func() (*model.PostList, *model.Response, error) {
		return validatePostList(a.api.GetPostsSince(channel, since, false))
	})
	if err != nil {
		return nil, err
	}
	// If the list was truncated, paging through the channel, newest first, recovers at least the new posts.
	for page, hasMore := 0, len(changed.Posts) >= maxChangedPostCount; hasMore; page++ {
		list, err := retryOnRateLimit(ctx, func() (*model.PostList, *model.Response, error) {
			return validatePostList(a.api.GetPostsForChannel(channel, page, pageSize, "", false))
		})
		if err != nil {
			return nil, err
		}
		maps.Copy(changed.Posts, list.Posts)
		hasMore = len(list.Order) == pageSize && list.Posts[list.Order[pageSize-1]].CreateAt >= since
	}
	return changed.Posts, nil
}

// retryOnRateLimit repeats call after each rate limit. Restarting the whole catch-up would hit the limit again.
func retryOnRateLimit[T any](ctx context.Context, call func() (T, *model.Response, error)) (T, error) {
	for {
		result, response, err := call()
		err = classifyError(response, err)
		rateLimit, isRateLimited := errors.AsType[*platform.RateLimitError](err)
		if !isRateLimited {
			return result, err
		}
		select {
		case <-ctx.Done():
			return result, ctx.Err()
		case <-time.After(rateLimit.RetryAfter):
		}
	}
}
