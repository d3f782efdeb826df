package clusterdir_test

import (
	"testing"

	"whybot/deploy/samples"
	"whybot/store/clusterdir"
)

// BenchmarkBuildCluster measures the parsing that every command pays at start-up.
func BenchmarkBuildCluster(b *testing.B) {
	files, err := clusterdir.Read(samples.Clusters()["yggdrasil"])
	if err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		if _, _, err := files.BuildCluster("yggdrasil"); err != nil {
			b.Fatal(err)
		}
	}
}
