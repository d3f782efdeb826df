package clients_test

import (
	"maps"
	"strings"
	"testing"
	"time"

	"whybot/internal/testing/expect"
	"whybot/rules/preflight"
	"whybot/rules/script"
	"whybot/store/cluster"
	"whybot/store/clusterdir"
)

// snapshotOutputs maps the variables of the fake prefix to the outputs of a small cluster.
var snapshotOutputs = map[string]string{
	"STDOUT_config.txt": "Configuration data as of 2030-01-01T00:00:00\nAccountingStorageEnforce = associations,limits,qos\n" +
		"AccountingStorageType = accounting_storage/slurmdbd\nClusterName = lab\nEnforcePartLimits = ALL\nJobCompPass = hunter2\n" +
		"Licenses = sim:4\nSLURM_VERSION = 26.11.0\n",
	"STDOUT_partitions.txt": "PartitionName=main\n   Default=YES MaxNodes=UNLIMITED MaxTime=10-00:00:00\n   Nodes=n[1-2]\n   State=UP\n" +
		"   KV={\"note\":\"a DenyAccounts=lab b\"}\n\n" +
		"PartitionName=big\n   Default=NO MaxNodes=UNLIMITED MaxTime=9-00:00:00\n   Nodes=n2\n   State=UP\n",
	"STDOUT_nodes.txt": "NodeName=n1\n   CPUTot=4 RealMemory=8000 State=IDLE ThreadsPerCore=1\n   Partitions=main\n" +
		"   BootTime=8 Jan 14:11\n\nNodeName=n2\n   CPUTot=64 RealMemory=64000 State=IDLE ThreadsPerCore=1\n   Partitions=main,big\n",
	"STDOUT_reservations.txt": "ReservationName=course day StartTime=2030-01-01T08:00:00 EndTime=2030-01-09T08:00:00\n" +
		"   Nodes=n2 PartitionName=big\n",
	"STDOUT_qos.txt":   "Name|Flags|MaxWall\nnormal|DenyOnLimit|\nlong|DenyOnLimit|7-00:00:00\n",
	"STDOUT_assoc.txt": "Cluster|Account|User|QOS|MaxWall\nlab|root||normal|\nlab|home|ann|normal|\nlab|lab|ann|normal,long|01:00:00\n",
	"STDOUT_users.txt": "User|Def Acct|Admin\nann|home|None\n",
}

// acceptedScript needs every kind of record in snapshotOutputs.
const acceptedScript = "#!/bin/sh\n#SBATCH -p big -w n2 -c 64 -A lab -q long -t 2-0 -L sim:2 --reservation='course day'\ntrue\n"

// syncCluster builds the cluster from snapshotOutputs with overrides, and checks that it accepts acceptedScript.
func syncCluster(t *testing.T, overrides map[string]string) (c *cluster.Cluster, storedText string) {
	t.Helper()
	variables := maps.Clone(snapshotOutputs)
	maps.Copy(variables, overrides)
	files, err := newFakeClient(t, variables).FetchSnapshot(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	if c, _, err = clusterdir.Directory(files).BuildCluster("lab"); err != nil {
		t.Fatal(err)
	}
	now := time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)
	for _, problem := range preflight.Check(c, script.ParseFile(acceptedScript).BuildRequest("slurm"), "ann", now).Problems {
		t.Errorf("unexpected problem: %+v", problem)
	}
	for _, file := range files {
		storedText += file.Text
	}
	return c, storedText
}

