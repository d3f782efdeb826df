package conversation

import (
	"cmp"
	"slices"
	"strings"

	"whybot/bot/redact"
	"whybot/bot/reply"
	"whybot/internal/textfile"
	"whybot/rules/markup"
	"whybot/store/thread"
)

func containsSecret(p thread.Paste) bool {
	return slices.ContainsFunc(p.Files, func(file textfile.File) bool { return strings.Contains(file.Text, redact.Placeholder) })
}

// FormatSecretsWarning tells the sender to replace the secrets of the given kinds, which may be empty.
func FormatSecretsWarning(kinds []string) markup.Text {
	description := cmp.Or(strings.Join(slices.Compact(slices.Sorted(slices.Values(kinds))), " and "), "a secret")
	return markup.Format("What you sent seems to hold %s. I keep no copy, but others may have seen it: revoke or replace the secret, "+
		"and delete it from your message.", description)
}

// addSecretsNote puts the warning in answer if any paste of c contained a secret.
func (d *decider) addSecretsNote(c *thread.Case, answer *reply.Reply) {
	if len(d.unreportedSecrets) > 0 || slices.ContainsFunc(d.thread.ListPastes(c), containsSecret) {
		answer.Notes, d.unreportedSecrets = append(answer.Notes, FormatSecretsWarning(d.unreportedSecrets)), nil
	}
}

// warnOfSecrets sends the warning as a direct message, unless an answer contains it.
func (d *decider) warnOfSecrets() {
	if len(d.unreportedSecrets) > 0 {
		warning := &reply.Reply{Title: markup.Format("Please replace a secret"), Body: FormatSecretsWarning(d.unreportedSecrets)}
		d.enqueueNotice(d.directDestination(), warning)
	}
}

// redactStoredPastes removes from the thread's pastes the secrets that only another message has identified, and revises the
// replies that may quote them.
func (d *decider) redactStoredPastes() {
	if d.input.Redact == nil {
		return
	}
	var affectedCases []thread.MessageKey
	for _, p := range d.thread.Pastes {
		files := slices.Clone(p.Files)
		for i, file := range files {
			files[i].Name, files[i].Text = d.input.Redact(file.Name), d.input.Redact(file.Text)
		}
		if slices.Equal(files, p.Files) {
			continue
		}
		change := &d.decision.Change
		change.Pastes = slices.DeleteFunc(change.Pastes, func(saved thread.Paste) bool { return saved.ID == p.ID })
		p.Files = files
		d.savePaste(p)
		affectedCases = append(affectedCases, p.Case, p.ID) // a checked script has the key of its command
	}
	for _, c := range d.thread.Cases {
		_, isCurrent := d.changedCases[c]
		if slices.Contains(affectedCases, c.ID) && !isCurrent && !slices.Contains(d.decision.Change.DeletedCases, c.ID) {
			d.redactCase(c)
		}
	}
}

// redactCase rebuilds the reply and the error signature of c from its redacted pastes. A command cannot be run again, so its
// reply is deleted.
func (d *decider) redactCase(c *thread.Case) {
	if !c.IsFailure() {
		d.deleteCase(c)
		return
	}
	result := d.diagnoseCase(c)
	if c.IsAnswered() {
		// The sender would not notice a warning in an edit of an earlier answer.
		unreportedSecrets := d.unreportedSecrets
		d.updateReply(c, result, caseUpdate{isRevision: true})
		d.unreportedSecrets = unreportedSecrets
	}
	if c.ErrorSignature != "" {
		c.ErrorSignature = findErrorSignature(*c, result)
		d.saveCase(c, d.buildReports(c, result))
	}
}
