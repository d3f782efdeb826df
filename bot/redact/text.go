package redact

import (
	"iter"
	"regexp"
	"strings"
)

// maxContextLength is how far a check reads before or after a word.
const maxContextLength = 256

func isLower(c byte) bool        { return 'a' <= c && c <= 'z' }
func isUpper(c byte) bool        { return 'A' <= c && c <= 'Z' }
func isDigit(c byte) bool        { return '0' <= c && c <= '9' }
func isLetter(c byte) bool       { return isLower(c) || isUpper(c) }
func isAlphanumeric(c byte) bool { return isLetter(c) || isDigit(c) }
func isHexDigit(c byte) bool     { return isDigit(c) || 'a' <= c|0x20 && c|0x20 <= 'f' }
func isBlank(c byte) bool        { return c == ' ' || c == '\t' }
func isQuote(c byte) bool        { return c == '"' || c == '\'' || c == '`' }

// isWordByte reports whether c can be part of an identifier, an option or a dotted name.
func isWordByte(c byte) bool { return isAlphanumeric(c) || c == '_' || c == '-' || c == '.' }

// isTokenByte reports whether c can be part of a token, in any variant of base64.
func isTokenByte(c byte) bool { return isWordByte(c) || c == '+' || c == '/' || c == '~' }

// byteAt returns 0 if offset is out of range.
func byteAt(text string, offset int) byte {
	if offset < 0 || offset >= len(text) {
		return 0
	}
	return text[offset]
}

// skipWhile returns the first offset, from offset on, whose byte does not satisfy predicate.
func skipWhile(text string, offset int, predicate func(byte) bool) int {
	for offset < len(text) && predicate(text[offset]) {
		offset++
	}
	return offset
}

func containsByte(text string, predicate func(byte) bool) bool {
	return skipWhile(text, 0, func(c byte) bool { return !predicate(c) }) < len(text)
}

func containsOnly(text string, predicate func(byte) bool) bool {
	return skipWhile(text, 0, predicate) == len(text)
}

// cutAnyPrefix returns text without the first of prefixes that it has.
func cutAnyPrefix(text string, prefixes ...string) (rest string, found bool) {
	for _, prefix := range prefixes {
		if rest, found = strings.CutPrefix(text, prefix); found {
			return rest, true
		}
	}
	return text, false
}

func hasAnyPrefix(text string, prefixes ...string) bool {
	_, found := cutAnyPrefix(text, prefixes...)
	return found
}

// whitespaceNormalizer expands the white space in output that a program printed as one string literal. It preserves offsets.
var whitespaceNormalizer = strings.NewReplacer(`\\\n`, "\t\\\r\n", `\r\n`, "  \r\n", `\\n`, " \r\n", `\n`, "\r\n", `\r`, " \r",
	`\t`, "\t\t",
	"\u00a0", "\t\t")

// printedColorPattern matches a color code in a string literal.
var printedColorPattern = regexp.MustCompile(`\\(?:x1[bB]|033|u001[bB]|e)\[[\d;]*m`)

func normalizeWhitespace(text string) string {
	if !strings.Contains(text, `\`) && !strings.Contains(text, "\u00a0") {
		return text
	}
	text = printedColorPattern.ReplaceAllStringFunc(text, func(code string) string { return strings.Repeat("\t", len(code)) })
	return whitespaceNormalizer.Replace(text)
}

func trimBlanks(text string) string { return text[skipWhile(text, 0, isBlank):] }

// cutLineBreak removes a leading line break, and the next line's indentation and quote markers.
func cutLineBreak(text string) (rest string, found bool) {
	if rest, found = cutAnyPrefix(text, "\r\n", "\n"); found {
		rest = trimBlanks(strings.TrimLeft(trimBlanks(rest), ">"))
	}
	return rest, found
}

// isLineEnd reports whether rest begins with the end of a line, or of the string literal or code block around it.
func isLineEnd(rest string) bool {
	rest = trimBlanks(rest)
	return rest == "" || hasAnyPrefix(rest, "\n", "\r", `\"`) || isQuote(rest[0])
}

// readBefore returns up to maxContextLength bytes before offset.
func readBefore(text string, offset int) string { return text[max(0, offset-maxContextLength):offset] }

// readAfter returns up to maxContextLength bytes from offset on.
func readAfter(text string, offset int) string {
	return text[offset:min(len(text), offset+maxContextLength)]
}

// readLinePrefix returns the part of readBefore that is on the line of offset.
func readLinePrefix(text string, offset int) string {
	before := readBefore(text, offset)
	return before[max(strings.LastIndexByte(before, '\r'), strings.LastIndexByte(before, '\n'))+1:]
}

// isLineStart reports whether only indentation, quotes and markers precede offset on its line.
func isLineStart(text string, offset int) bool {
	return strings.Trim(readLinePrefix(text, offset), " \t>+-\\\"'`") == ""
}

// listRuns yields the maximal ranges of text whose bytes satisfy predicate. A range does not include the tail of an escape
// sequence that is printed as text: %3D or [31m.
func listRuns(text string, predicate func(byte) bool) iter.Seq2[int, int] {
	return func(yield func(start, end int) bool) {
		for start := 0; start < len(text); start++ {
			if !predicate(text[start]) {
				continue
			}
			end := skipWhile(text, start, predicate)
			if start += measureEscapeTail(byteAt(text, start-1), text[start:end]); start < end && !yield(start, end) {
				return
			}
			start = end
		}
	}
}

// measureEscapeTail returns how many bytes of run belong to an escape sequence that includes previous, the byte before run.
func measureEscapeTail(previous byte, run string) int {
	switch previous {
	case '%':
		if len(run) >= 2 && isDigit(run[0]) && isHexDigit(run[1]) {
			return 2
		}
	case '[', ';':
		if digitCount := skipWhile(run, 0, isDigit); digitCount > 0 && digitCount <= 3 && byteAt(run, digitCount) == 'm' {
			return digitCount + 1
		}
	}
	return 0
}

// listOccurrences yields the offsets at which substring occurs in text.
func listOccurrences(text, substring string) iter.Seq[int] {
	return func(yield func(int) bool) {
		for offset := 0; ; offset += len(substring) {
			index := strings.Index(text[offset:], substring)
			if offset += index; index < 0 || !yield(offset) {
				return
			}
		}
	}
}

// newSet returns the set of the words in list.
func newSet(list string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(list) {
		set[word] = true
	}
	return set
}
