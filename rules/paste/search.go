package paste

import (
	"runtime"
	"slices"

	"whybot/rules/scan"
)

// Search answers pattern queries on one paste from a single prefilter pass. It is not safe for concurrent use.
type Search struct {
	paste       *Paste
	candidates  []scan.Candidates // indexed by source
	iterators   map[query]*matchIterator
	masks       []Mask
	noiseByPage map[page][]span
}

type query struct {
	part    Part
	pattern *scan.Pattern
}

// matchIterator finds the matches of one pattern in one part of a paste, in order. It advances lazily, because most rules
// need only the first match.
type matchIterator struct {
	search      *Search
	part        Part
	pattern     *scan.Pattern
	locations   []location
	hits        []*Hit
	cachedCount int
	// hitByText caches parseHitText. In a log with many hits, most have the same text.
	hitByText map[string]Hit

	// The cursor: the current source, its unsearched spans, the unverified candidates, and the end of the last match.
	sourceIndex, lastSourceIndex int
	remainingSpans               []span
	pendingCandidates            []scan.Candidate
	lastMatchEnd                 int
	// triedLineCount is the number of candidate lines examined so far.
	triedLineCount int
	// missCounts counts, per branch, the candidates that did not match even when joined with adjacent lines.
	missCounts map[*scan.Branch]int
}

// location is one line, or the consecutive lines of one wrapped line.
type location struct {
	sourceIndex int
	lines       []scan.Line
}

func (l location) toSpan() span { return span{l.lines[0].Start, l.lines[len(l.lines)-1].End} }

// Search runs scanner over each source of p.
func (p *Paste) Search(scanner *scan.Scanner) *Search {
	search := &Search{paste: p, noiseByPage: map[page][]span{}, iterators: map[query]*matchIterator{}}
	for _, s := range p.sources {
		search.candidates = append(search.candidates, scanner.Scan(s.text))
	}
	return search
}

func (search *Search) ensureIterator(part Part, pattern *scan.Pattern) *matchIterator {
	m := search.iterators[query{part, pattern}]
	if m == nil {
		m = &matchIterator{search: search, part: part, pattern: pattern, sourceIndex: -1, lastSourceIndex: len(search.candidates) - 1}
		search.iterators[query{part, pattern}] = m
	}
	return m
}

// findFirst returns the locations of the first matches, at most limit.
func (m *matchIterator) findFirst(limit int) []location {
	for len(m.locations) < limit {
		switch {
		case len(m.pendingCandidates) > 0:
			m.verifyNextLine()
		case len(m.remainingSpans) > 0:
			next := &m.remainingSpans[0]
			m.pendingCandidates, next.start = m.search.candidates[m.sourceIndex].NextBatch(m.pattern, next.start, next.end)
			if next.start >= next.end {
				m.remainingSpans = m.remainingSpans[1:]
			}
		case m.sourceIndex < m.lastSourceIndex:
			m.sourceIndex++
			m.remainingSpans, m.lastMatchEnd = m.search.paste.sources[m.sourceIndex].selectPartSpans(m.part), 0
		default:
			return m.locations
		}
	}
	return m.locations[:limit]
}

// selectPartSpans returns the ranges of the text that can contain lines of part.
func (s *source) selectPartSpans(part Part) []span {
	switch part {
	case Script:
		spans := slices.Clone(s.scriptSpans)
		for i := range spans {
			spans[i].end = min(spans[i].end, len(s.text))
		}
		return spans
	case Question:
		return s.selectHeadAndTail(questionSearchSize)
	default:
		return []span{{0, len(s.text)}}
	}
}

// verifyNextLine consumes the pending candidates of one line, and appends its location if it matches.
func (m *matchIterator) verifyNextLine() {
	s := m.search.paste.sources[m.sourceIndex]
	m.prefetchCandidates(s.text)
	line, end := s.findMatchWindow(int(m.pendingCandidates[0].Offset))
	branches := make([]*scan.Branch, 0, 8)
	for ; len(m.pendingCandidates) > 0 && int(m.pendingCandidates[0].Offset) <= end; m.pendingCandidates = m.pendingCandidates[1:] {
		if branch := m.pattern.Branches()[m.pendingCandidates[0].BranchIndex]; !slices.Contains(branches, branch) {
			branches = append(branches, branch)
		}
	}
	if line.Start < m.lastMatchEnd || m.part == Question && isLogPrefix(s.extractFirstWord(line)) {
		return
	}
	var lines []scan.Line
	if matchAnyBranch(branches, s.cleanLine(line)) {
		lines = []scan.Line{line}
	} else {
		lines = m.verifyWrapped(branches, line)
	}
	// Classifying a line costs more than matching it, so it is done last.
	if lines != nil && m.search.isInPart(m.sourceIndex, m.part, line) {
		m.locations, m.lastMatchEnd = append(m.locations, location{m.sourceIndex, lines}), lines[len(lines)-1].End
	}
}

