package expression

import (
	"reflect"
	"slices"

	"github.com/expr-lang/expr/ast"

	"whybot/rules/facts"
)

// meterNode instruments a type-checked node to consume the step budget, because expr cannot interrupt a
// running program. Each loop iteration is charged for its operations, and each operation for the size of its operands.
func meterNode(node *ast.Node) {
	switch n := (*node).(type) {
	case *ast.PredicateNode:
		insertCharge(&n.Node, facts.FixedCost(estimateBaseCost(n.Node)))
	case *ast.BinaryNode:
		meterOperator(node, n)
	case *ast.BuiltinNode:
		meterBuiltin(node, n)
	case *ast.CallNode:
		meterCall(n)
	case *ast.MemberNode:
		meterSize(&n.Property, 1)
	case *ast.PairNode:
		meterSize(&n.Key, 1)
	case *ast.SliceNode:
		meterSizeUnlessList(&n.Node)
	}
}

func meterCall(call *ast.CallNode) {
	name := identifierName(call.Callee)
	if function := facts.FindFunction(name); function != nil {
		meterArguments(call.Arguments, function.Cost)
	} else if name != loadVariableFunction && name != coalesceFunction { // The callee is a method of a time or a duration.
		meterArguments(call.Arguments, nil)
	}
}

func meterOperator(node *ast.Node, n *ast.BinaryNode) {
	_, comparesWithNil := n.Right.(*ast.NilNode)
	switch pattern, _ := n.Right.(*ast.StringNode); {
	case comparesWithNil || n.Operator == "??":
	case n.Operator == "..":
		meterSize(node, 1)
	case n.Operator == "matches":
		meterSize(&n.Left, estimatePatternSize(pattern.Value))
	default:
		meterSize(&n.Left, 1)
		meterSize(&n.Right, 1)
	}
}

func meterBuiltin(node *ast.Node, n *ast.BuiltinNode) {
	if len(n.Arguments) == 0 {
		return
	}
	switch predicate := findPredicate(n); {
	case predicate != nil && n.Name == "sortBy":
		insertCharge(&predicate.Node, facts.SortCost)
	case predicate != nil: // meterNode charges each iteration.
	case n.Name == "len" || n.Name == "first" || n.Name == "last":
		meterSizeUnlessList(&n.Arguments[0])
	case n.Name == "split": // Each byte can become an item.
		meterSize(&n.Arguments[0], facts.BytesPerStep)
	case n.Name == "trim" && len(n.Arguments) > 1: // Each character is looked up in the cutset.
		meterSize(&n.Arguments[0], 1+len(n.Arguments[1].String())/facts.BytesPerStep)
	case n.Name == "sort":
		insertCharge(&n.Arguments[0], facts.SortCost)
	case n.Name == "uniq":
		insertCharge(&n.Arguments[0], estimateUniqCost)
	default:
		meterArguments(n.Arguments, nil)
		meterSize(node, 1)
	}
}

// estimateUniqCost is quadratic unless all items of list are strings, because uniq compares other items pairwise.
func estimateUniqCost(_ *facts.Facts, list facts.Value) int {
	size := facts.MeasureSize(list)
	if v := reflect.ValueOf(list); v.Kind() == reflect.Slice {
		for i := range v.Len() {
			if _, isString := reflect.TypeAssert[string](v.Index(i)); !isString {
				return size * v.Len()
			}
		}
	}
	return size
}

// meterArguments charges the size of each argument. If lastCost is not nil, the last argument is charged that instead.
func meterArguments(arguments []ast.Node, lastCost facts.CostFunc) {
	for i := range arguments {
		if i == len(arguments)-1 && lastCost != nil {
			insertCharge(&arguments[i], lastCost)
		} else {
			meterSize(&arguments[i], 1)
		}
	}
}

var variableSizeKinds = []reflect.Kind{reflect.String, reflect.Slice, reflect.Map, reflect.Interface}

// meterSize charges factor times the size of the value of node, unless that is known to be small.
func meterSize(node *ast.Node, factor int) {
	const maxFreeLiteralLength = 64
	literal, isLiteral := (*node).(*ast.StringNode)
	if isLiteral && len(literal.Value) <= maxFreeLiteralLength && factor == 1 {
		return
	}
	if isLiteral || slices.Contains(variableSizeKinds, (*node).Type().Kind()) {
		insertCharge(node, facts.LinearCost(factor))
	}
}

// meterSizeUnlessList is for operations that take constant time on a list, and linear time on a string.
func meterSizeUnlessList(node *ast.Node) {
	if (*node).Type().Kind() != reflect.Slice {
		meterSize(node, 1)
	}
}

// insertCharge wraps node in a call of chargeCost.
func insertCharge(node *ast.Node, cost facts.CostFunc) {
	nature := *(*node).Nature()
	ast.Patch(node, newCall(chargeCostFunction, *node, &ast.ConstantNode{Value: &cost}, &ast.IdentifierNode{Value: envIdentifier}))
	(*node).SetNature(nature)
}

// chargeCost takes a value, a *facts.CostFunc and the facts. It consumes the value's cost and returns the value.
func chargeCost(args ...facts.Value) (facts.Value, error) {
	cost, _ := args[1].(*facts.CostFunc)
	f, _ := args[2].(*facts.Facts)
	if !f.ConsumeBudget((*cost)(f, args[0])) {
		return nil, facts.ErrOverBudget
	}
	return args[0], nil
}

// estimateBaseCost returns the maximum number of steps of root, apart from its loops and the sizes of its operands.
func estimateBaseCost(root ast.Node) int {
	const stepsPerCall = 4
	stepCount := 0
	walk(&root, func(node *ast.Node) {
		if call, isCall := (*node).(*ast.CallNode); isCall {
			if name := identifierName(call.Callee); name != chargeCostFunction && name != coalesceFunction {
				stepCount += stepsPerCall
			}
		}
		stepCount++
	})
	return stepCount
}
