// Package draft generalizes one failure report: to an error signature that groups it with similar reports, and to a draft
// rule.
package draft

import (
	"regexp"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"whybot/rules/markup"
)

// maxLineLength is the number of characters of a line that are considered.
const maxLineLength = 400

const timeOfDayExpression = `\d\d:\d\d:\d\d[\d.,]*(?:Z|[-+]\d\d:?\d\d)?`

var (
	// logPrefixPattern matches what launchers and loggers put before a line: a rank, a host or a timestamp.
	logPrefixPattern = regexp.MustCompile(`^(?:(?:>|[\w.-]*\d:|\[[^\]]*\d[^\]]*\](?:<std\w+>)?:?|` +
		`(?:\d[\d/-]+[T ])?` + timeOfDayExpression + `) |\[rank\d+\]:)+`)
	quotedTextPattern = regexp.MustCompile(`(^|\W)(?:'[^']*'|"[^"]*"|‘[^’]*’|“[^”]*”|` + "`[^`']*[`'])")

	// variablePattern matches the tokens that differ between two reports of one error. The group "number" marks a number, and
	// the group "fixed" marks an exception that stays literal.
	variablePattern = regexp.MustCompile(strings.Join([]string{
		`\b(?:I/O|N/A|[Ii]nput/[Oo]utput|[Rr]ead/[Ww]rite|and/or|[A-Z]{3,}\d)\b(?P<fixed>)`,
		`(?:\b[a-z]+:/)?[\w.~$+@%=-]*/[\w.~$+@%=/-]*[\w/]`, // a path or a URL
		`[\w.-]+@[\w.-]*\w`,
		`\b[A-Za-z][\w-]*\[\d[\d,-]*\]`,                             // a host list
		`\b(?:[0-9a-f]{8}-[0-9a-f-]{27}|\d{1,3}(?:\.\d{1,3}){3})\b`, // a UUID or an IP address
		`\b\d+[a-f][0-9a-f]{5,}\b`,                                  // a hash
		`(?P<number>(?:\b(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun) \w{3} \d+ ` + timeOfDayExpression + `)|(?:\B-)?\b\d\w*(?:[.+-]\w+|[:,]\d\w*)*)`,
		`\b(?:\w+\.)+[A-Z]\w*[a-z]\b(?P<fixed>)`,                        // an exception class
		`\b[A-Za-z][\w-]*(?:\.[\w-]+)+|\b[A-Za-z][\w-]*\d(?:[\w-]*\w)?`, // a file, a host or an id
	}, "|"))
)

// tokenKind distinguishes literal text from the kinds of variable.
type tokenKind int

const (
	literalToken tokenKind = iota
	numberToken
	nameToken
)

type token struct {
	text string
	kind tokenKind
}

// cleanLine returns line as patterns see it: valid UTF-8 without escape sequences or control characters, with single spaces.
func cleanLine(line string) string {
	line = ansi.Strip(strings.ToValidUTF8(markup.Truncate(line, 2*maxLineLength), "\ufffd"))
	return strings.Join(strings.Fields(markup.ReplaceControlChars(line)), " ")
}

// normalizeLine is cleanLine, and also removes log prefixes and truncates to maxLineLength.
func normalizeLine(line string) string {
	line = cleanLine(line)
	return markup.Truncate(line[len(logPrefixPattern.FindString(line)):], maxLineLength)
}

// tokenizeLine splits line into alternating literal and variable tokens.
func tokenizeLine(line string) []token {
	var tokens []token
	end := 0
	for _, match := range variablePattern.FindAllStringSubmatchIndex(line, -1) {
		if kind := classifyMatch(match); kind != literalToken {
			tokens = append(tokens, token{line[end:match[0]], literalToken}, token{line[match[0]:match[1]], kind})
			end = match[1]
		}
	}
	return append(tokens, token{line[end:], literalToken})
}

func classifyMatch(match []int) tokenKind {
	for group, groupName := range variablePattern.SubexpNames() {
		if groupName != "" && match[2*group] >= 0 {
			return map[string]tokenKind{"fixed": literalToken, "number": numberToken}[groupName]
		}
	}
	return nameToken
}

// renderTokens concatenates tokens. It passes literal text through formatLiteral, and writes a placeholder for each number
// and name.
func renderTokens(tokens []token, formatLiteral func(string) string, numberPlaceholder, namePlaceholder string) string {
	var text strings.Builder
	for _, t := range tokens {
		text.WriteString([]string{literalToken: formatLiteral(t.text), numberToken: numberPlaceholder, nameToken: namePlaceholder}[t.kind])
	}
	return text.String()
}

func identity(text string) string { return text }

// valueListPattern matches a list of placeholders, whose length is not part of the signature.
var valueListPattern = regexp.MustCompile(`(<n>|<name>)(?:,? <n>|,? <name>)+`)

// ComputeSignature returns a string that is equal for different reports of one error. It replaces each number in line with
// <n>, and each path, host, id and quoted name with <name>.
func ComputeSignature(line string) string {
	line = quotedTextPattern.ReplaceAllStringFunc(normalizeLine(line), func(match string) string {
		if strings.Count(match, " ") > 2 { // a quoted message
			return match
		}
		return quotedTextPattern.ReplaceAllString(match, "$1<name>")
	})
	return valueListPattern.ReplaceAllString(renderTokens(tokenizeLine(line), identity, "<n>", "<name>"), "$1")
}
