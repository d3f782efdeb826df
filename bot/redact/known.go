package redact

import (
	"iter"
	"slices"
	"strings"
)

const (
	// minKnownLength is the length from which a secret is redacted without its name. A shorter one matches unrelated text.
	minKnownLength = 4
	// minKnownNumberLength is minKnownLength for a secret that consists of digits.
	minKnownNumberLength = 6
	// maxKnownLength is the length up to which a secret is searched for as a whole word.
	maxKnownLength = 128
	// fragmentLength is the length from which any part of a random secret is redacted, such as one line of a wrapped token.
	fragmentLength = 12
	// maxFragmentCount bounds the memory of one Redactor to a few tens of MiB.
	maxFragmentCount = 1 << 19
	ellipsis         = "…"
)

// knownSecrets holds the secrets that have been detected, by value, and those of earlier messages, by fingerprint.
type knownSecrets struct {
	// values is in the order of detection.
	values                      []string
	kindByValue, kindByFragment map[string]string
	// lengths holds the distinct lengths of the keys of kindByValue, up to maxKnownLength.
	lengths []int

	fingerprints fingerprintSet
}

// add remembers secret, which may span lines, and its URL-encoded or decoded spelling.
func (k *knownSecrets) add(secret, kind string) {
	if !strings.Contains(secret, "\n") {
		k.addValue(secret, kind)
		k.addValue(convertURLEncoding(secret), kind)
		return
	}
	var joined strings.Builder
	for line := range strings.Lines(secret) {
		if line = strings.Trim(line, " \t\r\n>\\"); !strings.HasPrefix(line, "-----END") {
			joined.WriteString(line)
		}
	}
	k.addValue(joined.String(), kind)
}

func (k *knownSecrets) addValue(value, kind string) {
	if len(value) < minKnownLength || len(value) < minKnownNumberLength && isNumber(value) || k.kindByValue[value] != "" ||
		strings.Contains(Placeholder, value) || strings.Contains(value, Placeholder) {
		return
	}
	if k.kindByValue == nil {
		k.kindByValue, k.kindByFragment = map[string]string{}, map[string]string{}
	}
	value = strings.Clone(value) // otherwise it would keep a large text in memory
	k.values, k.kindByValue[value] = append(k.values, value), kind
	if len(value) <= maxKnownLength && !slices.Contains(k.lengths, len(value)) {
		k.lengths = append(k.lengths, len(value))
	}
	if isRandom(value) {
		for start := 0; start+fragmentLength <= len(value) && len(k.kindByFragment) < maxFragmentCount; start++ {
			k.kindByFragment[value[start:start+fragmentLength]] = kind
		}
	}
}

// findAll returns the occurrences of the known values, and of the fragments of the random ones.
func (k *knownSecrets) findAll(text string) (matches []match) {
	for start, end := range listWindows(text, k.lengths) {
		if kind := k.kindByValue[text[start:end]]; kind != "" && !overlapsPlaceholder(text, start, end) {
			matches = append(matches, match{start, end, kind})
		}
	}
	for start := 0; len(k.kindByFragment) > 0 && start+fragmentLength <= len(text); start++ {
		end := start + fragmentLength
		kind := k.kindByFragment[text[start:end]]
		if kind == "" {
			continue
		}
		for end < len(text) && k.kindByFragment[text[end+1-fragmentLength:end+1]] != "" {
			end++
		}
		// A token may begin with a product's or a project's name, which is no secret elsewhere.
		if fragment := text[start:end]; (!isWordLike(fragment) || k.kindByValue[fragment] != "") && !overlapsPlaceholder(text, start, end) {
			matches = append(matches, match{start, end, kind})
		}
		start = end - fragmentLength
	}
	return matches
}

// findTruncated returns each prefix of a known value that precedes an ellipsis, and each suffix that follows one.
func (k *knownSecrets) findTruncated(text string) (matches []match) {
	const minLength = 2
	for cutStart := range listOccurrences(text, ellipsis) {
		cutEnd := cutStart + len(ellipsis)
		for _, value := range k.values {
			for length := minLength; length <= min(len(value), maxKnownLength); length++ {
				if strings.HasSuffix(text[:cutStart], value[:length]) && isValueStart(text, cutStart-length) {
					matches = append(matches, match{cutStart - length, cutStart, k.kindByValue[value]})
				}
				if strings.HasPrefix(text[cutEnd:], value[len(value)-length:]) && isValueEnd(text, cutEnd+length) {
					matches = append(matches, match{cutEnd, cutEnd + length, k.kindByValue[value]})
				}
			}
		}
	}
	return matches
}

// listWindows yields the ranges of text that have one of lengths, and neither begin nor end inside a word. A range of
// maxKnownLength may end anywhere, since it can be the prefix of a longer secret.
func listWindows(text string, lengths []int) iter.Seq2[int, int] {
	return func(yield func(start, end int) bool) {
		for start := 0; len(lengths) > 0 && start < len(text); start++ {
			if text[start] == ' ' || !isValueStart(text, start) {
				continue
			}
			for _, length := range lengths {
				if end := start + length; end <= len(text) && (length == maxKnownLength || isValueEnd(text, end)) && !yield(start, end) {
					return
				}
			}
		}
	}
}

// isValueStart reports whether offset is outside a word, or follows an escape such as \n or %3A, or an option such as -p.
func isValueStart(text string, offset int) bool {
	before := func(distance int) byte { return byteAt(text, offset-distance) }
	return !isAlphanumeric(before(1)) || !isAlphanumeric(byteAt(text, offset)) ||
		before(2) == '\\' || before(3) == '%' || before(2) == '-' && !isAlphanumeric(before(3))
}

func isValueEnd(text string, offset int) bool {
	return !isAlphanumeric(byteAt(text, offset)) || !isAlphanumeric(byteAt(text, offset-1))
}

func overlapsPlaceholder(text string, start, end int) bool {
	return strings.Contains(text[max(0, start-len(Placeholder)+1):min(len(text), end+len(Placeholder)-1)], Placeholder)
}
