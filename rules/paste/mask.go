package paste

import (
	"cmp"
	"math"
	"slices"

	"whybot/rules/scan"
)

// Mask describes boilerplate: each line that From matches and, if To is not nil, the following lines through the next match
// of To.
type Mask struct {
	From, To *scan.Pattern
}

// maxMaskLineCount is the maximum number of lines that are searched for Mask.To. If it is not found, only the match of From
// is masked.
const maxMaskLineCount = 40

// SetMasks moves the lines that masks cover from Log and Question to Noise. It must be called before any query.
func (search *Search) SetMasks(masks []Mask) {
	search.masks = slices.DeleteFunc(slices.Clone(masks), func(mask Mask) bool { return !search.MayMatch(mask.From) })
}

// page is a range of pageSize bytes of a source. A log can have boilerplate on every line, so masks are evaluated only on
// the pages where another pattern has matched.
type page struct{ sourceIndex, index int }

const (
	pageSize = 32 << 10
	// maskLookbehind is the maximum distance before a page at which a masked range that overlaps it can start.
	maskLookbehind = 16 << 10
)

func (search *Search) isNoise(sourceIndex int, line scan.Line) bool {
	if len(search.masks) == 0 {
		return false
	}
	p := page{sourceIndex, line.Start / pageSize}
	noise, cached := search.noiseByPage[p]
	if !cached {
		noise = search.findNoiseSpans(p)
		search.noiseByPage[p] = noise
	}
	return containsOffset(noise, line.Start)
}

func (search *Search) findNoiseSpans(p page) (noise []span) {
	s := search.paste.sources[p.sourceIndex]
	unmasked := &Search{paste: search.paste, candidates: search.candidates}
	searchRange := span{max(0, p.index*pageSize-maskLookbehind), min((p.index+1)*pageSize+scan.MaxLineRadius, len(s.text))}
	for _, mask := range search.masks {
		iterator := &matchIterator{
			search: unmasked, part: Log, pattern: mask.From, sourceIndex: p.sourceIndex, remainingSpans: []span{searchRange},
		}
		for _, from := range iterator.findFirst(math.MaxInt) {
			masked := from.toSpan()
			if mask.To != nil {
				masked.end = s.findMaskEnd(from.lines[len(from.lines)-1], mask.To)
			}
			noise = append(noise, masked)
		}
	}
	return mergeSpans(noise)
}

func (s *source) findMaskEnd(from scan.Line, to *scan.Pattern) int {
	line, ok := s.findNextLine(from)
	for range maxMaskLineCount {
		if !ok {
			break
		}
		if lines := s.matchLine(to.Branches(), line, func(l scan.Line) bool { return l.Start > from.Start }); lines != nil {
			return lines[len(lines)-1].End
		}
		line, ok = s.findNextLine(line)
	}
	return from.End
}

// mergeSpans sorts spans in place and returns their union as disjoint spans.
func mergeSpans(spans []span) []span {
	slices.SortFunc(spans, func(a, b span) int { return cmp.Compare(a.start, b.start) })
	var merged []span
	for _, s := range spans {
		if last := len(merged) - 1; last >= 0 && s.start <= merged[last].end {
			merged[last].end = max(merged[last].end, s.end)
		} else {
			merged = append(merged, s)
		}
	}
	return merged
}

// MaskMatches reports whether mask.From matches a line in the Noise part.
func (search *Search) MaskMatches(mask Mask) bool {
	return len(search.ensureIterator(Noise, mask.From).findFirst(1)) > 0
}
