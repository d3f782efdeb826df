package sites_test

import (
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"
	"testing/synctest"
	"time"

	"github.com/prometheus/client_golang/prometheus/testutil"

	"whybot/deploy/samples"
	"whybot/internal/testing/expect"
	"whybot/internal/testing/testbot"
	"whybot/internal/textfile"
)

func assertNoError(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// breakCluster makes a stored cluster fail to load, as a stricter parser or damage would.
func breakCluster(t *testing.T, b *testbot.Bot, name string) {
	files, err := b.Core.DB.LoadClusterFiles(t.Context(), name)
	assertNoError(t, err)
	assertNoError(t, b.Core.DB.SaveCluster(t.Context(), name, append(files, textfile.File{Name: "z.txt", Text: "unknown format"}), time.Now()))
}

func TestBrokenClusterNeverPassesCheck(t *testing.T) {
	t.Parallel()
	const loadFailure = "`m100` fails to load"
	b := testbot.New(t)
	breakCluster(t, b, "m100")
	for _, arguments := range []string{"sbatch -p m100_usr_prod job.sh", "sbatch -t 5 job.sh", "on m100 sbatch -t 5 job.sh"} {
		expect.Contains(t, b.RunSlashCommand("/whybot check "+arguments), "cannot check", loadFailure)
	}
	script := "```\n#!/bin/bash\n#SBATCH -p m100_usr_prod -N 9999\n./solver\n```"
	expect.Contains(t, b.Ask(testbot.Message{Text: script, MentionsBot: true}).Text, "cannot check", loadFailure)
	expect.Contains(t, b.RunSlashCommand("/whynode r201n01"), loadFailure)
	expect.Contains(t, b.RunSlashCommand("/whybot limits on m100"), loadFailure)

	// The other cluster, and the rules that need no cluster, keep working.
	expect.Contains(t, b.RunSlashCommand("/whybot check sbatch -p shared-cpu -t 30-0 job.sh"), "refused on Yggdrasil")
	expect.Contains(t, b.RunSlashCommand("/whynode cpu116"), "AMD EPYC 7742")
	expect.Contains(t, b.RunSlashCommand("/whybot limits shared-cpu"), "Yggdrasil")
	expect.Contains(t, b.Ask(testbot.Message{Text: testbot.QuotaError}).Text, testbot.QuotaAnswer)
	const metric = "# HELP whybot_cluster_load_errors Stored clusters that fail to load.\n" +
		"# TYPE whybot_cluster_load_errors gauge\nwhybot_cluster_load_errors 1\n"
	assertNoError(t, testutil.CollectAndCompare(b.Core.Metrics, strings.NewReader(metric), "whybot_cluster_load_errors"))

	_, _, err := b.Core.Sites.Import(t.Context(), "m100", samples.Clusters()["m100"])
	assertNoError(t, err)
	expect.Contains(t, b.Ask(testbot.Message{Text: script, MentionsBot: true}).Text, "9999")
}

func TestPartitionSharedWithBrokenClusterIdentifiesNeither(t *testing.T) {
	t.Parallel()
	b := testbot.NewWithoutClusters(t)
	for _, name := range []string{"east", "west"} {
		conf := "ClusterName=" + name + "\nNodeName=n[1-4] CPUs=8\nPartitionName=batch Nodes=ALL\n"
		_, _, err := b.Core.Sites.Import(t.Context(), name, fstest.MapFS{"slurm.conf": {Data: []byte(conf)}})
		assertNoError(t, err)
	}
	breakCluster(t, b, "west")
	expect.Contains(t, b.RunSlashCommand("/whybot check sbatch -p batch -w n2 job.sh"), "cannot check")
}

func TestImportWithoutNodesKeepsSnapshotAge(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		sites := testbot.NewWithoutClusters(t).Core.Sites
		snapshot := fstest.MapFS{"nodes": {Data: []byte("NodeName=n1 CPUs=8")}}
		for i, step := range []struct {
			directory   fs.FS
			expectedAge time.Duration
		}{{snapshot, 0}, {fstest.MapFS{"site.yaml": {Data: []byte("title: Lab")}}, time.Hour}, {snapshot, 0}} {
			_, _, err := sites.Import(t.Context(), "lab", step.directory)
			assertNoError(t, err)
			site, err := sites.FindSite(t.Context(), "lab")
			if assertNoError(t, err); time.Since(site.ImportedAt) != step.expectedAge {
				t.Errorf("step %d: age = %s, expected %s", i, time.Since(site.ImportedAt), step.expectedAge)
			}
			time.Sleep(time.Hour)
		}
	})
}
