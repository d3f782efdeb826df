package expression

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/file"

	"whybot/internal/spelling"
	"whybot/rules/facts"
	"whybot/rules/scan"
)

// AllowedBuiltins are the functions of expr that rules can call. The others read the clock or parse data.
var AllowedBuiltins = strings.Fields(`all any none one filter map find findLast count sum sortBy len first last take
	uniq sort reverse concat flatten keys values min max abs ceil floor round int float
	trim trimPrefix trimSuffix upper lower split join replace hasPrefix hasSuffix indexOf duration`)

// rewriter validates the syntax tree of one expression, and rewrites it into a form that expr can check and run.
type rewriter struct {
	scope *Scope
	expr  *Expr
	// isTypeChecked is true once the tree has passed expr's type check.
	isTypeChecked bool
	// err is the first error.
	err error
}

func (r *rewriter) failf(node ast.Node, format string, args ...any) {
	if r.err == nil {
		r.err = &file.Error{Location: node.Location(), Message: fmt.Sprintf(format, args...)}
	}
}

func (r *rewriter) rewriteNode(node *ast.Node) {
	switch n := (*node).(type) {
	case *ast.StringNode:
		if strings.Contains(n.Value, "\b") {
			r.failf(n, "between quotes `\\b` is a backspace; write patterns between backticks")
		}
	case *ast.BuiltinNode:
		if !slices.Contains(AllowedBuiltins, n.Name) {
			r.failf(n, "rules cannot call %s; %s", n.Name, spelling.SuggestCorrection(n.Name, AllowedBuiltins))
		}
	case *ast.IdentifierNode:
		r.scope.ReadsRecord = r.scope.ReadsRecord || n.Value == "record"
		if compile := r.scope.variables[n.Value]; compile != nil {
			r.rewriteVariable(node, compile())
		} else if n.Value == envIdentifier {
			r.failf(n, "rules cannot use %s", envIdentifier)
		}
	case *ast.MemberNode:
		r.rewriteLibraryReference(node, n)
	case *ast.CallNode:
		r.rewriteCall(n)
	}
}

// rewriteVariable replaces node with a call that returns the memoized value of definition, and has its type.
func (r *rewriter) rewriteVariable(node *ast.Node, definition *Expr) {
	for _, pattern := range definition.patterns {
		if !slices.Contains(r.expr.patterns, pattern) {
			r.expr.patterns = append(r.expr.patterns, pattern)
		}
	}
	ast.Patch(node, newCall(loadVariableFunction, &ast.ConstantNode{Value: definition}, &ast.IdentifierNode{Value: envIdentifier}))
	(*node).SetNature(definition.nature)
}

// rewriteLibraryReference resolves tables.NAME and common.NAME.
func (r *rewriter) rewriteLibraryReference(node *ast.Node, member *ast.MemberNode) {
	switch library := r.scope.compiler.library; identifierName(member.Node) {
	case "tables":
		if parse, exists := lookUpProperty(r, member, library.tables); exists {
			table, err := parse()
			if err != nil {
				r.failf(member, "%v", err)
			}
			ast.Patch(node, &ast.ConstantNode{Value: table})
		}
	case "common":
		if definition, exists := lookUpProperty(r, member, library.common); exists {
			r.rewriteVariable(node, definition)
		}
	}
}

// lookUpProperty returns the entry of byName that member names, and reports an error if there is none.
func lookUpProperty[T any](r *rewriter, member *ast.MemberNode, byName map[string]T) (T, bool) {
	value, exists := byName[propertyName(member)]
	if !exists {
		r.failUnknownName(member, propertyName(member), slices.Sorted(maps.Keys(byName)))
	}
	return value, exists
}

// rewriteCall turns the method call x.f(y) into .f(x, y), and trailing pattern literals into one parsed pattern.
func (r *rewriter) rewriteCall(call *ast.CallNode) {
	name := identifierName(call.Callee)
	member, isMethod := call.Callee.(*ast.MemberNode)
	if isMethod {
		name = "." + propertyName(member)
	}
	function := facts.FindFunction(name)
	if function == nil {
		return
	}
	if isMethod {
		call.Callee, call.Arguments = &ast.IdentifierNode{Value: name}, slices.Insert(call.Arguments, 0, member.Node)
	}
	signature := reflect.TypeOf(function.Func)
	if last := signature.NumIn() - 1; last >= 0 && signature.In(last) == reflect.TypeFor[*scan.Pattern]() && last < len(call.Arguments) {
		call.Arguments = append(call.Arguments[:last:last], r.parsePatternArguments(call.Arguments[last:], function))
	}
}

// parsePatternArguments returns a constant with the pattern whose alternatives are arguments.
func (r *rewriter) parsePatternArguments(arguments []ast.Node, function *facts.Function) ast.Node {
	var sources []string
	for _, argument := range arguments {
		literal, isLiteral := argument.(*ast.StringNode)
		if !isLiteral {
			r.failf(argument, "a pattern must be a string literal, between backticks, so that all rules can share one scan")
			return argument
		}
		if err := validatePattern(literal.Value); err != nil {
			r.failf(argument, "%v", err)
			return argument
		}
		sources = append(sources, literal.Value)
	}
	pattern, err := r.scope.compiler.library.parsePattern("", sources)
	if err != nil {
		r.failf(arguments[0], "%v", err)
		return arguments[0]
	}
	if r.expr.patterns = append(r.expr.patterns, pattern); !function.SkipsScan {
		r.scope.patterns = append(r.scope.patterns, pattern)
	}
	return &ast.ConstantNode{Value: pattern}
}
