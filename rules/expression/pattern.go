package expression

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"whybot/internal/yamlfile"
	"whybot/rules/scan"
)

var curlyQuoted = regexp.MustCompile(`^[“”„‘’].*[“”‘’]\s*$`)

// validatePattern rejects a source that is valid RE2, but is too large or enclosed in curly quotes.
func validatePattern(source string) error {
	switch {
	case len(source) > maxPatternSize || strings.Contains(source, "{") && estimatePatternSize(source) > maxPatternSize:
		return fmt.Errorf("the pattern is larger than the limit of %d characters, with its repetitions expanded; shorten it", maxPatternSize)
	case curlyQuoted.MatchString(source):
		return errors.New("the curly quotes would be part of the pattern; remove them, or write a dot for each")
	default:
		return nil
	}
}

// parsePattern parses sources as the alternatives of one pattern, with the given RE2 flags. It collapses
// consecutive spaces, as the search does in a paste.
func (l *Library) parsePattern(flags string, sources []string) (*scan.Pattern, error) {
	alternatives := make([]string, len(sources))
	for i, source := range sources {
		alternatives[i] = strings.ReplaceAll(strings.TrimSuffix(source, "\n"), "\u00a0", " ")
		for strings.Contains(alternatives[i], "  ") {
			alternatives[i] = strings.ReplaceAll(alternatives[i], "  ", " ")
		}
		if flags != "" {
			alternatives[i] = "(?" + flags + ")" + alternatives[i]
		}
	}
	if pattern := l.parsedPatterns[strings.Join(alternatives, "\x00")]; pattern != nil {
		return pattern, nil
	}
	pattern, err := scan.Parse(alternatives...)
	if err != nil {
		return nil, fmt.Errorf("%w; patterns are RE2, so put a backslash before a literal ( [ * + or ?, and use no look-around", err)
	}
	return pattern, nil
}

// CompilePatterns compiles the items of list into one case-insensitive pattern. It returns nil if list is
// empty or invalid.
func (s *Scope) CompilePatterns(list yamlfile.Value) *scan.Pattern {
	sources := list.Texts()
	for _, item := range list.List() {
		if item.Text() == "" {
			item.Failf("a pattern is empty")
		} else if err := validatePattern(item.Text()); err != nil {
			item.Failf("%w", err)
			return nil
		}
	}
	if len(sources) == 0 {
		return nil
	}
	pattern, err := s.compiler.library.parsePattern("i", sources)
	if err != nil {
		for _, item := range list.List() { // Report the error at the invalid item, if there is one.
			if _, err := s.compiler.library.parsePattern("", []string{item.Text()}); err != nil {
				item.Failf("%w", err)
			}
		}
		list.Failf("%w", err)
		return nil
	}
	s.patterns = append(s.patterns, pattern)
	return pattern
}
