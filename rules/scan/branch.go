package scan

import (
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"
)

// Branch is one operand of a pattern's top-level alternation. Branches are prefiltered separately, so that one without
// selective literals does not weaken the prefilter of the others.
type Branch struct {
	// Anchored reports whether the branch contains ^ or $.
	Anchored bool

	parent *alternative
	index  int
	// Every match contains at least one literal of each set. The set with the longest literals comes first.
	requiredSets []literalSet

	// mutex guards the fields below. The matchers are created on first use, and matching extends their transition tables.
	mutex             sync.Mutex
	exact, lenient    *matcher
	requiredUppercase string
}

// splitBranches flattens the top-level alternations and capturing groups of re.
func splitBranches(re *syntax.Regexp) []*syntax.Regexp {
	if re.Op != syntax.OpAlternate && re.Op != syntax.OpCapture {
		return []*syntax.Regexp{re}
	}
	var branches []*syntax.Regexp
	for _, sub := range re.Sub {
		branches = append(branches, splitBranches(sub)...)
	}
	return branches
}

var anchorOps = []syntax.Op{syntax.OpBeginText, syntax.OpBeginLine, syntax.OpEndText, syntax.OpEndLine}

func containsAnchor(re *syntax.Regexp) bool {
	return slices.Contains(anchorOps, re.Op) || slices.ContainsFunc(re.Sub, containsAnchor)
}

// parseTree returns the syntax tree of b. Parsing again is cheaper than retaining the trees of all branches.
func (b *Branch) parseTree() *syntax.Regexp {
	tree, _ := syntax.Parse(b.parent.source, syntax.Perl) // Parse accepted this source
	if branches := splitBranches(tree); len(branches) == b.parent.branchCount {
		return branches[b.index]
	}
	return tree // the pattern was encoded by a Go release that splits it differently
}

// HasSelectiveLiterals reports whether b has a required literal set whose literals are all at least 4 bytes long.
func (b *Branch) HasSelectiveLiterals() bool {
	const minSelectiveLength = 4
	return len(b.requiredSets) > 0 && b.requiredSets[0].minLength() >= minSelectiveLength
}

// MayMatch reports whether normalized, a result of NormalizeText, contains a literal of each required set. It is a cheap
// test that rejects most texts.
func (b *Branch) MayMatch(normalized string) bool {
	for _, set := range b.requiredSets {
		if !slices.ContainsFunc(set, func(literal string) bool { return strings.Contains(normalized, literal) }) {
			return false
		}
	}
	return true
}

// Match returns true if b matches in text, and false if b's alternative does not. If only another branch of that alternative
// matches, it may return either.
func (b *Branch) Match(text string) bool {
	return b.matchDFA(text) && (isASCII(text) || b.parent.compileOnce().MatchString(text))
}

// matchDFA is exact for ASCII text, and may return a false positive for other text.
func (b *Branch) matchDFA(text string) bool {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if b.exact == nil {
		b.exact = newMatcher(b.parseTree(), false)
	}
	return b.exact.matchString(text)
}

func isASCII(text string) bool {
	return utf8.RuneCountInString(text) == len(text) && utf8.ValidString(text)
}

var uppercaseWordPattern = regexp.MustCompile(`[A-Z]{3,}`)

// findRequiredUppercase returns an uppercase substring that every match of re contains, or "". It is a case-sensitive
// prefilter: normalized text does not distinguish ERROR from the far more frequent error.
func findRequiredUppercase(re *syntax.Regexp) string {
	for _, part := range re.Sub {
		if re.Op == syntax.OpConcat && part.Op == syntax.OpLiteral && part.Flags&syntax.FoldCase == 0 {
			if word := uppercaseWordPattern.FindString(string(part.Rune)); word != "" {
				return strings.TrimPrefix(word, "E") // E occurs in every exponent, so it is a slow first byte to search for
			}
		}
	}
	return ""
}

// scanWithoutPrefilter runs the lenient matcher over text[start:end], and returns an offset in each line on which b may
// match. start should be the start of a line.
func (b *Branch) scanWithoutPrefilter(text string, start, end int) (offsets []int32) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if b.lenient == nil {
		tree := b.parseTree()
		b.lenient, b.requiredUppercase = newMatcher(tree, true), findRequiredUppercase(tree)
	}
	if segment := text[start:end]; !strings.Contains(segment, b.requiredUppercase) && strings.IndexByte(segment, escapeByte) < 0 {
		return nil
	}
	b.lenient.prepareCache()
	state := b.lenient.dfa.scanRange(text, start, end, func(events []matchEvent) {
		for _, event := range events {
			offsets = append(offsets, event.offset)
		}
	})
	endsLine := end == len(text) && text[end-1] != '\n' || end < len(text) && isLineBreak(text[end])
	if endsLine && b.lenient.dfa.step(state, endClass)&matchFlag != 0 {
		offsets = append(offsets, int32(end))
	}
	return offsets
}
