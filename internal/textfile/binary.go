package textfile

import (
	"regexp"
	"strings"
	"unicode/utf8"
)

// SniffSize is the number of leading bytes that IsBinary examines, the same as in git.
const SniffSize = 8000

// graphicsHeaderPattern matches the start of PDF, PostScript and SVG files, which may contain no NUL.
var graphicsHeaderPattern = regexp.MustCompile(`^(?:%PDF-|%!PS|(?:<\?xml[^>]*>\s*)?<(?:!DOCTYPE )?svg\b)`)

// IsBinary reports whether f is not text. NUL bytes alone do not make it binary: a crash, a Fortran string or two nodes that write
// to one file leave them in a log.
func (f File) IsBinary() bool {
	const tarMagicOffset = 257
	head := f.Text[:min(len(f.Text), SniffSize)]
	if graphicsHeaderPattern.MatchString(head) || strings.HasPrefix(head[min(len(head), tarMagicOffset):], "ustar") {
		return true
	}
	nulCount := strings.Count(head, "\x00")
	nulRunCount, unprintableCount := 0, 0
	for offset, r := range head {
		switch {
		case r == 0 && (offset == 0 || head[offset-1] != 0):
			nulRunCount++
		case r == utf8.RuneError, r > 0 && r < ' ' && !strings.ContainsRune("\a\b\t\n\v\f\r\x1b", r):
			unprintableCount++
		}
	}
	// In UTF-16 without a byte-order mark, and in arrays of numbers, NUL bytes alternate with others.
	otherCount := len(head) - nulCount
	return nulCount > max(2, otherCount/1000) && (unprintableCount > otherCount/20 || nulRunCount > max(8, otherCount/8))
}
