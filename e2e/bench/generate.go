//go:build unix

package main

import (
	"bufio"
	"fmt"
	"math/rand/v2"
	"os"
	"strings"

	"whybot/internal/textfile"
)

// generator produces deterministic pseudo-random log lines and rules.
type generator struct{ rng *rand.Rand }

func newGenerator() generator { return generator{rand.New(rand.NewPCG(1, 2))} }

func (g generator) pickOne(options ...string) string { return options[g.rng.IntN(len(options))] }

var nouns = strings.Fields("grid halo field cache queue socket buffer stream matrix particle restart session thread worker " +
	"file node rank task memory device library module package directory connection request")

// expandTemplate replaces {n} in template with an integer, {x} with a float, {t} with a time, {h} with a host and {w} with a
// noun.
func (g generator) expandTemplate(template string) string {
	var line strings.Builder
	for {
		before, after, found := strings.Cut(template, "{")
		if line.WriteString(before); !found {
			return line.String()
		}
		switch template = after[2:]; after[0] {
		case 'n':
			fmt.Fprint(&line, g.rng.IntN(2<<g.rng.IntN(14)))
		case 'x':
			fmt.Fprintf(&line, "%.5e", g.rng.NormFloat64())
		case 't':
			fmt.Fprintf(&line, "%02d:%02d:%02d", g.rng.IntN(24), g.rng.IntN(60), g.rng.IntN(60))
		case 'h':
			fmt.Fprintf(&line, "%s%03d", g.pickOne("node", "gpu", "cn"), g.rng.IntN(400))
		case 'w':
			line.WriteString(g.pickOne(nouns...))
		}
	}
}

// templatesByProgram holds the healthy output of each kind of program. It contains many literals of the built-in rules.
var templatesByProgram = map[string][]string{
	"solver": {
		"step {n} done, residual error {x}, memory {n} MB, wrote /scratch/run/out_{n}.nc",
		"[rank {n}] {w} exchange with rank {n} took {x} s in MPI_Waitall",
		"  Newton iteration {n}: |F| = {x}, linear solve converged after {n} iterations",
		"Courant Number mean: {x} max: {x}",
		"ExecutionTime = {n} s  ClockTime = {n} s",
	},
	"training": {
		"Epoch {n}:  62%|██████▏   | {n}/9000 [{t}<{t}, 3.1it/s, loss={x}]",
		"[rank{n}]: 2026-04-02 {t} INFO trainer.py:{n} step={n} grad_norm={x} cuda memory allocated={n}MiB",
		"{h}:{n}:{n} [0] NCCL INFO Connected all rings, use ring PXN 0 GDR 1",
		"/opt/env/lib/python3.12/site-packages/torch/utils/{w}.py:{n}: UserWarning: {w} is deprecated and will be removed",
		"Saving model checkpoint to /scratch/runs/{w}/checkpoint-{n}",
	},
	"build": {
		"mpicxx -O2 -fopenmp -Wall -Werror=format -I/opt/hdf5/include -c src/{w}/{w}_{w}.cpp -o obj/{w}.o",
		"src/{w}/{w}.cpp:{n}:{n}: warning: unused variable '{w}' [-Wunused-variable]",
		"make[2]: Entering directory '/home/ada/build/{w}'",
		"checking for {w}_{w} in -l{w}... no",
		"-- Installing: /home/ada/.local/include/{w}/{w}.h",
	},
	"table": {
		"{n} {x} {x} {x} {x} {x}",
		"  {n}    {x}    {x}    {n}",
	},
	"syslog": {
		"Apr  2 {t} {h} systemd[1]: Started Session {n} of User ada.",
		"Apr  2 {t} {h} slurmd[{n}]: launch task StepId={n}.0 request from UID:{n} GID:{n} HOST:10.1.{n}.{n} PORT:{n}",
		"Apr  2 {t} {h} kernel: Lustre: scratch-OST{n}: Connection restored to 10.2.0.{n}@o2ib",
		"Apr  2 {t} {h} sshd[{n}]: Accepted publickey for ada from 10.0.0.{n} port {n} ssh2",
		"Apr  2 {t} {h} agent[{n}]: could not refresh {w} {w}, will retry in {n} s",
	},
}

