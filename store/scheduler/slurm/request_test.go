package slurm_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"whybot/store/job"
	"whybot/store/scheduler"
	"whybot/store/scheduler/slurm"
)

func parseRequest(directive string) *job.Request {
	tokens, _ := scheduler.Tokenize(directive)
	return slurm.Dialect{}.BuildRequest(slurm.Dialect{}.ParseArguments(tokens))
}

var ignoreDerivedFields = cmpopts.IgnoreFields(job.Request{}, "Options", "ValidationErrors", "GresRequests")

func TestBuildRequest(t *testing.T) {
	for directive, expected := range map[string]job.Request{
		"-t 24:00":                          {Time: 24},
		"--time=0-12":                       {Time: 720},
		"-t1:00:01":                         {Time: 61},
		"--time 0":                          {Time: job.UnlimitedTime},
		"-t 5 -t 6#-t 7":                    {Time: 6},
		"--time=2h":                         {Incomplete: true},
		"--mem=4gb":                         {Memory: 4096},
		"--mem=1.5G":                        {Incomplete: true},
		"--part a,b -HN2-4":                 {Partitions: []string{"a", "b"}, Nodes: 2, MaxNodes: 4, IsHeld: true},
		"-N 8,2,4":                          {Nodes: 2, MaxNodes: 8, NodeCounts: []int{2, 4, 8}},
		"-N 2-9:3":                          {Nodes: 2, MaxNodes: 8, NodeCounts: []int{2, 5, 8}},
		"-N 2-9:0":                          {Incomplete: true},
		"-N 1,16384":                        {Incomplete: true},
		"-t 2-":                             {Time: 2880},
		"-L a=2,b;a":                        {Licenses: map[string]int{"a": 3, "b": 1}},
		"-L a:2|b":                          {Licenses: map[string]int{"a": 2, "b": 1}},
		"-L a|b,c":                          {Incomplete: true},
		"--gres=gpu:3090:2":                 {Gres: map[string]int{"gpu": 2}, GPUType: "3090", UsesGPUs: true},
		"--tres-per-task=cpu=4,gres/gpu=2":  {CPUsPerTask: 4, GPUsPerTask: 2, UsesGPUs: true},
		"--node=2":                          {Incomplete: true},
		`-J "my #1 job" --tasks-per-node 3`: {Name: "my #1 job", TasksPerNode: 3},
		"--array=1-9:2,20%4":                {ArrayTaskCount: 6, MaxArrayIndex: 20},
		"--mem=0":                           {AllMemory: true},
		"--exclusive":                       {Exclusive: true},
		"--exclusive=user":                  {},
		"--gres=gpu:v100:2,sysfs":           {Gres: map[string]int{"gpu": 2, "sysfs": 1}, GPUType: "v100", UsesGPUs: true},
		"--gpus-per-node=3 -G a100:6":       {Gres: map[string]int{"gpu": 3}, GPUs: 6, GPUType: "a100", UsesGPUs: true},
		"-x n[1-2] --hint=nomultithread":    {Exclude: []string{"n1", "n2"}, ThreadsPerCore: 1},
	} {
		if diff := cmp.Diff(&expected, parseRequest(directive), cmpopts.EquateEmpty(), ignoreDerivedFields); diff != "" {
			t.Errorf("%s (-expected +actual):\n%s", directive, diff)
		}
	}
}

func TestOverriddenHostListsAreValidatedButNotExpanded(t *testing.T) {
	directive := strings.Repeat("-x n[1-199999] ", 20) + "-x n[2-1] -x n[1-2]"
	var req *job.Request
	if allocations := testing.AllocsPerRun(1, func() { req = parseRequest(directive) }); allocations > 10_000 {
		t.Errorf("got %v allocations, expected at most 10000", allocations)
	}
	if !cmp.Equal(req.Exclude, []string{"n1", "n2"}) || len(req.ValidationErrors) != 1 {
		t.Errorf("Exclude = %v, ValidationErrors = %v", req.Exclude, req.ValidationErrors)
	}
}
