package scan

import (
	"iter"
	"math"
	"math/bits"
	"regexp/syntax"
	"slices"
	"unicode"
)

// byteSet is a bitmap of byte values.
type byteSet [4]uint64

func (s *byteSet) contains(c byte) bool { return s[c/64]>>(c%64)&1 != 0 }

// newByteSet returns the last UTF-8 bytes of the runes in ranges, which holds inclusive pairs of a first and a last rune.
func newByteSet(ranges ...rune) (s byteSet) {
	for bounds := range slices.Chunk(ranges, 2) {
		r, last := bounds[0], bounds[1]
		for ; r <= min(last, unicode.MaxASCII); r++ {
			s[r/64] |= 1 << (r % 64)
		}
		if last-r >= 64 || r <= unicode.ReplacementChar && unicode.ReplacementChar <= last { // U+FFFD matches any invalid byte
			s[2], s[3] = math.MaxUint64, math.MaxUint64
			continue
		}
		for ; r <= last; r++ {
			s[2] |= 1 << (r % 64)
		}
	}
	return s
}

func (s *byteSet) all() iter.Seq[byte] {
	return func(yield func(byte) bool) {
		for i, word := range s {
			for ; word != 0; word &= word - 1 {
				if !yield(byte(64*i + bits.TrailingZeros64(word))) {
					return
				}
			}
		}
	}
}

func computeAcceptedBytes(inst syntax.Inst) byteSet {
	if len(inst.Rune) == 1 {
		return newByteSet(expandCaseFolding(inst.Rune[0], syntax.Flags(inst.Arg))...)
	}
	return newByteSet(inst.Rune...)
}

// expandCaseFolding returns the runes that the literal r matches under flags, as the ranges of a character class.
func expandCaseFolding(r rune, flags syntax.Flags) []rune {
	ranges := append(make([]rune, 0, 8), r, r)
	for other := unicode.SimpleFold(r); other != r && flags&syntax.FoldCase != 0; other = unicode.SimpleFold(other) {
		ranges = append(ranges, other, other)
	}
	return ranges
}

var asciiLetters = newByteSet('A', 'Z', 'a', 'z')

// baseByteClasses are the classes that every matcher distinguishes, for anchors, word boundaries and lenient matching.
var baseByteClasses = refineClasses([]byteSet{newByteSet(0, unicode.MaxRune)},
	newByteSet(0, unicode.MaxASCII), newByteSet('\n', '\n'), newByteSet('\t', '\r', ' ', ' '), newByteSet('0', '9', '_', '_'), asciiLetters)

// computeByteClasses returns the equivalence classes of bytes: two bytes share a class if no set and no base class separates
// them.
func computeByteClasses(sets []byteSet) []byteSet {
	return refineClasses(slices.Clone(baseByteClasses), sets...)
}

// refineClasses splits each class into its parts inside and outside each of sets.
func refineClasses(classes []byteSet, sets ...byteSet) []byteSet {
	for _, set := range sets {
		for i, class := range classes {
			inside := byteSet{class[0] & set[0], class[1] & set[1], class[2] & set[2], class[3] & set[3]}
			if inside != class && inside != (byteSet{}) {
				classes[i] = byteSet{class[0] &^ set[0], class[1] &^ set[1], class[2] &^ set[2], class[3] &^ set[3]}
				classes = append(classes, inside)
			}
		}
	}
	return classes
}
