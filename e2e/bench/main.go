//go:build unix

// Bench measures whybot on large logs and compares it with ripgrep and Hyperscan. Run it in the repository: go run
// ./e2e/bench --help.
package main

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/alecthomas/kong"

	"whybot/internal/textfile"
	"whybot/rules"
	"whybot/rules/paste"
	"whybot/store/cluster"
)

type benchmark struct {
	Size      int      `help:"Size of each generated log, in MB." default:"200"`
	Runs      int      `help:"Number of runs per command; the minimum CPU time is reported." default:"5"`
	Log       []string `help:"Additional log files to measure." type:"existingfile" placeholder:"FILE"`
	Patterns  string   `help:"Patterns for ripgrep and Hyperscan, one per line; required to run them." type:"existingfile" placeholder:"FILE"`
	Ripgrep   string   `help:"The ripgrep executable." default:"rg"`
	Hyperscan string   `help:"A program that takes the pattern file and a log, and prints 'N MB/s'." placeholder:"PROGRAM"`
	Whybot    string   `help:"The whybot executable (default: built from this repository)." placeholder:"PROGRAM"`
	Keep      string   `help:"A directory in which generated logs are cached." type:"existingdir" placeholder:"DIR"`
}

func main() {
	var b benchmark
	kong.Parse(&b).FatalIfErrorf(b.run())
}

