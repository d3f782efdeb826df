package rules

import (
	"slices"
	"strings"
	"testing"

	"whybot/internal/textfile"
	"whybot/rules/pack"
	"whybot/rules/paste"
	"whybot/rules/scan"
	"whybot/store/cluster"
)

func TestIndexIsCurrent(t *testing.T) {
	t.Parallel()
	if index := ReadPack(t).Index; index.Text != CompileEagerSet(t).BuildIndex().Format() {
		t.Errorf("%s is outdated; run `%s`", index.Name, pack.GenerateCommand)
	}
}

// encodePattern returns a string that is equal for equal patterns, or "" for nil.
func encodePattern(pattern *scan.Pattern) string {
	if pattern == nil {
		return ""
	}
	return pattern.Source + "\n" + pattern.Encode()
}

// checkStubs verifies that each rule of lazy is a stub that is equivalent to the same rule of eager.
func checkStubs(t *testing.T, lazy, eager *Set) {
	t.Helper()
	for i, expected := range eager.ListRules() {
		stub := lazy.versions[i][0]
		if stub.lazy == nil {
			t.Errorf("%s is not in the index, so it is compiled at every start; run `%s`", expected.Location, pack.GenerateCommand)
			continue
		}
		if stub.ID != expected.ID || stub.compiled().Location != expected.Location || encodePattern(stub.match) != encodePattern(expected.match) {
			t.Errorf("%s: the stub has a different id, location or `match`: %+v", expected.Location, stub)
		}
		if mask := expected.mask; mask != nil &&
			(encodePattern(stub.mask.From) != encodePattern(mask.From) || encodePattern(stub.mask.To) != encodePattern(mask.To)) {
			t.Errorf("%s: the stub has a different `hide` or `until`: %+v", expected.Location, stub.mask)
		}
		if expected.match == nil && expected.mask == nil && stub.lazy.compileCondition() == nil {
			t.Errorf("%s: the condition does not compile separately", expected.Location)
		}
		for _, pattern := range expected.patterns {
			if !slices.ContainsFunc(stub.patterns, func(p *scan.Pattern) bool { return encodePattern(p) == encodePattern(pattern) }) {
				t.Errorf("%s: the stub lacks the pattern %q", expected.Location, pattern.Source)
			}
		}
	}
}

func TestStubsMatchCompiledRules(t *testing.T) {
	t.Parallel()
	lazy, err := Builtin()
	if err != nil {
		t.Fatal(err)
	}
	checkStubs(t, lazy, CompileEagerSet(t))
}

// buildTestPack returns the built-in library with one rule file per text and a current index, and the eagerly compiled Set.
func buildTestPack(t *testing.T, texts ...string) (pack.Files, *Set) {
	t.Helper()
	files := ReadPack(t)
	files.Rules = nil
	for i, text := range texts {
		files.Rules = append(files.Rules, textfile.File{Name: string(rune('a'+i)) + ".yaml", Text: text})
	}
	eager, err := CompilePack(files)
	if err != nil {
		t.Fatal(err)
	}
	files.Index.Text = eager.BuildIndex().Format()
	return files, eager
}

func loadTestPack(t *testing.T, files pack.Files) *Set {
	t.Helper()
	set, err := loadPackLazily(files)
	if err != nil {
		t.Fatal(err)
	}
	return set
}

// findTitles returns the titles of the findings on text, separated by commas.
func findTitles(t *testing.T, set *Set, text string) string {
	t.Helper()
	d := set.Diagnose(Input{Paste: paste.Parse(textfile.File{Text: text}), Cluster: &cluster.Cluster{}})
	if len(d.RuleErrors) > 0 {
		t.Fatal(d.RuleErrors)
	}
	var titles []string
	for _, finding := range d.Findings {
		titles = append(titles, finding.Title.String())
	}
	return strings.Join(titles, ",")
}

// layouts are equivalent rule files. Each has the rules tile, gadget and banner.
var layouts = map[string]string{
	"flow style": `[{id: tile, cause: a.b, match: ["tile \\d+ is bent"], title: Tile, examples: {fires: a, quiet: b}},
 {id: gadget, cause: a.c, when: "log.has('gadget\\tjammed', \"gadget jammed\")", title: Gadget, examples: {fires: a, quiet: b}},
 {id: banner, hide: "^usage", until: "^end", examples: {fires: a, quiet: b}}]`,

	"indentation, key order, block scalars and CRLF": strings.ReplaceAll(`---
    -   title: Tile
        examples: {fires: a, quiet: b}
        match:
        - >-
          tile \d+
          is bent
        cause: a.b
        "id": tile
    -
      when: |
        hit != nil
      let:
          hit: log.find("gadget jammed")
      examples: {fires: a, quiet: b}
      title: Gadget
      cause: a.c
      id: gadget
    - until: ^end  # a comment
      hide: ^usage
      examples: {fires: a, quiet: b}
      id: banner
`, "\n", "\r\n"),

	"anchors and merge keys": `
- &base
  id: banner
  hide: ^usage
  until: ^end
  examples: &examples {fires: &pattern 'tile \d+ is bent', quiet: &condition "log.has('gadget jammed')"}
- id: tile
  <<: &shared {cause: a.b, title: Tile, examples: *examples}
  match: *pattern
- <<: *shared
  id: gadget
  title: Gadget
  when: *condition
`,
}

