package scan

import (
	"iter"
	"strings"
)

// Line is a half-open byte range between line feeds or carriage returns.
type Line struct {
	Start, End int
}

// MaxLineRadius is the maximum number of bytes that LineAt includes on each side of an offset. It bounds the work per
// candidate for a line of any length.
const MaxLineRadius = 4 << 10

func isLineBreak(c byte) bool { return c == '\n' || c == '\r' }

// LineAt returns the line of text that contains offset, limited to MaxLineRadius on each side.
func LineAt(text string, offset int) Line {
	// Search in cache-line steps, because most of a large text is not in the CPU cache.
	const step = 64
	first, last := max(0, offset-MaxLineRadius), min(len(text), offset+MaxLineRadius)
	start, end := offset, offset
	for start-step >= first && indexLineBreak(text[start-step:start]) < 0 {
		start -= step
	}
	for start > first && !isLineBreak(text[start-1]) {
		start--
	}
	for ; end < last; end += step {
		if i := indexLineBreak(text[end:min(last, end+step)]); i >= 0 {
			return Line{start, end + i}
		}
	}
	return Line{start, last}
}

func indexLineBreak(text string) int {
	lineFeed := strings.IndexByte(text, '\n')
	if lineFeed >= 0 {
		text = text[:lineFeed]
	}
	if carriageReturn := strings.IndexByte(text, '\r'); carriageReturn >= 0 {
		return carriageReturn
	}
	return lineFeed
}

// Lines yields the lines of text, and splits a line longer than MaxLineRadius. It skips empty lines that follow a carriage
// return.
func Lines(text string) iter.Seq[Line] {
	return func(yield func(Line) bool) {
		for start := 0; start < len(text); {
			line := Line{start, LineAt(text, start).End}
			followsLineFeed := start == 0 || text[start-1] == '\n'
			if (line.End > start || followsLineFeed) && !yield(line) {
				return
			}
			if start = line.End; start < len(text) && isLineBreak(text[start]) {
				start++
			}
		}
	}
}
