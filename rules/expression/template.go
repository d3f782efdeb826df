package expression

import (
	"slices"
	"strings"

	"whybot/internal/yamlfile"
	"whybot/rules/facts"
	"whybot/rules/markup"
)

// Template is text that contains {{ expressions }}.
type Template struct {
	// literals surround the expressions, so there is one more of them.
	literals []string
	exprs    []*Expr
}

// CompileTemplate compiles the text of value.
func (s *Scope) CompileTemplate(value yamlfile.Value) Template {
	var t Template
	for text := strings.TrimSpace(value.Text()); ; {
		literal, rest, isOpened := strings.Cut(text, "{{")
		if t.literals = append(t.literals, literal); !isOpened {
			break
		}
		source, rest, isClosed := strings.Cut(rest, "}}")
		if !isClosed {
			value.Failf("a {{ has no }}; add it")
			break
		}
		e := s.compile(value, strings.TrimSpace(source))
		if itemType := s.inferItemType(e); itemType != nil && !facts.IsScalarKind(itemType.Kind()) {
			value.Failf("{{%s}} is not a string or a number; select one of its fields: %s", source, strings.Join(listFieldNames(itemType), ", "))
		}
		t.exprs, text = append(t.exprs, e), rest
	}
	if strings.Count(strings.Join(t.literals, ""), "`")%2 == 1 {
		value.Failf("a backtick opens a code span that is not closed; add the closing backtick")
	}
	return t
}

// Render evaluates the expressions and interpolates their values. Only a facts.TrustedText can contain markup.
func (t Template) Render(f *facts.Facts) markup.Text {
	literals, values := []string{t.literals[0]}, []string{}
	for i, e := range t.exprs {
		value := e.evaluate(f)
		if trusted, ok := value.(facts.TrustedText); ok {
			parts := trusted.SplitAtJobID()
			literals[len(literals)-1] += parts[0]
			literals, values = append(literals, parts[1:]...), append(values, slices.Repeat([]string{f.JobID}, len(parts)-1)...)
			literals[len(literals)-1] += t.literals[i+1]
		} else {
			literals, values = append(literals, t.literals[i+1]), append(values, facts.FormatValue(value))
		}
	}
	return markup.Interpolate(literals, values)
}
