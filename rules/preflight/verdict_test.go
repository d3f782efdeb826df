package preflight_test

import (
	"reflect"
	"testing"

	"whybot/rules/preflight"
	"whybot/rules/script"
	"whybot/store/cluster"
)

func TestPartialAssociationListRefusesNoAccount(t *testing.T) {
	c := loadSampleCluster(t, "yggdrasil")
	c.AccountAssociations = nil // Under PrivateData, sacctmgr hides these from ordinary users.
	if verdict := checkScript(c, "", script.ParseFile("#!/bin/bash\n#SBATCH -A unlisted\n")); verdict.IsRefused() {
		t.Errorf("false refusal: %s", formatProblems(verdict))
	}
}

func TestCheckSetsProblemQualifiers(t *testing.T) {
	c := loadSampleCluster(t, "yggdrasil")
	c.FindPartition("public-cpu").Limits.PerJob = cluster.Amounts{cluster.CPUs: 8}
	for _, test := range []struct {
		directive string
		expected  preflight.Problem
	}{
		{"-p public-cpu -c 9", preflight.Problem{Kind: "over-limit", Scope: "job"}},
		{"-p public-cpu --exclusive", preflight.Problem{Kind: "over-limit", Scope: "job", CountsAllocation: true}},
		{"-p shared-cpu --mem=600G", preflight.Problem{Kind: "no-such-node", Scope: "node"}},
		{"-p shared-cpu -C INTEL -c 64", preflight.Problem{Kind: "no-such-node", Scope: "node", SuitableNodesOnly: true}},
		{"-p shared-cpu --gres=gpu:1", preflight.Problem{Kind: "no-such-node", Scope: "node", PartitionLacksGPUs: true}},
		{"-p shared-cpu -C INTEL -w cpu116", preflight.Problem{Kind: "no-such-node", Other: "cpu116"}},
		{"-p shared-gpu -N 12 --gres=gpu:1", preflight.Problem{Kind: "too-few-nodes", Scope: "job"}},
		{"-p shared-cpu -N 6 -c 64", preflight.Problem{Kind: "too-few-nodes", Scope: "job", SuitableNodesOnly: true}},
		{"-p shared-cpu --stepmgr", preflight.Problem{Kind: "unknown", RequiredRelease: "24.05"}},
		{"-p shared-cpu --time=10 --time-min=20", preflight.Problem{Kind: "contradiction", Other: "time"}},
		{"-p shared-cpu --qos=long", preflight.Problem{Kind: "not-allowed", Other: "partition shared-cpu"}},
	} {
		t.Run(test.directive, func(t *testing.T) {
			problems := checkScript(c, "", script.ParseFile("#!/bin/bash\n#SBATCH "+test.directive+"\n")).Problems
			if len(problems) == 0 {
				t.Fatalf("no problem, expected %+v", test.expected)
			}
			first := problems[0]
			actual := preflight.Problem{
				Kind: first.Kind, Scope: first.Scope, Other: first.Other, RequiredRelease: first.RequiredRelease,
				CountsAllocation: first.CountsAllocation, SuitableNodesOnly: first.SuitableNodesOnly, PartitionLacksGPUs: first.PartitionLacksGPUs,
			}
			if !reflect.DeepEqual(actual, test.expected) {
				t.Errorf("first problem = %+v, expected %+v", actual, test.expected)
			}
		})
	}
}
