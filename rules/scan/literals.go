package scan

import (
	"regexp/syntax"
	"slices"
	"strings"
	"unicode/utf8"
)

const (
	// sufficientLiteralLength is the length beyond which a literal is no more selective.
	sufficientLiteralLength = 16
	// maxVariants limits the size of the cross product of literals for one part of a pattern.
	maxVariants = 32
)

// literalSet is a disjunction of normalized literals. A set that contains "" matches every text.
type literalSet []string

var matchAnything = literalSet{""}

// minLength returns the length of the shortest literal, at most sufficientLiteralLength. Leading and trailing spaces are not
// counted, because they are not selective.
func (l literalSet) minLength() int {
	length := sufficientLiteralLength
	for _, literal := range l {
		length = min(length, len(strings.Trim(literal, " ")))
	}
	return length
}

func compareSelectivity(a, b literalSet) int { return b.minLength() - a.minLength() }

// extractRequiredLiterals returns sets such that every normalized match of re contains a literal of each set. They are
// sorted by descending minLength.
func extractRequiredLiterals(re *syntax.Regexp) []literalSet {
	var e literalExtractor
	e.flush(e.visit(matchAnything, re))
	slices.SortStableFunc(e, compareSelectivity)
	return e
}

// literalExtractor accumulates required sets during a left-to-right traversal of a syntax tree. Its methods take and return
// suffixes: a set of literals one of which ends every match of the part traversed so far.
type literalExtractor []literalSet

// flush records suffixes, which cannot be extended further, as a required set, and returns matchAnything. It drops each
// literal that has another as its prefix.
func (e *literalExtractor) flush(suffixes literalSet) literalSet {
	if suffixes.minLength() == 0 {
		return matchAnything
	}
	if len(suffixes) > 1 {
		suffixes = slices.Clone(suffixes)
		slices.Sort(suffixes)
		minimal := suffixes[:1]
		for _, literal := range suffixes[1:] {
			if !strings.HasPrefix(literal, minimal[len(minimal)-1]) {
				minimal = append(minimal, literal)
			}
		}
		suffixes = minimal
	}
	if !slices.ContainsFunc(*e, func(known literalSet) bool { return slices.Equal(known, suffixes) }) {
		*e = append(*e, suffixes)
	}
	return matchAnything
}

// visit returns suffixes extended by re.
func (e *literalExtractor) visit(suffixes literalSet, re *syntax.Regexp) literalSet {
	switch re.Op {
	case syntax.OpEmptyMatch, syntax.OpBeginLine, syntax.OpEndLine, syntax.OpBeginText, syntax.OpEndText,
		syntax.OpWordBoundary, syntax.OpNoWordBoundary:
		return suffixes
	case syntax.OpLiteral:
		return e.visitLiteral(suffixes, re)
	case syntax.OpCharClass:
		return e.appendCrossProduct(suffixes, expandClass(re.Rune, computeMaxClassSize(suffixes)))
	case syntax.OpConcat, syntax.OpCapture:
		for _, sub := range re.Sub {
			suffixes = e.visit(suffixes, sub)
		}
		return suffixes
	case syntax.OpAlternate:
		return e.visitAlternation(suffixes, re.Sub)
	case syntax.OpQuest, syntax.OpStar, syntax.OpPlus, syntax.OpRepeat:
		return e.visitRepetition(suffixes, re)
	default:
		return e.flush(suffixes)
	}
}

func (e *literalExtractor) visitLiteral(suffixes literalSet, re *syntax.Regexp) literalSet {
	if !slices.ContainsFunc(re.Rune, func(c rune) bool { return c >= utf8.RuneSelf }) {
		return e.appendCrossProduct(suffixes, literalSet{NormalizeText(string(re.Rune))})
	}
	for _, c := range re.Rune {
		suffixes = e.appendCrossProduct(suffixes, expandClass(expandCaseFolding(c, re.Flags), defaultMaxClassSize))
	}
	return suffixes
}

const defaultMaxClassSize = 4

