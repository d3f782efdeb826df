package rules_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"whybot/internal/textfile"
	"whybot/rules"
)

func TestSplitFile(t *testing.T) {
	t.Parallel()
	const a, b = "# About a.\n- id: a  # short\n  title: &t |\n    x\n    # text\n", "# About b.\n- {id: b}\n"
	for text, expected := range map[string][]rules.Source{
		"---\n" + a + "\n\n" + b:                    {{"a", a}, {"b", b}},
		strings.ReplaceAll(a+b, "\n", "\r\n"):       {{"a", a}, {"b", b}},
		"  - id: a\n    title: x\n  # b\n  - id: b": {{"a", "- id: a\n  title: x\n"}, {"b", "# b\n- id: b\n"}},
		"# Alone.\nid: a\ntitle: 'x'  # why\n":      {{"a", "# Alone.\n- id: a\n  title: 'x'  # why\n"}},
		a + "- {id: b, title: *t}":                  {{"a", a}, {"b", "- id: 'b'\n  title: |\n    x\n    # text\n"}},

		"[{id: aa, fixes: ['x: y', {say: zz}]}, {id: bb, docs: []}]": {
			{"aa", "- id: aa\n  fixes:\n    - 'x: y'\n    - say: zz\n"}, {"bb", "- id: bb\n  docs: []\n"},
		},
		"# Nothing.": nil,
	} {
		got, err := rules.SplitFile(textfile.File{Text: text})
		if diff := cmp.Diff(expected, got); err != nil || diff != "" {
			t.Errorf("%q: %v\n%s", text, err, diff)
		}
	}
}

// Rules from different files may use the same anchor name.
func TestConcatenatedSourcesLoad(t *testing.T) {
	t.Parallel()
	formatAnchoredRule := func(id string) string {
		return strings.Replace(formatRule(id, "explain: *words"), "Ours", "&words "+id, 1)
	}
	d := diagnoseText(addRules(t, loadBuiltin(t), formatAnchoredRule("a")+formatAnchoredRule("b")), nil, "a\nb")
	if len(d.Findings) != 2 || d.Findings[0].Explain.String() != "a" || d.Findings[1].Explain.String() != "b" {
		t.Errorf("got %+v", d.Findings)
	}
}

func TestSetKey(t *testing.T) {
	t.Parallel()
	const block = "# Ours.\n- id: a  # short\n  clusters:\n    - x\n    - y\n  # Why.\n  title: |\n    status: x\n"
	for _, c := range []struct{ text, key, value, expected string }{
		{block, "status", "shadow", strings.Replace(block, "short\n", "short\n  status: shadow\n", 1)},
		{block, "clusters", "[z]", strings.Replace(block, "\n    - x\n    - y", " [z]", 1)},
		{block, "clusters", "", strings.Replace(block, "\n  clusters:\n    - x\n    - y", "", 1)},
		{block, "status", "", block},
		{"- status: shadow\n  id: a\n", "status", "", "- id: a\n"},
		{"id: a", "expires", "2030-03-04 17:00", "id: a\nexpires: 2030-03-04 17:00"},
		{"- {id: 'é', status: disabled}\n", "status", "", "- {id: 'é'}\n"},
		{"- {id: a, title: \"x\", status: live, role: advice}\n", "status", "shadow", "- {id: a, title: \"x\", status: shadow, role: advice}\n"},
		{"- {id: a}\n", "clusters", "[x, y]", "- {id: a, clusters: [x, y]}\n"},
	} {
		if got, err := rules.SetKey(c.text, c.key, c.value); err != nil || got != c.expected {
			t.Errorf("%s: %s in %q: got %q, %v", c.key, c.value, c.text, got, err)
		}
	}
	for _, c := range [][3]string{{block, "statu", "live"}, {block, "status", "live\n  role: advice"}, {block + block, "status", "live"}} {
		if got, err := rules.SetKey(c[0], c[1], c[2]); err == nil {
			t.Errorf("%q: got %q", c, got)
		}
	}
}

func TestSetKeyRoundTripsOnEveryBuiltin(t *testing.T) {
	t.Parallel()
	for _, rule := range loadBuiltin(t).ListRules() {
		text, _ := rule.YAML()
		shadow, err := rules.SetKey(text, "status", "shadow")
		if roundTripped, _ := rules.SetKey(shadow, "status", ""); err != nil || roundTripped != text {
			t.Errorf("%s: %v\n%s", rule.ID, err, roundTripped)
		}
	}
}

func TestBuiltinRuleSourceRoundTrips(t *testing.T) {
	t.Parallel()
	for _, rule := range loadBuiltin(t).ListRules() {
		text, err := rule.YAML()
		if err != nil {
			t.Fatal(err)
		}
		set, err := loadBuiltin(t).WithFiles(textfile.File{Name: "shown.yaml", Text: text})
		if err != nil {
			t.Fatalf("%v in:\n%s", err, text)
		}
		roundTripped, _ := set.Added[0].YAML()
		hasSameInput := func(a, b rules.Example) bool { return a.Paste == b.Paste && a.File == b.File }
		if roundTripped != text || set.Added[0].Title != rule.Title || !slices.EqualFunc(set.Added[0].Examples, rule.Examples, hasSameInput) {
			t.Errorf("%s differs after a round trip through YAML:\n%s", rule.ID, text)
		}
	}
}

func FuzzSplit(f *testing.F) {
	f.Add(validRule)
	f.Add("- &a {id: a, title: &b [x, 'y']}\n# b\n- <<: *a\n  id: b\n  fixes: *b")
	f.Fuzz(func(t *testing.T, text string) {
		sources, _ := rules.SplitFile(textfile.File{Text: text})
		for _, source := range sources {
			roundTripped, err := rules.SplitFile(textfile.File{Text: source.Text})
			if err != nil || len(roundTripped) != 1 || roundTripped[0].ID != source.ID {
				t.Errorf("%q became %q, %v", source, roundTripped, err)
			}
			_, _ = rules.SetKey(source.Text, "status", "shadow")
		}
	})
}
