package expression

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/parser"
	"github.com/expr-lang/expr/vm/runtime"

	"whybot/rules/facts"
	"whybot/rules/markup"
	"whybot/rules/paste"
)

// Trace is a node of an evaluation tree: an expression or a step, its value, and the traces of its operands.
type Trace struct {
	Text  string  `json:"text"`
	Value string  `json:"value,omitempty"`
	Parts []Trace `json:"parts,omitempty"`
}

// String renders the tree for a terminal.
func (t Trace) String() string {
	var out strings.Builder
	t.writeTree(&out, "", "")
	return out.String()
}

func (t Trace) writeTree(out *strings.Builder, prefix, childPrefix string) {
	if out.WriteString(prefix + t.Text); t.Value != "" {
		out.WriteString("  →  " + t.Value)
	}
	out.WriteString("\n")
	for i, part := range t.Parts {
		if i < len(t.Parts)-1 {
			part.writeTree(out, childPrefix+"├─ ", childPrefix+"│  ")
		} else {
			part.writeTree(out, childPrefix+"└─ ", childPrefix+"   ")
		}
	}
}

// Tracer traces the expressions of one scope. It compiles and runs each subexpression separately, so that
// normal evaluation needs no instrumentation.
type Tracer struct {
	scope *Scope
	facts *facts.Facts
	// isExpanded holds the variables whose definition the current iteration has already traced.
	isExpanded map[string]bool
}

// NewTracer returns a tracer that evaluates in the current iteration of f.
func (s *Scope) NewTracer(f *facts.Facts) *Tracer { return &Tracer{s, f, map[string]bool{}} }

// TraceKey traces e, and labels the result with the rule's key.
func (t *Tracer) TraceKey(key string, e *Expr) Trace {
	trace := t.traceExpr(e)
	trace.Text = key + ": " + trace.Text
	return trace
}

func (t *Tracer) traceExpr(e *Expr) Trace {
	tree, err := parser.ParseWithConfig(e.source, t.scope.compiler.config)
	if err != nil {
		return Trace{Text: e.source, Value: err.Error()}
	}
	walk(&tree.Node, preserveBackticks)
	trace, _ := t.traceNode(tree.Node)
	return trace
}

// preserveBackticks makes a pattern print as it was written, without escaped backslashes.
func preserveBackticks(node *ast.Node) {
	if literal, ok := (*node).(*ast.StringNode); ok && strings.ContainsAny(literal.Value, `\"`) && !strings.Contains(literal.Value, "`") {
		ast.Patch(node, &ast.IdentifierNode{Value: "`" + literal.Value + "`"})
	}
}

func truncateForTrace(text string) string {
	const maxLength = 200
	return markup.Truncate(markup.ReplaceControlChars(text), maxLength)
}

func (t *Tracer) traceNode(node ast.Node) (Trace, facts.Value) {
	const location = "trace"
	trace, e := Trace{Text: truncateForTrace(node.String())}, &Expr{location: location, source: node.String()}
	if err := t.scope.buildProgram(e); err != nil {
		trace.Value = "fails: " + formatCompileError(err, e.source)
		return trace, nil
	}
	t.facts.ClearUsedHits()
	value := e.evaluate(t.facts)
	usedHits := t.facts.UsedHits()
	if trace.Value = summarizeValue(value); t.facts.Err() != nil {
		trace.Value = "fails: " + strings.TrimPrefix(t.facts.Err().Error(), location+": ")
		t.facts.SetErr(nil)
	}
	name := identifierName(node)
	if compile := t.scope.variables[name]; compile != nil && compile().source != "" && !t.isExpanded[name] {
		t.isExpanded[name] = true
		trace.Parts = []Trace{t.traceExpr(compile())}
	} else {
		trace.Parts = t.traceOperands(node)
	}
	if _, isCall := node.(*ast.CallNode); isCall && value == true && len(usedHits) > 0 {
		trace.Parts = append(trace.Parts, Trace{Text: summarizeValue(usedHits[len(usedHits)-1])})
	}
	return trace, value
}

// traceOperands traces the operands of node, and marks those that short-circuit evaluation skips.
func (t *Tracer) traceOperands(node ast.Node) []Trace {
	var traces []Trace
	var values []facts.Value
	for i, operand := range listOperands(node) {
		var trace Trace
		var value facts.Value
		if isShortCircuited(node, values) {
			trace, value = Trace{Text: truncateForTrace(operand.String()), Value: "not evaluated"}, values[i-1]
		} else {
			trace, value = t.traceNode(operand)
		}
		if values = append(values, value); shouldTrace(operand) {
			traces = append(traces, trace)
		}
	}
	return traces
}