func TestPackAcceptsAnyYAMLLayout(t *testing.T) {
	t.Parallel()
	for name, layout := range layouts {
		t.Run(name, func(t *testing.T) {
			files, eager := buildTestPack(t, layout)
			lazy := loadTestPack(t, files)
			for text, expected := range map[string]string{
				"tile 7 is bent\ngadget jammed":             "Tile,Gadget",
				"usage\ntile 7 is bent\nend\ngadget jammed": "Gadget",
				"step 1 done": "",
			} {
				if actual := findTitles(t, lazy, text); actual != expected {
					t.Errorf("%q: got titles %q, expected %q", text, actual, expected)
				}
			}
			checkStubs(t, lazy, eager)
		})
	}
}

const (
	tileRule   = "- {id: tile, cause: a.b, match: tile is bent, title: Tile, examples: {fires: a, quiet: b}}\n"
	gadgetRule = "- {id: gadget, cause: a.c, match: gadget jammed, title: Gadget, examples: {fires: a, quiet: b}}\n"
)

func TestOutdatedIndexDoesNotChangeFindings(t *testing.T) {
	t.Parallel()
	files, _ := buildTestPack(t, tileRule)
	files.Rules[0].Text = strings.Replace(tileRule, "bent", "cracked", 1)
	files.Rules = append(files.Rules, textfile.File{Name: "new.yaml", Text: gadgetRule})
	set := loadTestPack(t, files)
	for text, expected := range map[string]string{"tile is cracked\ngadget jammed": "Tile,Gadget", "tile is bent": ""} {
		if actual := findTitles(t, set, text); actual != expected {
			t.Errorf("%q: got titles %q, expected %q", text, actual, expected)
		}
	}
}

func TestPackRuleKeepsItsScope(t *testing.T) {
	t.Parallel()
	for _, key := range []string{"status: shadow", "status: disabled", "clusters: east", "expires: '0000-01-01'"} {
		files, _ := buildTestPack(t, strings.Replace(tileRule, "{", "{"+key+", ", 1)+gadgetRule)
		if actual := findTitles(t, loadTestPack(t, files), "tile is bent\ngadget jammed"); actual != "Gadget" {
			t.Errorf("%s: got titles %q, expected only Gadget", key, actual)
		}
	}
}

func TestPackRuleWithoutTriggersIsEvaluated(t *testing.T) {
	t.Parallel()
	files, _ := buildTestPack(t, strings.Replace(tileRule, "match: tile is bent", "when: len(cluster.nodes) == 0", 1))
	if actual := findTitles(t, loadTestPack(t, files), "step 1 done"); actual != "Tile" {
		t.Errorf("got titles %q, expected Tile", actual)
	}
}

func TestEditChangesOnlyOneIndexSection(t *testing.T) {
	t.Parallel()
	before, _ := buildTestPack(t, tileRule, gadgetRule)
	after, _ := buildTestPack(t, "# A comment.\n"+tileRule+strings.ReplaceAll(tileRule, "tile", "plate"), gadgetRule)
	beforeSections, afterSections := strings.Split(before.Index.Text, "\n\n"), strings.Split(after.Index.Text, "\n\n")
	if len(afterSections) != len(beforeSections) {
		t.Fatalf("got %d sections, expected %d", len(afterSections), len(beforeSections))
	}
	for i, section := range beforeSections {
		if isChanged := afterSections[i] != section; isChanged != strings.Contains(section, " a.yaml\n") {
			t.Errorf("changed is %v for the section:\n%s", isChanged, section)
		}
	}
}

func TestMalformedIndexErrorHasLineAndCommand(t *testing.T) {
	t.Parallel()
	files := ReadPack(t)
	for _, lastLine := range []string{"<<<<<<< HEAD", "match `a`", "match `a` `unterminated", "search unquoted"} {
		files.Index.Text = "file 0 a.yaml\nrule a\n" + lastLine + "\n"
		_, err := loadPackLazily(files)
		if err == nil || !strings.Contains(err.Error(), "index.txt:3: ") || !strings.Contains(err.Error(), pack.GenerateCommand) {
			t.Errorf("%q: got error %v", lastLine, err)
		}
	}
}
