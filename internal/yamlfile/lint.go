package yamlfile

import (
	"errors"
	"regexp"
	"strings"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/token"
)

const (
	quoteHint          = "put the whole value in single quotes, or on the lines below a `>-`"
	straightQuotesHint = `write straight quotes, ' or "`
	plainSpacesHint    = "replace the no-break spaces with ordinary ones"
	noBreakSpace       = "\u00a0"
)

// recordParseError records the parser's err together with the most likely fix.
func (d *document) recordParseError(err error) {
	yamlErr, hasPosition := errors.AsType[yaml.Error](err)
	if !hasPosition {
		d.failf(1, "%w", err)
		return
	}
	lines, lineNumber := d.lines(), yamlErr.GetToken().Position.Line
	line := lines[max(0, min(lineNumber, len(lines))-1)]
	hint := "check the indentation; if a value contains `: ` or starts with a symbol, " + quoteHint
	switch message := yamlErr.GetMessage(); {
	case strings.Contains(message, "already defined"):
		hint = "remove the duplicate key"
	case strings.Contains(message, `\t`) || strings.Contains(message, "\t") || strings.HasPrefix(strings.TrimLeft(line, " "), "\t"):
		hint = "indent with spaces, not tabs"
	case strings.Contains(message, "escape"):
		hint = "inside double quotes a backslash starts an escape sequence, so " + quoteHint
	case strings.Contains(line, noBreakSpace):
		hint = plainSpacesHint
	case strings.ContainsAny(line, "“”‘’"):
		hint = straightQuotesHint
	case strings.Count(line, "'") > 2:
		hint = "inside single quotes, escape a quote by doubling it: ''"
	}
	d.failf(lineNumber, "%s; %s", yamlErr.GetMessage(), hint)
}

var (
	directive       = regexp.MustCompile(`^(SBATCH|PBS|BSUB|!/)`)
	leadingNonSpace = regexp.MustCompile(`^[^ ]`)
	// numberSign matches the # in text such as "the # of ranks". A # after several spaces is an intended comment.
	numberSign = regexp.MustCompile(`\S # of `)
	// curlyQuoted matches text in curly quotes, or its first part if YAML split it at a comma or colon.
	curlyQuoted   = regexp.MustCompile(`(?s)^[“”„‘’‚«](?:.*[“”‘’»'"]|[^“”‘’»]*)$`)
	typesetItem   = regexp.MustCompile(`^[–—−•‐‑][\s\x{a0}]`)
	noBreakSyntax = regexp.MustCompile(`^[->|]?\x{a0}|^[\w-]+:\x{a0}`)
)

// lintTokens records an error for valid YAML that is probably parsed differently than its author intended.
func (d *document) lintTokens(tokens token.Tokens) {
	for _, t := range tokens {
		switch line := t.Position.Line; {
		case t.Type == token.TagType:
			d.failf(line, "YAML parses the leading `!` of %q as a tag and drops it; %s", t.Value, quoteHint)
		case t.Type == token.CommentType && followsValue(t) && strings.HasPrefix(t.Value, " of ") && numberSign.MatchString(d.lines()[line-1]):
			d.failf(line, "YAML drops %q as a comment; %s", "#"+t.Value, quoteHint)
		case t.Type == token.CommentType && (followsValue(t) && leadingNonSpace.MatchString(t.Value) || directive.MatchString(t.Value)):
			d.failf(line, "YAML drops %q as a comment; %s. A real comment has a space after its `#`", "#"+t.Value, quoteHint)
		case t.Type == token.DoubleQuoteType && strings.Contains(t.Value, "\b"):
			d.failf(line, "in double quotes `\\b` is a backspace; %s", quoteHint)
		case t.Type == token.StringType && !isBlockText(t):
			d.rejectSmartPunctuation(line, t.Value)
		}
	}
}

// rejectMarkdownFence records an error if the file contains a Markdown code fence, as when it is copied from a chat message.
func (d *document) rejectMarkdownFence() {
	lineNumber := 0
	for line := range strings.Lines(d.file.Text) {
		if lineNumber++; strings.HasPrefix(line, "```") || strings.HasPrefix(line, "~~~") {
			d.failf(lineNumber, "remove the Markdown fence around the file")
		}
	}
}

// rejectSmartPunctuation records an error if unquoted contains typographic characters in place of YAML syntax, as chat clients and
// word processors produce.
func (d *document) rejectSmartPunctuation(line int, unquoted string) {
	switch {
	case !strings.ContainsFunc(unquoted, func(r rune) bool { return r >= '\u00a0' }):
	case noBreakSyntax.MatchString(unquoted):
		d.failf(line, "YAML parses a no-break space as text; %s", plainSpacesHint)
	case curlyQuoted.MatchString(unquoted):
		d.failf(line, "YAML parses the curly quotes of %.40q as part of the text; %s", unquoted, straightQuotesHint)
	case typesetItem.MatchString(unquoted):
		d.failf(line, "YAML parses the %.1q as text; start a list item with a plain hyphen", unquoted)
	}
}

func isBlockText(t *token.Token) bool {
	before := t.Prev
	if before != nil && before.Type == token.CommentType {
		before = before.Prev
	}
	return before != nil && (before.Type == token.LiteralType || before.Type == token.FoldedType)
}

func followsValue(comment *token.Token) bool {
	before := comment.Prev
	if before == nil || before.Type == token.SingleQuoteType || before.Type == token.DoubleQuoteType {
		return false
	}
	beginsLine := strings.Contains(before.Origin[len(strings.TrimRight(before.Origin, " \t\n")):], "\n") ||
		strings.HasPrefix(strings.TrimLeft(comment.Origin, " \t"), "\n")
	return !beginsLine
}
