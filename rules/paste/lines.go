package paste

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"whybot/rules/scan"
)

const noBreakSpace = "\u00a0"

// isMargin reports whether r is indentation or a quote marker.
func isMargin(r rune) bool { return r == ' ' || r == '\t' || r == '>' || r == '\u00a0' }

// stripEscapes returns the text of line without terminal escape sequences.
func (s *source) stripEscapes(line scan.Line) string {
	return scan.StripEscapes(s.text[line.Start:line.End])
}

// trimMargin returns the text of line without escape sequences, indentation and quote markers.
func (s *source) trimMargin(line scan.Line) string {
	return strings.TrimLeftFunc(s.stripEscapes(line), isMargin)
}

// cleanLine returns line as patterns see it: trimMargin's result, with one ASCII space for each run of white space.
func (s *source) cleanLine(line scan.Line) string {
	text := s.trimMargin(line)
	if !strings.Contains(text, "  ") && !strings.Contains(text, "\t") && !strings.Contains(text, noBreakSpace) {
		return strings.TrimSuffix(text, " ")
	}
	var cleaned strings.Builder
	cleaned.Grow(len(text))
	for word := range strings.FieldsSeq(text) {
		cleaned.WriteString(word)
		cleaned.WriteByte(' ')
	}
	return strings.TrimSuffix(cleaned.String(), " ")
}

// findMatchWindow returns the line at offset, and the last candidate offset that has enough context within it. If the line
// is truncated at its end, candidates in the second half of the remainder need a window of their own.
func (s *source) findMatchWindow(offset int) (line scan.Line, lastOffset int) {
	line = scan.LineAt(s.text, offset)
	if line.End-offset < scan.MaxLineRadius {
		return line, line.End
	}
	// A large file without line breaks may have thousands of candidates, so each gets a smaller window.
	const reducedRadius = 512
	if offset-line.Start == scan.MaxLineRadius && len(s.text) > maxMessageSize {
		line = scan.Line{Start: offset - reducedRadius, End: offset + reducedRadius}
	}
	return line, (offset + line.End) / 2
}

// findNextLine returns the line after line. It returns false at the end of the text, at a code fence, and at a bare carriage
// return such as a progress bar prints.
func (s *source) findNextLine(line scan.Line) (scan.Line, bool) {
	rest, found := strings.CutPrefix(strings.TrimPrefix(s.text[line.End:], "\r"), "\n")
	if !found {
		return scan.Line{}, false
	}
	return scan.LineAt(s.text, len(s.text)-len(rest)), true
}

// findPreviousLine is the inverse of findNextLine.
func (s *source) findPreviousLine(line scan.Line) (scan.Line, bool) {
	head, found := strings.CutSuffix(s.text[:line.Start], "\n")
	if !found {
		return scan.Line{}, false
	}
	return scan.LineAt(s.text, len(strings.TrimSuffix(head, "\r"))), true
}

// The range of widths at which mail clients and terminals wrap lines.
const (
	minWrapWidth = 60
	maxWrapWidth = 240
)

// isWrapped reports whether line and next may be one word-wrapped line: the first word of next did not fit on line, at a
// width that all of next fits.
func (s *source) isWrapped(line, next scan.Line) bool {
	if len(s.stripEscapes(line)) > 2*maxWrapWidth || len(s.stripEscapes(next)) > 2*maxWrapWidth {
		return false
	}
	const maxDroppedSpaces = 2
	firstWord, nextWord := s.extractFirstWord(line), s.extractFirstWord(next)
	return firstWord != "" && nextWord != "" && !startsNewMessage(firstWord, nextWord) &&
		s.measureWidth(line)+maxDroppedSpaces+utf8.RuneCountInString(nextWord) > max(minWrapWidth, s.measureWidth(next))
}

// extractFirstWord returns the first word of line after its margin.
func (s *source) extractFirstWord(line scan.Line) string {
	text := s.trimMargin(line)
	if end := strings.IndexFunc(text, unicode.IsSpace); end >= 0 {
		return text[:end]
	}
	return text
}

// isContinuation is isWrapped, but also accepts a short line that is itself the remainder of a wrap, as results from
// wrapping a text again at a smaller width.
func (s *source) isContinuation(line, next scan.Line) bool {
	const maxRemainderLength = 20
	if s.isWrapped(line, next) {
		return true
	}
	previous, exists := s.findPreviousLine(line)
	return len(s.stripEscapes(line)) <= maxRemainderLength && exists && s.isWrapped(previous, line) && s.cleanLine(next) != ""
}

func (s *source) measureWidth(line scan.Line) int {
	return utf8.RuneCountInString(s.stripEscapes(line))
}

// startsNewMessage reports whether nextWord and previousWord, the first words of consecutive lines, look like the prefixes
// of separate log messages.
func startsNewMessage(previousWord, nextWord string) bool {
	return previousWord[0] == '[' && nextWord[0] == '[' || strings.HasSuffix(nextWord, ":") && strings.HasPrefix(previousWord, nextWord) ||
		isLogPrefix(previousWord) && isLogPrefix(nextWord)
}
