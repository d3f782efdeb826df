package bot_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"whybot/bot/platform"
	"whybot/internal/testing/expect"
	"whybot/internal/testing/testbot"
)

// buildLargeCluster returns the dumps of 20,000 nodes, of which every fiftieth has an older CPU.
func buildLargeCluster() fstest.MapFS {
	var nodes strings.Builder
	for i := range 20_000 {
		feature := map[bool]string{false: "skylake", true: "haswell"}[i%50 == 7]
		fmt.Fprintf(&nodes, "NodeName=nid%05d CoresPerSocket=18\n   CPUAlloc=0 CPUTot=36\n   AvailableFeatures=%s\n"+
			"   RealMemory=187000 Sockets=2\n   State=IDLE ThreadsPerCore=1\n   Partitions=batch\n\n", i, feature)
	}
	return fstest.MapFS{
		"nodes":      {Data: []byte(nodes.String())},
		"partitions": {Data: []byte("PartitionName=batch\n   Default=YES MaxNodes=4096 MaxTime=12:00:00 State=UP\n   Nodes=nid[00000-19999]\n")},
		"slurm.conf": {Data: []byte("ClusterName=large\nPartitionName=staff Nodes=nid[00000-00009] Hidden=YES\n")},
	}
}

func newLargeClusterBot(t testing.TB) *testbot.Bot {
	t.Helper()
	b := testbot.NewWithoutClusters(t)
	if _, _, err := b.Core.Sites.Import(t.Context(), "large", buildLargeCluster()); err != nil {
		t.Fatal(err)
	}
	return b
}

func TestHostListIsNotTruncated(t *testing.T) {
	b := newLargeClusterBot(t)
	for _, text := range []string{"node nid00007", "diagnose srun: error: nid00007: task 0: Illegal instruction"} {
		response := b.RunSlashCommand("/whybot " + text)
		expect.Contains(t, response, "--constraint=")
		expect.NotContains(t, response, "…")
	}
}

func BenchmarkLargeCluster(b *testing.B) {
	fixture, files := newLargeClusterBot(b), buildLargeCluster()
	b.Run("Import", func(b *testing.B) {
		for b.Loop() {
			if _, _, err := fixture.Core.Sites.Import(b.Context(), "large", files); err != nil {
				b.Fatal(err)
			}
		}
	})
	for _, c := range []struct{ name, text string }{
		{"Node", "node nid00007"},
		{"MisspelledNode", "node nid7"},
		{"ValidScript", "check #!/bin/bash\n#SBATCH -N 512 -t 60\nsrun ./solver"},
		{"Autofix", "check #!/bin/bash\n#SBATCH -N 512 -t 2-0 --mem=500G -c 64\nsrun ./solver"},
		{"IllegalInstruction", "diagnose srun: error: nid00007: task 0: Illegal instruction"},
	} {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				// Each handler has its own rate limit.
				fixture.Core.Connect(fixture.Client).HandleSlashCommand(b.Context(), platform.SlashCommand{Name: "/whybot", Text: c.text})
			}
		})
	}
}
