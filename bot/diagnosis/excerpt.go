package diagnosis

import (
	"maps"
	"slices"
	"strings"

	"whybot/internal/textfile"
	"whybot/rules"
)

// The limits of an excerpt.
const (
	excerptEndSize       = 6 << 10 // bytes at each end of a file
	maxExcerptScriptSize = 64 << 10
	contextLineCount     = 6 // lines on each side of a quote
	maxExcerptLineLength = 500
	maxExcerptQuoteCount = 12
)

// omissionLine marks each cut, so that a part of a script is not taken for all of it.
const omissionLine = "\n[...]\n"

// ExtractExcerpts returns enough of each input file to reproduce the diagnosis: its head and tail, its script, and the
// lines around each quote. They are redacted.
func (d Diagnosis) ExtractExcerpts() []textfile.File { return slices.Clone(d.excerpts) }

// computeHeadSize returns the number of bytes that an excerpt keeps at the start of a file.
func (d Diagnosis) computeHeadSize() int {
	return excerptEndSize + min(len(d.Script.Source), maxExcerptScriptSize)
}

func (d Diagnosis) listFileQuotes(name string) []*rules.Quote {
	return slices.DeleteFunc(listQuotes(&d.Result), func(quote *rules.Quote) bool { return quote.File != name })
}

func (d Diagnosis) extractExcerpt(file textfile.File) string {
	text, headSize, quotes := file.Text, d.computeHeadSize(), d.listFileQuotes(file.Name)
	if len(text) <= headSize+excerptEndSize {
		return text
	}
	// The head and the tail are cut at line boundaries, where there are any.
	headEnd := strings.LastIndexByte(text[:headSize], '\n') + 1
	tailStart := len(text) - excerptEndSize
	tailPrefix := omissionLine + ellipsis
	if index := strings.IndexByte(text[tailStart:len(text)-1], '\n'); index >= 0 {
		tailStart, tailPrefix = tailStart+index+1, omissionLine
	}

	// The keys are the numbers of the lines to keep. The value replaces a line that is too long: its quote, or nothing.
	replacements := map[int]string{}
	for _, quote := range quotes[:min(len(quotes), maxExcerptQuoteCount)] {
		for n := max(1, quote.Line-contextLineCount); n <= quote.Line+contextLineCount; n++ {
			replacements[n] += ""
		}
		replacements[quote.Line] += quote.Text + "\n"
	}
	var excerpt strings.Builder
	excerpt.WriteString(text[:headEnd] + omissionLine)
	cursor := lineCursor{text: text, lineNumber: 1}
	for _, n := range slices.Sorted(maps.Keys(replacements)) {
		if n > cursor.lineNumber+1 && cursor.offset >= headEnd && cursor.offset < tailStart {
			excerpt.WriteString(omissionLine)
		}
		switch line := cursor.seekLine(n); {
		case cursor.offset < headEnd || cursor.offset >= tailStart:
		case len(line) <= maxExcerptLineLength:
			excerpt.WriteString(line)
		default:
			excerpt.WriteString(replacements[n])
		}
	}
	excerpt.WriteString(tailPrefix + text[tailStart:])
	return excerpt.String()
}

// lineCursor moves forward through the lines of text.
type lineCursor struct {
	text string
	// offset is the start of the line with the 1-based lineNumber.
	offset, lineNumber int
}

// seekLine moves to the line lineNumber, or to the end of the text, and returns that line with its line feed.
func (c *lineCursor) seekLine(lineNumber int) string {
	const blockSize = 16 << 10 // counting the line feeds of a block is ten times as fast as visiting its lines
	for start := c.offset; c.lineNumber < lineNumber && start+blockSize < len(c.text); start += blockSize {
		block := c.text[start : start+blockSize]
		count := strings.Count(block, "\n")
		if c.lineNumber+count >= lineNumber {
			break
		}
		if count > 0 {
			c.offset, c.lineNumber = start+strings.LastIndexByte(block, '\n')+1, c.lineNumber+count
		}
	}
	for ; c.lineNumber < lineNumber && c.offset < len(c.text); c.lineNumber++ {
		c.offset += len(readFirstLine(c.text[c.offset:]))
	}
	return readFirstLine(c.text[c.offset:])
}

// readFirstLine returns the first line of text with its line feed.
func readFirstLine(text string) string {
	if end := strings.IndexByte(text, '\n'); end >= 0 {
		return text[:end+1]
	}
	return text
}
