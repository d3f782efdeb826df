package scan_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"whybot/internal/testing/proptest"
	"whybot/rules/scan"
)

type fatalReporter interface {
	Fatalf(format string, args ...any)
}

// lineResult records whether regexp matches a line before and after cleaning, and which branches verify it.
type lineResult struct {
	matchesRaw, matchesCleaned bool
	matchingBranches           []int32
}

func evaluateLine(t fatalReporter, pattern *scan.Pattern, re *regexp.Regexp, line string) lineResult {
	line = scan.StripEscapes(line)
	cleaned := strings.TrimPrefix(strings.Join(strings.Fields(strings.TrimLeft(line, "> \t")), " "), "1: ")
	result := lineResult{matchesRaw: re.MatchString(line), matchesCleaned: re.MatchString(cleaned)}
	for i, branch := range pattern.Branches() {
		if branch.MayMatch(scan.NormalizeText(line)) && branch.Match(line) {
			result.matchingBranches = append(result.matchingBranches, int32(i))
		}
	}
	if (pattern.FindLeftmostAlternative(line) != nil) != result.matchesRaw {
		t.Fatalf("pattern %q, line %q: FindLeftmostAlternative disagrees with regexp match result %v", pattern.Source, line, result.matchesRaw)
	}
	return result
}

// checkAgainstRegexp compares the scanner with package regexp on every line of text. A line that matches only after cleaning
// must also have a candidate.
func checkAgainstRegexp(t fatalReporter, sources []string, text string) {
	var patterns []*scan.Pattern
	for _, source := range sources {
		if pattern, err := scan.Parse(source); err == nil {
			patterns = append(patterns, scan.DecodePattern(pattern.Encode(), source)) // the round trip must be lossless
		}
	}
	scanned := scan.New(patterns[:max(0, len(patterns)-1)]).Scan(text) // the last pattern takes the fallback scan
	for _, pattern := range patterns {
		re, resultByLine := regexp.MustCompile(pattern.Source), map[string]lineResult{}
		candidates := scanned.FindAll(pattern, 0, len(text))
		for line := range scan.Lines(text) {
			lineText := text[line.Start:line.End]
			result, cached := resultByLine[lineText]
			if !cached {
				result = evaluateLine(t, pattern, re, lineText)
				resultByLine[lineText] = result
			}
			var hasCandidate, verified bool
			for ; len(candidates) > 0 && int(candidates[0].Offset) <= line.End; candidates = candidates[1:] {
				if int(candidates[0].Offset) >= line.Start {
					hasCandidate, verified = true, verified || slices.Contains(result.matchingBranches, candidates[0].BranchIndex)
				}
			}
			if verified != result.matchesRaw || result.matchesCleaned && !hasCandidate {
				t.Fatalf("pattern %q, line %q at offset %d of %.200q: hasCandidate %v, verified %v, expected %+v",
					pattern.Source, lineText, line.Start, text, hasCandidate, verified, result)
			}
		}
	}
}

var atomGenerator = rapid.SampledFrom([]string{
	"a", "ab", "ks", "K", "EAK", "1", " ", "-", "é", "ê", "错", ".", "<", ":", `\.`, " +", " ?", `\s*`, `\d`, `\s`, `\S`, `\W`, `\x{fffd}`,
	`\b`, `\B`, "^", "$", "(?i)", "(?m)", "[ab]", "[a-z]", "[-_]", "[^a]", "[:>]", "[à-ê]", "(a|b)", "(ab+|<<)", "(?P<name><<|k)",
})

func newExpressionGenerator(depth int) *rapid.Generator[string] {
	if depth == 0 {
		return atomGenerator
	}
	return rapid.Custom(func(t *rapid.T) string {
		parts := rapid.SliceOfN(newExpressionGenerator(depth-1), 1, 4).Draw(t, "parts")
		joined := strings.Join(parts, rapid.SampledFrom([]string{"", "", "|"}).Draw(t, "separator"))
		return "(?:" + joined + ")" + rapid.SampledFrom([]string{"", "", "", "", "?", "*", "+", "{2}", "{0,2}"}).Draw(t, "repeat")
	})
}

var patternsGenerator = rapid.SliceOfN(rapid.OneOf(newExpressionGenerator(1), newExpressionGenerator(2)), 2, 5)

