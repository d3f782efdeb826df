package yamlfile

import (
	"errors"
	"slices"
	"strings"

	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/lexer"
	"github.com/goccy/go-yaml/token"

	"whybot/internal/textfile"
)

// SplitItems returns the source of each item of the root value v, as a one-item list. An item keeps its layout and preceding
// comments. An item that uses another item's anchor is reformatted, with all its comments moved above it.
func (v Value) SplitItems() []string {
	items, sources := v.List(), v.splitSource()
	texts := make([]string, len(items))
	for i, item := range items {
		switch {
		case i >= len(sources):
			texts[i] = item.formatListItem("")
		case slices.EqualFunc(Parse(textfile.File{Text: sources[i]}).List(), items[i:i+1], equalValues):
			texts[i] = sources[i]
		default:
			texts[i] = extractComments(sources[i]) + item.formatListItem("")
		}
	}
	return texts
}

func extractComments(text string) string {
	var comments strings.Builder
	for _, t := range lexer.Tokenize(text) {
		if t.Type == token.CommentType {
			comments.WriteString("#" + strings.TrimRight(t.Value, "\n") + "\n")
		}
	}
	return comments.String()
}

// splitSource splits the file's text at the lines where items start. The caller must verify that each part parses to its item.
func (v Value) splitSource() []string {
	lines := v.doc.lines()
	list, isList := v.node.(*ast.SequenceNode)
	if !isList {
		for i := range lines {
			if i+1 == v.line {
				lines[i] = "- " + lines[i]
			} else if i+1 > v.line && strings.TrimSpace(lines[i]) != "" {
				lines[i] = "  " + lines[i]
			}
		}
		return []string{joinDedented(lines, 0)}
	}
	if list.IsFlowStyle {
		return nil
	}
	var sources []string
	start, indent := 0, list.Start.Position.Column-1
	for i := 1; i < len(list.Entries); i++ {
		end := max(start, min(list.Entries[i].Start.Position.Line-1, len(lines)))
		for end > start && isBlankOrComment(lines[end-1], indent) {
			end--
		}
		sources, start = append(sources, joinDedented(lines[start:end], indent)), end
	}
	return append(sources, joinDedented(lines[start:], indent))
}

// isBlankOrComment reports whether line is blank, or is a comment that is indented by at most indent.
func isBlankOrComment(line string, indent int) bool {
	text := strings.TrimLeft(line, " ")
	return strings.TrimSpace(text) == "" || text[0] == '#' && len(line)-len(text) <= indent
}

// joinDedented joins lines, removing up to indent leading spaces from each and omitting document markers and directives.
func joinDedented(lines []string, indent int) string {
	var text strings.Builder
	for _, line := range lines {
		if !strings.HasPrefix(line, "---") && !strings.HasPrefix(line, "...") && !strings.HasPrefix(line, "%") {
			text.WriteString(line[min(indent, len(line)-len(strings.TrimLeft(line, " "))):])
		}
	}
	return strings.Trim(text.String(), "\n") + "\n"
}

// SetKey sets key to value, which is one line of YAML, or removes key if value is empty. file must contain one map, or a list of
// one map. A new key is inserted after the first key. The rest of the text is preserved.
func SetKey(file textfile.File, key, value string) (string, error) {
	root := Parse(file)
	items := root.List()
	if root.Err() != nil {
		return "", root.Err()
	}
	if len(items) != 1 || !items[0].IsMap() {
		return "", file.Errorf(1, "the text must contain exactly one map")
	}
	entry := ""
	if value != "" {
		entry = key + ": " + value
	}
	expected := Parse(textfile.File{Name: "the new `" + key + "`", Text: entry})
	if expected.Err() != nil {
		return "", expected.Err()
	}
	edited := items[0].replaceEntry(key, entry)
	after := Parse(textfile.File{Text: edited}).List()
	if len(after) != 1 || !equalExceptKey(key, after[0], items[0]) || !equalValues(after[0].lookupKey(key), expected.lookupKey(key)) {
		return "", errors.New("cannot set `" + key + "` without changing other keys; edit the YAML manually")
	}
	return edited, nil
}

// replaceEntry returns the file's text with the entry for key replaced by entry. v must be a map that extends to the end of the
// file.
func (v Value) replaceEntry(key, entry string) string {
	text := v.doc.file.Text
	node, isMap := v.node.(*ast.MappingNode)
	if !isMap || len(node.Values) == 0 {
		return text
	}
	var starts []int // the start offset of each entry, then the end offset of the map
	for _, pair := range node.Values {
		starts = append(starts, v.doc.findKeyOffset(pair.Key.GetToken()))
	}
	indent := node.Values[0].Key.GetToken().Position.Column - 1
	separator, gap, last := "\n"+strings.Repeat(" ", max(0, indent)), " \n", len(text)
	if node.IsFlowStyle {
		separator, gap, last = ", ", " \n,", strings.LastIndex(text, "}")
	}
	if starts = append(starts, last); !slices.IsSorted(starts) {
		return text
	}
	findEntryEnd := func(i int) int {
		lines := strings.SplitAfter(text[starts[i]:starts[i+1]], "\n")
		for len(lines) > 1 && isBlankOrComment(lines[len(lines)-1], indent) {
			lines = lines[:len(lines)-1]
		}
		return starts[i] + len(strings.TrimRight(strings.Join(lines, ""), gap))
	}
	index := slices.IndexFunc(node.Values, func(pair *ast.MappingValueNode) bool { return pair.Key.GetToken().Value == key })
	switch {
	case index < 0 && entry == "":
		return text
	case index < 0:
		return text[:findEntryEnd(0)] + separator + entry + text[findEntryEnd(0):]
	case entry != "":
		return text[:starts[index]] + entry + text[findEntryEnd(index):]
	case index == 0:
		return text[:starts[0]] + text[starts[1]:]
	default:
		return strings.TrimRight(text[:starts[index]], gap) + text[findEntryEnd(index):]
	}
}

// findKeyOffset returns the byte offset of key in the file. The lexer's column can be inexact after a quoted string on the same
// line.
func (d *document) findKeyOffset(key *token.Token) int {
	lines := d.lines()
	lineNumber := max(1, min(key.Position.Line, len(lines)))
	line := []rune(lines[lineNumber-1])
	offset := len(strings.Join(lines[:lineNumber-1], "")) + len(string(line[:max(0, min(key.Position.Column-1, len(line)))]))
	if key.Type == token.StringType {
		offset += max(0, strings.Index(d.file.Text[offset:], key.Value))
	}
	return offset
}
