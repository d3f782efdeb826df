// Package rules computes ranked findings from a paste. All knowledge of errors is in YAML rules: the built-in ones in package
// pack, and those of each site.
package rules

import (
	"time"

	"whybot/rules/expression"
	"whybot/rules/paste"
	"whybot/rules/scan"
)

// Role classifies how close a finding is to the root cause of a failure.
type Role string

// The roles, in order of rank.
const (
	Cause   Role = "cause"
	Wrapper Role = "wrapper"
	Symptom Role = "symptom"
	// Advice is shown only together with other findings, and never triggers a reply.
	Advice Role = "advice"
	// Noise is the role of a rule that hides boilerplate lines from other rules and produces no findings.
	Noise Role = "noise"
)

// Confidence is the reliability of a finding.
type Confidence string

// The confidence levels, highest first.
const (
	Sure   Confidence = "sure"
	Likely Confidence = "likely"
	// Hint is shown only in reply to an explicit request.
	Hint Confidence = "hint"
)

var (
	roles       = []Role{Cause, Wrapper, Symptom, Advice}
	confidences = []Confidence{Sure, Likely, Hint}
)

// Rule is a compiled rule.
type Rule struct {
	ID string
	// Location is the file and line at which the rule starts.
	Location string
	// Cause and Title are source text, and may be templates. Title is the unconditional title.
	Cause, Title string
	Role         Role
	Confidence   Confidence
	Examples     []Example

	Status Status
	// Clusters lists the clusters to which the rule applies. Empty means all.
	Clusters []string
	Expires  Expiry
	// IsDisableOnly is true for a rule that has no body and only disables the rule that it overrides.
	IsDisableOnly bool

	// lazy is set on the stub of a built-in rule, and compileErr if compiling that rule failed.
	lazy       *lazyRule
	compileErr error
	file       *ruleFile
	scope      *expression.Scope

	// patterns are all patterns that the rule searches for. match is set for a rule with `match`, and mask for one with `hide`.
	patterns []*scan.Pattern
	match    *scan.Pattern
	mask     *paste.Mask

	readsSnapshot, refuses bool
	beats                  []string
	// needs and blames are empty if the defaults of the cause apply.
	needs  Need
	blames Blame

	loop                                    *expression.Loop
	when, doubt, needsWhen, evidence, nodes *expression.Expr
	cause                                   expression.Template
	// The first title whose condition is true is used. Of explanation and fixes, every such element is used.
	titles, explanation, fixes []conditionalText
	docs                       []conditionalLink
}

// conditionalText is a template with an optional condition.
type conditionalText struct {
	when     *expression.Expr
	template expression.Template
	source   string
}

type conditionalLink struct {
	when *expression.Expr
	link Link
}

// Example is a paste on which a rule must fire, or must not.
type Example struct {
	Location string
	MustFire bool
	// Exactly one of these is set: a paste, the exact bytes of a script, or a line of sacct output.
	Paste, File, Record string
	// Now is zero if the example uses the current time.
	Now time.Time
	// Cluster and User may be empty.
	Cluster, User string
	// ExpectedTexts are substrings that the finding's text must contain.
	ExpectedTexts []string
}
