package paste_test

import (
	"strings"
	"testing"

	"whybot/internal/textfile"
	"whybot/rules/paste"
	"whybot/rules/scan"
)

func findHits(t testing.TB, text string, part paste.Part, source string) []*paste.Hit {
	t.Helper()
	pattern, err := scan.Parse(source)
	if err != nil {
		t.Skip(err)
	}
	return paste.Parse(textfile.File{Text: text}).Search(scan.New([]*scan.Pattern{pattern})).FindHits(part, pattern, 100)
}

func TestParseClassifiesParts(t *testing.T) {
	const script = "#!/bin/bash\n#SBATCH -N 1\n"
	// Each paste contains the word "needle" once: in the log (L), the question (Q) or the script (S).
	for text, expected := range map[string]string{
		"Why is my needle stuck?":                      "Q",
		"My job dies with needle not found, any idea?": "LQ",
		"I ran into needle not found":                  "LQ",
		`My job ended in "needle not found"`:           "LQ",
		"#1 Foam::needle(int) at ??:?":                 "LQ",
		"Slurm Job_id=4242 Name=needle Failed, Run time 00:00:04, FAILED, ExitCode 1\nwhy?": "LQ",
		"needle not found":                                           "LQ",
		"srun: error: needle":                                        "L",
		"Why?\n```\nI lost my needle\n```":                           "L",
		"Why? ```needle not found``` Thanks":                         "L",
		"```\nerror: x\n```\nIs my needle to blame?":                 "Q",
		"[n1:4242] failed\nI could not find the needle":              "LQ",
		script + "echo the needle is lost":                           "S",
		script + "cat <<END\nThe needle: it is lost\nEND":            "S",
		script + "./a \\\n  Needle is needle\n":                      "S",
		script + "Rscript needle.R":                                  "S",
		script + "./a\n\nand then the needle comes":                  "LQ",
		script + "./a\nBad needle (core dumped)":                     "LQ",
		script + "./a\nsrun: error: needle":                          "L",
		"See ```" + script + "./needle``` please":                    "S",
		"```bash\n" + script + "```\n./needle":                       "LQ",
		"> " + strings.ReplaceAll(script, "\n", "\n> ") + "./needle": "S",
	} {
		var actual strings.Builder
		for part, letter := range []string{paste.Log: "L", paste.Question: "Q", paste.Script: "S"} {
			actual.WriteString(strings.Repeat(letter, len(findHits(t, text, paste.Part(part), "needle"))))
		}
		if actual.String() != expected {
			t.Errorf("%q: got %q, expected %q", text, &actual, expected)
		}
	}
}

func TestHitHostAndRank(t *testing.T) {
	for line, expected := range map[string]string{
		"srun: error: cpu[1-2]: tasks 0-7: boom":              "cpu[1-2] 0-7",
		"[n18:mpi_rank_89][handle_cqe] boom":                  "n18 89",
		"[1,30]<stdout>:[node-065:1411 :0] boom":              "node-065 30",
		"[c1.example.org:07616] boom":                         "c1.example.org ",
		" 581: boom":                                          " 581",
		"[rank12]: boom":                                      " 12",
		"slurmstepd: error: *** JOB 3 ON c1 boom":             "c1 ",
		"=   RANK 4 PID 28219 RUNNING AT node12 boom":         "node12 4",
		"2026-05-04 10:00:00 INFO [train_v2.py:236] boom":     " ",
		"[evaluator:236] boom":                                " ",
		"[n7:4242] " + strings.Repeat("x", 3000) + " boom ok": "n7 ",
	} {
		hit := findHits(t, line, paste.Log, "boom")[0]
		if actual := hit.Host + " " + hit.Rank; actual != expected || !strings.Contains(hit.Line, "boom") || len(hit.Line) > 410 {
			t.Errorf("%.60q: got %q in %q, expected %q", line, actual, hit.Line, expected)
		}
	}
}

func TestMatchIgnoresQuotingEscapesAndWrapping(t *testing.T) {
	const start = "open of the file /scratch/project/run-17/checkpoint.nc has failed: No space"
	for text, expected := range map[string]int{
		"> > 12: " + start + " left\r\n":                    1,
		"\x1b[1;31m" + start + "\x1b[0m\u00a0left":          1,
		"50%\r" + start + " left\r60%":                      1,
		start + "\nleft":                                    1,
		"> " + start + "\n> left\n> " + start + "\n> left":  2,
		start + "\n\nleft":                                  0,
		"open failed: No space\nleft":                       0,
		start + "\nleft" + strings.Repeat(" and right", 20): 0,
	} {
		if actual := len(findHits(t, text, paste.Log, `^open .*: No space left`)); actual != expected {
			t.Errorf("%q: %d hits, expected %d", text, actual, expected)
		}
	}
}

