package scan

import (
	"math"
	"strings"
)

// sample estimates the frequency of literals in a large text from a trigram index of small chunks. It affects only which
// literals are searched for: the whole text is always scanned.
type sample struct {
	normalized string
	// trigrams is a hash table of chains. A bucket holds its last position, and previous links each position to the one before
	// it. A position is an offset in normalized plus one, so that 0 ends a chain.
	trigrams [1 << 14]struct{ count, last int32 }
	previous []int32
}

const (
	chunkSize     = 512
	maxChunkCount = 256
)

func newSample(text string) *sample {
	chunkCount := min(maxChunkCount, len(text)/chunkSize/16)
	normalized := make([]byte, 0, chunkCount*chunkSize)
	for i := range chunkCount {
		// The golden-ratio sequence spreads the chunks evenly over text, and also any consecutive subset of them.
		_, fraction := math.Modf(float64(i) * math.Phi)
		start := int(fraction * float64(len(text)-chunkSize))
		normalized = appendNormalized(normalized, StripEscapes(text[start:start+chunkSize]))
	}
	s := &sample{normalized: string(normalized), previous: make([]int32, len(normalized)+1)}
	for i := range len(normalized) - 2 {
		trigram := &s.trigrams[hashTrigram(s.normalized[i:])]
		s.previous[i+1], trigram.last = trigram.last, int32(i+1)
		trigram.count++
	}
	return s
}

func hashTrigram(trigram string) uint32 {
	return (uint32(trigram[0])<<16 | uint32(trigram[1])<<8 | uint32(trigram[2])) * 0x9e3779b1 >> (32 - 14)
}

// selectRarestSet returns the set with the fewest occurrences in the sample, and that count. The first set wins a tie.
func (s *sample) selectRarestSet(sets []literalSet) (rarest literalSet, minCount int) {
	minCount = math.MaxInt
	for _, set := range sets {
		count := 0
		for _, literal := range set {
			count += s.countOccurrences(literal)
		}
		if count < minCount {
			rarest, minCount = set, count
		}
		if minCount == 0 {
			break
		}
	}
	return rarest, minCount
}

// countOccurrences counts literal by following the chain of its rarest trigram, up to maxCount. The count of a literal
// shorter than a trigram is extrapolated from a fraction of the sample.
func (s *sample) countOccurrences(literal string) int {
	const maxCount = 256
	if len(literal) < 3 {
		const scale = 16
		return scale*strings.Count(s.normalized[:len(s.normalized)/scale], literal) + 1 // +1: never assume it is absent
	}
	chain, trigramOffset := s.trigrams[hashTrigram(literal)], 0
	for i := 1; i < len(literal)-2 && chain.count > 0; i++ {
		if other := s.trigrams[hashTrigram(literal[i:])]; other.count < chain.count {
			chain, trigramOffset = other, i
		}
	}
	count := 0
	for position := int(chain.last); position > trigramOffset && count < maxCount; position = int(s.previous[position]) {
		if strings.HasPrefix(s.normalized[position-1-trigramOffset:], literal) {
			count++
		}
	}
	return count
}
