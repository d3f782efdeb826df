package lookup

import (
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"whybot/internal/testing/expect"
	"whybot/rules"
	"whybot/store/cluster"
	"whybot/store/job"
	"whybot/store/scheduler/slurm"
)

// expectedReplies maps a recorded scenario to substrings of its reply. A key with a release takes precedence for that release.
var expectedReplies = map[string][]string{
	"exit-1":                   {"ended with exit code 1\n"},
	"exit-3":                   {"ended with exit code 3"},
	"exit-11":                  {"either died of signal 11, SIGSEGV, or ended with exit code 11"},
	"exit-11 26.11":            {"script ended with exit code 11"},
	"srun-exit-11":             {"either died of signal 11"},
	"srun-exit-11 26.11":       {"script ended with exit code 11", "first step that failed is 3.0"},
	"segfault":                 {"either died of signal 11, SIGSEGV"},
	"segfault 26.11":           {"Exit code 139 means", "SIGSEGV"},
	"srun-segfault":            {"Exit code 139 means", "SIGSEGV"},
	"segfault-step":            {"died of signal 11, SIGSEGV", "Job: 5.0"},
	"srun-segfault-ignored":    {"step 6.0 was killed by signal 11"},
	"srun-illegal-instruction": {"instruction", "Exit code: 132:0"},
	"srun-memory":              {"used more memory than it asked for", "--mem=100M"},
	"batch-memory":             {"used more memory than it asked for"},
	"srun-sigkill":             {"Exit code 137 means", "SIGKILL"},
	"task-failure":             {"SIGTERM", "another rank failed"},
	"command-missing":          {"exit code 127"},
	"output-unopenable":        {"could not open the job's output file"},
	"timeout":                  {"ran out of wall time"},
	"requeued":                 {"Job 17 is completed", "Times requeued: 1"},
	"requeued 26.11":           {"Job 17 is completed"}, // the job had no first attempt to requeue
	"requeued-pending":         {"The job is waiting: BeginTime", "State: pending", "Times requeued: "},
	"special-exit":             {"requeued and is on hold", "scontrol release 19"},
	"requeue-held":             {"scontrol release 20", "Times requeued: 1"},
	"array-throttled":          {"Array: 22 pending, 1 running, 1 timeout"},
	"array-sparse":             {"Array: 23 pending", ",...] on"},
	"array-truncated":          {"Array: at least 10 pending"},
	"array-long":               {"Array: 150 pending"},
	"array-large":              {"Array: 10000 pending", "scontrol release 24"},
	"array-cancelled":          {"Array: 44 cancelled"},
	"array-failed":             {"exit code 5", "Job: 26_2", "Array: 2 completed, 1 failed"},
	"node-down":                {"requires n2, which is out of service"},
	"het-pending":              {"Components: ", "+0 pending (BeginTime), ", "+1 pending (BeginTime)"},
	"het-component":            {"+1 on Lab", "Requested: closed"},
	"het-failed":               {"exit code 6", "Components: 36+0 failed, 36+1 failed"},
}

func renderJobReply(t *testing.T, c *cluster.Cluster, idText, output string) string {
	t.Helper()
	ruleSet, err := rules.Builtin()
	if err != nil {
		t.Fatal(err)
	}
	id, _ := job.ParseID(idText)
	return buildJobReply(ruleSet, c, slurm.MergeRecords(id, slurm.ParseSqueue(output), slurm.ParseSacct(output, id))).String()
}

func TestRepliesToRecordedJobs(t *testing.T) {
	t.Parallel()
	for _, release := range []string{"22.05", "24.05", "26.11"} {
		archive, err := txtar.ParseFile("testdata/slurm-" + release + ".txtar")
		if err != nil {
			t.Fatal(err)
		}
		c := &cluster.Cluster{Title: "Lab", Config: cluster.Config{Version: release}}
		c.EnsureNode("n2").State = "DOWN"
		for _, file := range archive.Files {
			scenario, idText, _ := strings.Cut(file.Name, " ")
			t.Run(release+"/"+scenario, func(t *testing.T) {
				expected, found := expectedReplies[scenario+" "+release]
				if !found {
					expected, found = expectedReplies[scenario]
				}
				if !found {
					t.Fatal("the scenario has no expected reply")
				}
				actual := renderJobReply(t, c, idText, string(file.Data))
				expect.Contains(t, actual, expected...)
				if !strings.HasPrefix(scenario, "array") {
					expect.NotContains(t, actual, "Array:")
				}
			})
		}
	}
}

func TestRepliesToWaitingJobs(t *testing.T) {
	t.Parallel()
	const request = " main normal lab 10:00 0:00 cpu=1 "
	c := &cluster.Cluster{}
	c.EnsureNode("n1").State = "ALLOCATED"
	for output, expected := range map[string]string{
		"7_[2-9%1] ann PENDING" + request + "JobArrayTaskLimit @":                             "The job is waiting: JobArrayTaskLimit",
		"7 ann PENDING" + request + "ReqNodeNotAvail, May be reserved for other job @n1":      "The job is waiting for nodes that are in use",
		"7 ann PENDING" + request + "None @":                                                  "The job is waiting for the scheduler",
		"7 ann PENDING" + request + "Prolog @":                                                "The job is waiting: Prolog",
		"7 ann PENDING" + request + "SpecialExit @":                                           "scontrol release 7",
		"7 ann RUNNING" + request + "Prolog @\n7|ann|RUNNING|main|||||cpu=1|0:0|":             "waiting for them to be prepared",
		"7+0 ann PENDING" + request + "None @\n7+1 ann PENDING" + request + "PartitionDown @": "The job cannot start: PartitionDown",
	} {
		expect.Contains(t, renderJobReply(t, c, "7", output), expected)
	}
}
