package clients_test

import (
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"whybot/store/job"
	"whybot/store/scheduler"
	"whybot/store/scheduler/clients"
	"whybot/store/scheduler/slurm"
)

const fakeSlurmFlag = "-fake-slurm"

// TestMain makes the test binary a command prefix. With fakeSlurmFlag, it prints the variable STDOUT_<name> if that is set,
// and otherwise fails with the message in STDERR_<name>. name is the File of a dump command, or else the command.
// Under env, it reads ENV_STDOUT_<name>. It fails if the command line matches REJECTED_ARGUMENTS.
func TestMain(m *testing.M) {
	if len(os.Args) < 3 || os.Args[1] != fakeSlurmFlag {
		os.Exit(m.Run())
	}
	args, variablePrefix := os.Args[2:], ""
	if args[0] == "env" {
		args, variablePrefix = args[len(slurm.WrapInDefaultEnvironment(nil)):], "ENV_"
	}
	name := args[0]
	for _, command := range slurm.DumpCommands {
		if slices.Equal(slurm.RemoveOptionalArguments(command.Args), slurm.RemoveOptionalArguments(args)) {
			name = command.File
		}
	}
	output, found := os.LookupEnv(variablePrefix + "STDOUT_" + name)
	rejectedPattern := os.Getenv("REJECTED_ARGUMENTS")
	if !found || rejectedPattern != "" && regexp.MustCompile(rejectedPattern).MatchString(strings.Join(args, " ")) {
		fmt.Fprint(os.Stderr, os.Getenv("STDERR_"+name))
		os.Exit(1)
	}
	fmt.Print(output)
}

func newFakeClient(t *testing.T, variables map[string]string) scheduler.Client {
	t.Helper()
	for name, value := range variables {
		t.Setenv(name, value)
	}
	return clients.New("slurm", []string{os.Args[0], fakeSlurmFlag})
}

func TestFetchJobMergesSqueueAndSacct(t *testing.T) {
	const (
		squeuePending = "7_2 ann PENDING p q a 1:00 0:00 cpu=1 Priority\n"
		squeueRunning = "7_1 ann RUNNING p q a 1:00 0:10 cpu=1 None\n"
		sacctPending  = "7_2|ann|PENDING|p|q|a|00:01:00|00:00:00|cpu=1|0:0|\n"
		sacctFailed   = "7_1|ann|FAILED|p|q|a|00:01:00|00:00:10|cpu=1|1:0|\n"
	)
	for name, test := range map[string]struct {
		variables     map[string]string
		expected      []string
		expectedError bool
	}{
		"reason from squeue and exit status from sacct": {
			variables: map[string]string{"STDOUT_squeue": squeueRunning + squeuePending, "STDOUT_sacct": sacctFailed + sacctPending},
			expected:  []string{"7_1/FAILED/", "7_2/PENDING/Priority"},
		},
		"sacct fails":  {variables: map[string]string{"STDOUT_squeue": squeueRunning}, expected: []string{"7_1/RUNNING/None"}},
		"squeue fails": {variables: map[string]string{"STDOUT_sacct": sacctFailed}, expected: []string{"7_1/FAILED/"}},
		"unknown id":   {variables: map[string]string{"STDERR_squeue": "Invalid job id", "STDERR_sacct": "storage is disabled"}},
		"banner": {
			variables: map[string]string{
				"STDOUT_squeue": "2 of your jobs will be purged from scratch on the first of May\n\x1b[0m" + squeuePending,
				"STDOUT_sacct":  "|a|b|c|d|e|f|g|h|i|\n",
			},
			expected: []string{"7_2/PENDING/Priority"},
		},
		"remote variable hides the job": {
			variables: map[string]string{"STDOUT_squeue": "", "ENV_STDOUT_squeue": squeuePending, "STDOUT_sacct": sacctPending},
			expected:  []string{"7_2/PENDING/Priority"},
		},
		"remote variable repeats the job": {
			variables: map[string]string{"STDOUT_squeue": squeuePending + squeuePending}, expected: []string{"7_2/PENDING/Priority"},
		},
		"truncated task list": {
			variables: map[string]string{
				"STDOUT_squeue":     strings.Replace(squeuePending, "7_2", "7_[1,3,", 1),
				"ENV_STDOUT_squeue": strings.Replace(squeuePending, "7_2", "7_[1,3,6]", 1),
			},
			expected: []string{"7_[1,3,6]/PENDING/Priority"},
		},
		"prefix rejects optional arguments": {
			variables: map[string]string{
				"STDOUT_squeue": squeuePending, "STDOUT_sacct": sacctFailed, "REJECTED_ARGUMENTS": "ReqNodes|--duplicates|TotalCPU",
			},
			expected: []string{"7_1/FAILED/", "7_2/PENDING/Priority"},
		},
		"another user's job had the id": {
			variables: map[string]string{"STDOUT_sacct": "7_9|bob|TIMEOUT|p|q|a|00:01:00|00:01:00|cpu=1|0:0|\n" + sacctFailed},
			expected:  []string{"7_1/FAILED/"},
		},
		"unknown to squeue and sacct fails": {
			variables: map[string]string{"STDERR_squeue": "Invalid job id"}, expectedError: true,
		},
	} {
		t.Run(name, func(t *testing.T) {
			id, _ := job.ParseID("7")
			records, err := newFakeClient(t, test.variables).FetchJob(t.Context(), id)
			var actual []string
			for _, r := range records {
				actual = append(actual, r.ID+"/"+r.State+"/"+r.Reason)
			}
			if !slices.Equal(actual, test.expected) || (err != nil) != test.expectedError {
				t.Errorf("got %v, %v; expected %v, error: %v", actual, err, test.expected, test.expectedError)
			}
		})
	}
}

func TestFetchSnapshotRunsSacctmgrOnlyWithAccounting(t *testing.T) {
	for storageType, expectedFileCount := range map[string]int{"none": 4, "slurmdbd": 7} {
		variables := maps.Clone(snapshotOutputs)
		variables["STDOUT_config.txt"] = strings.Replace(variables["STDOUT_config.txt"], "slurmdbd", storageType, 1)
		client := newFakeClient(t, variables)
		if files, err := client.FetchSnapshot(t.Context()); err != nil || len(files) != expectedFileCount {
			t.Errorf("%s: got %d files, %v; expected %d", storageType, len(files), err, expectedFileCount)
		}
	}
}

func TestFetchSnapshotKeepsOnlyPrivateDataOfDatabaseConfig(t *testing.T) {
	const clientSettings = "AccountingStoragePass  = /run/munge\nPrivateData            = none\n\n"
	for sacctmgrOutput, expected := range map[string]string{
		clientSettings: "",
		clientSettings + "SlurmDBD configuration:\nDbdHost = db\nPrivateData = users\n": "SlurmDBD configuration:\nPrivateData = users\n",
	} {
		t.Setenv("STDOUT_sacctmgr", sacctmgrOutput)
		files, err := newFakeClient(t, snapshotOutputs).FetchSnapshot(t.Context())
		actual := ""
		for _, file := range files {
			if file.Name == "database.txt" {
				actual = file.Text
			}
		}
		if err != nil || actual != expected {
			t.Errorf("got %q, %v; expected %q", actual, err, expected)
		}
	}
}
