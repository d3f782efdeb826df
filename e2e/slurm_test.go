//go:build linux

package e2e

import (
	"strings"
	"testing"
	"time"

	"whybot/internal/testing/slurmtest"
)

func TestSyncAndJobWithRealSlurm(t *testing.T) {
	t.Parallel()
	lab := slurmtest.Start(t)
	lab.StartCluster(slurmtest.Cluster{
		Name: "lab",
		Config: []string{
			"SelectType=select/cons_tres", "AccountingStorageEnforce=limits,qos",
			"NodeName=n[1-4] CPUs=8 RealMemory=16000", "PartitionName=batch Nodes=n[1-4] Default=YES Hidden=YES",
		},
		SacctmgrCommands: []string{
			"add qos short MaxWall=01:00:00", "add account astro Cluster=lab", "add user alice Account=astro QOS=short Cluster=lab",
		},
	})
	in := newInstallation(t)
	expectContains(t, in.runCommand("", "cluster", "sync", "lab", "--via", "env "+strings.Join(lab.Env(), " ")), "4 nodes, 1 partition, 2 QOS")

	const script = "#!/bin/sh\n#SBATCH -t 2:00:00 -n 3 --array=1-4\ntrue\n"
	expectContains(t, in.runCommand(script, "check", "--cluster", "lab", "--user", "alice", "--json"), `"verdict":"never_starts"`)
	id, rejection := lab.Submit("alice", script)
	if id == "" {
		t.Fatal(rejection)
	}
	for _, queriedID := range []string{id, id + "_2"} {
		output := in.runCommand("", "job", "--cluster", "lab", queriedID)
		expectContains(t, output, "QOSMaxWallDurationPerJobLimit", "QOS short: 1 hour per job", "3 CPUs")
	}
	lab.Run("scancel " + id)
	for deadline := time.Now().Add(time.Minute); !strings.Contains(in.runCommand("", "job", "--cluster", "lab", id), "State: cancelled\n"); {
		if time.Sleep(time.Second); time.Now().After(deadline) {
			t.Fatal("timed out waiting for the job to be cancelled")
		}
	}
}
