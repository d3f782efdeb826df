package rules

import (
	"fmt"
	"slices"
	"strings"

	"whybot/internal/yamlfile"
	"whybot/rules/expression"
	"whybot/rules/facts"
	"whybot/rules/paste"
)

// Explanation is a tree of plain text. The root's Text is a rule id, and its Value is the rule's outcome.
type Explanation = expression.Trace

// Explain traces why the rule with id does or does not fire on input, and how it is ranked. An inactive rule is run as if it were
// active.
func (s *Set) Explain(id string, input Input) (Explanation, error) {
	rule := s.Rule(id)
	if rule == nil {
		return Explanation{}, fmt.Errorf("unknown rule %s; %s", id, s.suggestID(id))
	}
	if rule.compileErr != nil {
		return Explanation{}, rule.compileErr
	}
	root := Explanation{Text: id, Parts: []Explanation{s.explainStatus(rule, input)}}
	isActive := rule.effectiveStatus(input) == Live
	if rule.IsDisableOnly {
		root.Value = "only disables the rule that it overrides"
		return root, nil
	}
	input.forcedRule = rule
	active := s.selectActiveRules(input)
	facts := active.buildFacts(input)
	if rule.Role == Noise {
		hidden := expression.TraceHiddenLines(facts, *rule.mask)
		root.Value, root.Parts = choose(hidden == nil, "hides nothing", "hides lines"), append(root.Parts, hidden...)
	} else {
		d := active.runLiveRules(facts)
		steps, err := active.traceRule(rule, facts)
		if err != nil {
			return Explanation{}, err
		}
		root.Value, root.Parts = d.describeOutcome(id), slices.Concat(root.Parts, steps, d.explainRank(id))
	}
	root.Value = choose(isActive, "", "is not active; if it were, it ") + root.Value
	return root, nil
}

func choose(condition bool, ifTrue, ifFalse string) string {
	if condition {
		return ifTrue
	}
	return ifFalse
}

func (s *Set) explainStatus(rule *Rule, input Input) Explanation {
	node := Explanation{Text: "active"}
	for i, version := range s.findVersions(rule.ID) {
		status := version.effectiveStatus(input)
		description := map[Status]string{
			Live:               "yes",
			Shadow:             "no, its status is shadow",
			Disabled:           "no, it is disabled",
			statusOtherCluster: "no, it is only for " + strings.Join(version.Clusters, ", "),
			statusExpired:      "no, its expiry has passed: " + string(version.Expires),
		}[status]
		if i == 0 {
			node.Value = description
		} else {
			node.Parts = append(node.Parts, Explanation{Text: "the rule that it overrides, at " + version.compiled().Location, Value: description})
		}
		if status == Live || status == Disabled {
			break
		}
	}
	return node
}

// traceRule traces the conditions of shared. Tracing compiles subexpressions and so mutates the scope; it therefore uses a private
// copy of the rule.
func (a *activeRules) traceRule(shared *Rule, facts *facts.Facts) ([]Explanation, error) {
	itemIndex := slices.IndexFunc(shared.file.rules, func(r *Rule) bool { return r.ID == shared.ID })
	item := yamlfile.Parse(shared.file.File).List()[itemIndex]
	rule := loadRule(expression.NewCompiler(a.set.library.Library), shared.file, item)
	if item.Err() != nil {
		return nil, item.Err()
	}
	facts.Reset()
	tracer := rule.scope.NewTracer(facts)
	return tracer.TraceLoop(rule.loop, func(hit *paste.Hit) string { return a.findHidingRule(facts, hit) }, func() (steps []Explanation) {
		if rule.when != nil {
			steps = append(steps, tracer.TraceKey("when", rule.when))
		}
		if rule.doubt != nil && rule.when.IsTrue(facts) {
			steps = append(steps, tracer.TraceKey("doubt", rule.doubt))
		}
		return steps
	}), nil
}

// findHidingRule returns the id of the noise rule whose hidden range starts closest above the line of hidden.
func (a *activeRules) findHidingRule(f *facts.Facts, hidden *paste.Hit) string {
	id, nearest := "", 0
	for _, rule := range a.noiseRules {
		for _, from := range f.Search.FindHits(paste.Noise, rule.mask.From, facts.MaxHits) {
			canCover := from.LineNumber == hidden.LineNumber || rule.mask.To != nil || id == ""
			if from.File == hidden.File && nearest < from.LineNumber && from.LineNumber <= hidden.LineNumber && canCover {
				id, nearest = rule.ID, from.LineNumber
			}
		}
	}
	return id
}

func (d Diagnosis) findingIndex(id string) int {
	return slices.IndexFunc(d.Findings, func(f *Finding) bool { return f.Rule == id })
}

func (d Diagnosis) findRuleError(id string) error {
	if i := slices.IndexFunc(d.RuleErrors, func(f RuleError) bool { return f.RuleID == id }); i >= 0 {
		return d.RuleErrors[i].Err
	}
	return nil
}

func (d Diagnosis) describeOutcome(id string) string {
	switch index := d.findingIndex(id); {
	case d.findRuleError(id) != nil:
		return "fails at " + d.findRuleError(id).Error()
	case index < 0:
		return "does not fire"
	case d.Findings[index].ExplainedBy != "":
		return "fires, but is omitted from the reply, because " + d.Findings[index].ExplainedBy + " explains it"
	case !d.Findings[index].IsConfident():
		return "fires, but does not trigger an automatic reply"
	case index > 0:
		return "fires, and ranks below " + d.Findings[0].Rule
	default:
		return "fires, and gives the answer"
	}
}

func (d Diagnosis) explainRank(id string) []Explanation {
	index := d.findingIndex(id)
	if index < 0 {
		return nil
	}
	own := d.Findings[index]
	rankNode := Explanation{Text: "rank", Value: fmt.Sprintf("%d of %d", index+1, len(d.Findings))}
	for i, other := range d.Findings {
		if i < index {
			rankNode.Parts = append(rankNode.Parts, Explanation{Text: "below " + other.Rule, Value: explainOrder(other, own)})
		} else if i > index {
			rankNode.Parts = append(rankNode.Parts, Explanation{Text: "above " + other.Rule, Value: explainOrder(own, other)})
		}
	}
	return []Explanation{{Text: "title", Value: own.Title.String()}, rankNode}
}

// explainOrder describes the ranking criterion that puts better above worse.
func explainOrder(better, worse *Finding) string {
	switch order := compareFindings(better, worse); {
	case better.IsConfident() && !worse.IsConfident():
		return choose(worse.Role == Advice, "advice comes last", "a hint ranks below every sure or likely finding")
	case better.Role != worse.Role:
		return fmt.Sprintf("the role %s outranks %s", better.Role, worse.Role)
	case slices.Contains(better.beats, worse.Rule):
		return fmt.Sprintf("%s beats %s", better.Rule, worse.Rule)
	case order > 0:
		return better.Rule + " inherits the rank of a finding that it beats"
	case better.Confidence != worse.Confidence:
		return fmt.Sprintf("%s outranks %s", better.Confidence, worse.Confidence)
	case order < 0:
		return "the evidence of " + better.Rule + " comes first in the paste"
	default:
		return "a tie: the rule that was added last, or is first in its file, ranks higher"
	}
}
