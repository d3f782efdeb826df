package facts

import (
	"errors"

	"whybot/rules/paste"
	"whybot/rules/preflight"
)

// MaxSteps is the budget of one rule on one paste. A step is one operation, one list item or BytesPerStep
// bytes of text, so the budget bounds both time and memory, independently of the machine.
const MaxSteps = 5_000_000

// ErrOverBudget is the error of a rule that takes more than MaxSteps steps.
var ErrOverBudget = errors.New("the rule exceeds its time or memory budget; nest fewer loops, or iterate over shorter lists")

// ruleState is the state of the rule that is being evaluated.
type ruleState struct {
	values    map[*Variable]Value
	item      Value
	usedHits  []*paste.Hit
	err       error
	stepCount int
}

// Variable identifies, by its address, a named value: a `let`, a loop's item or common.NAME.
type Variable struct {
	// IsCommon is true if the value is shared by all rules, and so outlives Reset.
	IsCommon bool
}

// Reset clears the variables, used hits, error and step count of the previous rule.
func (f *Facts) Reset() {
	clear(f.rule.values)
	f.rule = ruleState{values: f.rule.values}
}

// BeginIteration clears the rule's variables and used hits, and binds variable to item.
func (f *Facts) BeginIteration(variable *Variable, item Value) {
	clear(f.rule.values)
	f.ClearUsedHits()
	f.rule.values[variable], f.rule.item = item, item
	f.markUsed(f.ResolveHit(item))
}

// CurrentProblem returns the item of the rule's loop if that is a preflight problem, and otherwise nil.
func (f *Facts) CurrentProblem() *preflight.Problem {
	problem, _ := f.rule.item.(*preflight.Problem)
	return problem
}

// Memoize returns the value of variable, and calls compute if it has none yet. A common variable has a
// budget of its own, and adds nothing to the rule's used hits.
func (f *Facts) Memoize(variable *Variable, compute func(*Facts) Value) Value {
	values := f.rule.values
	if variable.IsCommon {
		values = f.commonValues
		usedHits, stepCount := f.rule.usedHits, f.rule.stepCount
		defer func() { f.rule.usedHits, f.rule.stepCount = usedHits, stepCount }()
		f.rule.stepCount = 0
	}
	value, isCached := values[variable]
	if !isCached {
		if value = compute(f); f.rule.err == nil {
			values[variable] = value
		}
	}
	return value
}

// ConsumeBudget adds stepCount to the rule's steps, and reports whether they are still within MaxSteps.
func (f *Facts) ConsumeBudget(stepCount int) bool {
	f.rule.stepCount += stepCount
	return f.rule.stepCount <= MaxSteps
}

// StepCount returns the number of steps that the rule has taken.
func (f *Facts) StepCount() int { return f.rule.stepCount }

// UsedHits returns the first hit of each search that the rule has made. They are its default evidence.
func (f *Facts) UsedHits() []*paste.Hit { return f.rule.usedHits }

// ClearUsedHits empties UsedHits.
func (f *Facts) ClearUsedHits() { f.rule.usedHits = nil }

func (f *Facts) markUsed(hit *paste.Hit) {
	if hit != nil {
		f.rule.usedHits = append(f.rule.usedHits, hit)
	}
}

// Err returns the rule's runtime error, or nil.
func (f *Facts) Err() error { return f.rule.err }

// SetErr sets the rule's runtime error. No expression is evaluated while it is not nil.
func (f *Facts) SetErr(err error) { f.rule.err = err }
