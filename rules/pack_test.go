package rules_test

import (
	"encoding/json"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"whybot/deploy/samples"
	"whybot/internal/testing/proptest"
	"whybot/internal/textfile"
	"whybot/rules"
	"whybot/rules/paste"
	"whybot/store/cluster"
	"whybot/store/clusterdir"
)

type site struct {
	cluster *cluster.Cluster
	rules   *rules.Set
}

var readSampleSitesOnce = sync.OnceValues(func() (map[string]site, error) {
	builtinSet, err := rules.Builtin()
	if err != nil {
		return nil, err
	}
	sites := map[string]site{"": {&cluster.Cluster{}, builtinSet}}
	for name, fsys := range samples.Clusters() {
		files, err := clusterdir.Read(fsys)
		if err != nil {
			return nil, err
		}
		var s site
		if s.cluster, _, err = files.BuildCluster(name); err != nil {
			return nil, err
		}
		if s.rules, err = builtinSet.WithFiles(files.RuleFiles()...); err != nil {
			return nil, err
		}
		sites[name] = s
	}
	return sites, nil
})

// readSampleSites returns the sample clusters by name. The empty name maps to an unknown cluster.
func readSampleSites(t testing.TB) map[string]site {
	t.Helper()
	sites, err := readSampleSitesOnce()
	if err != nil {
		t.Fatal(err)
	}
	return sites
}

func readSamplePastes(t testing.TB) []samples.Paste {
	t.Helper()
	pastes, err := samples.LoadPastes()
	if err != nil {
		t.Fatal(err)
	}
	return pastes
}

func TestBuiltinExamples(t *testing.T) {
	t.Parallel()
	sites := readSampleSites(t)
	findCluster := func(name string) (*cluster.Cluster, error) { return sites[name].cluster, nil }
	causes, err := os.ReadFile("pack/causes.tsv")
	if err != nil {
		t.Fatal(err)
	}
	for _, rule := range loadBuiltin(t).ListRules() {
		for _, failure := range loadBuiltin(t).TestRule(rule, findCluster, time.Now()) {
			t.Error(failure)
		}
		for _, example := range rule.Examples {
			d := loadBuiltin(t).Diagnose(example.BuildInput(sites[example.Cluster].cluster, time.Now()))
			if len(d.RuleErrors) > 0 {
				t.Errorf("%s: %v", example.Location, d.RuleErrors)
			}
			for _, f := range d.Findings {
				if !strings.Contains(string(causes), "\n"+f.Cause+"\t") || len(f.Evidence) == 0 || len(f.Fixes) == 0 || len(f.Links) == 0 {
					t.Errorf("%s: %s lacks a listed cause, evidence, a fix or a link: %+v", example.Location, f.Rule, f)
				}
			}
		}
	}
}

func mapLines(transform func(string) string) func(string) string {
	return func(text string) string {
		lines := strings.Split(text, "\n")
		for i, line := range lines {
			lines[i] = transform(line)
		}
		return strings.Join(lines, "\n")
	}
}

// wrapAt returns a transform that wraps lines at width, as a mail client does. It skips directives, because wrapping one changes
// the script.
func wrapAt(width int) func(string) string {
	return mapLines(func(line string) string {
		wrapped := ""
		for len(line) > width && line[0] != '#' {
			index := strings.LastIndex(line[:width+1], " ")
			if index <= 0 {
				break
			}
			wrapped, line = wrapped+line[:index]+"\n", line[index+1:]
		}
		return wrapped + line
	})
}

var errorWords = regexp.MustCompile(`(?i)error|warning|failed|illegal`)

