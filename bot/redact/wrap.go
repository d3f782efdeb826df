package redact

import "strings"

// minWrapWidth is the smallest width at which a terminal or an editor is assumed to wrap a line.
const minWrapWidth = 40

// findWrappedEnd returns the end of the token at [start, end), including the lines onto which it is wrapped.
func findWrappedEnd(text string, start, end int) int {
	for {
		nextStart, nextEnd := findContinuation(text, start, end)
		if nextStart == nextEnd {
			return end
		}
		start, end = nextStart, nextEnd
	}
}

// findContinuation returns the word on the next line that continues the token at [start, end), or an empty range.
func findContinuation(text string, start, end int) (nextStart, nextEnd int) {
	window := readAfter(text, end)
	rest, isEscaped := strings.CutPrefix(window, `\`)
	if !hasAnyPrefix(rest, "\n", "\r\n") || !containsOnly(text[max(start, end-maxContextLength):end], isTokenByte) {
		return end, end
	}
	rest, _ = cutLineBreak(rest)
	nextStart = end + len(window) - len(rest)
	nextEnd = skipWhile(text, nextStart, isTokenByte)
	part := strings.TrimRight(text[nextStart:nextEnd], ".")
	paddingEnd := skipWhile(text, nextStart+len(part), func(c byte) bool { return c == '=' })
	width, following := len(readLinePrefix(text, end)), byteAt(text, paddingEnd)
	isField := following == ':' || following == '(' || paddingEnd > nextEnd && !isLineEnd(readAfter(text, paddingEnd))
	isWord := containsOnly(part, isLower) && isWordLike(part)
	if isWord || isField || !isEscaped && width < minWrapWidth && len(part) < minRandomLength ||
		!isContinuation(text[start:end], part, isLineEnd(readAfter(text, paddingEnd))) {
		return end, end
	}
	return nextStart, paddingEnd
}

// isContinuation reports whether part resembles the rest of token, and not a command or a log line. isAlone means that nothing
// follows part on its line.
func isContinuation(token, part string, isAlone bool) bool {
	part = part[:min(len(part), maxSampleLength)]
	switch {
	case strings.Contains(part, Placeholder) || hasAnyPrefix(part, "./", "--", "~/") || isReference(part):
		return false
	case len(part) >= minRandomLength:
		return isRandom(part) && (!isHex(part) || containsOnly(token, func(c byte) bool { return isHexDigit(c) || c == '-' }))
	case !isRandom(token) || strings.ContainsAny(part, "./"):
		return false
	case isHex(token):
		return containsOnly(part, isHexDigit) && (isAlone || containsByte(part, isLetter)) && containsByte(part, isDigit)
	default:
		hasInnerCapital := containsByte(part[1:], isUpper) && containsByte(part, isLower)
		return hasInnerCapital && (isAlone && len(part) < 6 || !isWordLike(part)) || isAlone && measureRandomness(part) >= 0.7
	}
}
