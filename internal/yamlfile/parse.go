// Package yamlfile is a strict reader for hand-written YAML. Each error has a file name, a line number and a suggested fix.
package yamlfile

import (
	"strings"

	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/lexer"
	"github.com/goccy/go-yaml/parser"

	"whybot/internal/textfile"
)

// MaxFileSize is the maximum size of a YAML file in bytes, both before and after its aliases are expanded.
const MaxFileSize = 1 << 20

// Parse returns the root value of file. Its Err method returns the first error from parsing or from any later access.
func Parse(file textfile.File) Value {
	file.Text = strings.ReplaceAll(strings.TrimPrefix(file.Text, "\ufeff"), "\r\n", "\n")
	doc := &document{file: file, anchors: map[string]ast.Node{}, aliasTargets: map[ast.Node]ast.Node{}, sizes: map[ast.Node]int{}}
	if len(file.Text) > MaxFileSize {
		doc.failf(1, "the file is larger than the limit of %d MiB", MaxFileSize>>20)
		return Value{doc: doc}
	}
	tokens := lexer.Tokenize(file.Text)
	doc.rejectMarkdownFence()
	doc.checkLimits(tokens)
	doc.lintTokens(tokens)
	if doc.err != nil {
		return Value{doc: doc}
	}
	tree, err := parser.Parse(tokens, 0)
	if err != nil {
		doc.recordParseError(err)
		return Value{doc: doc}
	}
	root := Value{doc: doc, name: "the file", line: 1}
	for _, part := range tree.Docs {
		if _, isDirective := part.Body.(*ast.DirectiveNode); part.Body == nil || isDirective {
			continue
		}
		if root.IsPresent() {
			doc.failf(part.Body.GetToken().Position.Line, "a second document begins here; remove the `---` above")
		}
		if doc.resolveAliases(part.Body); doc.err != nil {
			return Value{doc: doc}
		}
		root = doc.newValue("the file", part.Body)
	}
	return root
}

type document struct {
	file textfile.File
	// anchors maps each anchor name to its most recent node while aliases are resolved.
	anchors      map[string]ast.Node
	aliasTargets map[ast.Node]ast.Node
	// sizes holds the size in bytes of each list and map.
	sizes map[ast.Node]int
	err   error
}

func (d *document) failf(line int, format string, args ...any) {
	if d.err == nil {
		d.err = d.file.Errorf(line, format, args...)
	}
}

// resolveAliases binds each alias under node to the last anchor that ends before it, which rules out cycles, and computes sizes.
func (d *document) resolveAliases(node ast.Node) {
	var parts []ast.Node
	switch n := node.(type) {
	case *ast.AnchorNode:
		d.resolveAliases(n.Value)
		d.anchors[n.Name.GetToken().Value] = n.Value
	case *ast.AliasNode:
		if d.aliasTargets[n] = d.anchors[n.Value.GetToken().Value]; d.aliasTargets[n] == nil {
			d.failf(n.GetToken().Position.Line, "YAML parses a leading `*` as an alias; %s", quoteHint)
		}
	case *ast.SequenceNode:
		parts = n.Values
	case ast.MapNode:
		for entries := n.MapRange(); entries.Next(); {
			parts = append(parts, entries.Key(), entries.Value())
		}
	}
	for _, part := range parts {
		d.resolveAliases(part)
		if d.sizes[node] += d.newValue("", part).Size(); d.sizes[node] > MaxFileSize {
			d.failf(part.GetToken().Position.Line, "aliases make the file larger than the limit of %d MiB", MaxFileSize>>20)
			return
		}
	}
}

// lines returns the file's lines, including their line feeds. Line n has index n-1.
func (d *document) lines() []string { return strings.SplitAfter(d.file.Text, "\n") }