// computeMaxClassSize returns the size of the largest character class that is worth expanding after suffixes. A short
// literal becomes much more selective with the letter or digit that must follow it.
func computeMaxClassSize(suffixes literalSet) int {
	const maxShortLiteralLength = 6
	if suffixes.minLength() > 1 && suffixes.minLength() <= maxShortLiteralLength {
		return max(defaultMaxClassSize, maxVariants/len(suffixes))
	}
	return defaultMaxClassSize
}

// expandClass returns the normalized characters of the class ranges, or nil if there are more than maxSize.
func expandClass(ranges []rune, maxSize int) literalSet {
	maxRuneCount := 2*maxSize + 2 // both cases, plus the Kelvin sign and the long s that (?i) adds
	runes := make([]rune, 0, 2*maxVariants+2)
	for bounds := range slices.Chunk(ranges, 2) {
		for c := bounds[0]; c <= bounds[1]; c++ {
			if len(runes) == maxRuneCount || c == utf8.RuneError { // U+FFFD matches any invalid byte
				return nil
			}
			runes = append(runes, c)
		}
	}
	var members literalSet
	for _, c := range runes {
		if member := NormalizeText(string(c)); !slices.Contains(members, member) {
			members = append(members, member)
		}
	}
	if len(members) > maxSize {
		return nil
	}
	return members
}

// flushIfSaturated flushes suffixes if multiplying it by optionCount would exceed maxVariants or add no selectivity.
func (e *literalExtractor) flushIfSaturated(suffixes literalSet, optionCount int) literalSet {
	if len(suffixes)*optionCount > maxVariants || optionCount > 1 && suffixes.minLength() == sufficientLiteralLength {
		return e.flush(suffixes)
	}
	return suffixes
}

// appendCrossProduct returns every concatenation of a suffix and a tail. A nil tails stands for an unknown continuation.
func (e *literalExtractor) appendCrossProduct(suffixes, tails literalSet) literalSet {
	if tails == nil {
		return e.flush(suffixes)
	}
	suffixes = e.flushIfSaturated(suffixes, len(tails))
	product := make(literalSet, 0, len(suffixes)*len(tails))
	for _, head := range suffixes {
		for _, tail := range tails {
			product = append(product, concatNormalized(head, tail))
		}
	}
	return product
}

func (e *literalExtractor) visitAlternation(suffixes literalSet, options []*syntax.Regexp) literalSet {
	suffixes = e.flushIfSaturated(suffixes, len(options))
	// An option that flushes is represented by the most selective of its sets.
	allSuffixes, best := make(literalSet, 0, len(suffixes)*len(options)), make(literalSet, 0, maxVariants)
	flushed := false
	for _, option := range options {
		var optionSets literalExtractor
		optionSuffixes := optionSets.visit(suffixes, option)
		allSuffixes = append(allSuffixes, optionSuffixes...)
		if len(optionSets) > 0 {
			optionSuffixes, flushed = slices.MinFunc(append(optionSets, optionSuffixes), compareSelectivity), true
		}
		best = append(best, optionSuffixes...)
	}
	if flushed {
		e.flush(suffixes)
		e.flush(slices.Clone(best))
	}
	if slices.Contains(allSuffixes, "") {
		return matchAnything
	}
	return allSuffixes
}

var emptyMatch = &syntax.Regexp{Op: syntax.OpEmptyMatch}

func (e *literalExtractor) visitRepetition(suffixes literalSet, re *syntax.Regexp) literalSet {
	required := re.Op == syntax.OpPlus || re.Op == syntax.OpRepeat && re.Min > 0
	switch operand := re.Sub[0]; {
	case isWhitespace(operand) && required:
		return e.visit(suffixes, operand)
	case isWhitespace(operand), re.Op == syntax.OpQuest:
		return e.visitAlternation(suffixes, []*syntax.Regexp{emptyMatch, operand})
	case required:
		return e.flush(e.visit(suffixes, operand))
	default:
		return e.flush(suffixes)
	}
}

// isWhitespace reports whether re matches one white space character, so that any repetition of it has the same normalized
// form.
func isWhitespace(re *syntax.Regexp) bool {
	return re.Op == syntax.OpLiteral && string(re.Rune) == " " ||
		re.Op == syntax.OpCharClass && slices.Equal(expandClass(re.Rune, defaultMaxClassSize), literalSet{" "})
}
