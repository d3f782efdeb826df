package rules_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"whybot/rules"
	"whybot/store/cluster"
	"whybot/store/job"
)

func TestSuspects(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		paste            string
		expected         []int
		indicatesFailure bool
	}{
		{"step 1\nflux: failed to warm the cache\n1: ERROR: tile 4 is bent\n2: ERROR: tile 9 is bent\nflux: aborting", []int{3, 2, 5}, true},
		{"ERROR: a is bent\nERROR: b is bent\nERROR: c is bent\nERROR: d is bent", []int{1, 2, 3}, true},
		{"step 1, error: 0.0031\nfinished with no errors", nil, false},
		{"Is anyone going to lunch?", nil, false},
		{"ERROR: tile 4 is bent\nThe run completed successfully", []int{1}, false},
		{"write: Disk quota exceeded", nil, true},
	} {
		d := diagnoseText(loadBuiltin(t), nil, c.paste)
		var lines []int
		for _, suspect := range d.Suspects {
			lines = append(lines, suspect.Line)
		}
		if !slices.Equal(lines, c.expected) || d.IndicatesFailure != c.indicatesFailure {
			t.Errorf("%q: got %+v, IndicatesFailure: %v", c.paste, d.Suspects, d.IndicatesFailure)
		}
	}
}

func TestNeeds(t *testing.T) {
	t.Parallel()
	const exited, rejected = "srun: error: n7: task 3: Exited with exit code 1\n",
		"sbatch: error: Batch job submission failed: Requested node configuration is not available\n"
	const killed = "slurmstepd: error: Detected 1 oom_kill event in StepId=41.0. Some of the step tasks have been OOM Killed.\n"
	sites := readSampleSites(t)
	for _, c := range []struct {
		cluster, paste string
		expected       rules.Need
	}{
		{"", exited, rules.NeedsFirstError},
		{"", "write: Disk quota exceeded\n" + exited, ""},
		{"", "Why?\nJobState=PENDING Reason=Priority", ""},
		{"", killed, rules.NeedsScript},
		{"", "```\n#!/bin/bash\n#SBATCH --mem=4G\n./solver\n```\n" + killed, ""},
		{"", rejected, ""},
		{"yggdrasil", rejected, rules.NeedsScript},
	} {
		d := diagnoseText(loadBuiltin(t), sites[c.cluster].cluster, c.paste)
		if d.Findings[0].Needs != c.expected || slices.ContainsFunc(d.Findings[1:], func(f *rules.Finding) bool { return f.Needs != "" }) {
			t.Errorf("%q on %q: %s needs %q", c.paste, c.cluster, d.Findings[0].Rule, d.Findings[0].Needs)
		}
	}
}

func TestBlames(t *testing.T) {
	t.Parallel()
	const ecc = "CUDA error: uncorrectable ECC error encountered\n"
	sites := readSampleSites(t)
	for _, c := range []struct {
		cluster, paste string
		expected       rules.Blame
		nodes          string
	}{
		{"yggdrasil", "srun: error: Node failure on CPU116.cluster.example", rules.BlamesNode, "cpu116"},
		{"yggdrasil", "srun: error: Node failure on elsewhere7", rules.BlamesNode, ""},
		{"", "srun: error: Node failure on n7.cluster.example", rules.BlamesNode, "n7"},
		{"", ecc + "srun: error: g4: task 0: Exited with exit code 1", rules.BlamesNode, "g4"},
		{"", ecc + "srun: error: g[4-5]: tasks 0-7: Exited with exit code 1", rules.BlamesNode, ""},
		{"", "n1:77:99 [0] NCCL WARN NET/IB : Got completion from peer n2<4100> with error 12, opcode 0", rules.BlamesNode, "n2"},
		{"", "n1:77:99 [0] NCCL WARN NET/IB : Got completion from peer 10.0.0.2<4100> with error 12, opcode 0", rules.BlamesNode, "n1"},
		{"", "squeue: error: Unable to contact slurm controller (connect failure)", rules.BlamesCluster, ""},
		{"", "cp: cannot create regular file 'a': Text file busy", "", ""},
		{"", "srun: error: n[1-2]: tasks 0-7: Segmentation fault", "", "n1 n2"},
	} {
		best := diagnoseText(loadBuiltin(t), sites[c.cluster].cluster, c.paste).Findings[0]
		if best.Blames != c.expected || strings.Join(best.Nodes, " ") != c.nodes {
			t.Errorf("%q: %s blames %q on %v", c.paste, best.Rule, best.Blames, best.Nodes)
		}
	}
}

func TestRuleErrorContainsNoPastedText(t *testing.T) {
	t.Parallel()
	for _, template := range []string{"int(%s)", "float(%s)", "string(duration(%s))", "[1][%s == nil ? 0 : 5]", "sum([1, %s])"} {
		title := strings.ReplaceAll(template, "%s", `log.find("hunter.").line`)
		d := diagnoseText(addInlineRules(t, "own title: '{{ "+title+" }}'"), nil, "own\nhunter2")
		if len(d.RuleErrors) != 1 || d.RuleErrors[0].RuleID != "own" || strings.Contains(d.RuleErrors[0].Error(), "hunter2") {
			t.Errorf("%s: %v", template, d.RuleErrors)
		}
	}
}

func TestJobOutputSuppressesPreflightRejection(t *testing.T) {
	t.Parallel()
	const script = "```\n#!/bin/bash\n#SBATCH --partition=nowhere\n./solver\n```\n"
	yggdrasil := readSampleSites(t)["yggdrasil"].cluster
	if d := diagnoseText(loadBuiltin(t), yggdrasil, script); !d.IsRejected() {
		t.Errorf("script without output: got %+v, expected a rejection", d.Verdict)
	}
	if d := diagnoseText(loadBuiltin(t), yggdrasil, script+"Segmentation fault (core dumped)"); d.IsRejected() || d.FixedScript != "" {
		t.Errorf("script with output: got %+v, expected no rejection and no fix", d.Verdict)
	}
}

func TestFixesContainRecordJobID(t *testing.T) {
	t.Parallel()
	record := &job.Record{Present: true, ID: "4212_[1-9]", State: "PENDING", Reason: "JobHeldUser"}
	fromRecord := loadBuiltin(t).Diagnose(rules.NewRecordInput(record, &cluster.Cluster{}, time.Time{}))
	pasted := diagnoseText(loadBuiltin(t), nil, "Why?\nJobState=PENDING Reason=JobHeldUser")
	for expected, d := range map[string]rules.Diagnosis{"`scontrol release 4212`": fromRecord, "`scontrol release JOBID`": pasted} {
		if fix := d.Findings[0].Fixes[0].String(); !strings.Contains(fix, expected) {
			t.Errorf("%q lacks %s", fix, expected)
		}
	}
}
