package yamlfile

import (
	"maps"

	"github.com/goccy/go-yaml/token"
)

// The parser's time or memory is quadratic in each of these quantities.
const (
	maxBracketDepth = 32
	maxIndent       = 200
	maxKeyCount     = 10_000
)

// checkLimits records an error if tokens exceed maxBracketDepth, maxIndent or maxKeyCount.
func (d *document) checkLimits(tokens token.Tokens) {
	bracketDepth, keysByColumn := 0, map[int]int{}
	for _, t := range tokens {
		switch line, column := t.Position.Line, t.Position.Column; {
		case t.Type == token.SequenceStartType || t.Type == token.MappingStartType:
			if bracketDepth++; bracketDepth > maxBracketDepth {
				d.failf(line, "brackets nest deeper than the limit of %d", maxBracketDepth)
			}
		case t.Type == token.SequenceEndType || t.Type == token.MappingEndType:
			bracketDepth--
		case t.Type == token.SequenceEntryType || t.Type == token.MappingKeyType:
			if column > maxIndent {
				d.failf(line, "lists nest deeper than the limit of %d columns", maxIndent)
			}
			maps.DeleteFunc(keysByColumn, func(inner, _ int) bool { return inner > column })
		case t.NextType() == token.MappingValueType && bracketDepth == 0:
			if keysByColumn[column]++; keysByColumn[column] > maxKeyCount {
				d.failf(line, "a map has more keys than the limit of %d", maxKeyCount)
			}
		}
		if d.err != nil {
			return
		}
	}
}
