package testbot

import (
	"bytes"
	"context"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"whybot/bot/platform"
	"whybot/bot/reply"
	"whybot/store/cluster"
)

// PlatformName is the result of Client.Name.
const PlatformName = "test"

// The ids of users and groups. Any other string is also a valid user id.
const (
	Requester  = "UREQUESTER"
	OtherUser  = "UOTHER"
	ThirdUser  = "UTHIRD"
	Staff      = "USTAFF"
	Admin      = "UADMIN"
	StaffGroup = "GSTAFF"
)

// The ids of channels. Any other string is also a valid id of a public channel.
const (
	HelpChannel    = "CHELP"
	StaffChannel   = "CSTAFF"
	PrivateChannel = "CPRIVATE"
)

const directChannelPrefix = "direct-"

// DirectChannel returns the id of the channel between userID and the bot.
func DirectChannel(userID string) string { return directChannelPrefix + userID }

func isDirectChannel(channelID string) bool { return strings.HasPrefix(channelID, directChannelPrefix) }

// Post is a message of the bot. Thread is empty for a post outside threads.
type Post struct {
	ID, Channel, Thread string
	// Text is Reply in reply.PlainStyle.
	Text  string
	Reply *reply.Reply

	key platform.IdempotencyKey
}

// Call describes a call of the bot to the Client.
type Call struct {
	// Method is the name of a method of platform.Client, such as "CreatePost".
	Method string
	// Argument is the thread id for CreatePost and FindPosts, the post id for EditPost and DeletePost, the file name for
	// OpenAttachment, and the user id for LookUpPerson and IsGroupMember.
	Argument string
}

// ErrResponseLost is a fault that lets the call take effect before it fails.
var ErrResponseLost = errors.New("connection closed before the response")

// DelayedEffect is a fault that fails the call at once, and lets it take effect after Delay.
type DelayedEffect struct{ Delay time.Duration }

func (DelayedEffect) Error() string { return "gateway timeout" }

var errNotFound = platform.Permanent(errors.New("not found"))

// Client is an in-memory platform.Client. Change its exported fields only while the queue is not running.
type Client struct {
	// Limits is the result of Capabilities.
	Limits platform.Capabilities
	// Identities is keyed by user id. A user without an entry has no verified attributes.
	Identities map[string]cluster.Identity
	// GroupMembers holds the user ids of each group id.
	GroupMembers map[string][]string

	mutex            sync.Mutex
	selectFault      func(Call) error
	lastID           int
	messages         map[string]platform.Message
	contentByAddress map[string][]byte
	posts            []Post
}

// NewClient returns a platform without messages, on which Staff is the only member of StaffGroup.
func NewClient() *Client {
	return &Client{
		Limits:     platform.Capabilities{MaxListingLength: reply.MaxListingLength, MaxFormLength: 3000},
		Identities: map[string]cluster.Identity{}, GroupMembers: map[string][]string{StaffGroup: {Staff}},
		messages: map[string]platform.Message{}, contentByAddress: map[string][]byte{},
	}
}

// InjectFaults calls selectFault before each later call of the bot, which then fails with a non-nil result.
// selectFault may block or panic, and is called concurrently. A nil selectFault ends the faults.
func (c *Client) InjectFaults(selectFault func(Call) error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.selectFault = selectFault
}

func (c *Client) hasFaults() bool {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return c.selectFault != nil
}

