// Package markup represents text whose only formatting is inline code.
//
// Only the format string can mark code. An interpolated value is never parsed as markup.
package markup

import (
	"regexp"
	"strings"
	"unicode"
)

// Text is a sentence or a paragraph, with no line breaks.
type Text []Span

// Span is a run of plain text or of code.
type Span struct {
	Text string `json:"Text"`
	Code bool   `json:"Code"`
}

// MaxValueLength is the maximum number of characters shown of one interpolated value.
const MaxValueLength = 400

// Format replaces each %s in format with the next of values. Backticks in format delimit code.
func Format(format string, values ...string) Text {
	return Interpolate(strings.Split(format, "%s"), values)
}

// Interpolate inserts values[i] after parts[i]. Backticks in parts delimit code.
func Interpolate(parts, values []string) Text {
	var text Text
	isCode := false
	for i, part := range parts {
		for j, segment := range strings.Split(part, "`") {
			isCode = isCode != (j > 0)
			text = text.appendSpan(segment, isCode)
		}
		if i < len(values) {
			text = text.appendSpan(Truncate(values[i], MaxValueLength), isCode)
		}
	}
	if last := len(text) - 1; last >= 0 && !text[last].Code { // the last value may have been empty
		text[last].Text = strings.TrimRight(text[last].Text, " ")
	}
	return text
}

func (t Text) appendSpan(text string, isCode bool) Text {
	text = ReplaceControlChars(text)
	if last := len(t) - 1; last >= 0 && t[last].Code == isCode {
		t[last].Text += text
	} else if text != "" {
		t = append(t, Span{text, isCode})
	}
	return t
}

// Join concatenates texts with the plain text separator between them.
func Join(texts []Text, separator string) Text {
	var joined Text
	for i, text := range texts {
		if i > 0 {
			joined = joined.appendSpan(separator, false)
		}
		for _, span := range text {
			joined = joined.appendSpan(span.Text, span.Code)
		}
	}
	return joined
}

// ReplaceControlChars replaces control characters, line and paragraph separators and bidirectional controls in text with
// spaces.
func ReplaceControlChars(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp, unicode.Bidi_Control) {
			return ' '
		}
		return r
	}, text)
}

// Truncate shortens text to at most limit characters. A shortened text ends with an ellipsis, which counts toward limit.
func Truncate(text string, limit int) string {
	runeCount, cutOffset := 0, 0
	for offset := range text {
		if runeCount++; runeCount == limit {
			cutOffset = offset
		} else if runeCount > limit {
			return text[:cutOffset] + "…"
		}
	}
	return text
}

// Render concatenates the spans of t, formatted by renderPlain or renderCode.
func (t Text) Render(renderPlain, code func(string) string) string {
	var out strings.Builder
	for _, span := range t {
		if span.Code {
			out.WriteString(code(span.Text))
		} else {
			out.WriteString(renderPlain(span.Text))
		}
	}
	return out.String()
}

// String returns t with code spans in backticks.
func (t Text) String() string {
	return t.Render(func(plain string) string { return plain }, func(code string) string { return "`" + code + "`" })
}

var chatSyntaxPattern = regexp.MustCompile("[*~`@<>\\[\\]\\\\|$]|(^|[^\\pL\\pN])[_#]|(^|\\W):\\S|://|(?i:www\\.)|&#?\\w+;")

// EscapeChatSyntax marks as code each word that a chat platform would parse as formatting, a mention or a link. Code is the
// only context that every platform displays verbatim.
func (t Text) EscapeChatSyntax() Text {
	var escaped Text
	for _, span := range t {
		for word := range strings.SplitAfterSeq(span.Text, " ") {
			trimmed := strings.TrimRight(word, " .,")
			escaped = escaped.appendSpan(trimmed, span.Code || chatSyntaxPattern.MatchString(trimmed)).appendSpan(word[len(trimmed):], span.Code)
		}
	}
	return escaped
}
