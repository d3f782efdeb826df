package yamlfile

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"
)

// formatListItem formats the value as a block list item at indent, with aliases expanded.
func (v Value) formatListItem(indent string) string {
	text := v.formatValue(indent + "  ")
	if v.IsMap() {
		text = " " + strings.TrimLeft(text, "\n ")
	}
	return indent + "-" + text
}

// formatValue returns the text that follows the value's colon or dash. Continuation lines start with indent.
func (v Value) formatValue(indent string) string {
	text, empty := "", " []\n"
	switch {
	case !v.IsPresent():
		return "\n"
	case v.IsMap():
		empty = " {}\n"
		for key, value := range v.Entries() {
			text += indent + Quote(key) + ":" + value.formatValue(indent+"  ")
		}
	case v.isList():
		for _, item := range v.List() {
			text += item.formatListItem(indent)
		}
	default:
		return " " + FormatBlock(v.Text(), indent) + "\n"
	}
	if text == "" {
		return empty
	}
	return "\n" + text
}

var (
	plainText = regexp.MustCompile(`^[A-Za-z][^#]*[^\s:#]$`)
	nullText  = regexp.MustCompile(`^(?i:null)$`)
)

func isUnprintable(r rune) bool { return !unicode.IsPrint(r) }

// Quote formats text as a one-line YAML scalar, with the minimum quoting that block context requires.
func Quote(text string) string {
	switch {
	case strings.ContainsFunc(text, isUnprintable):
		return strconv.Quote(text)
	case plainText.MatchString(text) && !nullText.MatchString(text) && !strings.Contains(text, ": "):
		return text
	default:
		return "'" + strings.ReplaceAll(text, "'", "''") + "'"
	}
}

// FormatBlock is like Quote, but formats multi-line text as a literal block scalar at indent where possible.
func FormatBlock(text, indent string) string {
	body, endsLine := strings.CutSuffix(text, "\n")
	lines := strings.Split(body, "\n")
	for i, line := range lines {
		if strings.ContainsFunc(line, isUnprintable) || strings.HasSuffix(line, " ") || line == "" && (i == 0 || i == len(lines)-1) {
			return Quote(text)
		}
		if line != "" {
			lines[i] = indent + line
		}
	}
	switch {
	case !strings.Contains(text, "\n") || text[0] == ' ':
		return Quote(text)
	case endsLine:
		return "|\n" + strings.Join(lines, "\n")
	default:
		return "|-\n" + strings.Join(lines, "\n")
	}
}
