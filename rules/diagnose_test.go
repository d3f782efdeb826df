package rules_test

import (
	"cmp"
	"fmt"
	"strings"
	"testing"

	"whybot/internal/textfile"
	"whybot/rules"
	"whybot/rules/paste"
	"whybot/store/cluster"
)

func diagnoseText(set *rules.Set, c *cluster.Cluster, text string) rules.Diagnosis {
	return set.Diagnose(rules.Input{Paste: paste.Parse(textfile.File{Text: text}), Cluster: cmp.Or(c, &cluster.Cluster{})})
}

// addInlineRules returns the built-in set plus one rule per definition, which is an id, a space and further YAML keys. Each rule
// fires on a line that equals its id.
func addInlineRules(t *testing.T, definitions ...string) *rules.Set {
	t.Helper()
	var file strings.Builder
	for _, definition := range definitions {
		id, fields, _ := strings.Cut(definition, " ")
		if !strings.Contains(fields, "title:") {
			fields = "title: x, " + fields
		}
		fmt.Fprintf(&file, "- {id: %s, cause: own.%[1]s, when: 'log.has(`^%[1]s$`)', examples: {fires: a, quiet: b}, %s}\n", id, fields)
	}
	set, err := loadBuiltin(t).WithFiles(textfile.File{Name: "own.yaml", Text: file.String()})
	if err != nil {
		t.Fatal(err)
	}
	return set
}

func TestRanking(t *testing.T) {
	t.Parallel()
	set := addInlineRules(t, "sure", "equal", "likely confidence: likely", "beater confidence: likely, beats: [sure]",
		"wrapper role: wrapper", "symptom role: symptom", "hint confidence: hint, beats: [sure]", "advice role: advice")
	// An asterisk marks a finding that a higher-ranked one explains.
	for lines, expected := range map[string]string{
		"advice hint symptom wrapper likely sure": "sure likely wrapper* symptom* hint advice: confident",
		"equal sure":        "equal sure: confident",
		"sure equal":        "sure equal: confident",
		"sure equal beater": "beater sure* equal: confident",
		"symptom":           "symptom: confident",
		"advice hint":       "hint advice: silent",
	} {
		d := diagnoseText(set, nil, strings.ReplaceAll(lines, " ", "\n"))
		var ids []string
		for _, f := range d.Findings {
			ids = append(ids, f.Rule+strings.Repeat("*", min(1, len(f.ExplainedBy))))
		}
		if got := strings.Join(ids, " ") + map[bool]string{true: ": confident", false: ": silent"}[d.IsConfident()]; got != expected {
			t.Errorf("%s: got %s, expected %s", lines, got, expected)
		}
	}
}

func TestMissingValuesEvaluateToZero(t *testing.T) {
	t.Parallel()
	for expression, expected := range map[string]string{
		`cluster.title`:                                "",
		`cluster.node("n1") == nil`:                    "true",
		`cluster.node("n1").cpu.model`:                 "",
		`cluster.node("n1")?.cpus + 1`:                 "1",
		`cluster.partition("p").max_time`:              "0",
		`first(cluster.nodes).cores`:                   "0",
		`first(job.partitions) + "!"`:                  "!",
		`log.find("(?P<x>absent)").groups.x`:           "",
		`(log.find("absent") ?? log.find("own")).line`: "own",
		`script.variables.PATH`:                        "",
		`script.directive("time").value`:               "",
		`"gpu" in job.gres || script.loads("gcc")`:     "false",
		`log.count("own") + question.count("absent")`:  "1",
		`["a", "b", "c"]`:                              "a, b and c",
	} {
		d := diagnoseText(addInlineRules(t, "own title: '[{{ "+expression+" }}]'"), nil, "own")
		if len(d.RuleErrors) > 0 || d.Findings[0].Title.String() != "["+expected+"]" {
			t.Errorf("%s: got %v, %v", expression, d.Findings, d.RuleErrors)
		}
	}
}

func TestRuleErrorDoesNotAffectOtherRules(t *testing.T) {
	t.Parallel()
	d := diagnoseText(addInlineRules(t, "broken title: '{{ job.partitions[3] }}'", "valid"), nil, "broken\nvalid")
	if len(d.Findings) != 1 || d.Findings[0].Rule != "valid" || len(d.RuleErrors) != 1 ||
		!strings.Contains(d.RuleErrors[0].Error(), "own.yaml:1") {
		t.Errorf("got %v, %v", d.Findings, d.RuleErrors)
	}
}

func TestPastedBackticksAreNotMarkup(t *testing.T) {
	t.Parallel()
	set := addInlineRules(t, `own title: 'Saw {{ log.find("x.*").line }} in `+"`{{ 1 }}`'")
	title := diagnoseText(set, nil, "own\nx `y` \a").Findings[0].Title
	if len(title) != 2 || title[0].Text != "Saw x `y`   in " || title[0].Code || !title[1].Code {
		t.Errorf("got %#v", title)
	}
}
