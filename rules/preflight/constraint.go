package preflight

import (
	"regexp"
	"slices"
	"strings"
)

var constraintTokenPattern = regexp.MustCompile(`[&,|()\[\]]|[^&,|()\[\]]+`)

// listConstraintFeatures returns the feature names in constraint.
func listConstraintFeatures(constraint string) []string {
	var names []string
	for _, token := range constraintTokenPattern.FindAllString(constraint, -1) {
		if name, _, _ := strings.Cut(token, "*"); !strings.ContainsAny(name, "&,|()[]") {
			names = append(names, name)
		}
	}
	return names
}

// satisfiesConstraint reports whether a node with features is eligible under constraint. Like Slurm, it evaluates
// from left to right without operator precedence. A constraint with counts, such as a*2, excludes no individual node.
func satisfiesConstraint(features []string, constraint string) bool {
	if constraint == "" || strings.Contains(constraint, "*") {
		return true
	}
	// frame is one level of brackets: its value so far, and whether its pending operator is OR.
	type frame struct{ value, isOr bool }
	stack := []frame{{value: true}}
	applyOperand := func(operand bool) {
		top := &stack[len(stack)-1]
		top.value = top.value && operand || top.isOr && (top.value || operand)
	}
	for _, token := range constraintTokenPattern.FindAllString(constraint, -1) {
		switch topIndex := len(stack) - 1; token {
		case "&", ",", "|":
			stack[topIndex].isOr = token == "|"
		case "(", "[":
			stack = append(stack, frame{value: true})
		case ")", "]":
			if inner := stack[topIndex]; topIndex > 0 {
				stack = stack[:topIndex]
				applyOperand(inner.value)
			}
		default:
			applyOperand(slices.Contains(features, token))
		}
	}
	return stack[0].value
}