func (b *benchmark) run() error {
	tempDirectory, err := os.MkdirTemp("", "whybot-bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(tempDirectory)
	if err := os.Setenv("WHYBOT_DB", filepath.Join(tempDirectory, "whybot.db")); err != nil {
		return err
	}
	if b.Keep = cmp.Or(b.Keep, tempDirectory); b.Whybot == "" {
		b.Whybot = filepath.Join(tempDirectory, "whybot")
		if _, _, err := measureCommand(1, "go", "build", "-o", b.Whybot, "whybot"); err != nil {
			return err
		}
	}
	b.Ripgrep, b.Hyperscan = b.checkBaseline("ripgrep", b.Ripgrep), b.checkBaseline("Hyperscan", b.Hyperscan)
	if err := b.benchmarkCommands(); err != nil {
		return err
	}
	// This runs last, because a child process's peak RSS starts at its parent's.
	return b.benchmarkInProcess()
}

// checkBaseline returns program if it can be run. Otherwise it prints the reason and returns "".
func (b *benchmark) checkBaseline(name, program string) string {
	if _, err := exec.LookPath(program); err != nil {
		fmt.Printf("Skipping %s: executable not found; specify it with --%s.\n", name, strings.ToLower(name))
		return ""
	}
	if b.Patterns == "" {
		fmt.Printf("Skipping %s: --patterns is not set.\n", name)
		return ""
	}
	return program
}

// ensureLog returns the path of a generated log, and writes the log unless it is cached.
func (b *benchmark) ensureLog(name string, generateLine lineFunc, size int) (string, error) {
	path := filepath.Join(b.Keep, fmt.Sprintf("%s-%d.log", name, size))
	if _, err := os.Stat(path); err == nil {
		return path, nil
	}
	return path, writeLog(path, generateLine, size)
}

const rowFormat = "%-22s %8s %9s %10s %9s %9s %13s\n"

func (b *benchmark) benchmarkCommands() error {
	fmt.Printf("\nwhybot diagnose, whole process. Speed ratios above 1 favor whybot; memory is peak RSS divided by log size.\n")
	fmt.Printf(rowFormat, "log", "CPU", "memory", "vs healthy", "ripgrep", "vs rg", "vs Hyperscan")
	var healthyTime time.Duration
	for _, row := range []struct {
		name         string
		generateLine lineFunc
		sizeDivisor  int
		compare      bool
	}{
		{"healthy", generateMixedLine, 1, true}, {"failing", generateLineWithFailures, 1, true},
		{"solver", newProgramLineFunc("solver"), 1, true}, {"training", newProgramLineFunc("training"), 1, true},
		{"build", newProgramLineFunc("build"), 1, true},
		{"table", newProgramLineFunc("table"), 1, true}, {"syslog", newProgramLineFunc("syslog"), 1, true},
		{"progress-bars", generateProgressBar, 1, false}, {"colored", generateColoredLine, 1, false},
		{"one-line", generateUnterminatedLine, 1, false}, {"one-error", generateErrorLine, 1, false},
		{"healthy-tenth", generateMixedLine, 10, false},
	} {
		path, err := b.ensureLog(row.name, row.generateLine, b.Size*1e6/row.sizeDivisor)
		if err != nil {
			return err
		}
		usage, output, err := measureCommand(b.Runs, b.Whybot, "diagnose", "--json", path)
		if err != nil {
			return err
		}
		if !bytes.Contains(output, []byte(lastLine)) {
			return fmt.Errorf("the diagnosis of %s does not quote its last line", path)
		}
		healthyTime = cmp.Or(healthyTime, usage.cpuTime)
		if err := b.printRow(row.name, path, usage, healthyTime, row.compare); err != nil {
			return err
		}
	}
	for _, path := range b.Log {
		usage, _, err := measureCommand(b.Runs, b.Whybot, "diagnose", "--json", path)
		if err != nil {
			return err
		}
		if err := b.printRow(filepath.Base(path), path, usage, healthyTime, true); err != nil {
			return err
		}
	}
	return nil
}

func (b *benchmark) printRow(name, path string, usage resourceUsage, healthyTime time.Duration, compare bool) error {
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	var ripgrep, ripgrepRatio, hyperscanRatio string
	if compare && b.Ripgrep != "" {
		baseline, _, err := measureCommand(b.Runs, b.Ripgrep, "--no-config", "--no-unicode", "-c", "-f", b.Patterns, path)
		if err != nil {
			return err
		}
		ripgrep, ripgrepRatio = formatMilliseconds(baseline.cpuTime), formatRatio(baseline.cpuTime, usage.cpuTime)
	}
	if compare && b.Hyperscan != "" {
		baseline, err := measureReportedTime(info.Size(), b.Hyperscan, b.Patterns, path)
		if err != nil {
			return err
		}
		hyperscanRatio = formatRatio(baseline, usage.cpuTime)
	}
	fmt.Printf(rowFormat, name, formatMilliseconds(usage.cpuTime), formatRatio(usage.peakMemory, info.Size()),
		formatRatio(healthyTime, usage.cpuTime), ripgrep, ripgrepRatio, hyperscanRatio)
	return nil
}

func formatMilliseconds(duration time.Duration) string {
	return fmt.Sprintf("%d ms", duration.Milliseconds())
}

func formatRatio[N ~int64](a, b N) string { return fmt.Sprintf("%.2f", float64(a)/float64(b)) }

// benchmarkInProcess measures Diagnose alone, with the rules already loaded as in a running bot.
func (b *benchmark) benchmarkInProcess() error {
	path, err := b.ensureLog("healthy", generateMixedLine, b.Size*1e6)
	if err != nil {
		return err
	}
	log, err := textfile.Open(path)
	if err != nil {
		return err
	}
	builtin, err := rules.Builtin()
	if err != nil {
		return err
	}
	diagnose := func(set *rules.Set, text string) {
		set.Diagnose(rules.Input{Paste: paste.Parse(textfile.File{Text: text}), Cluster: &cluster.Cluster{}})
	}
	fmt.Printf("\nWith the rules loaded.\n")
	for _, row := range []struct {
		name  string
		rules []textfile.File
	}{
		{"the built-in rules", nil},
		{"ten times the rules", generateRuleFiles(9, len(builtin.ListRules()))},
		{"a literal-free pattern", []textfile.File{{Text: literalFreeRule}}},
	} {
		set, err := builtin.WithFiles(row.rules...)
		if err != nil {
			return err
		}
		fmt.Printf("%-42s %8s\n", "healthy log, "+row.name, formatMilliseconds(measureFunction(b.Runs, func() { diagnose(set, log.Text) })))
	}
	const iterationCount, size = 200, 3000
	crash := "My job dies, why?\n#!/bin/bash\n#SBATCH -N 2 -t 1:00:00\nmodule load gcc openmpi\nsrun ./solver\n\n" +
		newGenerator().expandTemplate(failureTemplates[0]) + "\n"
	for _, row := range []struct{ name, text string }{
		{"3 kB of healthy output", log.Text[:size]}, {"3 kB with a script and a crash", crash + log.Text[:size]},
	} {
		total := measureFunction(b.Runs, func() {
			for range iterationCount {
				diagnose(builtin, row.text[:size])
			}
		})
		fmt.Printf("%-42s %5.2f ms\n", row.name, total.Seconds()*1e3/iterationCount)
	}
	return nil
}
