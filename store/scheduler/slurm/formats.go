package slurm

import (
	"iter"
	"regexp"
	"slices"
	"strings"
)

// iterateLines yields the non-blank lines of text with their 1-based line numbers.
func iterateLines(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		lineNumber := 0
		for line := range strings.Lines(text) {
			lineNumber++
			if line = strings.TrimRight(line, " \t\r\n"); line != "" && !yield(lineNumber, line) {
				return
			}
		}
	}
}

// freeTextKeys have values that may contain spaces. All but OS may span several lines.
var freeTextKeys = []string{"OS", "Reason", "Comment", "Extra"}

// parseBlocks yields the records of scontrol's Key=Value format, in its one-line or multi-line form.
// A line that starts with the key of the first field starts a new record.
func parseBlocks(text string) iter.Seq[*record] {
	return func(yield func(*record) bool) {
		r := &record{}
		for lineNumber, line := range iterateLines(text) {
			if len(r.fields) > 0 && strings.HasPrefix(strings.TrimSpace(line), r.fields[0].key+"=") {
				if !yield(r) {
					return
				}
				r = &record{fields: r.fields[:0]}
			}
			r.addFields(lineNumber, line)
		}
		yield(r)
	}
}

// reasonEndPattern matches the "[user@time]" suffix of a Reason, or else the next field.
var reasonEndPattern = regexp.MustCompile(` \[\S+@[^\]]*\]| (Comment|Extra|InstanceId|ReservationName)=`)

func (r *record) addFields(lineNumber int, line string) {
	if len(r.fields) == 0 {
		r.line = lineNumber
	}
	for line = strings.TrimSpace(line); line != ""; {
		word, rest, _ := strings.Cut(line, " ")
		key, value, isField := strings.Cut(word, "=")
		if key == "Reason" && isField {
			value = line[len("Reason="):]
			if end := reasonEndPattern.FindStringIndex(value); end != nil {
				value = value[:end[0]]
			}
		}
		switch lastIndex := len(r.fields) - 1; {
		case key == "KV" && isField: // a JSON document, after which no field is read
			return
		case isField:
			r.fields = append(r.fields, field{key, value, lineNumber})
		case slices.ContainsFunc(r.fields, newFreeTextMatcher(lineNumber)):
		case lastIndex >= 0 && r.fields[lastIndex].line == lineNumber: // a name or a date with a space
			r.fields[lastIndex].value += " " + word
		default:
			r.setError(newLineError(lineNumber, "%.40q is not a field like Key=Value", word))
		}
		line = strings.TrimLeft(rest, " ")
	}
}

// newFreeTextMatcher returns a predicate for the fields whose value may continue on the line with number line.
func newFreeTextMatcher(line int) func(field) bool {
	return func(f field) bool { return slices.Contains(freeTextKeys, f.key) && (f.key != "OS" || f.line == line) }
}

// parseTable yields the rows of sacctmgr's "|"-separated table, whose first line is the header.
func parseTable(text string) iter.Seq[*record] {
	return func(yield func(*record) bool) {
		var columns []string
		for lineNumber, line := range iterateLines(text) {
			cells := strings.Split(line, "|")
			for i := range cells {
				cells[i] = strings.TrimSpace(cells[i])
			}
			if columns == nil {
				columns = cells
				continue
			}
			r := &record{line: lineNumber}
			if len(cells) != len(columns) {
				r.setError(newLineError(lineNumber, "the row has %d columns where the header has %d", len(cells), len(columns)))
			}
			for i := range min(len(cells), len(columns)) {
				r.fields = append(r.fields, field{columns[i], cells[i], lineNumber})
			}
			if !yield(r) {
				return
			}
		}
	}
}

// parseSettings yields the single record of scontrol's "Key = Value" format. It skips other lines, which are headings.
func parseSettings(text string) iter.Seq[*record] {
	r := &record{line: 1}
	for lineNumber, line := range iterateLines(text) {
		if key, value, found := strings.Cut(line, " ="); found {
			r.fields = append(r.fields, field{strings.TrimSpace(key), strings.TrimSpace(value), lineNumber})
		}
	}
	return slices.Values([]*record{r})
}
