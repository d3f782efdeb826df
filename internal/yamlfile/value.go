package yamlfile

import (
	"fmt"
	"iter"
	"net/url"
	"slices"
	"strings"

	"github.com/goccy/go-yaml/ast"

	"whybot/internal/spelling"
)

// Value is a YAML node, or an absent one. Its accessors return the zero value if the node is absent or has the wrong type. The
// first error is recorded on the document; see Err.
type Value struct {
	doc  *document
	name string
	node ast.Node
	line int
}

func (d *document) newValue(name string, node ast.Node) Value {
	v := Value{doc: d, name: name, line: node.GetToken().Position.Line}
	for {
		switch n := node.(type) {
		case *ast.NullNode, *ast.CommentGroupNode:
			return v
		case *ast.AnchorNode:
			node = n.Value
		case *ast.AliasNode:
			node = d.aliasTargets[n]
		default:
			v.node = node
			return v
		}
	}
}

// Err returns the first error recorded for the value's document.
func (v Value) Err() error { return v.doc.err }

// Failf records an error at the value's line.
func (v Value) Failf(format string, args ...any) { v.doc.failf(v.line, format, args...) }

// FailAtf records an error at the line where rest, a suffix of the value's text, starts.
func (v Value) FailAtf(rest, format string, args ...any) {
	line := v.line
	if block, isBlock := v.node.(*ast.LiteralNode); isBlock && strings.Contains(block.Value.Value, rest) {
		// Line folding changes only whitespace, so non-space characters identify the position.
		countNonSpace := func(text string) int { return len(strings.Join(strings.Fields(text), "")) }
		before, lines := countNonSpace(block.Value.Value[:strings.LastIndex(block.Value.Value, rest)]), v.doc.lines()
		for line = block.Start.Position.Line; before >= 0 && line < len(lines); line++ {
			before -= countNonSpace(lines[line])
		}
	}
	v.doc.failf(line, format, args...)
}

// Size returns the value's approximate size in bytes, with aliases expanded.
func (v Value) Size() int {
	if _, isScalar := v.node.(ast.ScalarNode); isScalar {
		return 1 + len(v.Text())
	}
	return 1 + v.doc.sizes[v.node]
}

// Location returns the file and line of the value, as in rules/site.yaml:12.
func (v Value) Location() string { return fmt.Sprintf("%s:%d", v.doc.file.Name, v.line) }

// Name returns a description of the value for error messages, usually its key in backticks.
func (v Value) Name() string { return v.name }

// IsPresent reports whether the value is in the file and is not null.
func (v Value) IsPresent() bool { return v.node != nil }

// IsMap reports whether the value is a map.
func (v Value) IsMap() bool {
	_, isMap := v.node.(ast.MapNode)
	return isMap
}

// Text returns a scalar as a string, without type conversion.
func (v Value) Text() string {
	switch n := v.node.(type) {
	case nil:
		return ""
	case *ast.LiteralNode:
		return n.Value.Value
	case ast.ScalarNode:
		return n.GetToken().Value
	default:
		v.Failf("%s must be text; if it contains `: ` or starts with `{` or `[`, %s", v.name, quoteHint)
		return ""
	}
}

// Texts returns a list of scalars.
func (v Value) Texts() []string {
	var texts []string
	for _, item := range v.List() {
		texts = append(texts, item.Text())
	}
	return texts
}

// OneOf returns the element of choices that v names. The default is choices[0].
func OneOf[T ~string](v Value, choices []T) T {
	var names []string
	for _, choice := range choices {
		if !v.IsPresent() || v.Text() == string(choice) {
			return choice
		}
		names = append(names, string(choice))
	}
	v.Failf("%s cannot be %q; %s", v.name, v.Text(), spelling.SuggestCorrection(v.Text(), names))
	return choices[0]
}

// Bool parses true, false, yes or no, ignoring case. An absent value is false.
func (v Value) Bool() bool {
	switch strings.ToLower(v.Text()) {
	case "true", "yes":
		return true
	case "false", "no", "":
	default:
		v.Failf("%s must be true or false", v.name)
	}
	return false
}

// URL returns an absolute http or https URL.
func (v Value) URL() string {
	text := strings.TrimSpace(v.Text())
	parsed, err := url.Parse(text)
	if err != nil || parsed.Host == "" || !strings.HasPrefix(text, "https://") && !strings.HasPrefix(text, "http://") ||
		strings.ContainsAny(text, " <>|") {
		v.Failf("%q is not a link; expected a URL that starts with https:// and has no spaces", text)
	}
	return text
}

// List returns the items of a list. Any other present value is treated as a one-item list.
func (v Value) List() []Value {
	list, isList := v.node.(*ast.SequenceNode)
	if !isList {
		return slices.DeleteFunc([]Value{v}, func(v Value) bool { return !v.IsPresent() })
	}
	items := make([]Value, len(list.Values))
	for i, node := range list.Values {
		items[i] = v.doc.newValue("an item of "+v.name, node)
	}
	return items
}

// Entries yields the keys and values of a map in source order. The merge key `<<` includes the entries of another map.
func (v Value) Entries() iter.Seq2[string, Value] {
	return func(yield func(string, Value) bool) {
		own := map[string]bool{}
		for key := range v.ownEntries() {
			own[key] = true
		}
		for key, value := range v.ownEntries() {
			if key != "<<" {
				if !yield(key, value) {
					return
				}
				continue
			}
			for key, value := range value.ownEntries() {
				if !own[key] && !yield(key, value) {
					return
				}
			}
		}
	}
}

func (v Value) ownEntries() iter.Seq2[string, Value] {
	return func(yield func(string, Value) bool) {
		node, isMap := v.node.(ast.MapNode)
		if !isMap {
			if v.IsPresent() {
				v.Failf("%s must be a map, with lines like `key: value`", v.name)
			}
			return
		}
		for entries := node.MapRange(); entries.Next(); {
			key := v.doc.newValue("a key", entries.Key())
			value := v.doc.newValue("`"+key.Text()+"`", entries.Value())
			value.line = key.line
			if !yield(key.Text(), value) {
				return
			}
		}
	}
}

// Fields returns a Value for each key in known, present or not, and records an error for any other key.
func (v Value) Fields(known ...string) map[string]Value {
	fields := make(map[string]Value, len(known))
	for _, key := range known {
		fields[key] = Value{doc: v.doc, name: "`" + key + "`", line: v.line}
	}
	for key, value := range v.Entries() {
		switch {
		case slices.Contains(known, key):
			fields[key] = value
		case !value.IsPresent() && v.isFlowMap():
			value.Failf("inside braces a comma ends a value, so YAML parses %q as a key; put the whole value in single quotes", key)
		case strings.Contains(key, " "):
			value.rejectTextParsedAsKey(key)
		default:
			value.Failf("unknown key %q; %s", key, spelling.SuggestCorrection(key, known))
		}
	}
	return fields
}

func (v Value) isFlowMap() bool {
	node, isMap := v.node.(*ast.MappingNode)
	return isMap && node.IsFlowStyle
}

func (v Value) rejectTextParsedAsKey(text string) {
	v.Failf("YAML parses %q as a key, because `: ` follows; %s", text, quoteHint)
}

// Required returns v, and records an error if v is absent.
func (v Value) Required() Value {
	if !v.IsPresent() {
		v.Failf("%s is missing", v.name)
	}
	return v
}
