package platform

import "time"

// Message is the current version of a user's message. Adapters drop the messages of bots and of the platform itself.
//
// Queued messages are stored as JSON, so the keys in this file are part of the store's format.
type Message struct {
	Channel string `json:"Channel"`
	ID      string `json:"ID"`
	// Thread is the id of the thread's first message, which may be this one.
	Thread string `json:"Thread"`
	// Version is zero for a new message, and increases with each edit.
	Version int64 `json:"Version"`
	// SentAt is when the message was written or last edited.
	SentAt time.Time `json:"At"`
	User   User      `json:"User"`
	// Text is what the user typed, without the platform's markup and the mention of the bot.
	Text        string       `json:"Text"`
	Attachments []Attachment `json:"Attachments"`
	// IsRequest means that the message mentions the bot or is a direct message.
	IsRequest bool `json:"Asked"`
	// IsDirect means that only the sender can read a reply.
	IsDirect bool `json:"Direct"`
	// IsPrivate means that the channel is not open to all users.
	IsPrivate bool `json:"Private"`
	// IsDeleted marks a deletion, which needs only Channel, ID and Thread.
	IsDeleted bool `json:"Deleted"`
	// DeletesThread means that the replies were deleted with the message.
	DeletesThread bool `json:"WithReplies"`
	// Cluster is empty unless the sender selected one.
	Cluster string `json:"Cluster"`
}

// User is a person on a platform. Only ID can be trusted, and Name may be empty.
type User struct {
	ID   string `json:"ID"`
	Name string `json:"Name"`
}

// Attachment describes a file that has not been downloaded.
type Attachment struct {
	Name string `json:"Name"`
	// Address is opaque to the bot, which passes it to Client.OpenAttachment.
	Address string `json:"Address"`
	// MediaType is the platform's guess, and may be empty.
	MediaType string `json:"Type"`
	Size      int64  `json:"Size"`
}

// Destination is where a post goes: a channel with an optional thread, or else a user's direct messages.
type Destination struct {
	Channel string `json:"Channel"`
	Thread  string `json:"Thread"`
	User    string `json:"User"`
}

// SlashCommand is a slash command.
type SlashCommand struct {
	Channel string
	User    User
	// Name is the slash command itself, such as "/whynode", and Text is what follows it.
	Name, Text string
	// Cluster is empty unless the sender selected one.
	Cluster string
}

// Interaction is a click on a button, or the submission of a dialog with its Text. The adapter has authenticated it.
type Interaction struct {
	Channel              string
	User                 User
	Action, Object, Text string
}
