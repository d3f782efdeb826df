package rules_test

import (
	"strings"
	"testing"
	"time"

	"whybot/internal/textfile"
	"whybot/rules"
	"whybot/rules/facts"
	"whybot/rules/pack"
	"whybot/store/cluster"
	"whybot/store/job"
)

func diagnoseRecord(t testing.TB, set *rules.Set, record job.Record) rules.Diagnosis {
	t.Helper()
	record.Present, record.ID = true, "4212"
	d := set.Diagnose(rules.NewRecordInput(&record, &cluster.Cluster{}, time.Time{}))
	if len(d.RuleErrors) > 0 {
		t.Fatal(d.RuleErrors)
	}
	return d
}

// formatAnswer returns "id: title" of the top finding, or "" if d is not confident.
func formatAnswer(d rules.Diagnosis) string {
	if !d.IsConfident() {
		return ""
	}
	return d.Findings[0].Rule + ": " + d.Findings[0].Title.String()
}

func newPendingRecord(reason string) job.Record {
	return job.Record{State: job.StatePending, Reason: reason}
}

func newFailedRecord(exitCode, signal int) job.Record {
	return job.Record{State: job.StateFailed, ExitCode: exitCode, Signal: signal}
}

// recordCases pairs a record with the rule that answers it, or "" for none, and with a substring of the title.
var recordCases = []struct {
	record        job.Record
	ruleID, title string
}{
	{job.Record{State: "RUNNING"}, "", ""},
	{job.Record{State: "RUNNING", Reason: "Priority"}, "", ""},
	{job.Record{State: "COMPLETED"}, "", ""},
	{job.Record{State: "SUSPENDED"}, "", ""},
	{job.Record{State: "REQUEUED"}, "", ""},
	{job.Record{State: "COMPLETED", StepOutOfMemory: true}, "record-out-of-memory", "memory"},
	{job.Record{State: "COMPLETED", FailedStep: &job.Record{ID: "4212.0", Signal: 11}}, "record-step-failed", "4212.0"},
	{job.Record{State: "OUT_OF_MEMORY", Signal: 125}, "record-out-of-memory", "memory"},
	{job.Record{State: "TIMEOUT", Signal: 15}, "slurm-time-limit", "wall time"},
	{job.Record{State: "DEADLINE"}, "time-limit-reached", "time limit"},
	{job.Record{State: "CANCELLED", Reason: "JobHeldUser"}, "slurm-cancelled", "cancelled"},
	{job.Record{State: "CANCELLED", Signal: 53}, "slurm-output-unopenable", "output file"},
	{job.Record{State: "PREEMPTED"}, "slurm-preempted", ""},
	{job.Record{State: "NODE_FAIL", ExitCode: 1}, "slurm-node-failed", "node"},
	{job.Record{State: "BOOT_FAIL"}, "slurm-prolog-failed", "node"},

	{newFailedRecord(1, 0), "record-failed", "exit code 1"},
	{newFailedRecord(11, 0), "record-failed", "exit code 11"},
	{newFailedRecord(1, 11), "record-failed", "signal 11"},
	{newFailedRecord(0, 9), "record-failed", "signal 9"},
	{newFailedRecord(0, 4), "died-of-fault-signal", "SIGILL"},
	{newFailedRecord(0, 11), "died-of-fault-signal", "SIGSEGV"},
	{newFailedRecord(0, 6), "died-of-signal", "SIGABRT"},
	{newFailedRecord(0, 53), "slurm-output-unopenable", "output file"},
	{newFailedRecord(127, 0), "known-exit-code", "127"},
	{newFailedRecord(132, 0), "illegal-instruction", "instruction"},
	{newFailedRecord(137, 0), "died-of-signal", "Exit code 137"},
	{newFailedRecord(139, 0), "died-of-fault-signal", "Exit code 139"},
	{newFailedRecord(143, 0), "died-of-signal", "SIGTERM"},

	{newPendingRecord(""), "job-shown-waiting", "queue"},
	{newPendingRecord("BurstBufferStageIn"), "", ""},
	{newPendingRecord("OutOfMemory"), "slurm-out-of-memory", "memory"},
	{newPendingRecord("Priority"), "slurm-pending-its-turn", "Priority"},
	{job.Record{State: "PENDING", Reason: "BeginTime", ExitCode: 139}, "slurm-pending-its-turn", "BeginTime"},
	{job.Record{State: "PENDING", Reason: "BeginTime", ExitCode: 132}, "slurm-pending-its-turn", "BeginTime"},
	{job.Record{State: "PENDING", Reason: "BeginTime", Signal: 53}, "slurm-pending-its-turn", "BeginTime"},
	{newPendingRecord("ReqNodeNotAvail, May be reserved for other job"), "slurm-pending-nodes-busy", "waiting"},
	{newPendingRecord("ReqNodeNotAvail"), "slurm-pending-blocked", "ReqNodeNotAvail"},
	{newPendingRecord("ReqNodeNotAvail, Reserved for maintenance"), "slurm-pending-for-maintenance", "maintenance"},
	{newPendingRecord("Nodes required for job are DOWN, DRAINED or reserved"), "slurm-nodes-unavailable", "down"},
	{newPendingRecord("QOSMaxWallDurationPerJobLimit"), "slurm-pending-on-limit", "will not start"},
	{newPendingRecord("AssocGrpCpuLimit"), "slurm-pending-on-limit", "waiting"},
	{newPendingRecord("MaxCpuPerAccount"), "slurm-pending-on-limit", "waiting"},
	{newPendingRecord("Job's QOS not permitted to use this partition (gpu allows high not normal)"), "slurm-qos-invalid", "QOS"},
}

