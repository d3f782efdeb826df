//go:build linux

package preflight_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"whybot/internal/testing/slurmtest"
	"whybot/internal/textfile"
	"whybot/rules/autofix"
	"whybot/rules/preflight"
	"whybot/rules/script"
	"whybot/store/cluster"
	"whybot/store/clusterdir"
	"whybot/store/scheduler/slurm"
)

var (
	firstSeed       = flag.Uint64("slurm.seed", 1, "the seed of the first generated cluster")
	clusterCount    = flag.Int("slurm.clusters", 8, "the number of clusters to generate")
	scriptCount     = flag.Int("slurm.scripts", 150, "the number of scripts to submit to each cluster")
	outputDirectory = flag.String("slurm.record", "", "a directory that receives the dumps and verdicts, in the format of testdata/releases")
)

func dumpCluster(lab *slurmtest.Lab) clusterdir.Directory {
	var files clusterdir.Directory
	for _, command := range slurm.DumpCommands {
		files = append(files, textfile.File{Name: command.File, Text: lab.Run(strings.Join(command.Args, " "))})
	}
	return files
}

// saveRecordings writes files to the directory path, and recordings to path.jsonl.
func saveRecordings(t *testing.T, path string, files clusterdir.Directory, recordings []recording) {
	t.Helper()
	requireNoError(t, os.MkdirAll(path, 0o755))
	for _, file := range files {
		requireNoError(t, os.WriteFile(filepath.Join(path, file.Name), []byte(file.Text), 0o644))
	}
	var lines []byte
	for _, r := range recordings {
		line, err := json.Marshal(r)
		requireNoError(t, err)
		lines = append(append(lines, line...), '\n')
	}
	requireNoError(t, os.WriteFile(path+".jsonl", lines, 0o644))
}

// submitAndCancel returns sbatch's response to source, and leaves the queue empty.
func submitAndCancel(lab *slurmtest.Lab, id, user, source string) recording {
	jobID, stderr := lab.Submit(user, source)
	if jobID != "" {
		lab.Run("scancel " + jobID)
	}
	return recording{
		ID: id, User: user, Script: source, Accepted: jobID != "", Stderr: strings.Join(strings.Fields(stderr), " "),
		parsedScript: script.ParseFile(source),
	}
}

// selectFirstPart returns result.Source with the --array of the first, and largest, submission of its plan, if it has one.
func selectFirstPart(result autofix.Result) string {
	if result.ArrayPlan == nil {
		return result.Source
	}
	return script.ParseFile(result.Source).SetOption("array", result.ArrayPlan.FirstPart)
}

// isInScopeOfAutofix is false for a heterogeneous job, for a value that needs a newer release, and for a job that needs another account.
func isInScopeOfAutofix(c *cluster.Cluster, r recording) bool {
	isOutOfScope := func(p *preflight.Problem) bool {
		return p.RequiredRelease != "" || p.Kind == preflight.KindNotAllowed && p.Owner == preflight.OwnerAccount
	}
	return !strings.Contains(r.Script, "hetjob") && !slices.ContainsFunc(checkScript(c, r.User, r.parsedScript).Problems, isOutOfScope)
}

// TestCheckAgreesWithRealSbatch compares verdicts and fixes with a real controller, on generated clusters and scripts.
func TestCheckAgreesWithRealSbatch(t *testing.T) {
	lab := slurmtest.Start(t)
	version := lab.Version()
	release, _ := slurm.ParseRelease(version)
	var scripts, fixes agreement
	fixableCount := 0
	for seed := *firstSeed; seed < *firstSeed+uint64(*clusterCount); seed++ {
		g := generator{rng: rand.New(rand.NewPCG(seed, 0)), release: release}
		generated := g.generateCluster(fmt.Sprint("c", seed))
		lab.StartCluster(generated)
		files := dumpCluster(lab)
		c, _, err := files.BuildCluster(generated.Name)
		requireNoError(t, err)
		t.Logf("cluster %s\n%s\n%s", c.Name, strings.Join(generated.Config, "\n"), strings.Join(generated.SacctmgrCommands, "\n"))
		var recordings []recording
		for i := range *scriptCount {
			r := submitAndCancel(lab, fmt.Sprintf("%s-%03d", c.Name, i), pickOne(g, "alice", "bob"), g.generateScript(c))
			recordings = append(recordings, r)
			if !scripts.add(t, c, r) || r.Accepted {
				continue
			}
			result := searchFix(c, r.User, r.parsedScript)
			if result.Source != "" || result.Obstacle == nil && isInScopeOfAutofix(c, r) {
				fixableCount++
			}
			if fixedSource := selectFirstPart(result); fixedSource != "" {
				fixed := submitAndCancel(lab, r.ID+"-fixed", r.User, fixedSource)
				fixes.add(t, c, fixed)
				recordings = append(recordings, fixed)
			}
		}
		if *outputDirectory != "" {
			saveRecordings(t, filepath.Join(*outputDirectory, c.Name+"-"+release.String()), files, recordings)
		}
	}
	t.Logf("Slurm %s: %s; fixed %d; sbatch refused %d of the fixes", version, scripts, fixes.totalCount, fixes.refusedCount)
	scripts.require(t, 99.5)
	if minFixedCount := fixableCount * 8 / 10; fixes.totalCount < minFixedCount || fixes.refusedCount > 0 {
		t.Errorf("expected at least %d fixes, and none refused", minFixedCount)
	}
}
