package redact

import (
	"iter"
	"strings"
)

// commonSuccessors lists, for each letter from a to z, the letters that commonly follow it in English words and identifiers.
// It accepts 95% of the letter pairs in such text, and 40% of random pairs.
var commonSuccessors = [26]string{
	"bcdgiklmnprstuvxy", "aeiloruy", "acehiklortu", "adeiorsuy", "acdefglmnpqrstvwxy", "aefilortu", "aehilnoprsu", "aeiort",
	"abcdefglmnoprstvz", "ou", "aeis", "adeilostuy", "abeimopsu", "acdefgiklnopstuv", "abcdfgiklmnoprstuvw", "aehiloprstuy", "u",
	"acdegikmnorstuvy", "acehikopstuy", "acehiloprstuy", "abcdeilmnprst", "aeio", "aehior", "eipt", "nmops", "aeo",
}

const (
	// minRandomLength is the length below which randomness cannot be told from an abbreviation.
	minRandomLength = 12
	// maxSampleLength is the number of leading bytes from which randomness is measured.
	maxSampleLength = 256
)

// measureRandomness returns the share of the adjacent characters in text that are unusual in words: an uncommon pair of letters,
// a change of case, or a change between letter and digit. It is about 0.8 for base64 and hexadecimal, 0.6 for random letters of
// one case, and below 0.35 for most identifiers.
func measureRandomness(text string) float64 {
	pairCount, unusualCount := 0, 0
	for i := 1; i < min(len(text), maxSampleLength); i++ {
		first, second := text[i-1], text[i]
		if !isAlphanumeric(first) || !isAlphanumeric(second) || isDigit(first) && isDigit(second) {
			continue
		}
		pairCount++
		isCaseChange := isLower(first) && isUpper(second) || isUpper(first) && isLower(second) && isUpper(byteAt(text, i-2))
		if isDigit(first) || isDigit(second) || isCaseChange || strings.IndexByte(commonSuccessors[first|0x20-'a'], second|0x20) < 0 {
			unusualCount++
		}
	}
	const minPairCount = 5
	return float64(unusualCount) / float64(max(pairCount, minPairCount))
}

func isWordLike(text string) bool { return measureRandomness(text) < 0.45 && !isHex(text) }

// isRandom reports whether value contains a generated string. The parts of a name such as resnet50_v2_fp16 are too short for that.
func isRandom(value string) bool {
	if len(value) < minRandomLength {
		return false
	}
	value = value[:min(len(value), maxSampleLength)]
	if isHex(value) || isLicenseKey(value) {
		return true
	}
	for start, end := range listRuns(value, func(c byte) bool { return isAlphanumeric(c) || c == '+' || c == '/' }) {
		if part := value[start:end]; len(part) >= minRandomLength && !isWordLike(part) && !isNumber(part) {
			return true
		}
	}
	return hasBothCases(value) && containsOnly(value, isTokenByte) && measureRandomness(value) >= 0.7
}

// isHex reports whether value is a hexadecimal number or a UUID. Digests, commit ids and many API keys have this form.
func isHex(value string) bool {
	return len(value) >= minRandomLength && containsOnly(value, func(c byte) bool { return isHexDigit(c) || c == '-' }) &&
		containsByte(value, isLetter) && containsByte(value, isDigit)
}

// isLicenseKey reports whether value consists of at least three groups of capitals and digits, such as AB12-CD34-EF56.
func isLicenseKey(value string) bool {
	groupCount := 0
	for group := range strings.SplitSeq(value, "-") {
		if groupCount++; len(group) < 4 || len(group) > 8 || !containsOnly(group, func(c byte) bool { return isUpper(c) || isDigit(c) }) {
			return false
		}
	}
	return groupCount >= 3 && containsByte(value, isDigit)
}

func hasBothCases(text string) bool {
	return containsByte(text, isLower) && containsByte(text, isUpper)
}

// ListRandomWords yields the words of text that could be generated secrets, whatever their context.
func ListRandomWords(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for start, end := range listRuns(text, isAlphanumeric) {
			if word := text[start:end]; isRandom(word) && !yield(word) {
				return
			}
		}
	}
}
