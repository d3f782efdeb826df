package paste

import (
	"strconv"
	"strings"
)

const escapedLineFeed = `\n`

// unescapeStringLiterals expands the escapes in output that a program printed as one string literal, as Python does with a
// child process's standard error. Each such line is padded with spaces to its original length, so that offsets are
// preserved.
func (s *source) unescapeStringLiterals() {
	if len(s.text) > maxMessageSize || !strings.Contains(s.text, escapedLineFeed) {
		return
	}
	var text strings.Builder
	for text.Len() < len(s.text) {
		line := s.text[text.Len():]
		if end := strings.IndexAny(line, "\r\n"); end >= 0 {
			line = line[:max(end, 1)]
		}
		before, _, escaped := strings.Cut(line, escapedLineFeed)
		if escaped && strings.ContainsAny(before, `'"`) && !containsOffset(s.scriptSpans, text.Len()) {
			unescaped := unescapeLine(line)
			line = unescaped + strings.Repeat(" ", len(line)-len(unescaped))
		}
		text.WriteString(line)
	}
	s.text = text.String()
}

// unescapeLine expands the backslash escapes in line. It keeps a backslash that starts no valid escape, except at the end of
// line.
func unescapeLine(line string) string {
	var result strings.Builder
	for {
		before, after, found := strings.Cut(line, `\`)
		if result.WriteString(before); !found || after == "" {
			return result.String()
		}
		value, multibyte, rest, err := strconv.UnquoteChar(line[len(before):], after[0])
		switch {
		case err != nil || strings.ContainsAny(after[:1], "abfv01234567"): // more likely a path or a regular expression
			result.WriteByte('\\')
			rest = after
		case multibyte:
			result.WriteRune(value)
		default:
			result.WriteByte(byte(value))
		}
		line = rest
	}
}
