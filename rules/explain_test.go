package rules_test

import (
	"strings"
	"testing"
	"time"

	"whybot/internal/textfile"
	"whybot/rules"
	"whybot/rules/paste"
	"whybot/store/cluster"
)

const tracedRules = `
- id: own
  cause: own.x
  confidence: likely
  match: ['tile (?P<n>\d+) is bent', 'no tiles left']
  unless: on purpose
  let: {big: int(hit.groups.n) > 5}
  when: big && (job.exclusive || !log.has('straightened')) && now.Year() > 0
  title: Tile {{ hit.groups.n }}
  examples: {fires: tile 7 is bent, quiet: b}
- {id: banner, hide: '^for example', examples: {fires: for example, quiet: b}}
`

func explainRule(t *testing.T, set *rules.Set, id, text string) string {
	t.Helper()
	explanation, err := set.Explain(id, rules.Input{Paste: paste.Parse(textfile.File{Text: text}), Cluster: &cluster.Cluster{}})
	if err != nil {
		t.Fatal(err)
	}
	return explanation.String()
}

func TestExplainTracesEachSubexpression(t *testing.T) {
	t.Parallel()
	const expected = `own  →  does not fire
├─ active  →  yes
├─ match  →  line 2: 0: tile 7 is bent
│  ├─ tile (?P<n>\d+) is bent  →  line 1: tile 1 is bent on purpose
│  │  └─ excluded by the ` + "`unless`" + ` pattern on purpose
│  └─ tile (?P<n>\d+) is bent  →  line 2: 0: tile 7 is bent
│     └─ it is the hit, n is "7"
└─ when: big && (job.exclusive || !log.has("straightened")) && now.Year() > 0  →  false
   ├─ big  →  true
   │  └─ int(hit.groups.n) > 5  →  true
   │     └─ int(hit.groups.n)  →  7
   │        └─ hit.groups.n  →  "7"
   │           └─ hit  →  line 2: 0: tile 7 is bent
   ├─ job.exclusive || !log.has("straightened")  →  false
   │  ├─ job.exclusive  →  false
   │  └─ !log.has("straightened")  →  false
   │     └─ log.has("straightened")  →  true
   │        └─ line 3: straightened
   └─ now.Year() > 0  →  not evaluated
`
	got := explainRule(t, addRules(t, loadBuiltin(t), tracedRules), "own", "tile 1 is bent on purpose\n0: tile 7 is bent\nstraightened")
	if got != expected {
		t.Errorf("got:\n%s", got)
	}
}

func TestExplainReportsReason(t *testing.T) {
	t.Parallel()
	set := addRules(t, loadBuiltin(t), tracedRules)
	shadowed := addRules(t, set, formatRule("own", "status: shadow"))
	for _, c := range []struct {
		set                 *rules.Set
		id, paste, expected string
	}{
		{set, "own", "tile 7 is bent", "own  →  fires, and gives the answer"},
		{set, "own", "step 1\ntile 7 was bent", `tile (?P<n>\d+) ▸is bent`},
		{set, "own", "For example, tile 7 is bent", "the rule banner hides it"},
		{set, "own", "#!/bin/bash\n#SBATCH -N 1\necho no tiles left", "it is in the script"},
		{set, "own", "tile 7 is bent\nwrite: Disk quota exceeded", "sure outranks likely"},
		{set, "own", "tile 7 is bent\nsrun: error: n7: task 3: Exited with exit code 1", "above task-exited  →  the role cause outranks symptom"},
		{set, "own", "no tiles left", "int(hit.groups.n)  →  fails: the string is not an integer"},
		{set, "banner", "for example", "hide  →  line 1"},
		{shadowed, "own", "own", "is not active; if it were, it fires"},
		{shadowed, "own", "own", "overrides, at own.yaml:2  →  yes"},
	} {
		if got := explainRule(t, c.set, c.id, c.paste); !strings.Contains(got, c.expected) {
			t.Errorf("%q lacks %q:\n%s", c.paste, c.expected, got)
		}
	}
	if _, err := set.Explain("port-in-us", rules.Input{}); err == nil || !strings.Contains(err.Error(), "port-in-use?") {
		t.Errorf("got %v", err)
	}
}

// Tracing prints each subexpression and compiles it again, which must not change its value.
func TestExplainMatchesDiagnosisForEveryBuiltin(t *testing.T) {
	t.Parallel()
	sites := readSampleSites(t)
	for _, rule := range loadBuiltin(t).ListRules() {
		example := rule.Examples[0]
		explanation, err := loadBuiltin(t).Explain(rule.ID, example.BuildInput(sites[example.Cluster].cluster, time.Now()))
		if err != nil || !strings.HasPrefix(explanation.Value, "fires") && explanation.Value != "hides lines" {
			t.Fatalf("%v\n%s", err, explanation)
		}
		for _, part := range explanation.Parts {
			if strings.HasPrefix(part.Text, "when: ") && part.Value != "true" || strings.Contains(part.String(), "→  fails") {
				t.Errorf("%s", explanation)
			}
		}
	}
}
