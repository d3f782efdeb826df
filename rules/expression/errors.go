package expression

import (
	"errors"
	"fmt"
	"strings"

	"github.com/expr-lang/expr/file"

	"whybot/rules/facts"
	"whybot/rules/markup"
)

// goTypeReplacer replaces the Go type names in expr's errors with the names in the reference.
var goTypeReplacer = strings.NewReplacer("call .", "call ", "*paste.", "", "*cluster.", "", "*facts.", "", "*script.", "",
	"*preflight.", "", "*job.", "", "*cpu.", "", "facts.searchable", "log, question or script", "[]interface {}", "list")

// formatCompileError returns the message of err, a suggested fix if one is known, and the position in source.
func formatCompileError(err error, source string) string {
	message := strings.TrimSpace(extractMessage(err))
	isLexerError := strings.Contains(message, "unrecognized character") || strings.Contains(message, "literal not terminated")
	switch {
	case strings.Contains(message, "invalid char escape"):
		message += "; write patterns between backticks"
	case isLexerError && strings.ContainsAny(source, "“”„‘’´"):
		message += "; write straight quotes"
	case isLexerError && strings.ContainsAny(source, "–—−"):
		message += "; write a plain hyphen"
	case strings.Contains(message, `Operator("=")`):
		message += "; compare with =="
	case strings.Contains(message, "unexpected token EOF"):
		message += "; the expression is incomplete. If it contains ` # `, put it in single quotes"
	case strings.Contains(message, "exceeds maximum allowed nodes"):
		message = fmt.Sprintf("the expression has more than %d syntax nodes; move part of it into a `let`", maxNodeCount)
	}
	return goTypeReplacer.Replace(message) + " " + formatErrorPosition(err, source)
}

// extractMessage returns the message of err without the source excerpt that expr appends.
func extractMessage(err error) string {
	if positioned, ok := errors.AsType[*file.Error](err); ok {
		return positioned.Message
	}
	return err.Error()
}

// sliceFromError returns the suffix of source that starts at the position of err, or all of source if err has none.
func sliceFromError(err error, source string) string {
	if positioned, ok := errors.AsType[*file.Error](err); ok {
		runes := []rune(source)
		return string(runes[max(0, min(positioned.From, len(runes)-1)):])
	}
	return source
}

// formatErrorPosition returns an excerpt of source with a marker at the position of err.
func formatErrorPosition(err error, source string) string {
	const maxRunesBefore, maxRunesAfter = 20, 30
	after := sliceFromError(err, source)
	before := []rune(strings.TrimSuffix(source, after))
	if len(before) > maxRunesBefore {
		before = append([]rune("…"), before[len(before)-maxRunesBefore:]...)
	}
	excerpt := string(before) + "▸" + markup.Truncate(strings.TrimSpace(after), maxRunesAfter)
	return markup.ReplaceControlChars("(at the ▸ in: " + excerpt + ")")
}

// runtimeErrors replaces expr's runtime errors by prefix, because their messages can quote pasted text.
var runtimeErrors = []struct {
	prefix string
	err    error
}{
	{facts.ErrOverBudget.Error(), facts.ErrOverBudget},
	{"memory budget exceeded", facts.ErrOverBudget},
	{"index out of range", errors.New("list index out of range; use first(), or check len()")},
	{"invalid operation: int(", errors.New("the string is not an integer")},
	{"invalid operation: float(", errors.New("the string is not a number")},
	{"runtime error: integer divide by zero", errors.New("division by zero")},
	{"time: ", errors.New("the string is not a duration")},
	{"", errors.New("a value is missing or of the wrong type")},
}

// reportError sets f.Err, unless it is already set, to the location and kind of err. The result contains no
// runtime values, so it can be logged.
func (e *Expr) reportError(f *facts.Facts, err error) {
	message := extractMessage(err)
	for _, replacement := range runtimeErrors {
		if f.Err() == nil && strings.HasPrefix(message, replacement.prefix) {
			f.SetErr(fmt.Errorf("%s: %w %s", e.location, replacement.err, formatErrorPosition(err, e.source)))
		}
	}
}
