// Package conversation is the policy of a thread: which case a message belongs to, and when the bot posts, edits or
// deletes a reply. It performs no I/O and reads no clock.
package conversation

import (
	"whybot/bot/diagnosis"
	"whybot/bot/platform"
	"whybot/bot/reply"
	"whybot/internal/textfile"
	"whybot/rules"
	"whybot/store/thread"
)

// Thread is the state in which an event occurs.
type Thread struct {
	Stored   thread.Thread
	Settings thread.ChannelSettings
	// MutedUserIDs holds those of the event's sender and its case's requester who turned off automatic replies.
	MutedUserIDs []string
	// Pending holds the thread's queued messages that follow the event.
	Pending []PendingMessage
	// Diagnose returns the diagnosis of files for requesterID. Equal arguments must give equal results.
	Diagnose func(files []textfile.File, clusterName, requesterID string) diagnosis.Diagnosis
	// Redact removes from text the secrets that were found anywhere in the thread. It is nil if there are none.
	Redact func(text string) string
}

// PendingMessage is a message that is queued and not yet processed.
type PendingMessage struct {
	Key                              thread.MessageKey
	SenderID                         string
	FromStaff                        bool
	IsEdit, IsDeleted, DeletesThread bool
}

// Decision is the effect of an event. The caller stores Change and Actions in one transaction.
type Decision struct {
	Change  thread.Change
	Actions []Action
	Outcome Outcome
	// AnsweredCauses holds the cause of each new answer.
	AnsweredCauses []string
	// CountedVote is empty unless the event was a vote that applied.
	CountedVote Vote
	// RuleErrors holds the rules that failed in the case's diagnosis.
	RuleErrors []rules.RuleError
}

// Action is a post to create, edit or delete.
type Action struct {
	// Post is the post to edit or delete. If it is zero, a post is created at To.
	Post thread.Post
	To   platform.Destination
	// Reply is nil to delete Post.
	Reply *reply.Reply
	// Case is the case that records the created post, or empty.
	Case thread.MessageKey
	// LinkTo is a message whose permalink the caller adds to Reply, or empty.
	LinkTo thread.MessageKey
	// Reports are checked for an incident, which the caller notes in Reply.
	Reports []thread.Report
}

// Outcome summarises a decision. It is a label of the metric whybot_messages_total.
type Outcome string

// The outcomes.
const (
	OutcomeSilent       Outcome = "silent"
	OutcomeAnswered     Outcome = "answered"
	OutcomeEdited       Outcome = "edited"
	OutcomeReplyDeleted Outcome = "withdrawn"
	OutcomePasteDeleted Outcome = "forgotten"
	OutcomeThrottled    Outcome = "throttled"
	OutcomeFailed       Outcome = "failed"
)

// Decide returns the effect of event on t. It changes neither.
func Decide(t Thread, event Event) Decision {
	d := newDecider(t, event.message())
	hadSecret := containsSecret(d.thread.FindPaste(d.message.Key))
	event.applyTo(d)
	d.redactStoredPastes()
	if !hadSecret {
		d.warnOfSecrets()
	}
	return d.buildDecision()
}
