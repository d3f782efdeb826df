package conversation

import (
	"cmp"
	"slices"
	"strings"

	"whybot/bot/reply"
	"whybot/store/thread"
)

// maxQuestionLength is the maximum length of a thread's opening question that is stored for a later paste.
const maxQuestionLength = 1 << 10

// HasDiagnosticInput reports whether the message contains a log, a script, or an attachment that could not be read.
func (e MessageReceived) HasDiagnosticInput() bool {
	return e.Diagnosis.HasDiagnosticInput() || e.AttachmentError != nil
}

// NeedsSenderRole reports whether Message.FromStaff matters. Whoever opens the thread threadKey with a paste is its requester.
func (e MessageReceived) NeedsSenderRole(threadKey thread.MessageKey) bool {
	return e.Message.Key != threadKey || !e.HasDiagnosticInput()
}

// applyTo assigns the message to a case, if it belongs to one, and updates the reply of that case.
func (e MessageReceived) applyTo(d *decider) {
	m, previous := d.message, d.thread.FindPaste(d.message.Key)
	update := caseUpdate{hasInput: e.HasDiagnosticInput(), attachmentError: e.AttachmentError}
	clusterName := e.SelectedCluster
	if !update.hasInput {
		if content := d.buildSmallTalkReply(e); content != nil && m.IsRequest && !previous.IsRequest {
			d.enqueuePost(d.origin, content, "")
			return
		}
		clusterName = cmp.Or(clusterName, e.StatedCluster)
	}
	p := d.newPaste()
	p.Files = e.Diagnosis.ExtractExcerpts()
	p.FromStaff = m.FromStaff && e.NeedsSenderRole(d.thread.Key)

	c := d.findCaseOfEdit(previous, update.hasInput)
	update.isRevision = c != nil
	update.isRequested = m.IsRequest && (!previous.IsRequest || !update.isRevision)
	if update.isRevision {
		d.deleteQuotingCommands()
	} else if c = d.assignCase(p, e, clusterName); c == nil {
		d.saveUnassignedPaste(p)
		return
	}
	update.shouldRepost = update.isRequested && !d.isRecent(c, followUpWindow)
	update.confirmsFix = !update.isRevision && d.isFixOfReportedScript(c, e.Diagnosis)
	p.Case = c.ID
	d.savePaste(p)

	result := e.Diagnosis
	if pastes := d.thread.ListPastes(c); len(pastes) > 1 {
		pastes[slices.IndexFunc(pastes, func(stored thread.Paste) bool { return stored.ID == p.ID })].Files = e.Files
		result = d.diagnosePastes(c, pastes, clusterName)
	}
	d.updateReply(c, result, update)
}

// saveUnassignedPaste stores only what a later message may need of one that has no case: a thread's opening question,
// program output without an error, the text of a staff reply to a failure, and otherwise only that staff replied.
func (d *decider) saveUnassignedPaste(p thread.Paste) {
	text := d.message.Text
	isQuestion := p.ID == d.thread.Key && len(text) <= maxQuestionLength && strings.Contains(text, "?")
	isOutput := len(p.Files) > 1 || strings.Contains(text, "```")
	switch {
	case isQuestion || isOutput || d.isStaffReply(p) && len(d.thread.Pastes) > 0:
		d.savePaste(p)
	case p.FromStaff:
		p.Files = nil
		d.savePaste(p)
	case d.thread.FindPaste(p.ID).ID != "":
		d.deletePaste(p.ID)
	}
}

// applyTo deletes the case of an edited paste, since its old text must not stay stored. A staff reply is still recorded.
func (e MessageThrottled) applyTo(d *decider) {
	m := d.message
	if c := d.thread.FindCase(d.thread.FindPaste(m.Key).Case); c != nil {
		d.deleteCase(c)
	} else if m.Key != d.thread.Key && m.FromStaff {
		d.savePaste(thread.Paste{ID: m.Key, Thread: d.thread.Key, SenderID: m.SenderID, FromStaff: true, ReceivedAt: m.ReceivedAt})
	}
	if d.decision.Outcome = OutcomeThrottled; e.Notice != nil {
		d.enqueuePost(d.directDestination(), e.Notice, m.Key)
	}
}

// applyTo still deletes the paste of a deleted message.
func (e ProcessingFailed) applyTo(d *decider) {
	if d.decision.Outcome = OutcomeFailed; e.IsDeletion {
		d.deletePaste(d.message.Key)
	}
	if d.message.IsRequest {
		d.enqueuePost(d.origin, BuildInternalErrorReply(), "")
	}
}

// BuildInternalErrorReply tells the user that their request failed because of the bot.
func BuildInternalErrorReply() *reply.Reply {
	return reply.NewRefusal("Something went wrong on my side. My admins can find the error in my log")
}