// prefetchCandidates loads the text around the next candidates into the CPU cache in one batch, so that the cache misses
// overlap.
func (m *matchIterator) prefetchCandidates(text string) {
	const batchSize, cacheLineSize = 16, 64
	if m.triedLineCount++; m.triedLineCount%batchSize != 0 {
		return
	}
	var sum byte
	for _, c := range m.pendingCandidates[:min(batchSize, len(m.pendingCandidates))] {
		for offset := max(0, int(c.Offset)-cacheLineSize); offset < min(int(c.Offset)+2*cacheLineSize, len(text)); offset += cacheLineSize {
			sum += text[offset]
		}
	}
	runtime.KeepAlive(sum)
}

// maxMissCount is the number of false candidates after which a branch's literals are treated as routine output. Matching
// across wrapped lines is expensive, so it is then skipped, except near the end of the log. The limit falls as the text
// grows, so a short paste never reaches it.
func (s *source) maxMissCount() int { return 8 + (16<<20)/len(s.text) }

func (m *matchIterator) verifyWrapped(branches []*scan.Branch, line scan.Line) []scan.Line {
	s := m.search.paste.sources[m.sourceIndex]
	isRoutine := !slices.ContainsFunc(branches, func(b *scan.Branch) bool { return m.missCounts[b] < s.maxMissCount() })
	if m.part == Script || isRoutine && line.End < len(s.text)-excerptSize {
		return nil
	}
	lines := s.matchWrapped(branches, line, func(l scan.Line) bool {
		return l.Start >= m.lastMatchEnd && m.search.isInPart(m.sourceIndex, m.part, l)
	})
	if lines == nil && len(s.text) > excerptSize {
		if m.missCounts == nil {
			m.missCounts = map[*scan.Branch]int{}
		}
		for _, branch := range branches {
			m.missCounts[branch]++
		}
	}
	return lines
}

// isInPart reports whether line belongs to part after the masks are applied.
func (search *Search) isInPart(sourceIndex int, part Part, line scan.Line) bool {
	return search.isNoise(sourceIndex, line) == (part == Noise) && search.paste.sources[sourceIndex].isInPart(part, line)
}

// MayMatch returns false only if pattern has no hit in any part.
func (search *Search) MayMatch(pattern *scan.Pattern) bool {
	return slices.ContainsFunc(search.candidates, func(c scan.Candidates) bool { return c.MayMatch(pattern) })
}

// FindHits returns the first hits of pattern in part, at most limit.
func (search *Search) FindHits(part Part, pattern *scan.Pattern, limit int) []*Hit {
	if !search.MayMatch(pattern) { // the fast path, taken for most patterns
		return nil
	}
	m := search.ensureIterator(part, pattern)
	locations := m.findFirst(limit)
	for len(m.hits) < len(locations) {
		m.hits = append(m.hits, m.buildHit(locations[len(m.hits)]))
	}
	return m.hits[:len(locations)]
}

const maxLineDistance = 500

// FindNearestHit returns the hit of pattern in part that is nearest to anchor and at most distance lines from it, or nil.
// distance is capped at maxLineDistance.
func (search *Search) FindNearestHit(part Part, pattern *scan.Pattern, anchor *Hit, distance int) *Hit {
	if anchor.location.lines == nil {
		return nil
	}
	sourceIndex, s := anchor.location.sourceIndex, search.paste.sources[anchor.location.sourceIndex]
	isInPart := func(line scan.Line) bool { return search.isInPart(sourceIndex, part, line) }
	frontier := anchor.location.lines
	for range min(distance, maxLineDistance) + 1 {
		for _, line := range frontier {
			if !isInPart(line) {
				continue
			}
			if lines := s.matchLine(pattern.Branches(), line, isInPart); lines != nil {
				return (&matchIterator{search: search, part: part, pattern: pattern}).buildHit(location{sourceIndex, lines})
			}
		}
		previous, hasPrevious := s.findPreviousLine(frontier[0])
		next, hasNext := s.findNextLine(frontier[len(frontier)-1])
		if !hasPrevious {
			previous = frontier[0]
		}
		if !hasNext {
			next = frontier[len(frontier)-1]
		}
		frontier = []scan.Line{previous, next}
	}
	return nil
}
