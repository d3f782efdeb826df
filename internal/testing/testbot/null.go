package testbot

import (
	"context"
	"io"
	"time"

	"whybot/bot/platform"
	"whybot/bot/reply"
	"whybot/store/cluster"
)

// NullClient is a platform.Client without users or files, which discards every post. Embed it to override single methods.
type NullClient struct{}

// Name implements platform.Client.
func (NullClient) Name() string { return "test" }

// Capabilities implements platform.Client.
func (NullClient) Capabilities() platform.Capabilities {
	return platform.Capabilities{MaxListingLength: reply.MaxListingLength, MaxFormLength: 3000}
}

// CreatePost implements platform.Client.
func (NullClient) CreatePost(_ context.Context, to platform.Destination, key platform.IdempotencyKey, _ *reply.Reply,
) (platform.Post, error) {
	return platform.Post{Channel: to.Channel, ID: string(key)}, nil
}

// FindPosts implements platform.Client.
func (NullClient) FindPosts(context.Context, platform.Destination, platform.IdempotencyKey, time.Time) ([]platform.Post, error) {
	return nil, nil
}

// EditPost implements platform.Client.
func (NullClient) EditPost(context.Context, platform.Post, *reply.Reply) error { return nil }

// DeletePost implements platform.Client.
func (NullClient) DeletePost(context.Context, platform.Post) error { return nil }

// OpenAttachment implements platform.Client.
func (NullClient) OpenAttachment(context.Context, platform.Attachment) (io.ReadCloser, error) {
	return nil, platform.Permanent(io.ErrUnexpectedEOF)
}

// Permalink implements platform.Client.
func (NullClient) Permalink(string, string) string { return "" }

// LookUpPerson implements platform.Client.
func (NullClient) LookUpPerson(_ context.Context, userID string) (cluster.Identity, error) {
	return cluster.Identity{ID: userID}, nil
}

// IsGroupMember implements platform.Client.
func (NullClient) IsGroupMember(context.Context, string, string) (bool, error) { return false, nil }
