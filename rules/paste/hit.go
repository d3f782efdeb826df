package paste

import (
	"cmp"
	"slices"
	"strings"

	"whybot/rules/scan"
)

// Hit is a line that a rule matched.
type Hit struct {
	// Line is the cleaned and unwrapped text. For a line longer than maxHitLineLength, it is the part around the match.
	Line       string            `expr:"line"`
	LineNumber int               `expr:"number"`
	File       string            `expr:"file"`
	Host       string            `expr:"host"`
	Rank       string            `expr:"rank"`
	Groups     map[string]string `expr:"groups"`

	Part     Part
	location location
	// iterator produced this hit. It is nil for a hit from ScriptLine.
	iterator *matchIterator
}

// MaxSimilarCount is the maximum result of CountSimilar.
const MaxSimilarCount = 10_000

// CountSimilar returns the number of other hits of the same pattern in the same part, at most MaxSimilarCount.
func (h *Hit) CountSimilar() int {
	if h.iterator == nil {
		return 0
	}
	return max(0, h.iterator.countMatches()-1)
}

// countMatches returns the number of matches, at most MaxSimilarCount+1. It advances a copy of m, so that their locations
// are not retained.
func (m *matchIterator) countMatches() int {
	if m.cachedCount == 0 {
		clone := *m
		clone.locations, clone.remainingSpans = slices.Clip(m.locations), slices.Clone(m.remainingSpans)
		m.cachedCount = len(clone.findFirst(MaxSimilarCount + 1))
	}
	return m.cachedCount
}

// IsSimilarTo reports whether h and other are on the same line or were found by the same pattern.
func (h *Hit) IsSimilarTo(other *Hit) bool {
	return h.Compare(other) == 0 || h.iterator != nil && other.iterator != nil && h.iterator.pattern.Source == other.iterator.pattern.Source
}

// Compare orders hits by part, source and offset, so hits in a job's output precede hits in its script.
func (h *Hit) Compare(other *Hit) int {
	return cmp.Or(
		cmp.Compare(h.Part, other.Part),
		cmp.Compare(h.location.sourceIndex, other.location.sourceIndex),
		cmp.Compare(h.startOffset(), other.startOffset()),
	)
}

func (h *Hit) startOffset() int {
	if h.location.lines == nil {
		return 0
	}
	return h.location.lines[0].Start
}

// maxHitLineLength is the maximum number of bytes of a line that a Hit keeps.
const maxHitLineLength = 400

func (m *matchIterator) buildHit(loc location) *Hit {
	s := m.search.paste.sources[loc.sourceIndex]
	text := s.joinLines(loc.lines)
	hit, seen := m.hitByText[text]
	if !seen {
		hit = parseHitText(m.pattern, text)
	}
	if !seen && len(m.hits) > 0 && len(text) <= maxHitLineLength {
		if m.hitByText == nil {
			m.hitByText = map[string]Hit{}
		}
		m.hitByText[text] = hit
	}
	hit.LineNumber, hit.File, hit.Part, hit.location, hit.iterator = s.computeLineNumber(loc.lines[0]), s.name, m.part, loc, m
	return &hit
}

// MatchRecordField returns the hit of pattern in value, a field of a job record, or nil if it does not match.
func MatchRecordField(pattern *scan.Pattern, value string) *Hit {
	if pattern.FindLeftmostAlternative(value) == nil {
		return nil
	}
	hit := parseHitText(pattern, value)
	hit.Part = Record
	return &hit
}

// parseHitText returns a Hit with the fields that depend only on text: Line, Groups, Host and Rank.
func parseHitText(pattern *scan.Pattern, text string) Hit {
	var match string
	var groups map[string]string
	if len(text) > maxHitLineLength || slices.ContainsFunc(pattern.Groups, func(name string) bool { return name != "" }) {
		match, groups = findFirstMatch(pattern, text)
	}
	truncated := truncateAroundMatch(text, match)
	host, rank := parseOrigin(truncated)
	if len(text) > maxHitLineLength {
		headHost, headRank := parseOrigin(text[:maxHitLineLength])
		host, rank = cmp.Or(headHost, host), cmp.Or(headRank, rank)
	}
	return Hit{Line: truncated, Groups: groups, Host: cmp.Or(groups["host"], host), Rank: cmp.Or(groups["rank"], rank)}
}

// findFirstMatch returns the leftmost match of pattern in line, and its named groups. line must satisfy matchAnyBranch.
func findFirstMatch(pattern *scan.Pattern, line string) (string, map[string]string) {
	re := pattern.FindLeftmostAlternative(line)
	if re == nil {
		matches := func(text string) bool { return pattern.FindLeftmostAlternative(text) != nil }
		line = cmp.Or(findQuotedOutput(line, matches), trimLogPrefixes(line))
		re = pattern.FindLeftmostAlternative(line)
	}
	match := re.FindStringSubmatch(line)
	return match[0], collectNamedGroups(re, match)
}

// computeLineNumber returns the 1-based number of line in the original text. It caches the line feed count per block, so
// that a hit does not cost a pass over the text.
func (s *source) computeLineNumber(line scan.Line) int {
	const blockSize = 4 << 10
	for n := len(s.lineFeedCounts); n <= line.Start/blockSize; n++ {
		lineFeedCount := 0
		if n > 0 {
			lineFeedCount = s.lineFeedCounts[n-1] + strings.Count(s.original[(n-1)*blockSize:n*blockSize], "\n")
		}
		s.lineFeedCounts = append(s.lineFeedCounts, lineFeedCount)
	}
	return 1 + s.lineFeedCounts[line.Start/blockSize] + strings.Count(s.original[line.Start/blockSize*blockSize:line.Start], "\n")
}

// truncateAroundMatch returns line as valid UTF-8. It shortens a long line to maxHitLineLength bytes that start shortly
// before match.
func truncateAroundMatch(line, match string) string {
	if len(line) <= maxHitLineLength {
		return strings.ToValidUTF8(line, "\ufffd")
	}
	const leadingContextSize = 80
	start := min(max(0, strings.Index(line, match)-leadingContextSize), len(line)-maxHitLineLength)
	truncated := strings.ToValidUTF8(line[start:start+maxHitLineLength], "")
	if start > 0 {
		truncated = "…" + truncated
	}
	if start+maxHitLineLength < len(line) {
		truncated += "…"
	}
	return truncated
}

// ScriptLine returns the script's line with the 1-based lineNumber, or nil if that is out of range.
func (p *Paste) ScriptLine(lineNumber int) *Hit {
	if lineNumber < 1 || lineNumber > len(p.scriptLines) {
		return nil
	}
	s, line := p.scriptSource, p.scriptLines[lineNumber-1]
	return &Hit{
		Line: truncateAroundMatch(s.cleanLine(line), ""), LineNumber: s.computeLineNumber(line), File: s.name,
		Part: Script, location: location{slices.Index(p.sources, s), []scan.Line{line}},
	}
}
