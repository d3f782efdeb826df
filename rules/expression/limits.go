package expression

import (
	"reflect"
	"regexp/syntax"
	"slices"

	"github.com/expr-lang/expr/ast"
)

// The limits that are checked at compile time.
const (
	maxNodeCount   = 500
	maxLoopDepth   = 3
	maxRangeLength = 10_000
	maxPatternSize = 3000
)

// checkLimits rejects a type-checked node that is certain to exceed the step budget, or that could bypass it.
func (r *rewriter) checkLimits(node *ast.Node) {
	switch n := (*node).(type) {
	case *ast.BinaryNode:
		r.checkOperatorLimits(n)
	case *ast.BuiltinNode:
		if findPredicate(n) != nil && measureLoopDepth(n) > maxLoopDepth {
			r.failf(n, "loops nest more than %d deep; compute the inner one in a `let`", maxLoopDepth)
		}
		if n.Name == "trim" && len(n.Arguments) > 1 && !isStringLiteral(n.Arguments[1]) {
			r.failf(n, "the characters to trim must be a string literal")
		}
	case *ast.MemberNode: // A computed field name could reach every exported field and method.
		isLiteralOrIndex := n.Property.Type().Kind() == reflect.Int || isStringLiteral(n.Property)
		if !isLiteralOrIndex && !slices.Contains([]reflect.Kind{reflect.Map, reflect.Slice}, n.Node.Type().Kind()) {
			r.failf(n, "only a list or a map accepts a computed key")
		}
	}
}

func (r *rewriter) checkOperatorLimits(n *ast.BinaryNode) {
	switch n.Operator {
	case "matches":
		if pattern, isLiteral := n.Right.(*ast.StringNode); !isLiteral {
			r.failf(n.Right, "a pattern must be a string literal, between backticks; to search for a computed string, use `contains`")
		} else if err := validatePattern(pattern.Value); err != nil {
			r.failf(n.Right, "%v", err)
		}
	case "..":
		first, _ := n.Left.(*ast.IntegerNode)
		last, _ := n.Right.(*ast.IntegerNode)
		if first != nil && last != nil && last.Value-first.Value >= maxRangeLength {
			r.failf(n, "a range holds at most %d numbers; compare with its bounds instead", maxRangeLength)
		}
	}
}

// measureLoopDepth returns the maximum nesting depth of the predicates under root.
func measureLoopDepth(root ast.Node) int {
	depths, maxDepth := map[ast.Node]int{}, 0
	walk(&root, func(node *ast.Node) {
		if predicate, ok := (*node).(*ast.PredicateNode); ok {
			walk(&predicate.Node, func(inner *ast.Node) {
				depths[*inner]++
				maxDepth = max(maxDepth, depths[*inner])
			})
		}
	})
	return maxDepth
}

// estimatePatternSize estimates the number of states of the pattern source, which bounds its time per character.
func estimatePatternSize(source string) int {
	tree, err := syntax.Parse(source, syntax.Perl)
	if err != nil {
		return len(source)
	}
	return countStates(tree)
}

func countStates(re *syntax.Regexp) int {
	count := 1
	if re.Op == syntax.OpLiteral {
		count = len(re.Rune)
	}
	for _, sub := range re.Sub {
		count += countStates(sub) * max(1, re.Min, re.Max)
	}
	return count
}
