package expression

import (
	"maps"
	"reflect"
	"slices"
	"sync"

	"github.com/expr-lang/expr/ast"

	"whybot/internal/spelling"
	"whybot/rules/facts"
	"whybot/rules/scan"
)

var globalNames = append(listFieldNames(reflect.TypeFor[facts.Facts]()), "common", "tables")

// checkNames rejects unknown identifiers, fields and capture groups, and suggests the nearest valid name.
// expr alone would accept every exported Go field and method, and any group name.
func (r *rewriter) checkNames(root *ast.Node) {
	identifiers := slices.Concat(globalNames, slices.Collect(maps.Keys(r.scope.variables)))
	walk(root, func(node *ast.Node) {
		if declaration, ok := (*node).(*ast.VariableDeclaratorNode); ok {
			identifiers = append(identifiers, declaration.Name)
		}
	})
	walk(root, func(node *ast.Node) {
		switch n := (*node).(type) {
		case *ast.IdentifierNode:
			if !slices.Contains(identifiers, n.Value) && r.scope.compiler.config.Functions[n.Value] == nil && n.Value != envIdentifier {
				r.failUnknownName(n, n.Value, slices.Sorted(slices.Values(appendFunctionNames(identifiers))))
			}
		case *ast.MemberNode:
			r.checkField(n)
			r.checkGroup(n)
		}
	})
}

func (r *rewriter) failUnknownName(node ast.Node, name string, validNames []string) {
	r.failf(node, "unknown name %s; %s", name, spelling.SuggestCorrection(name, validNames))
}

func appendFunctionNames(names []string) []string {
	for _, function := range facts.Functions {
		if !function.IsMethod() {
			names = append(names, function.Name)
		}
	}
	return names
}

// fieldNameCache maps a reflect.Type to the result of listFieldNames.
var fieldNameCache sync.Map

// listFieldNames returns the names of facts.ListFields(t). The caller must not modify the items.
func listFieldNames(t reflect.Type) []string {
	cached, _ := fieldNameCache.Load(t)
	names, isCached := cached.([]string)
	if !isCached {
		for _, field := range facts.ListFields(t) {
			names = append(names, field.Name)
		}
		names = slices.Clip(names)
		fieldNameCache.Store(t, names)
	}
	return names
}

func listMethodNames(t reflect.Type) []string {
	var names []string
	for _, method := range facts.ListMethods(t) {
		names = append(names, method.BareName())
	}
	slices.Sort(names)
	return names
}

func (r *rewriter) checkField(member *ast.MemberNode) {
	name, receiver := propertyName(member), member.Node.Type()
	r.scope.ReadsSnapshot = r.scope.ReadsSnapshot || facts.IsSnapshotType(receiver)
	fields := listFieldNames(receiver)
	if slices.Contains(fields, name) {
		return
	}
	switch methods := listMethodNames(receiver); {
	case slices.Contains(methods, name):
		r.failf(member, "%s is a function; call it, as in %[1]s(...)", name)
	case name != "" && r.isTypeChecked && receiver.Kind() == reflect.Interface:
		r.failf(member, "cannot infer the type that has the field %s; give both sides of ?: or ?? the same type", name)
	case len(fields)+len(methods) > 0:
		r.failUnknownName(member, name, slices.Concat(fields, methods))
	}
}

// checkGroup checks NAME in hit.groups.NAME against the patterns that can produce the hit.
func (r *rewriter) checkGroup(member *ast.MemberNode) {
	groups, isMember := member.Node.(*ast.MemberNode)
	if !isMember || propertyName(groups) != "groups" || propertyName(member) == "" {
		return
	}
	patterns := collectPatterns(groups.Node)
	if len(patterns) == 0 { // The hit is the item of a predicate.
		patterns = r.expr.patterns
	}
	var groupNames []string
	for _, pattern := range patterns {
		groupNames = append(groupNames, pattern.Groups...)
	}
	groupNames = slices.DeleteFunc(groupNames, func(name string) bool { return name == "" })
	switch name := propertyName(member); {
	case len(groupNames) == 0:
		r.failf(member, "the pattern has no group %s; write (?P<%[1]s>...) in it", name)
	case !slices.Contains(groupNames, name):
		r.failf(member, "the pattern has no group %s; %s", name, spelling.SuggestCorrection(name, groupNames))
	}
}

// collectPatterns returns the patterns that the rewritten tree root searches for, directly or through variables.
func collectPatterns(root ast.Node) []*scan.Pattern {
	var patterns []*scan.Pattern
	walk(&root, func(node *ast.Node) {
		if constant, ok := (*node).(*ast.ConstantNode); ok {
			switch value := constant.Value.(type) {
			case *scan.Pattern:
				patterns = append(patterns, value)
			case *Expr:
				patterns = append(patterns, value.patterns...)
			}
		}
	})
	return patterns
}