// transforms simulate what terminals and chat clients do to a paste, in the order in which they can be combined.
var transforms = []func(string) string{
	func(text string) string { return errorWords.ReplaceAllString(text, "\x1b[1;31m$0\x1b[0m") },
	mapLines(func(line string) string { return "    " + line }),
	mapLines(func(line string) string { return "> " + line }),
	func(text string) string { return strings.ReplaceAll(text, " ", "\u00a0") },
	func(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") },
}

func TestSamplePastesAreInvariantUnderTransforms(t *testing.T) {
	sites, pastes := readSampleSites(t), readSamplePastes(t)
	proptest.Check(t, func(t *rapid.T) {
		selected := []func(string) string{wrapAt(rapid.IntRange(70, 200).Draw(t, "width"))}
		for _, transform := range transforms {
			if rapid.Bool().Draw(t, "isApplied") {
				selected = append(selected, transform)
			}
		}
		for _, sample := range pastes {
			text := sample.Text
			for _, transform := range selected {
				text = transform(text)
			}
			d := diagnoseText(sites[sample.Cluster].rules, sites[sample.Cluster].cluster, text)
			if d.IsConfident() != (sample.Cause != "") || d.IsConfident() && d.Findings[0].Cause != sample.Cause {
				t.Fatalf("%s: got %+v from:\n%s", sample.Title, d.Findings, text)
			}
			checkExpectedTexts(t, sample, d)
		}
	})
}

// checkExpectedTexts verifies that the best finding of d matches each pattern in sample.Says.
func checkExpectedTexts(t *rapid.T, sample samples.Paste, d rules.Diagnosis) {
	for _, pattern := range sample.ExpectedPatterns {
		encoded, err := json.Marshal(d.Findings[0])
		if err != nil {
			t.Fatal(err)
		}
		if !regexp.MustCompile("(?i)" + pattern).Match(encoded) {
			t.Fatalf("%s: %s is missing from %s", sample.Title, pattern, encoded)
		}
	}
}

// Scripts are excluded, because a transformed script is itself a finding.
func TestExamplesAreInvariantUnderTransforms(t *testing.T) {
	t.Parallel()
	set := loadBuiltin(t)
	findCause := func(text string) string {
		if d := diagnoseText(set, nil, text); d.IsConfident() {
			return d.Findings[0].Cause
		}
		return "no finding"
	}
	for _, rule := range set.ListRules() {
		for _, example := range rule.Examples {
			if !example.MustFire || rule.Role == rules.Noise || paste.Parse(textfile.File{Text: example.Paste}).Script.Present {
				continue
			}
			expected := findCause(example.Paste)
			for _, transform := range append(transforms, wrapAt(80)) {
				if got := findCause(transform(example.Paste)); got != expected {
					t.Errorf("%s: %s became %s in %q", example.Location, expected, got, transform(example.Paste))
				}
			}
		}
	}
}

// generateRoutineLog returns at least size bytes of output from a successful simulation.
func generateRoutineLog(size int) string {
	var log strings.Builder
	for step := 0; log.Len() < size; step++ {
		fmt.Fprintf(&log, "%4d: step %d done, residual error %.3e, memory %d MB, wrote /scratch/run/out_%06d.nc\n",
			step%512, step, 1/float64(step+1), 900+step%77, step)
	}
	return log.String()
}

func TestDiagnoseFindsErrorInLargeLog(t *testing.T) {
	t.Parallel()
	routine := generateRoutineLog(5 << 20)
	d := diagnoseText(loadBuiltin(t), nil, routine+" 17: write: Disk quota exceeded\n"+routine)
	expected := rules.Quote{Text: "17: write: Disk quota exceeded", Line: strings.Count(routine, "\n") + 1, Rank: "17"}
	if len(d.Findings) != 1 || !slices.Equal(d.Findings[0].Evidence, []rules.Quote{expected}) {
		t.Errorf("got %+v", d.Findings)
	}
}

func BenchmarkDiagnose(b *testing.B) {
	sites, pastes := readSampleSites(b), readSamplePastes(b)
	const size = 20 << 20
	for _, input := range []struct{ name, cluster, text string }{
		{"Crash", pastes[0].Cluster, pastes[0].Text},
		{"Script", pastes[4].Cluster, pastes[4].Text},
		{"QuietPaste", "", generateRoutineLog(3000)},
		{"QuietLog", "", generateRoutineLog(size)},
		{"OneLine", "", strings.ReplaceAll(generateRoutineLog(size), "\n", " ")},
		{"Coloured", "", transforms[0](generateRoutineLog(size))},
		{"OneErrorRepeated", "yggdrasil", strings.Repeat("srun: error: cpu116: task 0: Illegal instruction\n", size/49)},
	} {
		b.Run(input.name, func(b *testing.B) {
			b.SetBytes(int64(len(input.text)))
			for s := sites[input.cluster]; b.Loop(); {
				diagnoseText(s.rules, s.cluster, input.text)
			}
		})
	}
}

func TestLazyAndEagerSetsGiveSameFindings(t *testing.T) {
	t.Parallel()
	sites, eager := readSampleSites(t), rules.CompileEagerSet(t)
	for _, rule := range eager.ListRules() {
		for _, example := range rule.Examples {
			input := example.BuildInput(sites[example.Cluster].cluster, time.Now())
			expected, actual := eager.Diagnose(input).Findings, loadBuiltin(t).Diagnose(input).Findings
			if diff := cmp.Diff(expected, actual, cmpopts.IgnoreUnexported(rules.Finding{})); diff != "" {
				t.Errorf("%s: %s", example.Location, diff)
			}
		}
	}
}

func BenchmarkStart(b *testing.B) {
	sites, pastes := readSampleSites(b), readSamplePastes(b)
	for name, sample := range map[string]samples.Paste{"Chat": {Text: "Hello"}, "Crash": pastes[0], "Script": pastes[4]} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				set, err := rules.LoadPackLazily(rules.ReadPack(b))
				if err != nil {
					b.Fatal(err)
				}
				diagnoseText(set, sites[sample.Cluster].cluster, sample.Text)
			}
		})
	}
}

// With the race detector, this covers lazy compilation during concurrent diagnoses.
func TestLazySetSupportsConcurrentDiagnoses(t *testing.T) {
	t.Parallel()
	set, err := rules.LoadPackLazily(rules.ReadPack(t))
	if err != nil {
		t.Fatal(err)
	}
	sites := readSampleSites(t)
	var group sync.WaitGroup
	for _, sample := range readSamplePastes(t) {
		group.Go(func() {
			c := sites[sample.Cluster].cluster
			got, expected := diagnoseText(set, c, sample.Text), diagnoseText(loadBuiltin(t), c, sample.Text)
			if len(got.Findings) != len(expected.Findings) {
				t.Errorf("%s: got %+v", sample.Title, got)
			}
		})
	}
	group.Wait()
}
