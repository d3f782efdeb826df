package rules

import (
	"slices"
	"strings"
	"unicode"

	"whybot/internal/textfile"
	"whybot/internal/yamlfile"
	"whybot/rules/expression"
	"whybot/rules/facts"
	"whybot/rules/paste"
)

func (l *library) readSuspects(file textfile.File) error {
	root, compiler := yamlfile.Parse(file), expression.NewCompiler(l.Library)
	for _, item := range root.List() {
		scope, fields := compiler.NewScope(), item.Fields("match", "unless")
		l.suspectLoops = append(l.suspectLoops, scope.CompileMatch(fields["match"], fields["unless"], yamlfile.Value{}))
		l.patterns = append(l.patterns, scope.Patterns()...)
	}
	return root.Err()
}

// maxScannedLineCount is the maximum number of matches of one suspect loop that are examined for distinct lines.
const maxScannedLineCount = 50

// FindSuspects returns the most likely error lines of input, even if a rule matches them.
func (s *Set) FindSuspects(input Input) []Quote {
	suspects, _ := s.library.findSuspects(s.selectActiveRules(input).buildFacts(input))
	return suspects
}

// findSuspects returns up to maxQuoteCount likely error lines, and whether the paste indicates a failure.
func (l *library) findSuspects(facts *facts.Facts) (suspects []Quote, indicatesFailure bool) {
	facts.Reset()
	var hits []*paste.Hit
	for _, loop := range l.suspectLoops {
		lineCount := 0
		for hit := range loop.FindMatches(facts) {
			isDuplicate := func(known *paste.Hit) bool { return keepLetters(known.Line) == keepLetters(hit.Line) }
			if !slices.ContainsFunc(hits, isDuplicate) {
				hits, suspects = append(hits, hit), append(suspects, newQuote(hit))
			}
			if lineCount++; lineCount == maxScannedLineCount || len(hits) == maxQuoteCount {
				break
			}
		}
		if len(hits) == maxQuoteCount {
			break
		}
	}
	return suspects, len(suspects) > 0 && l.Common("looks_failed").IsTrue(facts)
}

// keepLetters removes all but the letters of line, so that the same error from different ranks compares equal.
func keepLetters(line string) string {
	return strings.Join(strings.FieldsFunc(line, func(r rune) bool { return !unicode.IsLetter(r) }), "")
}
