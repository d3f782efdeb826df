package demo

import (
	"cmp"
	"context"
	"errors"
	"io"
	"slices"
	"strconv"
	"sync"
	"time"

	"whybot/bot/platform"
	"whybot/bot/reply"
	"whybot/store/cluster"
)

const channelID = "hpc-help"

// message has either the visitor's Text or the bot's Reply.
type message struct {
	ID, Thread string
	EditCount  int
	Text       string
	Reply      *reply.Reply
	// IsPrivate marks a message that a real platform would show only to the visitor.
	IsPrivate bool
}

// channel is a platform.Client with one channel and one user, in memory.
type channel struct {
	mutex    sync.Mutex
	messages []message
	lastID   int
	// latestThread is where a direct message is shown.
	latestThread string
}

// appendMessage assigns m an id. If m has no thread, it starts one.
func (c *channel) appendMessage(m message) message {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.lastID++
	m.ID = "m" + strconv.Itoa(c.lastID)
	if m.IsPrivate {
		m.Thread = cmp.Or(m.Thread, c.latestThread)
	}
	m.Thread = cmp.Or(m.Thread, m.ID)
	c.messages, c.latestThread = append(c.messages, m), m.Thread
	return m
}

type threadView struct {
	ID         string
	Messages   []message
	IsAnswered bool
}

func (c *channel) listThreads() []*threadView {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	var threads []*threadView
	byID := map[string]*threadView{}
	for _, m := range c.messages {
		if byID[m.Thread] == nil {
			byID[m.Thread] = &threadView{ID: m.Thread}
			threads = append(threads, byID[m.Thread])
		}
		t := byID[m.Thread]
		t.Messages, t.IsAnswered = append(t.Messages, m), t.IsAnswered || m.Reply != nil
	}
	return threads
}

func (c *channel) Name() string { return "demo" }

// Capabilities returns the limits of Slack and Mattermost.
func (c *channel) Capabilities() platform.Capabilities {
	return platform.Capabilities{MaxListingLength: reply.MaxListingLength, MaxFormLength: 3000}
}

func (c *channel) CreatePost(_ context.Context, destination platform.Destination, _ platform.IdempotencyKey, content *reply.Reply,
) (platform.Post, error) {
	m := c.appendMessage(message{Thread: destination.Thread, Reply: content, IsPrivate: destination.User != ""})
	return platform.Post{Channel: destination.Channel, ID: m.ID}, nil
}

func (c *channel) EditPost(_ context.Context, post platform.Post, content *reply.Reply) error {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if i := slices.IndexFunc(c.messages, func(m message) bool { return m.ID == post.ID }); i >= 0 {
		c.messages[i].Reply = content
		c.messages[i].EditCount++
	}
	return nil
}

func (c *channel) DeletePost(_ context.Context, post platform.Post) error {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.messages = slices.DeleteFunc(c.messages, func(m message) bool { return m.ID == post.ID })
	return nil
}

// FindPosts returns no post, because CreatePost never fails.
func (c *channel) FindPosts(context.Context, platform.Destination, platform.IdempotencyKey, time.Time) ([]platform.Post, error) {
	return nil, nil
}

func (c *channel) OpenAttachment(context.Context, platform.Attachment) (io.ReadCloser, error) {
	return nil, errors.ErrUnsupported
}

func (c *channel) Permalink(string, string) string { return "" }

func (c *channel) LookUpPerson(_ context.Context, userID string) (cluster.Identity, error) {
	return cluster.Identity{ID: userID}, nil
}

func (c *channel) IsGroupMember(context.Context, string, string) (bool, error) { return false, nil }
