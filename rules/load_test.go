package rules_test

import (
	"strings"
	"testing"

	"whybot/internal/textfile"
	"whybot/rules"
)

func loadBuiltin(t testing.TB) *rules.Set {
	t.Helper()
	set, err := rules.Builtin()
	if err != nil {
		t.Fatal(err)
	}
	return set
}

const validRule = `- id: own
  cause: site.own
  let:
    hit: log.find('port (?P<port>[0-9]+)')
    other: log.find('node (?P<node>[a-z]+)')
  when: hit != nil
  title: Port {{ hit.groups.port }}
  fixes:
    - Wait.
  examples: {fires: [port 1], quiet: [none]}
`

func TestLoadErrorHasLineAndHint(t *testing.T) {
	t.Parallel()
	for _, testCase := range []struct{ original, replacement, expected string }{
		{"Wait.", "Add #SBATCH --exclusive", `:9: YAML drops "#SBATCH --exclusive" as a comment; put the whole value in single quotes`},
		{"Wait.", "#SBATCH --exclusive", `:9: YAML drops`},
		{"Wait.", "Try this: wait", `:9: YAML parses "Try this" as a key`},
		{"Wait.", "Note: do this", ":9: YAML parses \"Note\" as a key, because `: ` follows; put the whole value in single quotes"},
		{"Wait.", "hint: do this", `:9: YAML parses "hint" as a key`},
		{"Wait.", "sai: Wait.", `:9: unknown key "sai"; did you mean say?`},
		{"[port 1]", "[OSError: port 1]", `:10: YAML parses "OSError" as a key`},
		{"Port {{ hit.groups.port }}", "Wrong # of tasks", `:7: YAML drops "# of tasks" as a comment; put the whole value in single quotes`},
		{"Wait.", "Lower\n      the # of tasks.", `:10: YAML drops "# of tasks."`},
		{"Wait.", "say: Lower the # of tasks.", `:9: YAML drops "# of tasks."`},
		{"\n    - Wait.", " [Add --mem=4G, then resubmit]", `:8: inside brackets a comma starts a new item, here "then resubmit"; put`},
		{"\n    - Wait.", " [Use 8, 12 or 16 ranks]", `:8: inside brackets`},
		{"\n    - Wait.", " [Load GCC, FFTW and HDF5.]", `:8: inside brackets`},
		{"Wait.", "{when: true, say: Wait, then resubmit}", `:9: inside braces a comma ends a value`},
		{"Wait.", "Run `ls", ":9: a backtick opens a code span"},
		{"Wait.", "{say: a, if: b}", `:9: unknown key "if"`},
		{"hit != nil", "!job.exclusive", ":6: YAML parses the leading `!`"},
		{"hit != nil", `"log.has('\bx')"`, ":6: in double quotes `\\b` is a backspace"},
		{"hit != nil", `log.has("\bx")`, ":6: between quotes `\\b` is a backspace; write patterns between backticks"},
		{"hit != nil", `log.has("\d")`, "write patterns between backticks"},
		{"hit != nil", "log.has(`error: x`)", ":6: mapping value is not allowed"},
		{"hit != nil", "log.has(“x”)", "write straight quotes"},
		{"hit != nil", "log.has('x’)", "write straight quotes"},
		{"hit != nil", "log.has(`“x”`)", ":6: the curly quotes would be part of the pattern"},
		{"hit != nil", "job.nodes – 1 > 0", "write a plain hyphen (at the ▸ in: job.nodes ▸– 1 > 0)"},
		{"hit != nil", "job.nodes = 1", "compare with =="},
		{"hit != nil", ">-\n    hit != nil &&\n    job.exclusiv &&\n    true", ":8: unknown name exclusiv"},
		{"when: hit != nil", "when: true\n  docs: “https://example.org”", ":7: YAML parses the curly quotes"},
		{"[port 1]", "[‘port 1, or 2’]", ":10: YAML parses the curly quotes"},
		{"Wait.", "“Try this: wait”", ":9: YAML parses the curly quotes"},
		{"Wait.", "'Don't.'", ":9: "},
		{"- Wait.", "– Wait.", ":9: YAML parses the \"–\" as text; start a list item with a plain hyphen"},
		{"- Wait.", "-\u00a0Wait.", ":9: YAML parses a no-break space as text"},
		{"  title", "\u00a0\u00a0title", ":7: YAML parses a no-break space"},
		{"title: ", "title:\u00a0", ":7: YAML parses a no-break space"},
		{"  title", "\ttitle", "indent with spaces, not tabs"},
		{"- id", "```yaml\n- id", ":1: remove the Markdown fence"},
		{"site.own", "site.own\n  expires: Friday", ":3: `expires` must be a date"},
		{"site.own", "site.own\n  clusters: east, west", ":3: invalid cluster name \"east, west\""},
		{validRule, "- id: own\n  match:\n    - a\n    - (b", ":4: error parsing regexp"},
		{validRule, "- id: own\n  match: >-\n    “a”", ":2: the curly quotes"},
		{validRule, "- {id: port-in-us, status: disabled}", "no rule port-in-us to disable; did you mean port-in-use?"},
		{"hit != nil", "log.has('(x')", "missing closing )"},
		{"hit != nil", "log.has(job.name)", "a pattern must be a string literal"},
		{"hit != nil", "hit", ":6: `when` must be true or false"},
		{"hit != nil", "hti != nil", "unknown name hti;"},
		{"hit != nil", "job.exclusiv", "did you mean exclusive?"},
		{"hit != nil", "script.load('x')", "did you mean loads?"},
		{"hit != nil", "first(sortBy(cluster.nodes, .cpus)).memry > 1", "did you mean memory?"},
		{"hit != nil", "cluster.Config.Known", "unknown name Config"},
		{"hit != nil", "job.nodes > 'x'", ":6: invalid operation"},
		{"hit != nil", "any(job.exclude, # == 'x')", "the expression is incomplete"},
		{"hit != nil", "now() != nil", ":6: "},
		{"hit != nil", "tables.verbs.row('1') != nil", "verbs_status"},
		{"groups.port", "groups.prot", ":7: the pattern has no group prot; did you mean port?"},
		{"groups.port", "groups.node", ":7: the pattern has no group node"},
		{"hit.groups.port", "hit", ":7: {{ hit }} is not a string or a number"},
		{" }}", "", ":7: a {{ has no }}"},
		{"Port {{", "{{", ":7: "},
		{"title:", "titel:", `:7: unknown key "titel"; did you mean title?`},
		{"  when: hit != nil\n", "", ":1: `when` is missing"},
		{", quiet: [none]", "", ":10: a rule needs examples"},
		{"site.own", "My Cause", ":2: `cause` must have the form family.name"},
		{"site.own", "site.own\n  role: symtom", ":3: `role` cannot be \"symtom\"; did you mean symptom?"},
		{"site.own", "site.own\n  beats: [port-in-us]", "did you mean port-in-use?"},
		{"site.own", "site.own\n  beats: [own]", "own beats own"},
		{"site.own", "site.own\n  docs: [see the wiki]", ":3: \"see the wiki\" is not a link"},
		{"other: log", "job: log", ":5: invalid `let` name \"job\""},
		{"other: log.find(", "other: other ?? log.find(", ":5: other has a circular definition"},
		{"none]}\n", "none]}\n" + validRule, ":11: duplicate id own: the rule at own.yaml:1 has it too"},
	} {
		text := strings.Replace(validRule, testCase.original, testCase.replacement, 1)
		_, err := loadBuiltin(t).WithFiles(textfile.File{Name: "own.yaml", Text: text})
		if err == nil || !strings.HasPrefix(err.Error(), "own.yaml:") || !strings.Contains(err.Error(), testCase.expected) {
			t.Errorf("%s\ngot      %v\nexpected %s", testCase.replacement, err, testCase.expected)
		}
	}
}