var textGenerator = rapid.Map(rapid.SliceOfN(rapid.SampledFrom([]string{
	"a", "a", "b", "ab", "A", "EAK", "EA", "k", "K", "s", "S", "1", "1: ", " ", " ", "\t", "<", ">", ":", ".", "-", "_", "\n", "\n", "\r",
	"é", "ê", "Ê", "错", "\xaa", "\u00a0", "\u2004", "\u212a", "\u017f", "\x1b", "\x1b[1;31m", "\x1b]0;ab\a",
}), 0, 60), func(pieces []string) string { return strings.Join(pieces, "") })

func TestScanAgreesWithRegexp(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		for range 10 {
			checkAgainstRegexp(t, patternsGenerator.Draw(t, "patterns"), textGenerator.Draw(t, "text"))
		}
	})
}

// buildLargeText returns a text that is large enough for lanes and sampling, with many copies of common and few of rare.
func buildLargeText(common, rare string) string {
	return strings.Repeat(strings.Repeat(common+"\n"+strings.Repeat("=", 400)+"\n", 60)+rare+"\n", 22) + rare
}

func TestScanAgreesWithRegexpOnLargeText(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		if rapid.IntRange(0, 3).Draw(t, "subsample") == 0 { // a quarter of the cases, to limit the run time
			sources := patternsGenerator.Draw(t, "patterns")
			checkAgainstRegexp(t, sources, buildLargeText(textGenerator.Draw(t, "common"), textGenerator.Draw(t, "rare")))
		}
	})
}

// Every lane or block boundary falls inside a match, or inside one of its color codes.
func TestScanMatchesAcrossLaneAndBlockBoundaries(t *testing.T) {
	for _, line := range []string{"disk  quota\n", "d\x1b[1;31misk\x1b[0m quota\n", "disk" + strings.Repeat(" ", 900) + "quota\n"} {
		for _, size := range []int{100 << 10, 600 << 10} {
			checkAgainstRegexp(t, []string{`disk +quota`, `^\w+ +\w+$`, `d.*a\b`}, strings.Repeat(line, size/len(line)))
		}
	}
}

func FuzzScan(f *testing.F) {
	f.Add(`(?i)disk quota`, `oom[-_]kill|task \d+`, "DI\u017f\u212a quota\r\ntask 3: oom_kill", false)
	f.Add(`^Killed$`, `\b\w+ \d$`, "1: \x1b[1mKilled \nrank 3", true)
	f.Fuzz(func(t *testing.T, first, second, text string, large bool) {
		if len(text) >= scan.MaxLineRadius || large && len(text) > 200 {
			t.Skip()
		}
		if large {
			text = buildLargeText(text[:len(text)/2], text)
		}
		checkAgainstRegexp(t, []string{first, second, first}, text)
	})
}

func TestStripEscapes(t *testing.T) {
	for text, expected := range map[string]string{
		"\x1b[1;31mred\x1b[0m\x1b[K":                       "red",
		"\x1b]8;;http://a/é\x1b\\link\x1b]8;;\a":           "link",
		"\x1b(Bplain\x1b7":                                 "plain",
		"cut \x1b[1;\nshort \x1b]title\nand alone \x1b\n.": "cut \nshort \nand alone \n.",
	} {
		if actual := scan.StripEscapes(text); actual != expected {
			t.Errorf("%q: got %q, expected %q", text, actual, expected)
		}
	}
}

func TestAlternativesWithoutLiterals(t *testing.T) {
	for source, expected := range map[string]bool{
		`job \d+ failed`: true, `(?:disk|quota)s?`: true, `段错误`: true, `\d+ \w+`: false, `failed|^E\b`: false,
	} {
		if pattern, err := scan.Parse(source); err != nil || (pattern.AlternativesWithoutLiterals() == nil) != expected {
			t.Errorf("pattern %s: expected selective literals %v; error %v", source, expected, err)
		}
	}
}

func TestScanFiltersLinesAndMatchesAcrossLineBreaks(t *testing.T) {
	pattern, err := scan.Parse(`Operation not permitted|task \d+: (Killed|Aborted)`)
	if err != nil {
		t.Fatal(err)
	}
	const text = "step 1 done\nepoll: Operation\n> not  permitted\nstep 2 done\r50%\ntask 3: Killed"
	var lineNumbers []int
	for _, c := range scan.New([]*scan.Pattern{pattern}).Scan(text).FindAll(pattern, 0, len(text)) {
		lineNumbers = append(lineNumbers, 1+strings.Count(text[:c.Offset], "\n"))
	}
	if expected := []int{3, 5}; !slices.Equal(lineNumbers, expected) {
		t.Errorf("candidate lines: got %v, expected %v", lineNumbers, expected)
	}
}
