package conversation

import (
	"time"

	"whybot/bot/diagnosis"
	"whybot/bot/reply"
	"whybot/internal/textfile"
	"whybot/store/thread"
)

// Event is one of the event types in this file.
type Event interface {
	// message returns the message that caused the event, or the zero Message.
	message() Message
	applyTo(d *decider)
}

// Message describes the message that caused an event.
type Message struct {
	Key        thread.MessageKey
	SenderID   string
	ReceivedAt time.Time
	// Text is redacted, and SecretKinds names the secrets that were removed from it and from its attachments.
	Text        string
	SecretKinds []string
	// FromStaff is needed only for MessageReceived and MessageThrottled.
	FromStaff bool
	// See platform.Message for the last three.
	IsEdit, HasAttachments, IsRequest, IsDirect, IsPrivate bool
}

// MessageReceived is a new or edited message that is not a command.
type MessageReceived struct {
	Message Message
	// Files holds the message's text without a command prefix, and then its attachments in full.
	Files []textfile.File
	// Diagnosis is that of Files alone.
	Diagnosis diagnosis.Diagnosis
	// SelectedCluster is the cluster that the sender selected for the message, or empty.
	SelectedCluster string
	// StatedCluster is the stored cluster that ParseClusterStatement finds in the message, or empty.
	StatedCluster string
	// AttachmentError explains why an attachment was not read, or is nil.
	AttachmentError *reply.Reply
}

// CommandHandled is a new or edited message that was routed to a command.
type CommandHandled struct {
	Message Message
	// Reply is nil if the command did not run because its case is in the state thread.CommandExecuted.
	Reply *reply.Reply
	// HadSideEffect means that an edit of the message must not run the command again.
	HadSideEffect bool
	// QuotesThread means that Reply quotes the thread's pastes, and must be deleted when they change.
	// ButtonData is then stored for its buttons.
	QuotesThread bool
	ButtonData   string
	// CheckedScript holds the excerpts of a script that was checked. A later log or cluster name may refer to it.
	CheckedScript []textfile.File
}

// MessageDeleted is the deletion of a message, which may be one of the bot's.
type MessageDeleted struct {
	Message       Message
	DeletesThread bool
}

// MessageThrottled is a message that is skipped because its sender exceeded a rate limit.
type MessageThrottled struct {
	Message Message
	// Notice tells the sender about the limit. It is nil if they have been told.
	Notice *reply.Reply
}

// ProcessingFailed is a message or a vote whose task has used up its attempts.
type ProcessingFailed struct {
	// Message is zero for a vote.
	Message    Message
	IsDeletion bool
}

// VoteCast is an authorised click on a button that changes an answer.
type VoteCast struct {
	Case thread.MessageKey
	Vote Vote
	// RejectedCount is the case's number of rejected rules when the button was created.
	RejectedCount int
	// PreviousVoteAt is the time of the vote that produced the button, or zero.
	PreviousVoteAt, CastAt time.Time
}

func (e MessageReceived) message() Message  { return e.Message }
func (e CommandHandled) message() Message   { return e.Message }
func (e MessageDeleted) message() Message   { return e.Message }
func (e MessageThrottled) message() Message { return e.Message }
func (e ProcessingFailed) message() Message { return e.Message }
func (VoteCast) message() Message           { return Message{} }
