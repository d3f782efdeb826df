package rules_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"whybot/internal/textfile"
	"whybot/rules"
	"whybot/rules/paste"
	"whybot/store/cluster"
)

// formatRule returns a rule that fires on a line that equals id. extraKeys is flow-style YAML.
func formatRule(id, extraKeys string) string {
	return fmt.Sprintf("- {id: %s, cause: own.x, match: '^%[1]s$', title: Ours, examples: {fires: %[1]s, quiet: b}, %s}\n", id, extraKeys)
}

func addRules(t testing.TB, set *rules.Set, text string) *rules.Set {
	t.Helper()
	set, err := set.WithFiles(textfile.File{Name: "own.yaml", Text: text})
	if err != nil {
		t.Fatal(err)
	}
	return set
}

func findEmptyCluster(string) (*cluster.Cluster, error) { return &cluster.Cluster{}, nil }

func TestOverrideAppliesOnlyInItsScope(t *testing.T) {
	t.Parallel()
	base := addRules(t, loadBuiltin(t), strings.Replace(formatRule("own", ""), "Ours", "Base", 1))
	east := &cluster.Cluster{Name: "east", TimeZone: time.FixedZone("", 9*60*60)}
	now := time.Date(2030, 3, 4, 23, 30, 0, 0, east.TimeZone).UTC()
	joinTitles := func(findings []*rules.Finding) (all string) {
		for _, f := range findings {
			all += f.Title.String()
		}
		return all
	}
	for override, expected := range map[string]string{
		formatRule("own", "status: live"):                    "Ours/",
		formatRule("own", "status: shadow"):                  "Base/Ours",
		formatRule("own", "status: shadow, clusters: west"):  "Base/",
		formatRule("own", "status: disabled"):                "/",
		formatRule("own", "clusters: [west, EAST]"):          "Ours/",
		formatRule("own", "clusters: [west]"):                "Base/",
		formatRule("own", "expires: 2030-03-04"):             "Ours/",
		formatRule("own", "expires: 2030-03-03"):             "Base/",
		formatRule("own", "expires: '2030-03-04 23:30'"):     "Base/",
		formatRule("own", "expires: '2030-03-04T15:00:00Z'"): "Ours/",
		"- {id: own, status: disabled}":                      "/",
		"- {id: own, status: disabled, clusters: [west]}":    "Base/",
		"- {id: own, status: disabled, expires: 2030-03-01}": "Base/",

		"- {id: mask, hide: own, examples: {fires: own, quiet: b}}":                 "/",
		"- {id: mask, hide: own, examples: {fires: own, quiet: b}, status: shadow}": "Base/",
	} {
		set := addRules(t, base, override)
		d := set.Diagnose(rules.Input{Paste: paste.Parse(textfile.File{Text: "own"}), Cluster: east, Now: now})
		if got := joinTitles(d.Findings) + "/" + joinTitles(d.ShadowFindings); got != expected {
			t.Errorf("%s: got %s, expected %s", override, got, expected)
		}
		if failures := set.TestRule(set.Added[0], findEmptyCluster, now); failures != nil {
			t.Errorf("%s: %v", override, failures)
		}
	}
}

func TestShadowRuleDoesNotSuppressFindings(t *testing.T) {
	t.Parallel()
	d := diagnoseText(addRules(t, loadBuiltin(t), formatRule("a", "")+formatRule("b", "status: shadow, beats: a")), nil, "a\nb")
	if len(d.Findings) != 1 || d.Findings[0].ExplainedBy != "" || len(d.ShadowFindings) != 1 {
		t.Errorf("got %+v", d)
	}
}

func TestWithValidFilesSkipsOnlyInvalidFiles(t *testing.T) {
	t.Parallel()
	var files []textfile.File
	for _, text := range []string{
		formatRule("a", "beats: b"), formatRule("b", ""), formatRule("dependent", "beats: broken"), formatRule("broken", "when: nonsense"),
		formatRule("first", "beats: second"), formatRule("a", ""), "- {id: gone, status: disabled}", formatRule("second", "beats: first"),
		formatRule("port-in-use", "when: nonsense"),
	} {
		files = append(files, textfile.File{Name: fmt.Sprint(len(files)), Text: text})
	}
	set, loadErrors := loadBuiltin(t).WithValidFiles(files...)
	var names []string
	for _, file := range loadErrors {
		names = append(names, file.File)
	}
	if slices.Sort(names); strings.Join(names, "") != "2345678" || len(set.Added) != 2 {
		t.Errorf("got load errors %v", loadErrors)
	}
	if set.Rule("port-in-use") != loadBuiltin(t).Rule("port-in-use") || set.Rule("a").Location != "0:1" || set.Rule("dependent") != nil {
		t.Errorf("got added rules %v", set.Added)
	}
}

// BenchmarkSave measures changing one of 200 stored rules and running a diagnosis with the new set.
func BenchmarkSave(b *testing.B) {
	var files []textfile.File
	for i := range 200 {
		files = append(files, textfile.File{Name: fmt.Sprint(i), Text: strings.NewReplacer("id: own", fmt.Sprint("id: own", i),
			"'port ", fmt.Sprintf("'gateway%d port ", i)).Replace(validRule)})
	}
	current, _ := loadBuiltin(b).WithValidFiles(files...)
	for b.Loop() {
		files[0].Text += "# changed\n"
		next, _ := loadBuiltin(b).WithValidFiles(files...)
		if next.Rule("own1") != current.Rule("own1") || !diagnoseText(next, nil, "gateway0 port 1").IsConfident() {
			b.Fatal("an unchanged rule was recompiled, or the changed rule did not fire")
		}
		current = next
	}
}
