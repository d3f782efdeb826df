package chat

import (
	"context"
	"slices"
	"time"

	"whybot/bot/platform"
	"whybot/bot/redact"
	"whybot/internal/textfile"
	"whybot/rules/scan"
	"whybot/store/thread"
)

// maxRedactedSize is the total size up to which a message's attachments are searched for secrets in full. Of a file beyond it,
// the diagnosis redacts what it quotes or keeps.
const maxRedactedSize = 4 << 20

// loadRedactor returns a Redactor that knows the secrets of the thread key. hasFingerprints reports whether there are any.
func (p *Pipeline) loadRedactor(ctx context.Context, key thread.MessageKey) (r *redact.Redactor, hasFingerprints bool, err error) {
	fingerprints, err := p.config.Store.LoadSecretFingerprints(ctx, key)
	return redact.NewRedactor(p.config.FingerprintKey, string(key), fingerprints), len(fingerprints) > 0, err
}

// saveFingerprints records the new secrets of redactor for the other messages of the thread key.
func (p *Pipeline) saveFingerprints(ctx context.Context, key thread.MessageKey, redactor *redact.Redactor) error {
	if fingerprints := redactor.ListNewFingerprints(); len(fingerprints) > 0 {
		return p.config.Store.SaveSecretFingerprints(ctx, key, fingerprints, time.Now())
	}
	return nil
}

// redactMessage redacts the text of m and the names of its attachments, and returns the kinds of the secrets.
func (p *Pipeline) redactMessage(ctx context.Context, key thread.MessageKey, m *platform.Message) (kinds []string, err error) {
	redactor := redact.NewRedactor(p.config.FingerprintKey, string(key), nil)
	if isNewThread := m.ID == m.Thread && m.Version == 0; !isNewThread && !m.IsDeleted {
		if redactor, _, err = p.loadRedactor(ctx, key); err != nil {
			return nil, err
		}
	}
	m.Text, m.Attachments = scan.StripEscapes(redactor.Redact(m.Text)), slices.Clone(m.Attachments)
	for i, file := range m.Attachments {
		m.Attachments[i].Name = redactor.Redact(file.Name)
	}
	return redactor.Kinds(), p.saveFingerprints(ctx, key, redactor)
}

// redactInput redacts the attachments of a, up to maxRedactedSize, and the message's text, which may repeat their secrets.
func (a *attempt) redactInput() {
	m := a.payload.Message
	files, skipped := a.redactor.RedactFiles(append([]textfile.File{{Text: m.Text}}, a.attachments.Files...), maxRedactedSize+len(m.Text))
	for i := range files {
		if !slices.Contains(skipped, i) {
			files[i].Text = scan.StripEscapes(files[i].Text)
		}
	}
	m.Text, a.attachments.Files = files[0].Text, files[1:]
}

// listSecretKinds returns the kinds of the secrets that have been found in the message of a.
func (a *attempt) listSecretKinds() []string {
	return slices.Concat(a.payload.SecretKinds, a.redactor.Kinds())
}
