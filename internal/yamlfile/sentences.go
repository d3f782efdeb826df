package yamlfile

import (
	"regexp"

	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/token"

	"whybot/internal/spelling"
)

var (
	sentenceEnd    = regexp.MustCompile(`[.!?]$`)
	leadingCapital = regexp.MustCompile(`^\p{Lu}`)
	conjunction    = regexp.MustCompile(`^(?:then|and|or|but|so|which|because)\b`)
)

// SentenceList is like List, but records an error if a comma in a flow sequence appears to split one sentence into two items.
func (v Value) SentenceList() []Value {
	items := v.List()
	if list, isList := v.node.(*ast.SequenceNode); isList && list.IsFlowStyle {
		for i := 1; i < len(items); i++ {
			if rest := items[i].plainScalarText(); isContinuation(items[i-1].plainScalarText(), rest) {
				items[i].Failf("inside brackets a comma starts a new item, here %q; put each item in single quotes", rest)
			}
		}
	}
	return items
}

func isContinuation(start, rest string) bool {
	if start == "" || rest == "" || sentenceEnd.MatchString(start) {
		return false
	}
	return conjunction.MatchString(rest) || sentenceEnd.MatchString(rest) ||
		leadingCapital.MatchString(start) && !leadingCapital.MatchString(rest)
}

// plainScalarText returns the text of v if it is a plain (unquoted, non-block) scalar, or else "".
func (v Value) plainScalarText() string {
	_, isScalar := v.node.(ast.ScalarNode)
	if !isScalar {
		return ""
	}
	switch t := v.node.GetToken(); t.Type {
	case token.SingleQuoteType, token.DoubleQuoteType, token.LiteralType, token.FoldedType:
		return ""
	default:
		return t.Value
	}
}

// FieldsOfMapOrText is like Fields, for a value that may also be text. A map with a single unknown key is reported as text that
// contains an unquoted colon.
func (v Value) FieldsOfMapOrText(known ...string) map[string]Value {
	var keys []string
	for key := range v.Entries() {
		keys = append(keys, key)
	}
	if len(keys) == 1 && (leadingCapital.MatchString(keys[0]) || spelling.FindNearest(keys[0], known) == "") {
		v.rejectTextParsedAsKey(keys[0])
	}
	return v.Fields(known...)
}