// serveCall runs effect with the mutex held, unless a fault prevents it. A failed call returns the zero Result.
func serveCall[Result any](c *Client, call Call, effect func() (Result, error)) (result Result, fault error) {
	c.mutex.Lock()
	selectFault := c.selectFault
	c.mutex.Unlock()
	if selectFault != nil {
		fault = selectFault(call)
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if fault == nil {
		return effect()
	}
	if errors.Is(fault, ErrResponseLost) {
		_, _ = effect()
	}
	if delayed, found := errors.AsType[DelayedEffect](fault); found {
		time.AfterFunc(delayed.Delay, func() {
			c.mutex.Lock()
			defer c.mutex.Unlock()
			_, _ = effect()
		})
	}
	return result, fault
}

func (c *Client) generateID(prefix string) string {
	c.lastID++
	return prefix + strconv.Itoa(c.lastID)
}

// ListPosts returns the current version of the bot's posts in channelID, oldest first.
func (c *Client) ListPosts(channelID string) []Post {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return slices.DeleteFunc(slices.Clone(c.posts), func(p Post) bool { return p.Channel != channelID })
}

// Name implements platform.Client.
func (*Client) Name() string { return PlatformName }

// Capabilities implements platform.Client.
func (c *Client) Capabilities() platform.Capabilities { return c.Limits }

func resolveChannel(to platform.Destination) string {
	if to.Channel == "" {
		return DirectChannel(to.User)
	}
	return to.Channel
}

// CreatePost implements platform.Client. It fails permanently in a thread that was deleted with its replies.
func (c *Client) CreatePost(_ context.Context, to platform.Destination, key platform.IdempotencyKey, content *reply.Reply,
) (platform.Post, error) {
	return serveCall(c, Call{"CreatePost", to.Thread}, func() (platform.Post, error) {
		if c.messages[to.Thread].DeletesThread {
			return platform.Post{}, errNotFound
		}
		post := Post{ID: c.generateID("post"), Channel: resolveChannel(to), Thread: to.Thread, Text: content.String(), Reply: content, key: key}
		c.posts = append(c.posts, post)
		return platform.Post{Channel: post.Channel, ID: post.ID}, nil
	})
}

// FindPosts implements platform.Client.
func (c *Client) FindPosts(_ context.Context, in platform.Destination, key platform.IdempotencyKey, _ time.Time) ([]platform.Post, error) {
	return serveCall(c, Call{"FindPosts", in.Thread}, func() (found []platform.Post, _ error) {
		for _, post := range c.posts {
			if post.key == key && post.Channel == resolveChannel(in) {
				found = append(found, platform.Post{Channel: post.Channel, ID: post.ID})
			}
		}
		return found, nil
	})
}

// EditPost implements platform.Client.
func (c *Client) EditPost(_ context.Context, post platform.Post, content *reply.Reply) error {
	return c.changePost("EditPost", post, func(index int) { c.posts[index].Text, c.posts[index].Reply = content.String(), content })
}

// DeletePost implements platform.Client.
func (c *Client) DeletePost(_ context.Context, post platform.Post) error {
	return c.changePost("DeletePost", post, func(index int) { c.posts = slices.Delete(c.posts, index, index+1) })
}

func (c *Client) changePost(method string, post platform.Post, change func(index int)) error {
	_, err := serveCall(c, Call{method, post.ID}, func() (int, error) {
		index := slices.IndexFunc(c.posts, func(p Post) bool { return p.ID == post.ID && p.Channel == post.Channel })
		if index < 0 {
			return index, errNotFound
		}
		change(index)
		return index, nil
	})
	return err
}

// OpenAttachment implements platform.Client.
func (c *Client) OpenAttachment(_ context.Context, file platform.Attachment) (io.ReadCloser, error) {
	return serveCall(c, Call{"OpenAttachment", file.Name}, func() (io.ReadCloser, error) {
		content, found := c.contentByAddress[file.Address]
		if !found {
			return nil, errNotFound
		}
		return io.NopCloser(bytes.NewReader(content)), nil
	})
}

// Permalink implements platform.Client.
func (*Client) Permalink(channelID, messageID string) string {
	return "https://chat.test/" + channelID + "/" + messageID
}

// LookUpPerson implements platform.Client.
func (c *Client) LookUpPerson(_ context.Context, userID string) (cluster.Identity, error) {
	return serveCall(c, Call{"LookUpPerson", userID}, func() (cluster.Identity, error) {
		identity := c.Identities[userID]
		identity.ID = userID
		return identity, nil
	})
}

// IsGroupMember implements platform.Client.
func (c *Client) IsGroupMember(_ context.Context, userID, groupID string) (bool, error) {
	return serveCall(c, Call{"IsGroupMember", userID}, func() (bool, error) { return slices.Contains(c.GroupMembers[groupID], userID), nil })
}
