package redact

import "strings"

// tokenPrefixes identify the tokens of Slack, GitHub, GitLab, Hugging Face, OpenAI, AWS, Google and other issuers.
var tokenPrefixes = strings.Fields("xoxa- xoxb- xoxc- xoxe- xoxe. xoxp- xoxr- xoxs- xapp- ghp_ gho_ ghu_ ghs_ ghr_ github_pat_ glpat- " +
	"glrt- gldt- glptt- hf_ api_org_ sk- sk_live_ rk_live_ gsk_ xai- pplx- r8_ nvapi- dckr_pat_ pypi-Ag npm_ wandb_v1_ KGAT_ AKIA ASIA " +
	"AIza ya29. GOCSPX- 1//0 hvs. dapi dop_v1_ tskey- SG. sl. eyJ syt_ lsv2_ AGE-SECRET-KEY-1")

const (
	// minTokenLength is the minimum length of a token that has a prefix or a keyword but no name.
	minTokenLength = 16
	// minBareTokenLength is the minimum length of a token that only its randomness identifies.
	minBareTokenLength = 20
	// maxKeywordDistance is the maximum number of bytes between a keyword and the token that it refers to.
	maxKeywordDistance = 60
)

// findUnnamedTokens adds the random words that have an issuer's prefix, are near a keyword, or cannot be anything but a token.
func (d *detector) findUnnamedTokens() {
	tokenEnd := 0
	for start, end := range listRuns(d.text, isTokenByte) {
		if end-start < minTokenLength || start < tokenEnd {
			continue
		}
		end = start + len(strings.TrimRight(d.text[start:end], "."))
		if prefixStart, prefixEnd := findPrefixedToken(d.text[start:end]); prefixStart < prefixEnd {
			start, end = start+prefixStart, start+prefixEnd
		} else if !d.isUnnamedToken(start, end) {
			continue
		}
		kind := kindToken
		if strings.HasPrefix(d.text[start:], "AGE-") {
			kind = kindPrivateKey
		}
		tokenEnd = findWrappedEnd(d.text, start, skipWhile(d.text, end, func(c byte) bool { return c == '=' }))
		d.matches = append(d.matches, match{start, tokenEnd, kind})
	}
}

// findPrefixedToken returns the range of the first token with an issuer's prefix in run, which may be a path, or an empty range.
func findPrefixedToken(run string) (start, end int) {
	for start < len(run) {
		end = skipWhile(run, start, func(c byte) bool { return c != '/' })
		if strings.HasPrefix(run[start:], "1//0") {
			end = len(run)
		}
		if candidate := run[start:end]; len(candidate) >= minTokenLength {
			rest, found := cutAnyPrefix(candidate, tokenPrefixes...)
			// A prefix of capitals could also begin a protein sequence.
			if found && isRandom(rest) && (containsByte(candidate, isLower) || containsByte(candidate, isDigit) || len(candidate) == 20) &&
				!strings.Contains(rest, Placeholder) && !strings.Contains(strings.ToLower(rest), "xxxxx") {
				return start, end
			}
		}
		start = end + 1
	}
	return 0, 0
}

// isUnnamedToken decides on the run at [start, end), which has no known prefix.
func (d *detector) isUnnamedToken(start, end int) bool {
	run := d.text[start:min(end, start+maxSampleLength)]
	isBase64 := !strings.Contains(run, "/") ||
		containsOnly(run, func(c byte) bool { return isAlphanumeric(c) || c == '+' || c == '/' }) &&
			!containsWord(strings.ReplaceAll(run, "+", ""))
	if len(run) < minTokenLength || !isBase64 || !isRandom(run) || strings.ContainsAny(d.text[max(0, start-1):start], "$}@#{") ||
		hasAnyPrefix(run, "_Z", "__", "0x", "AAAA", "GPU-", "MIG-", "//", "tmp") || measureStrength(value{text: run}, false) < hexString {
		return false
	}
	label := readLabel(d.text, start)
	if isPublicName(label) || isPublicName(run[:skipWhile(run, 0, isLetter)]) {
		return false
	}
	if d.isNearKeyword(start, end) {
		isUUID := isHex(run) && strings.Contains(run, "-")
		return !isWordLike(run) && (!isUUID || label == "" || keywordCommands[label] || classifyName(label, "") != ordinaryName)
	}
	isEncodedFile := end-start >= 60 && isLineStart(d.text, start) || end-start > maxSampleLength || byteAt(d.text, start-1) == ','
	return len(run) >= minBareTokenLength && hasBothCases(run) && containsByte(run, isDigit) && !strings.Contains(run, ".") &&
		!isEncodedFile && !isBlockRemainder(d.text, start) && measureRandomness(run) >= 0.65 && !containsWord(run)
}

// readLabel returns the word that precedes offset on its line, or "".
func readLabel(text string, offset int) string {
	prefix := strings.TrimRight(readLinePrefix(text, offset), " \t\\\"'`=:([")
	start := len(prefix)
	for start > 0 && isWordByte(prefix[start-1]) {
		start--
	}
	return prefix[start:]
}

// isBlockRemainder reports whether offset begins the last line of a base64 block, such as a certificate.
func isBlockRemainder(text string, offset int) bool {
	before := strings.TrimRight(readBefore(text, offset), " \r\n>")
	return len(before) >= 60 && containsOnly(before[len(before)-60:], isTokenByte)
}

// containsWord reports whether run has a part between separators that is a word or a date, as the name of a sample or a run has.
func containsWord(run string) bool {
	for start, end := range listRuns(run, isAlphanumeric) {
		if part := run[start:end]; len(part) >= 5 && (containsOnly(part, isDigit) || containsOnly(part, isLetter) && isWordLike(part)) {
			return true
		}
	}
	return measureLongestPart(run) < minRandomLength
}

func measureLongestPart(run string) (length int) {
	for start, end := range listRuns(run, isAlphanumeric) {
		length = max(length, end-start)
	}
	return length
}

// isNearKeyword reports whether a keyword is close to [start, end) on its line, or on the line before a token that stands alone.
// Calls must be in the order of start.
func (d *detector) isNearKeyword(start, end int) bool {
	for len(d.keywords) > 0 && d.keywords[0].end < start-maxKeywordDistance {
		d.keywords = d.keywords[1:]
	}
	for _, keyword := range d.keywords {
		switch {
		case keyword.start > end+maxKeywordDistance/2:
			return false
		case keyword.end <= start:
			gap := d.text[keyword.end:start]
			lineFeedCount := strings.Count(gap, "\n")
			isAlone := isLineStart(d.text, start) && (isLineEnd(readAfter(d.text, end)) || byteAt(d.text, end) == '=')
			if !strings.Contains(gap, Placeholder) && (lineFeedCount == 0 && !isNamedField(gap) || lineFeedCount == 1 && isAlone) {
				return true
			}
		case keyword.start >= end && !strings.ContainsAny(d.text[end:keyword.start], "\n\\,;=") &&
			!strings.ContainsAny(readAfter(d.text, keyword.end)[:min(2, len(d.text)-keyword.end)], "=:") && keyword.text[0] != '-':
			return true
		}
	}
	return false
}

// isNamedField reports whether gap, the text between a keyword and a random word, gives that word a name of its own.
func isNamedField(gap string) bool {
	return strings.Count(gap, "=")+strings.Count(gap, ":") > 1 || strings.Contains(gap, "=") && strings.Contains(gap, " --")
}
