package preflight_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"whybot/rules/preflight"
	"whybot/rules/script"
	"whybot/store/cluster"
)

// loadHeron returns the cluster of edge cases as Slurm 26.11 dumped it, with version in place of its own.
func loadHeron(t *testing.T, version string) *cluster.Cluster {
	t.Helper()
	c := loadCluster(t, os.DirFS("testdata/releases/heron-26.11"), "heron")
	c.Config.Version = version
	return c
}

// checkDirectives checks a script whose directive lines are separated by semicolons.
func checkDirectives(c *cluster.Cluster, user, directives string) *preflight.Verdict {
	return checkScript(c, user, script.ParseFile("#!/bin/bash\n#SBATCH "+strings.ReplaceAll(directives, ";", "\n#SBATCH ")+"\n./solver\n"))
}

// summarizeVerdict returns "fine", or the outcome and the first problem.
func summarizeVerdict(verdict *preflight.Verdict) string {
	if len(verdict.Problems) == 0 {
		return "fine"
	}
	p := verdict.Problems[0]
	summary := fmt.Sprint(map[bool]string{true: "refused ", false: "pending "}[p.Refused], p.Kind, " ", p.Name)
	if p.Resource != "" {
		summary += fmt.Sprintf(" %s %d/%d", p.Resource, p.Requested, p.Limit)
	}
	return strings.TrimSpace(summary + " " + p.RequiredRelease)
}

func TestVerdictFollowsRelease(t *testing.T) {
	for _, test := range []struct{ version, user, directives, expected string }{
		{"22.05.8", "alice", "-p owners", "refused not-allowed lattice"},
		{"23.02.0", "alice", "-p owners", "fine"},
		{"22.05.8", "bob", "-p nobio", "fine"},
		{"26.11.2", "bob", "-p nobio", "refused not-allowed genomics"},
		{"26.11.2", "alice", "-n 600", "refused over-limit physics cpus 600/512"},
		{"26.11.2", "alice", "-p cores -N 1 -n 36 --hint=nomultithread", "fine"},
		{"26.11.2", "bob", "-p half -n 512", "fine"},
		{"26.11.2", "bob", "-p half -n 513", "refused over-limit half cpus 513/512"},
		{"26.11.2", "bob", "-p billed -N 1 -n 60 --mem=200G", "refused over-limit billed billing 110/100"},
		{"22.05.8", "alice", "-N 1 -w c[01-04]", "refused contradiction nodelist"},
		{"23.02.0", "alice", "-N 1 -w c[01-04]", "fine"},
		{"24.05.8", "alice", "--qos=long,normal", "refused bad-value qos 24.11"},
		{"24.11.0", "alice", "--qos=long,normal", "fine"},
		{"24.11.0", "bob", "--qos=normal,long", "refused not-allowed long"},
		{"22.05.8", "alice", "-N 2-8:2", "refused bad-value nodes 23.02"},
		{"24.11.7", "alice", "-L ansys:2|comsol", "refused bad-value licenses 25.05"},
		{"22.05.8", "alice", "--exclusive --oversubscribe", "fine"},
		{"24.05.8", "alice", "--exclusive --oversubscribe", "refused conflict oversubscribe"},
		{"26.05.1", "alice", "--max-pids=9", "refused unknown --max-pids 26.11"},
		{"26.11.2", "alice", "--container-type=oci", "refused unknown --container-type"},
		{"27.05.0", "alice", "--walltime=10", "refused unknown --walltime"},
		{"27.05.0", "alice", "--carbon-budget=3", "fine"},
		{"", "alice", "--exclusive --oversubscribe", "fine"},
		{"", "alice", "-N 1 -w c[01-04]", "fine"},
		{"26.11.2", "alice", "-N 1 -c 65 --hold", "pending no-such-node cpu cpus 65/64"},
		{"25.05.3", "alice", "-n 300;hetjob;-n 300", "refused over-limit physics cpus 600/512"},
		{"26.11.2", "alice", "-n 300;hetjob;-n 300", "refused over-limit physics cpus 600/512"},
		{"26.11.2", "alice", "-n 300;hetjob;-n 200", "fine"},
	} {
		if actual := summarizeVerdict(checkDirectives(loadHeron(t, test.version), test.user, test.directives)); actual != test.expected {
			t.Errorf("%q for %s on Slurm %q: %s, expected %s", test.directives, test.user, test.version, actual, test.expected)
		}
	}
}

func TestLaterComponentInheritsOnlySomeOptions(t *testing.T) {
	c := loadHeron(t, "26.11.2")
	verdict := checkDirectives(c, "alice", "-p gpu --gres=gpu:1 --mem=400G;hetjob;-p gpu;hetjob;-p cpu")
	const expected = "refused no-such-node cpu memory 409600/250000"
	if actual := summarizeVerdict(verdict); actual != expected || verdict.Component != 2 || len(verdict.Problems) != 1 {
		t.Errorf("component %d: %s, expected only %q in component 2", verdict.Component, formatProblems(verdict), expected)
	}
}

func TestUnknownParentAccountsAreReportedAsUnchecked(t *testing.T) {
	c := loadCluster(t, os.DirFS("testdata/releases/heron-24.05"), "heron") // Its assoc.txt has no column ParentName.
	for _, test := range []struct{ user, directives string }{{"alice", "-p owners"}, {"alice", "-n 600"}, {"bob", "-p nobio"}} {
		verdict := checkDirectives(c, test.user, test.directives)
		mentionsParents := slices.ContainsFunc(verdict.Unchecked, func(text string) bool { return strings.Contains(text, "ParentName") })
		if len(verdict.Problems) > 0 || !mentionsParents {
			t.Errorf("%q for %s: %s, unchecked %q", test.directives, test.user, summarizeVerdict(verdict), verdict.Unchecked)
		}
	}
}

func TestFutureNodesKeepFitChecks(t *testing.T) {
	for _, test := range []struct {
		isDumped             bool
		directives, expected string
	}{
		{true, "--mem=2T", "refused no-such-node cpu memory 2097152/1000000"},
		{true, "--mem=500G", "pending out-of-service c17"},
		{false, "--mem=2T", "pending no-such-node cpu memory 2097152/250000"},
		{false, "--mem=2G", "fine"},
	} {
		c := loadHeron(t, "26.11.2")
		p, node := c.FindPartition("cpu"), c.EnsureNode("c17")
		if test.isDumped {
			node.State, node.Hardware = "FUTURE", c.FindNode("c01").Hardware
			node.Memory = 1000000
		}
		p.AddNode(node)
		p.Kinds = cluster.GroupByHardware(p.Nodes)
		if actual := summarizeVerdict(checkDirectives(c, "alice", test.directives)); actual != test.expected {
			t.Errorf("%q, node dumped %v: %s, expected %s", test.directives, test.isDumped, actual, test.expected)
		}
	}
}
