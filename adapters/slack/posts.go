package slack

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"
	"time"

	"whybot/bot/platform"
	"whybot/bot/reply"

	"github.com/slack-go/slack"
)

func buildMessageOptions(m message, extraOptions ...slack.MsgOption) []slack.MsgOption {
	return append(extraOptions, slack.MsgOptionText(m.Text, false), slack.MsgOptionBlocks(m.Blocks...),
		slack.MsgOptionDisableMarkdown(), slack.MsgOptionDisableLinkUnfurl(), slack.MsgOptionDisableMediaUnfurl())
}

// CreatePost implements platform.Client. Slack accepts a user's id as the channel of a direct message.
func (a *Adapter) CreatePost(ctx context.Context, to platform.Destination, key platform.IdempotencyKey, content *reply.Reply,
) (platform.Post, error) {
	var channel, ts string
	err := renderMessage(content, string(key)).sendWithTruncation(func(m message) (err error) {
		options := buildMessageOptions(m, slack.MsgOptionTS(to.Thread))
		channel, ts, err = a.writeAPI.PostMessageContext(ctx, cmp.Or(to.Channel, to.User), options...)
		return err
	})
	return platform.Post{Channel: cmp.Or(channel, to.Channel), ID: ts}, classifyError(err)
}

// notEditableErrorCodes are the errors of chat.update after which a new post can succeed.
var notEditableErrorCodes = []string{"edit_window_closed", "cant_update_message", "block_mismatch"}

// EditPost implements platform.Client.
func (a *Adapter) EditPost(ctx context.Context, post platform.Post, content *reply.Reply) error {
	err := renderMessage(content, "").sendWithTruncation(func(m message) error {
		_, _, _, err := a.writeAPI.UpdateMessageContext(ctx, post.Channel, post.ID, buildMessageOptions(m)...)
		return err
	})
	if slices.Contains(notEditableErrorCodes, getErrorCode(err)) {
		return platform.ErrNotEditable
	}
	return classifyError(err)
}

// DeletePost implements platform.Client.
func (a *Adapter) DeletePost(ctx context.Context, post platform.Post) error {
	_, _, err := a.api.DeleteMessageContext(ctx, post.Channel, post.ID)
	return classifyError(err)
}

// maxClockSkew is how far Slack's clock may lag behind the local clock.
const maxClockSkew = 5 * time.Minute

// FindPosts implements platform.Client. If Slack denies access to the history, it returns the posts for which this process
// has received an event.
func (a *Adapter) FindPosts(ctx context.Context, in platform.Destination, key platform.IdempotencyKey, since time.Time,
) ([]platform.Post, error) {
	posts, err := a.searchHistory(ctx, in, key, since)
	// A token type that is not allowed to read threads can still post.
	if !platform.IsPermanent(classifyError(err)) && getErrorCode(err) != "not_allowed_token_type" {
		return posts, classifyError(err)
	}
	return slices.DeleteFunc(a.receivedPosts.Keys(), func(post platform.Post) bool {
		postKey, _ := a.receivedPosts.Peek(post)
		return postKey != key
	}), platform.Permanent(err)
}

// maxReceivedPostCount is the capacity of Adapter.receivedPosts.
const maxReceivedPostCount = 1000

// recordOwnPost updates a.receivedPosts if e creates or deletes a post of the bot.
func (a *Adapter) recordOwnPost(e event) {
	if e.User == a.self.UserID && len(e.Blocks) > 0 {
		a.receivedPosts.Add(platform.Post{Channel: e.Channel, ID: e.TS}, platform.IdempotencyKey(e.Blocks[0].BlockID))
	} else if e.DeletedTS != "" {
		a.receivedPosts.Remove(platform.Post{Channel: e.Channel, ID: e.DeletedTS})
	}
}

// searchHistory returns the posts whose first block has the id key.
func (a *Adapter) searchHistory(ctx context.Context, in platform.Destination, key platform.IdempotencyKey, since time.Time,
) (posts []platform.Post, err error) {
	if in.User != "" {
		direct, _, _, err := a.api.OpenConversationContext(ctx, &slack.OpenConversationParameters{Users: []string{in.User}})
		if err != nil {
			return nil, err
		}
		in.Channel = direct.ID
	}
	for cursor := ""; ; {
		messages, next, err := a.fetchMessagePage(ctx, in, since.Add(-maxClockSkew), cursor)
		for _, m := range messages {
			if blocks := m.Blocks.BlockSet; len(blocks) > 0 && blocks[0].ID() == string(key) {
				posts = append(posts, platform.Post{Channel: in.Channel, ID: m.Timestamp})
			}
		}
		if cursor = next; err != nil || cursor == "" {
			return posts, err
		}
	}
}

func (a *Adapter) fetchMessagePage(ctx context.Context, in platform.Destination, since time.Time,
	cursor string) (messages []slack.Message, next string, err error) {
	if in.Thread != "" {
		messages, _, next, err = a.api.GetConversationRepliesContext(ctx,
			&slack.GetConversationRepliesParameters{ChannelID: in.Channel, Timestamp: in.Thread, Cursor: cursor})
		return messages, next, err
	}
	history, err := a.api.GetConversationHistoryContext(ctx,
		&slack.GetConversationHistoryParameters{ChannelID: in.Channel, Oldest: strconv.FormatInt(since.Unix(), 10), Cursor: cursor})
	if err != nil {
		return nil, "", err
	}
	return history.Messages, history.ResponseMetaData.NextCursor, nil
}

// Permalink implements platform.Client.
func (a *Adapter) Permalink(channel, ts string) string {
	if a.self.URL == "" {
		return ""
	}
	return strings.TrimSuffix(a.self.URL, "/") + "/archives/" + channel + "/p" + strings.ReplaceAll(ts, ".", "")
}
