package rules_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"whybot/internal/textfile"
	"whybot/rules/facts"
)

// repeatNumbered repeats text count times, replacing each % with the 1-based index and each @ with the 0-based index.
func repeatNumbered(text string, count int) string {
	var all strings.Builder
	for i := range count {
		all.WriteString(strings.NewReplacer("%", fmt.Sprint(i+1), "@", fmt.Sprint(i)).Replace(text))
	}
	return all.String()
}

// buildDoublingChain returns `let` bindings for v0 to v60. v0 is first, and each later one is step with @ replaced by its
// predecessor.
func buildDoublingChain(first, step string) string {
	return "let v0 = " + first + "; " + repeatNumbered("let v% = "+strings.ReplaceAll(step, "@", "v@")+"; ", 60)
}

const (
	letRange    = "let r = 1..9000; "
	letLongText = letRange + `let s = join(map(r, "éééééééé")); `
)

var overBudgetConditions = map[string]string{
	"nested predicates":   letRange + "any(r, any(r, any(r, # < 0)))",
	"nested over lines":   "any(log.all('line'), any(log.all('line'), any(log.all('line'), .number < 0)))",
	"computed range":      "len(1..(job.nodes + 100000000)) > 0",
	"ranges in a loop":    letRange + "any(r, len(1..(# + 5000)) < 0)",
	"uniq":                "len(uniq(1..(job.nodes + 200000))) > 0",
	"in":                  letRange + "any(r, -1 in r)",
	"sort":                letRange + "any(r, len(sort(r)) < 0)",
	"sortBy":              letLongText + `len(sortBy(r, s)) < 0`,
	"doubled lists":       buildDoublingChain("[1]", "[@, @]") + "v60 == v60",
	"doubled maps":        buildDoublingChain("{a: 1}", "{a: @, b: @}") + "v60 == v60",
	"flatten":             buildDoublingChain("[1]", "[@, @]") + "len(flatten(v60)) > 0",
	"max":                 buildDoublingChain("[1]", "[@, @]") + "max(v60) > 0",
	"string":              buildDoublingChain("[1]", "[@, @]") + `string(v60) != ""`,
	"doubled text":        buildDoublingChain(`"ab"`, "@ + @") + `v60 != ""`,
	"concat":              buildDoublingChain("[1]", "concat(@, @)") + "len(v60) > 0",
	"replace":             letLongText + `replace(s, "", s) != ""`,
	"join":                letLongText + `join(map(r, "x"), s) != ""`,
	"split":               letLongText + `any(r, len(split(s, "")) < 0)`,
	"len":                 letLongText + "any(r, len(s) < 0)",
	"slice":               letLongText + `any(r, s[1:2] == "x")`,
	"key":                 letLongText + `any(r, script.variables[s] == "x")`,
	"matches":             letLongText + "any(r, s matches `(?:é|x){1,300}y`)",
	"near":                "any(log.all('line'), any(1..50, log.near(log.find('line 500$'), 500, '[x-z]{3}') != nil))",
	"host lists":          letRange + `len(cluster.nodes_in(map(r, "n" + string(#) + "-[1-190000]"))) > 0`,
	"rejected host lists": letRange + `len(cluster.nodes_in(map(r, "n[1-190000],m[1-190000]"))) > 0`,
	"nearest":             letRange + `let names = map(r, "name" + string(#)); any(r, nearest("mane", names) == "x")`,
}

var longPaste = "own\nvalid\n" + repeatNumbered("line %\n", 1000)

// formatRulePair returns a file with a valid rule and the rule `own`, which has the additional YAML in keys.
func formatRulePair(keys string) string {
	return formatRule("valid", "") + "- id: own\n  cause: own.x\n  examples: {fires: own, quiet: b}\n" + keys
}

func TestOverBudgetRuleFailsWithoutAffectingOthers(t *testing.T) {
	t.Parallel()
	bodies := map[string]string{
		"template": "  match: own\n  title: >-\n    {{ " + buildDoublingChain("[1]", "[@, @]") + "v60 }}",
		"each":     "  title: x\n  each: 1..9000\n  when: it in 1..9000 && false",
	}
	for name, condition := range overBudgetConditions {
		bodies[name] = "  title: x\n  when: >-\n    " + condition
	}
	for name, body := range bodies {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			d := diagnoseText(addRules(t, loadBuiltin(t), formatRulePair(body)), nil, longPaste)
			if len(d.RuleErrors) != 1 || !errors.Is(d.RuleErrors[0], facts.ErrOverBudget) || len(d.Findings) != 1 {
				t.Errorf("got %v, %v", d.Findings, d.RuleErrors)
			}
		})
	}
}

func TestOverBudgetRuleFailsItsExamples(t *testing.T) {
	t.Parallel()
	set := addRules(t, loadBuiltin(t), formatRulePair("  title: x\n  match: own\n  when: "+overBudgetConditions["in"]))
	failures := set.TestRule(set.Rule("own"), findEmptyCluster, time.Time{})
	if len(failures) != 1 || !errors.Is(failures[0], facts.ErrOverBudget) {
		t.Errorf("got %v", failures)
	}
}

func TestLoadEnforcesLimits(t *testing.T) {
	t.Parallel()
	bomb := "true\n  fixes:\n    - &a0 xxxxxxxx\n" + repeatNumbered("    - &a% [*a@, *a@]\n", 40)
	for condition, expected := range map[string]string{
		"job.name matches job.account":                           "must be a string literal",
		"len(uniq(1..200000)) > 0":                               "a range holds at most",
		"any([1], any([1], any([1], any([1], true))))":           "loops nest more than 3 deep",
		"log.has(`(?:abcdefgh){1000}`)":                          "the pattern is larger",
		`trim(job.name, job.account) == ""`:                      "must be a string literal",
		`([cluster, 1][0]["Con" + "fig"]) != nil`:                "only a list or a map",
		`len(keys($env)) > 0`:                                    "cannot use $env",
		strings.Repeat("true && ", 300) + "true":                 "more than 500 syntax nodes",
		"true\n  explain: " + strings.Repeat("x", 70_000):        "larger than the limit of 64 KiB",
		"true\n  fixes:\n    " + strings.Repeat("- ", 9_000):     "nest deeper",
		"log.has(" + repeatNumbered("'%x', ", 101) + "'x')":      "more alternatives than the limit",
		"true\n  let:\n" + repeatNumbered("    k%: 1\n", 10_001): "more keys than the limit",
		bomb: "aliases make the file larger",
	} {
		_, err := loadBuiltin(t).WithFiles(textfile.File{Text: formatRulePair("  title: x\n  when: " + condition)})
		if err == nil || !strings.Contains(err.Error(), expected) {
			t.Errorf("%.80s: got %v", condition, err)
		}
	}
}

func BenchmarkOverBudgetRule(b *testing.B) {
	for name, condition := range overBudgetConditions {
		set, text := addRules(b, loadBuiltin(b), formatRulePair("  title: x\n  when: >-\n    "+condition)), longPaste
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				diagnoseText(set, nil, text)
			}
		})
	}
}
