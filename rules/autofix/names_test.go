package autofix_test

import (
	"slices"
	"testing"

	"whybot/store/cluster"
)

func TestFixReplacesOnlyUnambiguousNames(t *testing.T) {
	for _, test := range []struct{ options, missingPartition, version, expected string }{
		{options: "-p bigmem", expected: "-p shared-bigmem"},
		{options: "-p shared-mem", expected: "-p shared-bigmem"},
		{options: "-p shared-bigme", expected: "-p shared-bigmem"},
		{options: "-p Shared_CPU", expected: "-p shared-cpu"},
		{options: "-p shared-bigme", missingPartition: "shared-bigmem"},
		{options: "-p shared-cpu", missingPartition: "shared-cpu"}, // The nearest name, shared-gpu, requires a GPU.
		{options: "-p shared-xpu"},
		{options: "-p shared"},
		{options: "-p compute"},
		{options: "-p shared-cpu --container-type=x", version: "26.11.2"},
		{options: "-p shared-cpu --container-idd=x", version: "26.11.2", expected: "-p shared-cpu --container-id=x"},
	} {
		c := loadSampleCluster(t, "yggdrasil")
		c.Partitions = slices.DeleteFunc(c.Partitions, func(p *cluster.Partition) bool { return p.Name == test.missingPartition })
		if test.version != "" {
			c.Config.Version = test.version
		}
		expected := ""
		if test.expected != "" {
			expected = parseJob(test.expected, "./a").Source
		}
		if actual := fixScript(c, "alice", parseJob(test.options, "./a")).Source; actual != expected {
			t.Errorf("%+v: got %q, expected %q", test, actual, expected)
		}
	}
}
