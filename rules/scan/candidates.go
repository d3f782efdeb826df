package scan

import "slices"

// Candidate is an offset at which the branch Pattern.Branches()[BranchIndex] may match.
type Candidate struct {
	Offset, BranchIndex int32
}

// Candidates is the result of scanning one text.
type Candidates struct {
	scanner   *Scanner
	text      string
	byPattern [][]branchOccurrences
}

// branchOccurrences assigns an occurrence list to one branch of a pattern.
type branchOccurrences struct {
	branchIndex int32
	occurrences *occurrenceList
}

// FindAll returns the candidates of pattern between start and end, sorted by offset. Every matching line has a candidate,
// and other lines may have one. start and end should be line boundaries. A match that spans several lines has a candidate
// in one of them, but may be missed in a large text in which its literals are frequent.
func (c Candidates) FindAll(pattern *Pattern, start, end int) []Candidate {
	var all, batch []Candidate
	for start < end {
		batch, start = c.NextBatch(pattern, start, end)
		all = append(all, batch...)
	}
	return all
}

// NextBatch returns the first batch of FindAll's result, and the start of the next batch. It avoids a full fallback scan
// when the caller needs only the first matches.
func (c Candidates) NextBatch(pattern *Pattern, start, end int) (batch []Candidate, next int) {
	lists, unfiltered := c.lookUpPattern(pattern)
	next = end
	for _, from := range unfiltered {
		next = min(next, int(from.Offset))
	}
	if next <= start && start < end {
		batch, next = c.scanUnfiltered(pattern, unfiltered, start, end)
	}
	for _, entry := range lists {
		first, _ := slices.BinarySearch(entry.occurrences.offsets, int32(start))
		last, _ := slices.BinarySearch(entry.occurrences.offsets, int32(next))
		batch = mergeCandidates(batch, entry.occurrences.offsets[first:last], entry.branchIndex)
	}
	return batch, next
}

// MayMatch reports whether pattern can have any candidate.
func (c Candidates) MayMatch(pattern *Pattern) bool {
	lists, unfiltered := c.lookUpPattern(pattern)
	return len(lists)+len(unfiltered) > 0
}

// lookUpPattern returns the occurrence lists of pattern, and its unfiltered branches: each with the offset from which the
// prefilter has no results for it.
func (c Candidates) lookUpPattern(pattern *Pattern) (lists []branchOccurrences, unfiltered []Candidate) {
	index, scanned := c.scanner.indexBySource[pattern.Source]
	if !scanned {
		for i := range pattern.branches {
			unfiltered = append(unfiltered, Candidate{BranchIndex: int32(i)})
		}
		return nil, unfiltered
	}
	lists, unfiltered = c.byPattern[index], slices.Clip(pattern.literalFreeBranches)
	for _, entry := range lists {
		if entry.occurrences.exceedsLimit() {
			unfiltered = append(unfiltered, Candidate{entry.occurrences.offsets[len(entry.occurrences.offsets)-1], entry.branchIndex})
		}
	}
	return lists, unfiltered
}

// scanUnfiltered runs the fallback scan of the unfiltered branches over one batch of the text, and returns the end of that
// batch.
func (c Candidates) scanUnfiltered(pattern *Pattern, unfiltered []Candidate, start, end int) (batch []Candidate, next int) {
	const batchSize = 2 * blockSize
	lineStart := LineAt(c.text, start).Start
	next = min(end, lineStart+batchSize)
	var scannedBranches []int32
	for _, from := range unfiltered {
		if int(from.Offset) < next && !slices.Contains(scannedBranches, from.BranchIndex) {
			offsets := pattern.branches[from.BranchIndex].scanWithoutPrefilter(c.text, lineStart, next)
			first, _ := slices.BinarySearch(offsets, int32(start))
			batch, scannedBranches = mergeCandidates(batch, offsets[first:], from.BranchIndex), append(scannedBranches, from.BranchIndex)
		}
	}
	return batch, next
}

// mergeCandidates merges the sorted offsets of one branch into the sorted candidates, in place.
func mergeCandidates(candidates []Candidate, offsets []int32, branchIndex int32) []Candidate {
	i := len(candidates) - 1
	candidates = append(candidates, make([]Candidate, len(offsets))...)
	for j, offset := range slices.Backward(offsets) {
		for ; i >= 0 && candidates[i].Offset > offset; i-- {
			candidates[i+j+1] = candidates[i]
		}
		candidates[i+j+1] = Candidate{offset, branchIndex}
	}
	return candidates
}