func TestLoadAcceptsCommonFormatting(t *testing.T) {
	t.Parallel()
	for _, text := range []string{
		"---\n# Ours.\n" + validRule + "#- id: disabled\n",
		strings.ReplaceAll(validRule, "\n", "  \r\n"),
		strings.ReplaceAll(validRule, "\n  ", "\n")[2:],
		strings.Replace(validRule, "Wait.", "Wait # a real comment", 1),
		strings.Replace(validRule, "Wait.", "Wait.  # a real comment\n    #- not now", 1),
		strings.Replace(validRule, "Wait.", "Wait. # a real comment\n    - Wait  # another\n    # a third\n    - 'The # of tasks' # too", 1),
		strings.Replace(validRule, "hit != nil", "hit != nil # found\n  role: cause   # the default", 1),
		strings.Replace(validRule, "\n    - Wait.", " [Wait, Ask us, 'Or wait, then ask.']\n  explain: [It is busy., squeue shows why.]", 1),
	} {
		if set, err := loadBuiltin(t).WithFiles(textfile.File{Text: text}); err != nil || len(set.Added) != 1 {
			t.Errorf("%q: %v", text, err)
		}
	}
}

func FuzzLoad(f *testing.F) {
	f.Add(validRule)
	f.Add(tracedRules)
	f.Add("- &a {<<: *a, id: *a, each: log.all('x'), title: [{when: it.rank == '', say: '{{ first(uniq([it])).line }}'}]}")
	f.Fuzz(func(t *testing.T, text string) {
		set, err := loadBuiltin(t).WithFiles(textfile.File{Name: "own.yaml", Text: text})
		if err == nil {
			for _, rule := range set.Added {
				explainRule(t, set, rule.ID, "port 1")
			}
		} else if !strings.HasPrefix(err.Error(), "own.yaml:") {
			t.Errorf("the error has no file name: %v", err)
		}
	})
}
