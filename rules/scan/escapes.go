package scan

import "strings"

const escapeByte = '\x1b'

// StripEscapes returns text without color codes and other terminal escape sequences.
func StripEscapes(text string) string {
	offset := strings.IndexByte(text, escapeByte)
	if offset < 0 {
		return text
	}
	var stripped strings.Builder
	stripped.Grow(len(text))
	for ; offset >= 0; offset = strings.IndexByte(text, escapeByte) {
		stripped.WriteString(text[:offset])
		text = text[findEscapeEnd(text, offset):]
	}
	stripped.WriteString(text)
	return stripped.String()
}

// findEscapeEnd returns the end of the ECMA-48 sequence that starts at offset. A sequence never extends past a control
// character.
func findEscapeEnd(text string, offset int) int {
	offset++
	inRange := func(low, high byte) bool { return offset < len(text) && low <= text[offset] && text[offset] <= high }
	lastIntermediate, firstFinal, lastFinal := byte('/'), byte('0'), byte('~')
	switch {
	case inRange('[', '['): // CSI: a color or a cursor movement
		offset, lastIntermediate = offset+1, '?'
	case inRange(']', ']'): // OSC: a hyperlink or a window title
		lastIntermediate, firstFinal, lastFinal = 0xff, '\a', '\a'
	}
	for inRange(' ', lastIntermediate) {
		offset++
	}
	if inRange(firstFinal, lastFinal) {
		offset++
	}
	return offset
}

// maskEscapes overwrites every escape sequence in block, a copy of text from start, with ESC bytes. The DFAs skip those, and
// offsets are preserved. lastEnd and the result are the end of the last sequence seen, which may cross a block boundary.
func maskEscapes(block []byte, text string, start, lastEnd int) int {
	end := start + len(block)
	for offset := start; ; {
		for ; offset < min(lastEnd, end); offset++ {
			block[offset-start] = escapeByte
		}
		next := strings.IndexByte(text[offset:end], escapeByte)
		if next < 0 {
			return lastEnd
		}
		offset += next
		lastEnd = findEscapeEnd(text, offset)
	}
}
