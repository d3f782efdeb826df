package preflight_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"whybot/deploy/samples"
	"whybot/rules/script"
	"whybot/store/cluster"
)

var releasesDirectory = flag.String("slurm.replay", "testdata/releases", "the directory of the recordings of each Slurm release")

// recording is a script with the response of a real sbatch.
type recording struct {
	ID       string `json:"id"`
	User     string `json:"user"`
	Script   string `json:"script"`
	Accepted bool   `json:"accepted"`
	Stderr   string `json:"stderr"`

	parsedScript *script.Script
}

func loadRecordings(t testing.TB, path string) []recording {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	var recordings []recording
	for line := range strings.Lines(string(data)) {
		var r recording
		if err := json.Unmarshal([]byte(line), &r); err != nil {
			t.Fatal(err)
		}
		r.parsedScript = script.ParseFile(r.Script)
		recordings = append(recordings, r)
	}
	return recordings
}

// agreement counts the verdicts that differ from sbatch's. refusedCount is the number of scripts that sbatch refused.
type agreement struct{ totalCount, refusedCount, falseRefusalCount, missedRefusalCount int }

// add checks r on c, and reports whether the verdict equals sbatch's. It logs a mismatch.
func (a *agreement) add(t *testing.T, c *cluster.Cluster, r recording) bool {
	t.Helper()
	if a.totalCount++; !r.Accepted {
		a.refusedCount++
	}
	verdict := checkScript(c, r.User, r.parsedScript)
	switch {
	case verdict.IsRefused() != r.Accepted:
		return true
	case r.Accepted:
		a.falseRefusalCount++
		t.Logf("false refusal: %s on %s for %s: %q\nwhybot: %s", r.ID, c.Config.Version, r.User, r.Script, formatProblems(verdict))
	default:
		a.missedRefusalCount++
		t.Logf("missed refusal: %s on %s for %s: %q\nuncertain: %v; %s\nwhybot: %s",
			r.ID, c.Config.Version, r.User, r.Script, verdict.IsFitUncertain, r.Stderr, formatProblems(verdict))
	}
	return false
}

func (a agreement) String() string {
	return fmt.Sprintf("agreed on %d of %d scripts, of which sbatch refused %d; %d false refusals",
		a.totalCount-a.falseRefusalCount-a.missedRefusalCount, a.totalCount, a.refusedCount, a.falseRefusalCount)
}

// require fails t if there is a false refusal, or if fewer than minPercent of the verdicts agree.
func (a agreement) require(t *testing.T, minPercent float64) {
	t.Helper()
	if a.falseRefusalCount > 0 || float64(a.totalCount-a.missedRefusalCount)*100 < minPercent*float64(a.totalCount) {
		t.Errorf("%s; expected at least %v%% and no false refusal", a, minPercent)
	}
}

// TestCheckAgreesWithRecordedReleases replays each NAME-RELEASE.jsonl on the dumps in NAME-RELEASE.
// The scripts of the cluster heron are edge cases, and the others are generated.
func TestCheckAgreesWithRecordedReleases(t *testing.T) {
	paths, err := filepath.Glob(filepath.Join(*releasesDirectory, "*.jsonl"))
	if len(paths) == 0 {
		t.Fatalf("no recordings in %s: %v", *releasesDirectory, err)
	}
	for _, path := range paths {
		name := strings.TrimSuffix(filepath.Base(path), ".jsonl")
		t.Run(name, func(t *testing.T) {
			c := loadCluster(t, os.DirFS(filepath.Join(*releasesDirectory, name)), name)
			var result agreement
			for _, r := range loadRecordings(t, path) {
				result.add(t, c, r)
			}
			t.Log(result)
			if strings.HasPrefix(name, "heron") {
				result.require(t, 97)
			} else {
				result.require(t, 99.5)
			}
		})
	}
}

func TestCheckAgreesWithRecordedSbatch(t *testing.T) {
	for name := range samples.Clusters() {
		c, recordings := loadSampleCluster(t, name), loadRecordings(t, "testdata/"+name+".jsonl")
		var mismatchCount, refusedCount, fixedCount int
		for _, r := range recordings {
			if verdict := checkScript(c, r.User, r.parsedScript); verdict.IsRefused() == r.Accepted {
				mismatchCount++
				t.Logf("%s: sbatch stderr %q, predicted problems %.300s\n%s", r.ID, r.Stderr, formatProblems(verdict), r.Script)
			}
			if !r.Accepted {
				refusedCount++
				fixedCount += min(1, len(fixScript(c, r.User, r.parsedScript)))
			}
		}
		t.Logf("%s: fixed %d of %d refused scripts", name, fixedCount, refusedCount)
		if minFixedCount := refusedCount * 8 / 10; fixedCount < minFixedCount {
			t.Errorf("%s: fixed %d scripts, expected at least %d", name, fixedCount, minFixedCount)
		}
		if maxMismatchCount := len(recordings) / 200; mismatchCount > maxMismatchCount {
			t.Errorf("%s: %d mismatches, expected at most %d", name, mismatchCount, maxMismatchCount)
		}
	}
}

func TestMissingClusterDataCausesNoFalseRefusal(t *testing.T) {
	for name := range samples.Clusters() {
		accepted := slices.DeleteFunc(loadRecordings(t, "testdata/"+name+".jsonl"), func(r recording) bool { return !r.Accepted })
		for _, omittedFiles := range [][]string{{}, {"config.txt"}, {"nodes.txt"}, {"partitions.txt"}, {"qos.txt"}, {"assoc.txt", "users.txt"}} {
			c := loadSampleCluster(t, name, omittedFiles...)
			for _, r := range accepted {
				if verdict := checkScript(c, "", r.parsedScript); verdict.IsRefused() {
					t.Errorf("%s without %v and without a user: false refusal: %.300s", r.ID, omittedFiles, formatProblems(verdict))
				}
			}
		}
	}
}
