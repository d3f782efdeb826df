package expression

import "github.com/expr-lang/expr/ast"

// envIdentifier is expr's name for the environment, which is the *facts.Facts.
const envIdentifier = "$env"

type visitorFunc func(*ast.Node)

func (v visitorFunc) Visit(node *ast.Node) { v(node) }

// walk calls visit for each node under root, children before their parent.
func walk(root *ast.Node, visit visitorFunc) { ast.Walk(root, visit) }

func newCall(function string, args ...ast.Node) *ast.CallNode {
	return &ast.CallNode{Callee: &ast.IdentifierNode{Value: function}, Arguments: args}
}

// identifierName returns "" if node is not an identifier.
func identifierName(node ast.Node) string {
	if identifier, ok := node.(*ast.IdentifierNode); ok {
		return identifier.Value
	}
	return ""
}

// propertyName returns "" if the property of member is computed.
func propertyName(member *ast.MemberNode) string {
	if name, ok := member.Property.(*ast.StringNode); ok {
		return name.Value
	}
	return ""
}

// binaryOperator returns "" if node is not a binary operation.
func binaryOperator(node ast.Node) string {
	if binary, ok := node.(*ast.BinaryNode); ok {
		return binary.Operator
	}
	return ""
}

func isStringLiteral(node ast.Node) bool {
	_, isLiteral := node.(*ast.StringNode)
	return isLiteral
}

// findPredicate returns the argument of builtin that is evaluated for each item, or nil.
func findPredicate(builtin *ast.BuiltinNode) *ast.PredicateNode {
	for _, argument := range builtin.Arguments {
		if predicate, ok := argument.(*ast.PredicateNode); ok {
			return predicate
		}
	}
	return nil
}
