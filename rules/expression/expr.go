// Package expression compiles, meters and traces the expr expressions of rules. Package facts defines their
// environment.
//
// A nil pointer reads as the zero value of its type: if cluster.node("x") is nil, its name is "".
package expression

import (
	"reflect"

	"github.com/expr-lang/expr/checker/nature"
	"github.com/expr-lang/expr/vm"

	"whybot/rules/facts"
	"whybot/rules/paste"
	"whybot/rules/scan"
)

// Expr is a compiled expression.
type Expr struct {
	location, source string
	program          *vm.Program
	nature           nature.Nature
	// baseCost is the number of steps that a run takes, apart from its loops and the sizes of its operands.
	baseCost int
	// patterns are those that the expression searches for, directly or through a `let`.
	patterns []*scan.Pattern
	// variable identifies the value of an expression that has a name.
	variable facts.Variable
}

// Type returns the type of the expression's value.
func (e *Expr) Type() reflect.Type { return e.nature.Type }

// run returns the expression's value. On failure it returns nil and sets f.Err.
func (e *Expr) run(f *facts.Facts) facts.Value {
	if !e.consumeBudget(f, e.baseCost) {
		return nil
	}
	value, err := vm.Run(e.program, f)
	if err != nil {
		e.reportError(f, err)
	}
	return value
}

// consumeBudget charges stepCount to the rule, and reports whether the evaluation can continue.
func (e *Expr) consumeBudget(f *facts.Facts, stepCount int) bool {
	if !f.ConsumeBudget(stepCount) {
		e.reportError(f, facts.ErrOverBudget)
	}
	return f.Err() == nil
}

// evaluate is like run, but also charges the size of the value, for callers that traverse it.
func (e *Expr) evaluate(f *facts.Facts) facts.Value {
	if value := e.run(f); e.consumeBudget(f, facts.MeasureSize(value)) {
		return value
	}
	return nil
}

// evaluateMemoized returns the value of a named expression, and computes it on first use.
func (e *Expr) evaluateMemoized(f *facts.Facts) facts.Value { return f.Memoize(&e.variable, e.run) }

// IsTrue evaluates a condition. A nil condition is true.
func (e *Expr) IsTrue(f *facts.Facts) bool {
	return e == nil || e.evaluate(f) == true
}

// EvaluateHits evaluates an expression from CompileEvidence.
func (e *Expr) EvaluateHits(f *facts.Facts) []*paste.Hit {
	var hits []*paste.Hit
	for _, item := range facts.Flatten(e.evaluate(f)) {
		if hit := f.ResolveHit(item); hit != nil {
			hits = append(hits, hit)
		}
	}
	return hits
}

// EvaluateStrings evaluates an expression from CompileStrings.
func (e *Expr) EvaluateStrings(f *facts.Facts) []string { return facts.FlattenStrings(e.evaluate(f)) }