func TestRecordDiagnosis(t *testing.T) {
	t.Parallel()
	for name, set := range map[string]*rules.Set{"lazy": loadBuiltin(t), "eager": rules.CompileEagerSet(t)} {
		for _, testCase := range recordCases {
			ruleID, title, _ := strings.Cut(formatAnswer(diagnoseRecord(t, set, testCase.record)), ": ")
			if ruleID != testCase.ruleID || !strings.Contains(title, testCase.title) {
				t.Errorf("%s: %+v: got %s with title %q, expected %s with %q", name, testCase.record, ruleID, title, testCase.ruleID, testCase.title)
			}
		}
	}
}

func TestPendingRecordIsAnsweredLikePastedReason(t *testing.T) {
	t.Parallel()
	files, err := pack.Read()
	if err != nil {
		t.Fatal(err)
	}
	table, err := facts.ParseTable(files.Tables["slurm_reason"])
	if err != nil || len(table.Rows) == 0 {
		t.Fatalf("got %d rows and error %v", len(table.Rows), err)
	}
	for _, row := range table.Rows {
		for _, reason := range append([]string{row.Code}, row.Aliases...) {
			expected := formatAnswer(diagnoseText(loadBuiltin(t), nil, "Why?\n```\nJobState=PENDING Reason="+reason+"\n```"))
			if actual := formatAnswer(diagnoseRecord(t, loadBuiltin(t), newPendingRecord(reason))); actual != expected {
				t.Errorf("%s: got %q for the record, and %q for the paste", reason, actual, expected)
			}
		}
	}
}

func TestSiteRulesOnRecords(t *testing.T) {
	t.Parallel()
	timeout, gpuLimit := job.Record{State: "TIMEOUT"}, newPendingRecord("QOSMaxGRESPerUser")
	for name, testCase := range map[string]struct {
		keys     string
		record   job.Record
		expected string
	}{
		"condition on a field":     {`id: own, when: record.state == "RUNNING" && common.asks`, job.Record{State: "RUNNING"}, "own: 4212"},
		"pattern for a reason":     {`id: own, match: 'QOSMax(?P<n>GRES)', when: hit.groups.n == "GRES"`, gpuLimit, "own: 4212"},
		"pattern for a state":      {`id: own, match: '^SUSPENDED$'`, job.Record{State: "SUSPENDED"}, "own: 4212"},
		"unless":                   {`id: own, match: SUSPENDED, unless: ENDED`, job.Record{State: "SUSPENDED"}, ""},
		"record key":               {`id: own, match: other words, record: record.exit_code == 7`, newFailedRecord(7, 0), "own: 4212"},
		"false record key":         {`id: own, match: other words, record: record.exit_code == 7`, job.Record{State: "RUNNING"}, ""},
		"empty log and question":   {"id: own, when: 'log.has(`\\S`) || question.has(`\\S`)'", job.Record{State: "RUNNING"}, ""},
		"override inherits":        {`id: slurm-time-limit, match: DUE TO TIME LIMIT`, timeout, "slurm-time-limit: 4212"},
		"override with record key": {`id: slurm-time-limit, match: DUE TO TIME LIMIT, record: "false"`, timeout, ""},
		"override reads the reason": {
			`id: slurm-pending-its-turn, match: 'Reason=(?P<reason>\w+)', when: hit.groups.reason == "Priority"`,
			newPendingRecord("Priority"), "slurm-pending-its-turn: 4212",
		},
	} {
		set := addRules(t, loadBuiltin(t), "- {"+testCase.keys+", cause: own.x, title: '{{ job_id }}', examples: {fires: a, quiet: b}}")
		if actual := formatAnswer(diagnoseRecord(t, set, testCase.record)); actual != testCase.expected {
			t.Errorf("%s: got %q, expected %q", name, actual, testCase.expected)
		}
	}
}

func TestRecordKeyIsValidated(t *testing.T) {
	t.Parallel()
	for keys, expected := range map[string]string{
		"when: 'true', record: record.present":      "`record` needs a `match`",
		"match: words, record: record.state":        "`record` must be true or false",
		"match: words, record: record.stat == 'x'":  "unknown name stat",
		"match: words, record: hit.line == 'words'": "unknown name hit",
	} {
		text := "- {id: own, " + keys + ", cause: own.x, title: x, examples: {fires: a, quiet: b}}"
		if _, err := loadBuiltin(t).WithFiles(textfile.File{Text: text}); err == nil || !strings.Contains(err.Error(), expected) {
			t.Errorf("%s: got error %v, expected %q", keys, err, expected)
		}
	}
}

func BenchmarkDiagnoseRecords(b *testing.B) {
	set := loadBuiltin(b)
	for b.Loop() {
		for _, testCase := range recordCases {
			diagnoseRecord(b, set, testCase.record)
		}
	}
}
