package reply

import (
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/aymanbagabas/go-udiff"

	"whybot/rules/markup"
)

// FormatTable aligns rows for a fixed-width font.
func FormatTable(rows [][]string) string {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		fmt.Fprintln(table, strings.TrimRight(JoinFunc(row, "\t", markup.ReplaceControlChars), " "))
	}
	_ = table.Flush() // writing to a strings.Builder cannot fail
	lines := strings.Split(strings.TrimSuffix(text.String(), "\n"), "\n")
	return JoinFunc(lines, "\n", func(line string) string { return strings.TrimRight(line, " ") })
}

// DiffLines returns the lines in which before and after differ, each prefixed with - or +.
func DiffLines(before, after string) string {
	return DiffLinesWithLimit(before, after, markup.MaxValueLength)
}

// DiffLinesWithLimit is DiffLines with each line truncated to maxLineLength characters.
func DiffLinesWithLimit(before, after string, maxLineLength int) string {
	const headerLineCount = 2
	var changed []string
	for i, line := range strings.Split(udiff.Unified("", "", before, after), "\n") {
		if i >= headerLineCount && (strings.HasPrefix(line, "-") || strings.HasPrefix(line, "+")) {
			changed = append(changed, markup.ReplaceControlChars(markup.Truncate(line, maxLineLength)))
		}
	}
	return strings.Join(changed, "\n")
}

// JoinFunc formats each item, and joins the results with separator.
func JoinFunc[T any](items []T, separator string, format func(T) string) string {
	parts := make([]string, len(items))
	for i, item := range items {
		parts[i] = format(item)
	}
	return strings.Join(parts, separator)
}

// DeleteEmpty removes the empty strings from values, in place.
func DeleteEmpty(values []string) []string {
	return slices.DeleteFunc(values, func(value string) bool { return value == "" })
}
