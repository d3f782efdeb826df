package clusterdir_test

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"whybot/store/clusterdir"
)

func TestBuildClusterEnforcesNodeLimit(t *testing.T) {
	const partition = " State=UP MaxTime=UNLIMITED MaxNodes=UNLIMITED\n\n"
	for _, files := range []clusterdir.Directory{
		{{Name: "site.yaml", Text: "cpus:\n  a[1-2]: Zen 4\n  b[1-199999]: Zen 4\n"}},
		{{Name: "site.yaml", Text: "nodes:\n  a[1-2]: {cpus: 1, memory: 1G}\n  b[1-199999]: {cpus: 1, memory: 1G}\n"}},
		{{Name: "site.yaml", Text: "queues:\n  a: {nodes: 'a[1-2]'}\n  b: {nodes: 'b[1-199999]'}\n"}},
		{{Name: "slurm.conf", Text: "ClusterName=c\nNodeName=a[1-2] CPUs=1\nNodeName=b[1-199999] CPUs=1\n"}},
		{{Name: "partitions.txt", Text: "PartitionName=a Nodes=a[1-2]" + partition + "PartitionName=b Nodes=b[1-199999]" + partition}},
	} {
		_, _, err := files.BuildCluster("c")
		if err == nil || !strings.HasPrefix(err.Error(), files[0].Name+":3:") || !strings.Contains(err.Error(), "limit of 200000") {
			t.Errorf("%s: got %v", files[0].Text, err)
		}
	}
}

func FuzzCluster(f *testing.F) {
	f.Add("title: T\ncpus: {'n[1-2]': Zen 4}\ntimezone: UTC\ndocs: {default: 'https://a.example'}\nlogins: {overrides: {U1: b}}", "gcc/13 (D)")
	f.Add("scheduler: pbs\nnodes: {n1: &n {cpus: 4, memory: 1G, gpus: 1}, n2: *n}\nqueues: {q: {nodes: n1, max_time: '1:00'}}",
		"/opt:\na/\na/1")
	f.Fuzz(func(t *testing.T, site, modules string) {
		_, _, err := clusterdir.Directory{{Name: "modules.txt", Text: modules}, {Name: "site.yaml", Text: site}}.BuildCluster("c")
		if err != nil && !strings.HasPrefix(err.Error(), "site.yaml:") && !strings.HasPrefix(err.Error(), "modules.txt:") {
			t.Errorf("the error has no file name: %v", err)
		}
	})
}

func TestDocumentedExamplesLoad(t *testing.T) {
	page, err := os.ReadFile("../../docs/clusters.md")
	examples := regexp.MustCompile("(?s)```yaml\n(.*?)```").FindAllStringSubmatch(string(page), -1)
	if len(examples) == 0 {
		t.Fatal("no YAML example in docs/clusters.md:", err)
	}
	for _, example := range examples {
		if _, _, err := (clusterdir.Directory{{Name: "site.yaml", Text: example[1]}}).BuildCluster("lab"); err != nil {
			t.Error(err)
		}
	}
}
