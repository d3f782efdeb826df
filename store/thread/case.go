package thread

import "time"

// State is the state of a case. The values are part of the store's format.
type State string

// The states of a failure.
const (
	// Unanswered has no reply.
	Unanswered State = "unanswered"
	// Answered has a reply, which is posted or queued.
	Answered State = "answered"
	// Solved has a reply that the requester or staff confirmed.
	Solved State = "solved"
	// Removed had a reply that the requester or staff deleted.
	Removed State = "removed"
)

// The states of a command that was given in a message.
const (
	// CommandAnswered runs again when its message is edited.
	CommandAnswered State = "commanded"
	// CommandExecuted had a side effect, and does not run again.
	CommandExecuted State = "executed"
)

// Case is one failure or one command in a thread, with the bot's reply to it.
type Case struct {
	ID, Thread  MessageKey
	RequesterID string
	// IsPrivate means that the case's pastes may not be shown in another channel.
	IsPrivate bool
	// IsDirect means that only the requester can read the case's reply.
	IsDirect bool
	OpenedAt time.Time
	State    State
	// Rule and Cause are those of the best finding that was not rejected. Any of the three may be empty.
	Cluster, Rule, Cause string
	// ErrorSignature is the generalised error line of a failure that the rules did not explain.
	ErrorSignature string
	// ShadowedRules matched in shadow mode. RejectedRules got a "Not it" vote.
	ShadowedRules, RejectedRules []string
	// ReplyHash detects a change in the reply's text.
	ReplyHash string
	// Post is the reply's message. It is zero until the platform has accepted it.
	Post Post
}

// IsFailure reports whether c is a failure and not a command.
func (c *Case) IsFailure() bool { return c.State != CommandAnswered && c.State != CommandExecuted }

// IsAnswered reports whether c is a failure that has a reply.
func (c *Case) IsAnswered() bool { return c.State == Answered || c.State == Solved }

// IsClosed reports whether c.State is Solved or Removed, or every candidate rule was rejected.
func (c *Case) IsClosed() bool {
	return c.State == Solved || c.State == Removed || len(c.RejectedRules) > 0 && c.Rule == ""
}

// Post identifies a message of the bot by the platform's ids. The JSON keys are part of the store's format.
type Post struct {
	Channel string `json:"Channel"`
	ID      string `json:"ID"`
}
