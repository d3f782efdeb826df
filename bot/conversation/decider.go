package conversation

import (
	"cmp"
	"slices"

	"whybot/bot/diagnosis"
	"whybot/bot/platform"
	"whybot/bot/reply"
	"whybot/store/thread"
)

// decider applies one event to a copy of a thread, and records the changes.
type decider struct {
	input Thread
	// thread is the copy of input.Stored.
	thread  thread.Thread
	message Message
	// origin is the thread as a destination.
	origin platform.Destination
	// unreportedSecrets holds the kinds of secret that the sender has not been warned of.
	unreportedSecrets []string
	// changedCases holds the cases to save, with their reports.
	changedCases map[*thread.Case][]thread.Report
	decision     Decision
}

func newDecider(t Thread, message Message) *decider {
	return &decider{
		input: t, thread: t.Stored.Clone(), message: message,
		origin:            platform.Destination{Channel: t.Stored.Key.ChannelID(), Thread: t.Stored.Key.MessageID()},
		unreportedSecrets: message.SecretKinds,
		changedCases:      map[*thread.Case][]thread.Report{},
		decision:          Decision{Outcome: OutcomeSilent},
	}
}

func (d *decider) buildDecision() Decision {
	change := &d.decision.Change
	for _, c := range d.thread.Cases {
		if reports, isChanged := d.changedCases[c]; isChanged {
			change.Cases, change.Reports = append(change.Cases, *c), append(change.Reports, reports...)
		}
	}
	return d.decision
}

// diagnosePastes diagnoses pastes together for the requester of c, on clusterName or else on the cluster of c.
func (d *decider) diagnosePastes(c *thread.Case, pastes []thread.Paste, clusterName string) diagnosis.Diagnosis {
	return d.input.Diagnose(thread.CollectFiles(pastes), cmp.Or(clusterName, c.Cluster), c.RequesterID)
}

func (d *decider) diagnoseCase(c *thread.Case) diagnosis.Diagnosis {
	return d.diagnosePastes(c, d.thread.ListPastes(c), "")
}

// newPaste returns the message as a paste without files or case. An edit keeps the time of the original.
func (d *decider) newPaste() thread.Paste {
	m := d.message
	return thread.Paste{
		ID: m.Key, Thread: d.thread.Key, SenderID: m.SenderID, IsRequest: m.IsRequest,
		ReceivedAt: cmp.Or(d.thread.FindPaste(m.Key).ReceivedAt, m.ReceivedAt),
	}
}

// savePaste adds p, or replaces its earlier version.
func (d *decider) savePaste(p thread.Paste) {
	if i := slices.IndexFunc(d.thread.Pastes, func(stored thread.Paste) bool { return stored.ID == p.ID }); i >= 0 {
		d.thread.Pastes[i] = p
	} else {
		d.thread.Pastes = append(d.thread.Pastes, p)
	}
	d.decision.Change.Pastes = append(d.decision.Change.Pastes, p)
}

func (d *decider) deletePaste(id thread.MessageKey) {
	hasID, change := func(p thread.Paste) bool { return p.ID == id }, &d.decision.Change
	d.thread.Pastes, change.Pastes = slices.DeleteFunc(d.thread.Pastes, hasID), slices.DeleteFunc(change.Pastes, hasID)
	change.DeletedPastes = append(change.DeletedPastes, id)
}

// openCase returns the case that begins with the message, and creates it if necessary. kind is openedAsFailure or
// openedAsCommand, since an edit can turn one into the other.
func (d *decider) openCase(kind trigger) *thread.Case {
	m := d.message
	c := d.thread.FindCase(m.Key)
	if c == nil {
		c = &thread.Case{
			ID: m.Key, Thread: d.thread.Key, RequesterID: m.SenderID, IsPrivate: m.IsPrivate, IsDirect: m.IsDirect, OpenedAt: m.ReceivedAt,
		}
		d.thread.Cases = append(d.thread.Cases, c)
	}
	transition(c, kind)
	d.saveCase(c, nil)
	return c
}

// saveCase marks c to be stored as it is at the end of the event. reports replace its stored reports.
func (d *decider) saveCase(c *thread.Case, reports []thread.Report) { d.changedCases[c] = reports }

// deleteCase deletes c with its pastes and its reply.
func (d *decider) deleteCase(c *thread.Case) {
	d.deletePost(c)
	for _, p := range d.thread.ListPastes(c) {
		d.deletePaste(p.ID)
	}
	delete(d.changedCases, c)
	d.decision.Change.DeletedCases = append(d.decision.Change.DeletedCases, c.ID)
}

// upsertReply edits the post of c or, if it has none, creates one at action.To.
func (d *decider) upsertReply(c *thread.Case, action Action) {
	if c.Post.ID != "" {
		action.Post, action.To, d.decision.Outcome = c.Post, platform.Destination{}, OutcomeEdited
	} else {
		action.Case, d.decision.Outcome = c.ID, OutcomeAnswered
	}
	d.decision.Actions = append(d.decision.Actions, action)
}

// deletePost deletes the post of c, if it has one, and leaves c.State as it is.
func (d *decider) deletePost(c *thread.Case) {
	if c.Post.ID != "" {
		d.decision.Actions, d.decision.Outcome = append(d.decision.Actions, Action{Post: c.Post}), OutcomeReplyDeleted
	}
	c.Post = thread.Post{}
}

// enqueuePost creates a post that is never edited or deleted, so content must not quote a paste.
func (d *decider) enqueuePost(to platform.Destination, content *reply.Reply, linkTo thread.MessageKey) {
	d.decision.Actions = append(d.decision.Actions, Action{To: to, Reply: content, LinkTo: linkTo})
}

// enqueueNotice is enqueuePost with a link to the message, unless the post goes to the message's own thread.
func (d *decider) enqueueNotice(to platform.Destination, content *reply.Reply) {
	if to == d.origin {
		d.enqueuePost(to, content, "")
	} else {
		d.enqueuePost(to, content, d.message.Key)
	}
}

// replyDestination returns where a diagnosis goes.
func (d *decider) replyDestination() platform.Destination {
	if d.input.Settings.Mode == thread.ModeTrial {
		return platform.Destination{Channel: d.input.Settings.StaffChannelID}
	}
	return d.origin
}

// directDestination returns a destination that only the sender can read.
func (d *decider) directDestination() platform.Destination {
	if d.message.IsDirect {
		return d.origin
	}
	return platform.Destination{User: d.message.SenderID}
}