func TestSyncIgnoresTextOfRemoteShell(t *testing.T) {
	for name, shell := range map[string]struct{ before, after string }{
		"banner":          {"Welcome to login1\n| Name | Used |\nTERM=xterm is set\n/home/ann:\n\n", "Connection closed\n  bye\n| a |\n"},
		"escape sequence": {"\x1b]0;login1\x07", "\x1b[0m"},
	} {
		t.Run(name, func(t *testing.T) {
			overrides := map[string]string{}
			for variable, output := range snapshotOutputs {
				overrides[variable] = strings.ReplaceAll(shell.before+output+shell.after, "\n", "\r\n")
			}
			c, storedText := syncCluster(t, overrides)
			if len(c.SkippedRecords) > 0 || len(c.Nodes) != 2 || len(c.Partitions) != 2 || len(c.QOS) != 2 || len(c.Associations) != 2 ||
				c.Reservations[0].Name != "course day" || !c.DefaultPartition().AccountAccess.IsUnrestricted() {
				t.Errorf("got %+v", c)
			}
			expect.NotContains(t, storedText, "login1", "Connection", "hunter2")
		})
	}
}

func TestSkippedRecordIsNamedAndCausesNoRefusal(t *testing.T) {
	for _, test := range []struct{ file, valid, invalid, expectedWarning string }{
		{"config.txt", "sim:4", "sim:many", `skipped setting "Licenses"`},
		{"nodes.txt", "RealMemory=64000", "RealMemory=lots", `skipped node "n2"`},
		{"partitions.txt", "9-00:00:00", "long", `skipped partition "big"`},
		{"partitions.txt", "10-00:00:00", "long", `skipped partition "main"`},
		{"reservations.txt", "2030-01-01T08:00:00", "Tomorr 08:00", `skipped reservation "course day"`},
		{"qos.txt", "7-00:00:00", "a week", `skipped QOS "long"`},
		{"assoc.txt", "lab|lab|ann", "lab|l|b|ann", `skipped association`},
		{"users.txt", "home|None", "ho|me|None", `skipped user "ann"`},
	} {
		t.Run(test.expectedWarning, func(t *testing.T) {
			variable := "STDOUT_" + test.file
			c, _ := syncCluster(t, map[string]string{variable: strings.Replace(snapshotOutputs[variable], test.valid, test.invalid, 1)})
			if warnings := c.ListSkippedRecords(); len(warnings) != 1 || !strings.HasPrefix(warnings[0], test.expectedWarning) {
				t.Errorf("got %q", warnings)
			}
		})
	}
}

func TestSyncSkipsPartitionsThatShareName(t *testing.T) {
	const otherPartition = "PartitionName=big MaxNodes=1 MaxTime=1:00 Nodes=x1 State=UP\n"
	c, _ := syncCluster(t, map[string]string{"STDOUT_partitions.txt": otherPartition + snapshotOutputs["STDOUT_partitions.txt"]})
	expect.Contains(t, strings.Join(c.ListSkippedRecords(), "\n"), `skipped partition "big"`, "occurs twice")
}

func TestSyncRetriesWithoutRemoteTimeFormat(t *testing.T) {
	reservations := snapshotOutputs["STDOUT_reservations.txt"]
	c, _ := syncCluster(t, map[string]string{
		"STDOUT_reservations.txt":     strings.Replace(reservations, "2030-01-01T08:00:00", "1 Jan 08:00", 1),
		"ENV_STDOUT_reservations.txt": reservations,
	})
	if len(c.SkippedRecords) > 0 || c.Reservations[0].Start.Year() != 2030 {
		t.Errorf("got %+v and %+v", c.SkippedRecords, c.Reservations[0])
	}
}

func TestSyncWorksIfPrefixRejectsOptionalArguments(t *testing.T) {
	if c, _ := syncCluster(t, map[string]string{"REJECTED_ARGUMENTS": "--future|format="}); len(c.Nodes) != 2 || len(c.Associations) != 2 {
		t.Errorf("got %+v", c)
	}
}

func TestSyncFailsWithoutReadableRecords(t *testing.T) {
	for output, expected := range map[string]string{
		"Your account has expired\n": "returned unexpected output", "NodeName=n1 CPUTot=4\n": "returned no readable node",
	} {
		variables := maps.Clone(snapshotOutputs)
		variables["STDOUT_nodes.txt"] = output
		if _, err := newFakeClient(t, variables).FetchSnapshot(t.Context()); err == nil || !strings.Contains(err.Error(), expected) {
			t.Errorf("got %v, expected %q", err, expected)
		}
	}
}
