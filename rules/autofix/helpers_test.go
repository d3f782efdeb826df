package autofix_test

import (
	"testing"
	"time"

	"whybot/deploy/samples"
	"whybot/rules/autofix"
	"whybot/rules/markup"
	"whybot/rules/preflight"
	"whybot/rules/script"
	"whybot/store/cluster"
	"whybot/store/clusterdir"
)

func loadSampleCluster(t testing.TB, name string) *cluster.Cluster {
	t.Helper()
	files, err := clusterdir.Read(samples.Clusters()[name])
	if err != nil {
		t.Fatal(err)
	}
	c, _, err := files.BuildCluster(name)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func checkScript(c *cluster.Cluster, user string, s *script.Script) *preflight.Verdict {
	return preflight.Check(c, s.BuildRequest("slurm"), user, time.Date(2027, 1, 1, 0, 0, 0, 0, time.UTC))
}

func fixScript(c *cluster.Cluster, user string, s *script.Script) autofix.Result {
	fixer := autofix.Fixer{
		Cluster:   c,
		Check:     func(revision *script.Script) *preflight.Verdict { return checkScript(c, user, revision) },
		IsAllowed: func(*script.Script) bool { return true },
	}
	return fixer.Fix(s, fixer.Check(s))
}

func parseJob(options, body string) *script.Script {
	return script.ParseFile("#!/bin/bash\n#SBATCH " + options + "\n" + body + "\n")
}

func formatChanges(result autofix.Result) string { return markup.Join(result.Changes, "; ").String() }
