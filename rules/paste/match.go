package paste

import (
	"slices"

	"whybot/rules/scan"
)

// maxWrappedLineCount is the maximum number of lines that one match may span.
const maxWrappedLineCount = 6

// matchLine returns the shortest run of lines that includes candidate and on which one of branches matches, or nil. Only
// lines that satisfy canJoin are joined to candidate.
func (s *source) matchLine(branches []*scan.Branch, candidate scan.Line, canJoin func(scan.Line) bool) []scan.Line {
	if matchAnyBranch(branches, s.cleanLine(candidate)) {
		return []scan.Line{candidate}
	}
	return s.matchWrapped(branches, candidate, canJoin)
}

// matchWrapped is matchLine for a candidate that does not match alone.
func (s *source) matchWrapped(branches []*scan.Branch, candidate scan.Line, canJoin func(scan.Line) bool) []scan.Line {
	if !slices.ContainsFunc(branches, canSpanLines) {
		return nil
	}
	lines, index := s.collectWrappedLines(candidate, canJoin)
	if len(lines) == 1 {
		return nil
	}
	if branches = s.filterCandidateBranches(branches, lines); len(branches) == 0 {
		return nil
	}
	// Test all lines joined first, which usually avoids testing every run of them.
	joined := s.joinLines(lines)
	if !slices.ContainsFunc(branches, func(b *scan.Branch) bool { return b.Anchored || b.Match(joined) }) {
		return nil
	}
	matchRun := func(run []scan.Line) bool { return matchAnyBranch(branches, s.joinLines(run)) }
	for lineCount := 2; lineCount <= min(len(lines), maxWrappedLineCount); lineCount++ {
		for first := max(0, index-lineCount+1); first <= min(index, len(lines)-lineCount); first++ {
			// Require a minimal run: an adjacent line that matches without candidate is a candidate itself.
			if run := lines[first : first+lineCount]; matchRun(run) && !matchRun(run[1:]) && !matchRun(run[:lineCount-1]) {
				return run
			}
		}
	}
	return nil
}

// canSpanLines excludes anchored branches without selective literals. They describe only the format of a whole line, which
// joined lines could have by accident.
func canSpanLines(b *scan.Branch) bool { return b.HasSelectiveLiterals() || !b.Anchored }

// filterCandidateBranches returns the branches whose required literals all occur in lines.
func (s *source) filterCandidateBranches(branches []*scan.Branch, lines []scan.Line) []*scan.Branch {
	normalized := scan.NormalizeText(s.stripEscapes(scan.Line{Start: lines[0].Start, End: lines[len(lines)-1].End}))
	var filtered []*scan.Branch
	for _, branch := range branches {
		if branch.MayMatch(normalized) {
			filtered = append(filtered, branch)
		}
	}
	return filtered
}

// matchAnyBranch reports whether one of branches matches text. An anchored branch may also match text without its log
// prefixes, or output that is quoted in text.
func matchAnyBranch(branches []*scan.Branch, text string) bool {
	return slices.ContainsFunc(branches, func(b *scan.Branch) bool {
		if b.Match(text) {
			return true
		}
		if !b.Anchored {
			return false
		}
		unprefixed := trimLogPrefixes(text)
		return len(unprefixed) < len(text) && b.Match(unprefixed) || findQuotedOutput(text, b.Match) != ""
	})
}

// collectWrappedLines returns the lines that may form one wrapped line with line, and the index of line among them.
func (s *source) collectWrappedLines(line scan.Line, canJoin func(scan.Line) bool) (lines []scan.Line, index int) {
	lines = []scan.Line{line}
	for len(lines) < maxWrappedLineCount {
		previous, exists := s.findPreviousLine(lines[0])
		if !exists || !s.isContinuation(previous, lines[0]) || !canJoin(previous) {
			break
		}
		lines = slices.Insert(lines, 0, previous)
	}
	for index = len(lines) - 1; len(lines)-index < maxWrappedLineCount; {
		next, exists := s.findNextLine(lines[len(lines)-1])
		if !exists || !s.isContinuation(lines[len(lines)-1], next) || !canJoin(next) {
			break
		}
		lines = append(lines, next)
	}
	return lines, index
}