// isShortCircuited reports whether node skips its next operand, given the values of the previous ones.
func isShortCircuited(node ast.Node, values []facts.Value) bool {
	if len(values) == 0 {
		return false
	}
	if _, isConditional := node.(*ast.ConditionalNode); isConditional {
		return (values[0] == true) != (len(values) == 1)
	}
	switch last := values[len(values)-1]; binaryOperator(node) {
	case "&&", "and":
		return last != true
	case "||", "or":
		return last == true
	case "??":
		return !runtime.IsNil(last)
	default:
		return false
	}
}

// listOperands flattens a && b && c into three operands. It omits predicates, which have one value per item.
func listOperands(node ast.Node) []ast.Node {
	switch n := node.(type) {
	case *ast.UnaryNode:
		return []ast.Node{n.Node}
	case *ast.BinaryNode:
		if binaryOperator(n.Left) == n.Operator {
			return append(listOperands(n.Left), n.Right)
		}
		return []ast.Node{n.Left, n.Right}
	case *ast.ConditionalNode:
		return []ast.Node{n.Cond, n.Exp1, n.Exp2}
	case *ast.ArrayNode:
		return n.Nodes
	case *ast.ChainNode:
		return listOperands(n.Node)
	case *ast.MemberNode:
		if _, isField := n.Node.(*ast.MemberNode); isField {
			return listOperands(n.Node)
		}
		return []ast.Node{n.Node, n.Property}
	case *ast.CallNode:
		return append(listOperands(n.Callee), n.Arguments...)
	case *ast.BuiltinNode:
		if findPredicate(n) != nil {
			return n.Arguments[:1]
		}
		return n.Arguments
	default:
		return nil
	}
}

// shouldTrace is false for literals, and for global objects such as log.
func shouldTrace(node ast.Node) bool {
	switch n := node.(type) {
	case *ast.NilNode, *ast.BoolNode, *ast.IntegerNode, *ast.FloatNode, *ast.StringNode:
		return false
	case *ast.IdentifierNode:
		return n.Value[0] != '`' && (n.Value == "now" || !slices.Contains(globalNames, n.Value))
	case *ast.ArrayNode:
		return slices.ContainsFunc(n.Nodes, shouldTrace)
	default:
		return true
	}
}

// summarizeValue formats value in one line.
func summarizeValue(value facts.Value) string {
	if runtime.IsNil(value) && reflect.ValueOf(value).Kind() != reflect.Slice {
		return "nil"
	}
	if hit, isHit := value.(*paste.Hit); isHit && hit.Part == paste.Record {
		return truncateForTrace("the job record: " + hit.Line)
	} else if isHit {
		return truncateForTrace(fmt.Sprintf("line %d: %s", hit.LineNumber, hit.Line))
	}
	switch v := reflect.Indirect(reflect.ValueOf(value)); {
	case v.Kind() == reflect.String:
		return strconv.Quote(truncateForTrace(v.String()))
	case facts.IsPrintable(value):
		return fmt.Sprint(value)
	case v.Kind() == reflect.Slice:
		return summarizeList(v)
	case v.Kind() == reflect.Map:
		var keys []string
		for _, key := range v.MapKeys() {
			keys = append(keys, fmt.Sprint(key))
		}
		return truncateForTrace("{" + strings.Join(slices.Sorted(slices.Values(keys)), ", ") + "}")
	default:
		return summarizeStruct(v)
	}
}

func summarizeList(list reflect.Value) string {
	var items []string
	for i := range min(list.Len(), maxTracedItems) {
		items = append(items, summarizeValue(list.Index(i).Interface()))
	}
	if list.Len() > maxTracedItems {
		items = append(items, fmt.Sprintf("and %d more", list.Len()-maxTracedItems))
	}
	return "[" + strings.Join(items, ", ") + "]"
}

// summarizeStruct returns the type name of v, and its first non-empty string field that rules can read.
func summarizeStruct(v reflect.Value) string {
	name := ""
	for _, field := range facts.ListFields(v.Type()) {
		if field.Type.Kind() == reflect.String {
			name = cmp.Or(name, v.FieldByIndex(field.Index).String())
		}
	}
	return truncateForTrace(strings.TrimSpace(strings.ToLower(v.Type().Name()) + " " + name))
}
