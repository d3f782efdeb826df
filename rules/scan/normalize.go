package scan

import "strings"

// alphabet holds one character per byte class of normalized text. Normalization converts to lower case and replaces each run
// of white space, line breaks and quote markers (>) with one space, so cleaning or unwrapping a line does not change its
// normalized form.
const alphabet = "\x1b abcdefghijklmnopqrstuvwxyz0123456789!\"#$%&'()*+,-./:;<=?@[\\]^_`{|}~"

// The first two classes of alphabet.
const (
	skipClass = iota
	spaceClass
)

// normalizedClasses maps each byte to its index in alphabet. Non-ASCII bytes are hashed to letters. A collision only adds
// false candidates, because patterns and texts use the same mapping.
var normalizedClasses = func() (classes [256]uint32) {
	for c := range classes {
		if classes[c] = spaceClass; c >= 0x80 {
			classes[c] = uint32(spaceClass + 1 + c%26)
		}
	}
	for class, c := range []byte(alphabet) {
		classes[c], classes[strings.ToUpper(string(c))[0]] = uint32(class), uint32(class)
	}
	const spaces = "\u0085\u00a0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u2028\u2029\u202f\u205f\u3000"
	for _, c := range []byte(spaces) {
		classes[c] = spaceClass
	}
	// (?i) lets k and s match the Kelvin sign and the long s.
	classes[0xe2], classes[0x84], classes[0xaa] = skipClass, skipClass, classes['k']
	classes[0xc5], classes[0xbf] = skipClass, classes['s']
	return classes
}()

// NormalizeText returns text in the form that the prefilter compares; see alphabet. text must contain no escape sequences.
func NormalizeText(text string) string {
	return string(appendNormalized(make([]byte, 0, 64), text))
}

func appendNormalized(normalized []byte, text string) []byte {
	n, last := len(normalized), uint32(skipClass)
	normalized = append(normalized, text...)
	for _, c := range []byte(text) {
		if class := normalizedClasses[c]; class > spaceClass || class == spaceClass && last != spaceClass {
			normalized[n], last = alphabet[class], class
			n++
		}
	}
	return normalized[:n]
}

// concatNormalized returns the normalized concatenation of the normalized texts head and tail.
func concatNormalized(head, tail string) string {
	if strings.HasSuffix(head, " ") {
		tail = strings.TrimPrefix(tail, " ")
	}
	return head + tail
}
