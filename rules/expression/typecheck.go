package expression

import (
	"reflect"
	"strings"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/checker"
	"github.com/expr-lang/expr/checker/nature"
	"github.com/expr-lang/expr/parser"
	"github.com/expr-lang/expr/vm/runtime"

	"whybot/rules/facts"
)

// checkTypes runs expr's type check, and restores the result types that it does not infer. Otherwise a
// misspelled field of first(hits) would be detected only at run time.
func (c *Compiler) checkTypes(tree *parser.Tree) error {
	isRestored := map[ast.Node]bool{}
	for changed := true; changed; {
		if _, err := checker.Check(tree, c.config); err != nil {
			return err
		}
		// Restore one node per pass, the innermost first, because expr does not revisit the arguments of a typed call.
		changed = false
		walk(&tree.Node, func(node *ast.Node) {
			if original := *node; !changed && !isRestored[original] {
				changed = c.restoreType(node)
				isRestored[original] = changed
			}
		})
	}
	return nil
}

// restoreType wraps node in a typed call if expr loses its type, and reports whether it did.
func (c *Compiler) restoreType(node *ast.Node) bool {
	switch n := (*node).(type) {
	case *ast.BuiltinNode:
		if result, isKnown := c.inferResultType(n); isKnown {
			replaceWithCoalesce(node, result, n, newZeroNode(result.Type))
			return true
		}
	case *ast.BinaryNode: // expr's own ?? would dereference the pointer and copy its target.
		if n.Operator == "??" && n.Left.Type().Kind() == reflect.Pointer {
			result := *n.Left.Nature()
			if n.Left.Type() != n.Right.Type() {
				result = nature.Nature{}
			}
			replaceWithCoalesce(node, result, n.Left, n.Right)
			return true
		}
	}
	return false
}

// inferResultType derives the result type of a list builtin from the type of its first argument.
func (c *Compiler) inferResultType(builtin *ast.BuiltinNode) (nature.Nature, bool) {
	cache := &c.config.NtCache
	if len(builtin.Arguments) == 0 || builtin.Arguments[0].Nature().Kind != reflect.Slice {
		return nature.Nature{}, false
	}
	item := builtin.Arguments[0].Nature().Elem(cache)
	switch builtin.Name {
	case "first", "last", "find", "findLast":
		return item, !item.IsUnknown(cache)
	case "flatten":
		for item.Kind == reflect.Slice {
			item = item.Elem(cache)
		}
		fallthrough
	case "uniq", "sort", "sortBy", "reverse", "take", "concat":
		return item.MakeArrayOf(cache), !item.IsUnknown(cache)
	default:
		return nature.Nature{}, false
	}
}

// newZeroNode returns the result of a builtin that finds no item of type t: "" for a string, and nil for a hit.
func newZeroNode(t reflect.Type) ast.Node {
	if t.Kind() == reflect.Pointer {
		return &ast.NilNode{}
	}
	return &ast.ConstantNode{Value: reflect.Zero(t).Interface()}
}

// guardNilAccess makes a type-checked field access or method call on a nil pointer use the zero value instead.
func guardNilAccess(node *ast.Node) {
	switch n := (*node).(type) {
	case *ast.MemberNode:
		n.Optional = n.Optional && n.Node.Type().Kind() != reflect.Pointer
		coalesceWithZero(&n.Node)
	case *ast.CallNode:
		if strings.HasPrefix(identifierName(n.Callee), ".") {
			coalesceWithZero(&n.Arguments[0])
		}
	}
}

func coalesceWithZero(node *ast.Node) {
	if t := (*node).Type(); t.Kind() == reflect.Pointer {
		replaceWithCoalesce(node, *(*node).Nature(), *node, &ast.ConstantNode{Value: reflect.New(t.Elem()).Interface()})
	}
}

// replaceWithCoalesce replaces node with the call coalesce(value, fallback), whose type is result.
func replaceWithCoalesce(node *ast.Node, result nature.Nature, value, fallback ast.Node) {
	ast.Patch(node, newCall(coalesceFunction, value, fallback))
	(*node).SetNature(result)
}

// coalesce returns args[0], or args[1] if that is nil.
func coalesce(args ...facts.Value) (facts.Value, error) {
	if runtime.IsNil(args[0]) {
		return args[1], nil
	}
	return args[0], nil
}