var failureTemplates = []string{
	"srun: error: {h}: task {n}: Segmentation fault (core dumped)",
	"slurmstepd: error: Detected {n} oom_kill events in StepId={n}.batch. Some of the step tasks have been OOM Killed.",
	"[rank{n}]: RuntimeError: CUDA error: an illegal memory access was encountered",
	"FileNotFoundError: [Errno 2] No such file or directory: '/scratch/{w}/{w}_{n}.h5'",
	"ImportError: lib{w}.so.{n}: cannot open shared object file: No such file or directory",
	"[{h}:{n}] *** An error occurred in MPI_Allreduce",
	"src/{w}.cpp:{n}:{n}: error: '{w}' was not declared in this scope",
	"cp: error writing '/scratch/{w}/{w}.dat': No space left on device",
	"/var/spool/slurm/job{n}/slurm_script: line {n}: {w}: command not found",
	"terminate called after throwing an instance of 'std::bad_alloc'",
}

// lastLine ends every generated log. The diagnosis must quote it, which shows that the whole log was scanned.
const lastLine = "tar: results.tar: Cannot write: Disk quota exceeded"

// lineFunc returns line i of a log, including its separator.
type lineFunc func(g generator, i int) string

func newProgramLineFunc(program string) lineFunc {
	return func(g generator, _ int) string {
		return g.expandTemplate(g.pickOne(templatesByProgram[program]...)) + "\n"
	}
}

// generateMixedLine alternates between the programs every linesPerProgram lines.
func generateMixedLine(g generator, i int) string {
	const linesPerProgram = 70
	order := []string{"solver", "training", "build", "table", "syslog"}
	return newProgramLineFunc(order[i/linesPerProgram%len(order)])(g, i)
}

func generateLineWithFailures(g generator, i int) string {
	if i%200 == 199 {
		return g.expandTemplate(g.pickOne(failureTemplates...)) + "\n"
	}
	return generateMixedLine(g, i)
}

func generateProgressBar(g generator, _ int) string {
	return "\r" + g.expandTemplate(templatesByProgram["training"][0])
}

func generateColoredLine(g generator, i int) string {
	first, rest, _ := strings.Cut(strings.TrimSuffix(generateMixedLine(g, i), "\n"), " ")
	return "\x1b[1;32m" + first + "\x1b[0m \x1b[38;5;245m" + rest + "\x1b[0m\n"
}

func generateUnterminatedLine(g generator, i int) string {
	return strings.TrimSuffix(generateMixedLine(g, i), "\n") + " "
}

func generateErrorLine(g generator, _ int) string {
	return g.expandTemplate(failureTemplates[0]) + "\n"
}

func writeLog(path string, generateLine lineFunc, size int) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	defer file.Close()
	out, g := bufio.NewWriterSize(file, 1<<20), newGenerator()
	for i := 0; size > 0; i++ {
		line := generateLine(g, i)
		size -= len(line)
		fmt.Fprint(out, line)
	}
	fmt.Fprint(out, "\n", lastLine, "\n")
	return out.Flush()
}

// generateRuleFiles returns rule files that resemble the built-in ones: four alternatives per rule, made of words that are
// frequent in the logs.
func generateRuleFiles(fileCount, rulesPerFile int) (files []textfile.File) {
	g := newGenerator()
	for i := range fileCount {
		files = append(files, textfile.File{Name: fmt.Sprint("synthetic-", i), Text: g.generateRules(i*rulesPerFile, rulesPerFile)})
	}
	return files
}

func (g generator) generateRules(firstIndex, ruleCount int) string {
	var file strings.Builder
	for i := firstIndex; i < firstIndex+ruleCount; i++ {
		fmt.Fprintf(&file, "- id: synthetic-%d\n  cause: site.synthetic\n  title: Synthetic\n", i)
		file.WriteString("  explain: Synthetic.\n  fixes: [None.]\n  match:\n")
		for range 4 {
			verb := g.pickOne("open", "read", "create", "attach", "resolve", "allocate", "register", "flush", "lock", "map")
			template := g.pickOne("cannot VERB {w} {w}", "failed to VERB the {w} of {w} \\d+", "error: .* VERB {w}_{w}",
				"{w} {w} \\S+ refused to VERB", "invalid {w} for {w}_VERB", "{w}-{w} VERB (?:timed out|aborted)")
			fmt.Fprintf(&file, "    - '%s'\n", g.expandTemplate(strings.Replace(template, "VERB", verb, 1)))
		}
		file.WriteString("  examples: {fires: [x], quiet: [y]}\n")
	}
	return file.String()
}

// literalFreeRule has a pattern without required literals, which forces a fallback scan.
const literalFreeRule = `- {id: literal-free, cause: site.synthetic, title: Synthetic, explain: Synthetic., fixes: [None.],
  match: '\b[a-z]{3}\d{4}[a-z]\s+\d+\b', examples: {fires: [x], quiet: [y]}}`
