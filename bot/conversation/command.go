package conversation

import (
	"whybot/bot/reply"
	"whybot/internal/textfile"
	"whybot/store/thread"
)

// applyTo posts or edits the command's reply. If the message is also part of a failure, that case follows the edit.
func (e CommandHandled) applyTo(d *decider) {
	p := d.newPaste()
	if previous := d.thread.FindPaste(p.ID); previous.Case != p.ID {
		p.Case = previous.Case
	}
	if e.Reply != nil {
		d.showCommandReply(e)
	}
	if p.Files = e.CheckedScript; p.Files != nil {
		d.savePaste(p)
	}
	if c := d.thread.FindCase(p.Case); c != nil {
		d.reviseCase(c, caseUpdate{isRevision: true})
	}
}

func (d *decider) showCommandReply(e CommandHandled) {
	m, content := d.message, e.Reply
	d.deletePaste(m.Key)
	if e.QuotesThread {
		d.savePaste(thread.Paste{
			ID: m.Key, Thread: d.thread.Key, Case: m.Key, SenderID: m.SenderID, ReceivedAt: m.ReceivedAt,
			Files: []textfile.File{{Text: e.ButtonData}},
		})
	}
	c := d.openCase(openedAsCommand)
	if e.HadSideEffect && len(d.thread.ListPastes(c)) == 0 {
		transition(c, commandExecuted)
	}
	if content.IsConfidential && !m.IsDirect {
		d.enqueuePost(d.directDestination(), content, "")
		content = reply.NewTextReply("I have answered in a direct message, which only you can see")
	}
	d.upsertReply(c, Action{To: d.origin, Reply: content})
}
