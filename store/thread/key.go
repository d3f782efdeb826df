// Package thread models what is stored of a chat thread: its pastes, its cases and their incident reports.
package thread

import "strings"

// The keys are unique across platforms. Their text is part of the store's format.
type (
	// ChannelKey identifies a channel, as "platform/channel".
	ChannelKey string
	// MessageKey identifies a message, as "platform/channel/message". A thread or a case has the key of its first message.
	MessageKey string
	// UserKey identifies a user, as "platform/user".
	UserKey string
)

// NewChannelKey returns the key of channelID on platform.
func NewChannelKey(platform, channelID string) ChannelKey {
	return ChannelKey(platform + "/" + channelID)
}

// NewUserKey returns the key of userID on platform.
func NewUserKey(platform, userID string) UserKey { return UserKey(platform + "/" + userID) }

// NewMessageKey returns the key of messageID in channelID on platform.
func NewMessageKey(platform, channelID, messageID string) MessageKey {
	return MessageKey(platform + "/" + channelID + "/" + messageID)
}

// Platform returns the name of the channel's platform.
func (k ChannelKey) Platform() string { return splitKey(string(k))[0] }

// ChannelID returns the platform's id of the channel.
func (k ChannelKey) ChannelID() string { return splitKey(string(k))[1] }

// Platform returns the name of the message's platform.
func (k MessageKey) Platform() string { return splitKey(string(k))[0] }

// ChannelID returns the platform's id of the message's channel.
func (k MessageKey) ChannelID() string { return splitKey(string(k))[1] }

// MessageID returns the platform's id of the message.
func (k MessageKey) MessageID() string { return splitKey(string(k))[2] }

// Channel returns the key of the message's channel.
func (k MessageKey) Channel() ChannelKey { return NewChannelKey(k.Platform(), k.ChannelID()) }

func splitKey(key string) (parts [3]string) {
	parts[0], key, _ = strings.Cut(key, "/")
	parts[1], parts[2], _ = strings.Cut(key, "/")
	return parts
}
