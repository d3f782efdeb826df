package conversation

import (
	"cmp"
	"slices"
	"time"

	"whybot/bot/diagnosis"
	"whybot/bot/incident"
	"whybot/bot/reply"
	"whybot/rules/markup"
	"whybot/store/thread"
)

// caseUpdate describes why the reply of a case is reconsidered.
type caseUpdate struct {
	// isRequested means that this event asks for a reply. wasRequested means that any event of the case did.
	isRequested, wasRequested bool
	// isRevision means that an input of the reply was edited, deleted or voted on.
	isRevision, isDeletion bool
	// hasInput means that the message contains a log or a script.
	hasInput bool
	// shouldRepost means that an edit of the reply would be too far up the thread to be noticed.
	shouldRepost bool
	// confirmsFix means that the message is a valid version of a script in which the bot found an error.
	confirmsFix bool
	// votedAt is zero unless the event is a vote.
	votedAt time.Time
	// attachmentError explains why an attachment was not read, or is nil.
	attachmentError *reply.Reply
}

// replyAction is what an update does to the reply of a case.
type replyAction int

const (
	actionNone replyAction = iota
	// actionReplyUnchanged tells the requester that there is nothing new.
	actionReplyUnchanged
	// actionRecordOnly stores the diagnosis, and deletes any reply.
	actionRecordOnly
	// actionShowReply stores the diagnosis, and posts or edits the reply.
	actionShowReply
)

// updateReply posts, edits, deletes or leaves the one reply of c, whose current diagnosis is result.
func (d *decider) updateReply(c *thread.Case, result diagnosis.Diagnosis, update caseUpdate) {
	d.decision.RuleErrors = result.Result.RuleErrors
	transition(c, openedAsFailure)
	if update.isRequested && c.Post.Channel != d.replyDestination().Channel && c.Post.Channel != d.origin.Channel {
		d.deletePost(c) // the requester cannot see it, as after a trial has ended
		transition(c, replyDeleted)
	}
	if top := result.TopFinding(true); d.message.IsEdit && top != nil && top.Rule != c.Rule && !slices.Contains(c.RejectedRules, top.Rule) {
		c.RejectedRules = nil
		transition(c, editedIntoOtherFailure)
	}
	update.wasRequested = len(c.RejectedRules) > 0 ||
		slices.ContainsFunc(d.thread.ListPastes(c), func(p thread.Paste) bool { return p.IsRequest })
	next, answer := buildAnswer(*c, result, update)

	switch d.selectAction(c, next, result, update) {
	case actionNone:
	case actionReplyUnchanged:
		d.decision.Outcome = OutcomeAnswered
		d.enqueueNotice(d.replyDestination(), result.BuildUnchangedReply())
	case actionRecordOnly:
		*c = next
		d.deletePost(c)
		transition(c, replyDeleted)
		d.saveCase(c, d.buildReports(c, result))
	case actionShowReply:
		if *c = next; !c.IsAnswered() {
			d.decision.AnsweredCauses = append(d.decision.AnsweredCauses, c.Cause)
		} else if update.shouldRepost {
			d.deletePost(c)
		}
		transition(c, replyShown)
		reports := d.buildReports(c, result)
		d.saveCase(c, reports)
		d.showAnswer(c, answer, reports)
	}
}

// selectAction compares c with next, which is c after the diagnosis result.
func (d *decider) selectAction(c *thread.Case, next thread.Case, result diagnosis.Diagnosis, update caseUpdate) replyAction {
	isConfident := result.IsConfident() || update.attachmentError != nil
	if !c.IsAnswered() {
		switch {
		case update.isRequested, update.confirmsFix:
			return actionShowReply
		case isConfident && c.State == thread.Unanswered && !update.isDeletion &&
			d.allowsAutoReply(c) && !d.isDuplicateAnswer(c, result.TopFinding(false)):
			return actionShowReply
		default:
			return actionRecordOnly
		}
	}
	isChanged := next.ReplyHash != c.ReplyHash && (update.hasInput || update.isRevision || next.Rule != c.Rule || next.Cluster != c.Cluster)
	switch {
	case update.isRevision && !isConfident && (!update.wasRequested || update.isDeletion):
		return actionRecordOnly
	case update.isRequested && !isChanged:
		return actionReplyUnchanged
	case !isChanged:
		return actionNone
	case update.isRequested, update.isRevision:
		return actionShowReply
	case c.State == thread.Solved:
		return actionNone
	case update.wasRequested: // a requested answer follows its case in any mode of the channel
		return actionShowReply
	case isConfident && d.allowsAutoReply(c):
		return actionShowReply
	default:
		return actionNone
	}
}

// buildReports returns no reports in the staff channel, where staff discuss failures that are not their own.
func (d *decider) buildReports(c *thread.Case, result diagnosis.Diagnosis) []thread.Report {
	f := result.ExcludeRules(c.RejectedRules).TopFinding(false)
	if f == nil || f.Rule != c.Rule || c.State == thread.Removed || d.origin.Channel == d.input.Settings.StaffChannelID {
		return nil
	}
	return incident.BuildReports(c.ID.Platform(), *c, f)
}

// showAnswer sends the answer of a trial to the staff channel. Of a private case, it sends only the rule's id there.
func (d *decider) showAnswer(c *thread.Case, answer *reply.Reply, reports []thread.Report) {
	action := Action{To: d.replyDestination(), Reply: answer, Reports: reports}
	channelID := action.To.Channel
	if c.Post.ID != "" {
		channelID = c.Post.Channel
	}
	if channelID == d.origin.Channel {
		d.addSecretsNote(c, answer)
		d.upsertReply(c, action)
		return
	}
	if c.IsPrivate {
		action.Reply, action.Reports = reply.NewTextReply("I would have answered in a private channel"), nil
		action.Reply.Facts = []reply.Fact{{Label: "Rule", Value: markup.Format("`%s`", cmp.Or(c.Rule, "none"))}}
	}
	action.Reply.AddNote("This is a trial, so the asker does not see it.")
	action.LinkTo = c.ID
	d.upsertReply(c, action)
}
