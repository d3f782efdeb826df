package rules

import (
	"cmp"

	"whybot/rules/facts"
)

// Need is an input that is missing from a paste, and that the bot can ask for.
type Need string

// The values of the rule key `needs`.
const (
	NeedsScript Need = "script"
	// NeedsFirstError applies to a paste that shows only the consequences of a failure.
	NeedsFirstError Need = "first-error"
)

// noneKeyword is the value of `needs` or `blames` that disables the default.
const noneKeyword = "nothing"

var needs = []Need{NeedsScript, NeedsFirstError, noneKeyword}

// resolveNeed returns the input to ask for, or "". A symptom without `needs` uses the default of its cause.
func (r *Rule) resolveNeed(facts *facts.Facts, cause causeDefaults) Need {
	need := r.needs
	if r.Role == Symptom {
		need = cmp.Or(need, cause.symptomNeeds, NeedsFirstError)
	}
	if need == noneKeyword || need == NeedsScript && facts.Script.Present || !r.needsWhen.IsTrue(facts) {
		return ""
	}
	return need
}
