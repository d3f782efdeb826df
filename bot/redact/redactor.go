// Package redact removes passwords, tokens and private keys from text.
//
// Detection is structural: a secret-like name (name.go) is bound to a value (binding.go) that is not a variable, a path or a
// setting (value.go). Commands, URLs and file formats that identify a secret by its position, and values that are random enough
// to need no name, have one file each. Every look-ahead is bounded, so the time is linear in the length of the text.
package redact

import (
	"cmp"
	"slices"
	"strings"

	"whybot/rules/scan"
)

// Placeholder replaces a secret. It is a plain word, so that a script or a URL stays syntactically valid.
const Placeholder = "REDACTED_BY_WHYBOT"

// The kinds of secret, as a warning names them.
const (
	kindToken      = "a token"
	kindPassword   = "a password"
	kindPrivateKey = "a private key"
)

// maxPassCount limits how often Redact repeats itself. A replacement can expose another secret, by moving a name closer to it.
const maxPassCount = 8

// Redactor remembers each secret that it detects, and also redacts it where it occurs without a name. The zero value is ready
// for use. It is not safe for concurrent use.
type Redactor struct {
	known knownSecrets
	kinds []string
}

// match is the byte range of a secret.
type match struct {
	start, end int
	kind       string
}

// Secrets returns text without secrets and terminal escape sequences, and the kinds of the secrets, such as "a password".
func Secrets(text string) (redacted string, kinds []string) {
	var r Redactor
	return r.Redact(scan.StripEscapes(text)), r.kinds
}

// Kinds returns the kinds of the secrets that r has found in any text.
func (r *Redactor) Kinds() []string { return slices.Clone(r.kinds) }

// Learn remembers the secrets in text. Call it for each of several related texts before redacting the first.
func (r *Redactor) Learn(text string) {
	if visible := scan.StripEscapes(text); len(visible) < len(text) {
		r.learnSecrets(visible)
		text = strings.Join(hyperlinkPattern.FindAllString(text, -1), "\n")
	}
	r.learnSecrets(text)
}

// Redact replaces each secret in text with Placeholder, and keeps the number of line feeds. A text without a secret is returned
// unchanged. Any other also loses its terminal escape sequences, which can split or contain a secret.
func (r *Redactor) Redact(text string) string {
	visible := scan.StripEscapes(text)
	hasHiddenSecret := false
	if len(visible) < len(text) {
		hasHiddenSecret = len(r.findSecrets(strings.Join(hyperlinkPattern.FindAllString(text, -1), "\n"))) > 0
	}
	redacted := visible
	for range maxPassCount {
		matches := r.findSecrets(redacted)
		if len(matches) == 0 {
			break
		}
		redacted = replaceMatches(redacted, matches)
	}
	if redacted == visible && !hasHiddenSecret {
		return text
	}
	return redacted
}

// RedactKnown redacts only the secrets that r has detected, or has a fingerprint of.
func (r *Redactor) RedactKnown(text string) string {
	r.remember(text, r.known.findFingerprinted(text))
	return replaceMatches(text, r.known.findAll(text))
}

// RedactTruncated is Redact for a text in which an ellipsis marks each cut. It also redacts the part of a known secret that
// remains next to a cut.
func (r *Redactor) RedactTruncated(text string) string {
	return r.Redact(replaceMatches(text, r.known.findTruncated(text)))
}

// learnSecrets detects and remembers the secrets in text.
func (r *Redactor) learnSecrets(text string) []match {
	matches := slices.Concat(detectSecrets(text), r.known.findFingerprinted(text))
	r.remember(text, matches)
	return matches
}

func (r *Redactor) remember(text string, matches []match) {
	for _, m := range matches {
		r.known.add(text[m.start:m.end], m.kind)
		r.addKind(m.kind)
	}
}

// findSecrets returns the detected and the known secrets in text.
func (r *Redactor) findSecrets(text string) []match {
	matches := r.learnSecrets(text)
	for _, m := range r.known.findAll(text) {
		matches = append(matches, m)
		r.addKind(m.kind)
	}
	return matches
}

func (r *Redactor) addKind(kind string) {
	if !slices.Contains(r.kinds, kind) {
		r.kinds = append(r.kinds, kind)
	}
}

// replaceMatches merges the matches that overlap, and replaces each with Placeholder and its line feeds.
func replaceMatches(text string, matches []match) string {
	if len(matches) == 0 {
		return text
	}
	slices.SortFunc(matches, func(a, b match) int { return cmp.Compare(a.start, b.start) })
	var result strings.Builder
	result.Grow(len(text))
	copiedEnd := 0
	for _, m := range matches {
		if m.start >= copiedEnd {
			result.WriteString(text[copiedEnd:m.start])
			result.WriteString(Placeholder)
			copiedEnd = m.start
		}
		if m.end > copiedEnd {
			result.WriteString(strings.Repeat("\n", strings.Count(text[copiedEnd:m.end], "\n")))
			copiedEnd = m.end
		}
	}
	result.WriteString(text[copiedEnd:])
	return result.String()
}
