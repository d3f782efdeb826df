package conversation

import (
	"cmp"

	"whybot/store/thread"
)

// applyTo deletes the stored paste, and every reply that depends on it.
func (e MessageDeleted) applyTo(d *decider) {
	key := d.message.Key
	if d.decision.Outcome = OutcomePasteDeleted; e.DeletesThread {
		d.deleteThread()
		return
	}
	if c := d.thread.FindLatestCase(func(c *thread.Case) bool { return c.IsFailure() && c.Post.ID == key.MessageID() }); c != nil {
		c.Post = thread.Post{} // a moderator deleted the bot's reply
		transition(c, removedByUser)
		d.saveCase(c, nil)
		return
	}
	c := d.thread.FindCase(cmp.Or(d.thread.FindPaste(key).Case, key))
	if commandCase := d.thread.FindCase(key); commandCase != nil && commandCase != c { // a check whose script is part of a failure
		d.deleteCase(commandCase)
	}
	if d.deletePaste(key); c == nil {
		return
	}
	if c.IsFailure() {
		d.deleteQuotingCommands()
	}
	d.reviseCase(c, caseUpdate{isRevision: true, isDeletion: true})
}

// reviseCase updates the reply of c from its remaining pastes, and deletes c if they hold no log or script.
func (d *decider) reviseCase(c *thread.Case, update caseUpdate) {
	if result := d.diagnoseCase(c); result.HasDiagnosticInput() {
		d.updateReply(c, result, update)
	} else {
		d.deleteCase(c)
	}
}

func (d *decider) deleteThread() {
	for _, c := range d.thread.Cases {
		if c.Post.Channel == d.origin.Channel { // the platform deleted it with the thread
			c.Post = thread.Post{}
		}
		d.deleteCase(c)
	}
	for len(d.thread.Pastes) > 0 {
		d.deletePaste(d.thread.Pastes[0].ID)
	}
}

// deleteQuotingCommands deletes the drafts and explanations, which quote an earlier version of a paste.
func (d *decider) deleteQuotingCommands() {
	for _, c := range d.thread.Cases {
		if !c.IsFailure() && c.ID != d.message.Key && len(d.thread.ListPastes(c)) > 0 {
			d.deleteCase(c)
		}
	}
}
