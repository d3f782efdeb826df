package conversation

import (
	"strconv"
	"strings"
	"time"

	"whybot/bot/reply"
	"whybot/store/thread"
)

// Vote is the action of a button that changes an answer. The values are in posted buttons and in the store.
type Vote string

// The votes.
const (
	VoteSolved   Vote = "solved"
	VoteRejected Vote = "notit"
	VoteRemove   Vote = "remove"
)

// DetailsAction is the action of the button that shows more of an answer, and changes nothing.
const DetailsAction = "more"

// doubleClickWindow is the time after a vote in which a click on the edited answer is ignored. The edit can be faster than
// the second click of a double click, and nobody reads an answer in that time.
const doubleClickWindow = 1500 * time.Millisecond

// addButtons gives each button the object "CASE REJECTED_COUNT", followed by votedAt in Unix milliseconds unless that is zero.
func addButtons(answer *reply.Reply, c thread.Case, hasDetails bool, votedAt time.Time) {
	object := string(c.ID) + " " + strconv.Itoa(len(c.RejectedRules))
	if !votedAt.IsZero() {
		object += " " + strconv.FormatInt(votedAt.UnixMilli(), 10)
	}
	addButton := func(label, action string) {
		answer.Buttons = append(answer.Buttons, reply.Button{Label: label, Action: action, Object: object})
	}
	if c.State == thread.Solved {
		answer.AddNote("That solved it.")
	} else if c.Rule != "" {
		addButton("That solved it", string(VoteSolved))
		addButton("Not it", string(VoteRejected))
	}
	if hasDetails && c.Rule != "" {
		addButton("More", DetailsAction)
	}
	addButton("Remove", string(VoteRemove))
}

// ParseButton returns the vote of an answer's button, without CastAt.
func ParseButton(action, object string) VoteCast {
	caseID, rest, _ := strings.Cut(object, " ")
	rejectedCount, votedAt, _ := strings.Cut(rest, " ")
	vote := VoteCast{Case: thread.MessageKey(caseID), Vote: Vote(action)}
	vote.RejectedCount, _ = strconv.Atoi(rejectedCount)
	if milliseconds, err := strconv.ParseInt(votedAt, 10, 64); err == nil {
		vote.PreviousVoteAt = time.UnixMilli(milliseconds)
	}
	return vote
}

// applyTo ignores a vote on an answer that has changed since its button was created, and the second click of a double click.
func (e VoteCast) applyTo(d *decider) {
	c := d.thread.FindCase(e.Case)
	if c == nil || !c.IsAnswered() || !e.PreviousVoteAt.IsZero() && e.CastAt.Sub(e.PreviousVoteAt) < doubleClickWindow {
		return
	}
	if isCurrent := c.State == thread.Answered && c.Rule != "" && e.RejectedCount == len(c.RejectedRules); !isCurrent && e.Vote != VoteRemove {
		return
	}
	d.decision.CountedVote = e.Vote
	switch e.Vote {
	case VoteSolved:
		transition(c, solvedByUser)
	case VoteRejected:
		c.RejectedRules = append(c.RejectedRules, c.Rule)
	case VoteRemove:
		d.deletePost(c)
		transition(c, removedByUser)
		d.saveCase(c, nil)
		return
	}
	d.updateReply(c, d.diagnoseCase(c), caseUpdate{isRevision: true, votedAt: e.CastAt})
}