func TestMatchOutputQuotedInProse(t *testing.T) {
	for text, expected := range map[string]string{
		"`Error 5`":                              "5",
		"With `srun`, I get `Error 5` each time": "5",
		"My job returns “Error 5”. What now?":    "5",
		`How do I fix "Error 5"?`:                "5",
		`I wrote a page on "Error 5".`:           "",
		"If I get `Error 5`, what then?":         "",
		"I no longer get `Error 5`":              "",
		`print("Error 5")`:                       "",
		`"Error 5"`:                              "",
		"tool: I print `Error 5` for a bad disk": "",
	} {
		var actual string
		for _, hit := range findHits(t, text, paste.Log, `^Error (?P<code>\d)$`) {
			actual = hit.Groups["code"]
		}
		if actual != expected {
			t.Errorf("%s: got %q, expected %q", text, actual, expected)
		}
	}
}

func TestMatchOutputInStringLiteral(t *testing.T) {
	for text, expected := range map[string]string{
		`stderr=b'one\nopen \xe2\x80\x98a\xe2\x80\x99:\tfailed\nthree'`: "open ‘a’: failed",
		`{"log": "one\r\n\u001b[31mopen \"a\": failed\n"}`:              `open "a": failed`,
		`'one\nopen \data\a: failed\n' \`:                               `open \data\a: failed`,
		`no string\nopen a: failed\n`:                                   "",
		"#!/bin/sh\n" + `printf "\nopen a: failed\n"`:                   "",
	} {
		var actual string
		for _, part := range []paste.Part{paste.Log, paste.Script} {
			for _, hit := range findHits(t, "first\n"+text, part, `^open .*: failed$`) {
				if actual = hit.Line; hit.LineNumber != 2 {
					t.Errorf("%s: got line number %d, expected 2", text, hit.LineNumber)
				}
			}
		}
		if actual != expected {
			t.Errorf("%s: got %q, expected %q", text, actual, expected)
		}
	}
}

func TestSbatchOptionsOverrideDirectives(t *testing.T) {
	p := paste.Parse(textfile.File{Text: "#!/bin/bash\n#SBATCH -p a\nsbatch -p b next.sh\n$ sbatch -p c job.sh"})
	if actual := p.Script.BuildRequest("").Partitions; len(actual) != 1 || actual[0] != "c" {
		t.Errorf("got partitions %v, expected [c]", actual)
	}
}

func FuzzSearch(f *testing.F) {
	f.Add("Why?\n```#!/bin/sh\r\n#SBATCH -N1\ncat <<E\n``` 3: a \x1b[1mb\r> c", `^a (?P<host>b)|c`)
	f.Add(`x='a\n\xe2\u2018c\r\"\`, `c`)
	f.Fuzz(func(t *testing.T, text, pattern string) {
		for _, part := range []paste.Part{paste.Log, paste.Question, paste.Script} {
			for _, hit := range findHits(t, text, part, pattern) {
				if hit.LineNumber < 1 || hit.LineNumber > strings.Count(text, "\n")+1 || strings.ContainsAny(hit.Line, "\r\n") {
					t.Errorf("hit has an invalid LineNumber or a line break in Line: %+v", hit)
				}
			}
		}
	})
}

func TestSearchCoversWholeLargeLog(t *testing.T) {
	healthyOutput := strings.Repeat("step 12 done, residual error 1.5e-03 on \x1b[32mrank 7\x1b[0m, and so on to the next\n", 20_000)
	const wrapped = "open of the file /scratch/project/run-17/checkpoint.nc has failed: No space\nleft\n"
	text := "#!/bin/bash\n./needle\n\nWhy is that?\n" + healthyOutput + wrapped + healthyOutput + "12: error 5 \nIs my rank lost?"
	for _, c := range []struct {
		part    paste.Part
		pattern string
		line    int
	}{
		{paste.Log, `No space left`, 20_005},
		{paste.Log, `^error \d$`, 40_007}, // its only literal occurs on every line
		{paste.Log, `^\w{5} \d$`, 40_007},
		{paste.Question, `rank l\w+`, 40_008},
		{paste.Script, `needle`, 2},
	} {
		if hits := findHits(t, text, c.part, c.pattern); len(hits) != 1 || hits[0].LineNumber != c.line {
			t.Errorf("%s: got %+v, expected line %d", c.pattern, hits, c.line)
		}
	}
}

func TestMasksApplyToEveryPage(t *testing.T) {
	var patterns []*scan.Pattern
	for _, source := range []string{"Possible causes", "Good luck", "quota"} {
		pattern, _ := scan.Parse(source)
		patterns = append(patterns, pattern)
	}
	const copyCount = 2000
	help := "Possible causes:\n" + strings.Repeat("- your quota\n", 30) + "Good luck\n"
	search := paste.Parse(textfile.File{Text: strings.Repeat(help, copyCount) + "over quota"}).Search(scan.New(patterns))
	search.SetMasks([]paste.Mask{{From: patterns[0], To: patterns[1]}})
	if hits := search.FindHits(paste.Log, patterns[2], 10); len(hits) != 1 || hits[0].LineNumber != 32*copyCount+1 {
		t.Errorf("got hits %+v, expected one on line %d", hits, 32*copyCount+1)
	}
}
