package slurm_test

import (
	"strings"
	"testing"

	"whybot/store/cluster"
	"whybot/store/job"
	"whybot/store/scheduler/slurm"
)

func TestParseSqueueIdentifiesBlockingLimit(t *testing.T) {
	for reason, expected := range map[string]job.BlockingLimit{
		"QOSMaxCpuPerUserLimit": {Resource: cluster.CPUs, Scope: "user"},
		"AssocGrpGRES":          {Resource: cluster.GPUs, Scope: "total"},
		"AssocMaxJobsLimit":     {Resource: cluster.RunningJobs, Scope: "user"},
		"PartitionTimeLimit":    {Resource: cluster.Time, Scope: "job"},
		"QOSMinCpuNotSatisfied": {Resource: cluster.CPUs, Scope: "job", IsMinimum: true},
		"Priority":              {},
	} {
		if actual := slurm.ParseSqueue("7 ann PENDING p q a 1:00 0:00 cpu=1 " + reason)[0].BlockingLimit; actual != expected {
			t.Errorf("%s: got %+v, expected %+v", reason, actual, expected)
		}
	}
}

func FuzzJobs(f *testing.F) {
	f.Add("12.0", "12|ann|FAILED|p|q|a|1-00:00:00|00:01:00|cpu=4,mem=2G|1:0|\n12.0||CANCELLED by 7|||||00:00:10||0:9|3K")
	f.Add("12_7", "12_[1-9%2] ann PENDING p (null) a UNLIMITED 0:00 cpu=1,gres/gpu=2 ReqNodeNotAvail, UnavailableNodes:n1")
	f.Fuzz(func(t *testing.T, text, output string) {
		id, _ := job.ParseID(text)
		if strings.Trim(id.String(), "0123456789_+.abcdefghijklmnopqrstuvwxyz") != "" {
			t.Errorf("id %q contains a shell metacharacter", id)
		}
		for _, record := range append(slurm.ParseSqueue(output), slurm.ParseSacct(output, id)...) {
			if record.TaskCount < 1 {
				t.Errorf("TaskCount is less than 1 in %+v", record)
			}
		}
	})
}
