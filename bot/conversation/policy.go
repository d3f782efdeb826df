package conversation

import (
	"slices"

	"whybot/rules"
	"whybot/store/thread"
)

// allowsAutoReply reports whether the bot may reply to c without a request.
func (d *decider) allowsAutoReply(c *thread.Case) bool {
	return d.input.Settings.Mode != thread.ModeMentionOnly &&
		!slices.Contains(d.input.MutedUserIDs, c.RequesterID) &&
		!slices.ContainsFunc(d.thread.Pastes, d.isStaffReply) &&
		!slices.ContainsFunc(d.input.Pending, d.supersedesMessage)
}

// isStaffReply reports whether staff wrote p in another user's thread.
func (d *decider) isStaffReply(p thread.Paste) bool {
	return p.FromStaff && p.ID != d.thread.Key && p.SenderID != d.thread.AuthorID()
}

// supersedesMessage reports whether later deletes the message or is a staff reply. That occurs in the backlog after an outage.
func (d *decider) supersedesMessage(later PendingMessage) bool {
	if later.IsDeleted {
		return later.Key == d.message.Key || later.DeletesThread
	}
	return !later.IsEdit && d.isStaffReply(thread.Paste{ID: later.Key, SenderID: later.SenderID, FromStaff: later.FromStaff})
}

// isDuplicateAnswer reports whether a case other than c has already been answered with f, which may be nil.
func (d *decider) isDuplicateAnswer(c *thread.Case, f *rules.Finding) bool {
	return f != nil && slices.ContainsFunc(d.thread.Cases, func(other *thread.Case) bool {
		if other == c || other.State == thread.Unanswered || other.Rule != f.Rule && !slices.Contains(other.RejectedRules, f.Rule) {
			return false
		}
		return slices.ContainsFunc(d.diagnoseCase(other).Result.Findings, func(given *rules.Finding) bool { return isSameAnswer(given, f) })
	})
}
