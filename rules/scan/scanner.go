package scan

import (
	"math"
	"slices"
	"sync"
)

// Scanner searches for a fixed set of patterns. It is safe for concurrent use.
type Scanner struct {
	indexBySource map[string]int
	// branches holds the branches of all patterns. The Aho-Corasick outputs are indexes into it.
	branches []indexedBranch

	// Small texts share one automaton, built from each branch's longest literals. mutex guards it.
	mutex  sync.Mutex
	shared *ahoCorasick
}

// indexedBranch is a branch with the index of its pattern and its index within that pattern.
type indexedBranch struct {
	branch                       *Branch
	patternIndex, indexInPattern int32
}

// New returns a Scanner for patterns. It ignores duplicates.
func New(patterns []*Pattern) *Scanner {
	s := &Scanner{indexBySource: make(map[string]int, len(patterns))}
	for _, pattern := range patterns {
		if _, seen := s.indexBySource[pattern.Source]; seen {
			continue
		}
		for i, branch := range pattern.branches {
			s.branches = append(s.branches, indexedBranch{branch, int32(len(s.indexBySource)), int32(i)})
		}
		s.indexBySource[pattern.Source] = len(s.indexBySource)
	}
	return s
}

// largeTextSize is the size from which sampling a text and building an automaton for it is faster than using the shared one.
const largeTextSize = 512 << 10

// Scan runs the prefilter over text in one pass. Offsets are 32 bits wide, so text must be smaller than 2 GiB.
func (s *Scanner) Scan(text string) Candidates {
	scanText := s.scanSmallText
	if len(text) >= largeTextSize {
		scanText = s.scanLargeText
	}
	c := Candidates{scanner: s, text: text, byPattern: make([][]branchOccurrences, len(s.indexBySource))}
	for _, list := range scanText(text) {
		for _, branchIndex := range list.outputs {
			b := s.branches[branchIndex]
			c.byPattern[b.patternIndex] = append(c.byPattern[b.patternIndex], branchOccurrences{b.indexInPattern, list})
		}
	}
	return c
}

func (s *Scanner) scanSmallText(text string) []*occurrenceList {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.shared == nil {
		s.shared = s.buildAutomaton(func(_ int, b *Branch) literalSet { return b.requiredSets[0] })
	}
	return s.shared.findOccurrences(text, func([]int32) int { return math.MaxInt })
}

const (
	// With more than one candidate per minBytesPerCandidate bytes, the fallback scan of a branch is faster than verifying its
	// candidates.
	minBytesPerCandidate = 4 << 10
	// Such a branch still gets frequentLiteralLimit candidates, because only the prefilter finds matches that span wrapped
	// lines.
	frequentLiteralLimit = 64
)

// scanLargeText searches for each branch's rarest literal set in text, and truncates the lists of literals that are still
// frequent.
func (s *Scanner) scanLargeText(text string) []*occurrenceList {
	sample, isRare := newSample(text), make([]bool, len(s.branches))
	ac := s.buildAutomaton(func(branchIndex int, b *Branch) literalSet {
		set, count := sample.selectRarestSet(b.requiredSets)
		isRare[branchIndex] = count <= len(sample.normalized)/minBytesPerCandidate
		return set
	})
	return ac.findOccurrences(text, func(branches []int32) int {
		if slices.ContainsFunc(branches, func(branchIndex int32) bool { return isRare[branchIndex] }) {
			return 2 * len(text) / minBytesPerCandidate // in case the sample underestimated the frequency
		}
		return frequentLiteralLimit
	})
}

func (s *Scanner) buildAutomaton(selectSet func(branchIndex int, b *Branch) literalSet) *ahoCorasick {
	entries := make([]literalEntry, 0, 3*len(s.branches))
	for branchIndex, b := range s.branches {
		if len(b.branch.requiredSets) > 0 {
			for _, literal := range selectSet(branchIndex, b.branch) {
				entries = append(entries, literalEntry{literal, int32(branchIndex)})
			}
		}
	}
	return newAhoCorasick(entries)
}
