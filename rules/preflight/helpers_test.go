package preflight_test

import (
	"encoding/json"
	"io/fs"
	"slices"
	"testing"
	"time"

	"whybot/deploy/samples"
	"whybot/internal/textfile"
	"whybot/rules/autofix"
	"whybot/rules/preflight"
	"whybot/rules/script"
	"whybot/store/cluster"
	"whybot/store/clusterdir"
)

var checkTime = time.Date(2027, 1, 1, 0, 0, 0, 0, time.UTC)

func loadSampleCluster(t testing.TB, name string, omittedFiles ...string) *cluster.Cluster {
	t.Helper()
	return loadCluster(t, samples.Clusters()[name], name, omittedFiles...)
}

func loadCluster(t testing.TB, directory fs.FS, name string, omittedFiles ...string) *cluster.Cluster {
	t.Helper()
	files, err := clusterdir.Read(directory)
	requireNoError(t, err)
	files = slices.DeleteFunc(files, func(file textfile.File) bool { return slices.Contains(omittedFiles, file.Name) })
	c, _, err := files.BuildCluster(name)
	requireNoError(t, err)
	return c
}

func requireNoError(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func checkScript(c *cluster.Cluster, user string, s *script.Script) *preflight.Verdict {
	return preflight.Check(c, s.BuildRequest("slurm"), user, checkTime)
}

func searchFix(c *cluster.Cluster, user string, s *script.Script) autofix.Result {
	fixer := autofix.Fixer{
		Cluster:   c,
		Check:     func(revision *script.Script) *preflight.Verdict { return checkScript(c, user, revision) },
		IsAllowed: func(*script.Script) bool { return true },
	}
	return fixer.Fix(s, fixer.Check(s))
}

// fixScript returns the source of the fixed script, or "" if autofix finds none that can replace s.
func fixScript(c *cluster.Cluster, user string, s *script.Script) string {
	if result := searchFix(c, user, s); result.IsComplete {
		return result.Source
	}
	return ""
}

func formatProblems(verdict *preflight.Verdict) string {
	data, _ := json.Marshal(verdict.Problems) //nolint:errchkjson // Problem has only strings, numbers and booleans.
	return string(data)
}
