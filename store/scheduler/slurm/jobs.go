package slurm

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"whybot/store/cluster"
	"whybot/store/hostlist"
	"whybot/store/job"
	"whybot/store/units"
)

// BuildSqueueCommand returns the query for id to the controller, which retains a job for a few minutes after it ends.
// Like BuildSacctCommand, it does not request the job's name, command or paths.
func BuildSqueueCommand(id job.ID) []string {
	return []string{"squeue", "--noheader", "--all", "--states=all", "--jobs=" + id.WithoutStep().String(),
		"--Format=JobArrayID:200,UserName:80,State:40,Partition:200,QOS:80,Account:80,TimeLimit:20,TimeUsed:20,tres-alloc:400,Reason:200" +
			requiredNodesColumn}
}

// BuildSacctCommand returns the query for id to the accounting database.
func BuildSacctCommand(id job.ID) []string {
	return []string{"sacct", "--noheader", "--parsable2", "--allusers", allAttemptsOption, "--jobs=" + id.WithoutStep().String(),
		"--format=JobID,User,State,Partition,QOS,Account,Timelimit,Elapsed,ReqTRES,ExitCode,MaxRSS" + cpuTimeColumn}
}

var (
	// recordIDPattern matches the id at the end of a first column, which may start with the unterminated text of a login shell.
	recordIDPattern = regexp.MustCompile(`\d+(?:[_+]\d+|_\[[\d,:%.-]*\]?)?(?:\.[\w+]+)?$`)
	taskListPattern = regexp.MustCompile(`^\S*?_\[[^\]\s]*\]`)
	statePattern    = regexp.MustCompile(`^[A-Z_+]{4,}(?: |$)`)
)

// ParseSqueue parses the output of the command from BuildSqueueCommand. It skips the lines that are not records.
func ParseSqueue(output string) []*job.Record {
	var records []*job.Record
	isListed := map[string]bool{}
	for _, line := range iterateLines(output) {
		line = taskListPattern.ReplaceAllString(line, "$0 ") // no space follows a list that is wider than its column
		cells, requiredNodes := strings.Fields(strings.ReplaceAll(line, "(null)", "-")), ""
		if last := len(cells) - 1; last >= 9 && strings.HasPrefix(cells[last], "@") {
			cells, requiredNodes = cells[:last], cells[last][1:]
		}
		r := parseCommonColumns(cells)
		if r == nil || isListed[r.ID] { // with SQUEUE_PRIORITY, a job has a row for each of its partitions
			continue
		}
		// Drop the node list from "ReqNodeNotAvail, UnavailableNodes:n1".
		r.Reason, _, _ = strings.Cut(strings.Join(cells[9:], " "), ", UnavailableNodes")
		r.BlockingLimit = parseLimitReason(r.Reason)
		r.RequiredNodes, _ = hostlist.Expand(strings.TrimPrefix(requiredNodes, "-"))
		records, isListed[r.ID] = append(records, r), true
	}
	return records
}

// ParseSacct parses the output of the command from BuildSacctCommand, and returns the last attempt of each job.
// If id has a step, the result describes only that step; otherwise each step is merged into the record of its job.
func ParseSacct(output string, id job.ID) []*job.Record {
	var attempts [][]accountingRow // the row of a job, followed by those of its steps
	for _, line := range iterateLines(output) {
		switch row, lastIndex := parseAccountingRow(line), len(attempts)-1; {
		case row.record == nil:
		case !strings.Contains(row.record.ID, ".") || isTaskRange(row.record):
			attempts = append(attempts, []accountingRow{row})
		case lastIndex >= 0:
			attempts[lastIndex] = append(attempts[lastIndex], row)
		}
	}
	var records []*job.Record
	for _, rows := range selectLastAttempts(attempts) {
		if !id.HasStep() {
			records = append(records, combineSteps(rows[0], rows[1:]))
		} else if i := slices.IndexFunc(rows, func(row accountingRow) bool { return row.record.ID == id.String() }); i >= 0 {
			records = append(records, describeStep(rows[0], rows[i]))
		}
	}
	return records
}

func parseAccountingRow(line string) accountingRow {
	cells := strings.Split(line, "|")
	r := parseCommonColumns(cells)
	if r == nil || len(cells) < 11 {
		return accountingRow{}
	}
	exitCode, signal, _ := strings.Cut(cells[9], ":")
	r.ExitCode, _ = strconv.Atoi(exitCode)
	r.Signal, _ = strconv.Atoi(signal)
	r.PeakMemory, _ = units.ParseMemory(cells[10])
	return accountingRow{
		record: r, usedNoCPU: len(cells) > 11 && cells[11] == "00:00:00",
		isCancelledByRoot: cells[2] == "CANCELLED by 0" || cells[2] == "CANCELLED by root",
	}
}

// parseCommonColumns parses the first nine columns, which are the same for squeue and sacct. It returns nil if cells is no record.
func parseCommonColumns(cells []string) *job.Record {
	if len(cells) < 10 || !recordIDPattern.MatchString(cells[0]) || !statePattern.MatchString(cells[2]) {
		return nil
	}
	for i, cell := range cells[:9] {
		cells[i] = strings.TrimPrefix(cell, "-")
	}
	// Drop the user id from "CANCELLED by 1042".
	state, _, _ := strings.Cut(cells[2], " ")
	r := &job.Record{Present: true, User: cells[1], State: state, Partition: cells[3], QOS: cells[4], Account: cells[5]}
	r.Time, _ = units.ParseTime(cells[6])
	if elapsed, _ := units.ParseTime(cells[7]); elapsed != job.UnlimitedTime { // ParseTime returns UnlimitedTime for 0:00
		r.Elapsed, r.ElapsedText = elapsed, cells[7]
	}
	r.ID, r.TaskCount, r.IsTaskCountPartial = parseTaskList(recordIDPattern.FindString(cells[0]))
	amounts := (&record{fields: []field{{key: "TRES", value: cells[8]}}}).getAmounts("TRES")
	r.Nodes, r.CPUs, r.Memory, r.GPUs = amounts[cluster.Nodes], amounts[cluster.CPUs], amounts[cluster.Memory], amounts[cluster.GPUs]
	return r
}

// maxTaskListLength is the number of characters of an array's task list that the ID of a record shows.
const maxTaskListLength = 40

// parseTaskList counts the tasks of an id such as 7_[1-5,9%2], and abbreviates a long list. isPartial reports that Slurm truncated it.
func parseTaskList(id string) (shortID string, taskCount int, isPartial bool) {
	arrayID, list, isList := strings.Cut(id, "_[")
	if !isList {
		return id, 1, false
	}
	list, isClosed := strings.CutSuffix(list, "]")
	indices, _, _ := strings.Cut(list, "%")
	removeLastItem := func(text string) string { return text[:max(strings.LastIndex(text, ","), 0)] }
	if isPartial = !isClosed && indices == list || strings.Contains(indices, "..."); isPartial {
		indices = removeLastItem(indices)
	}
	if isPartial || len(list) > maxTaskListLength {
		list = removeLastItem(indices[:min(len(indices), maxTaskListLength)]) + ",..."
	}
	array, _ := parseArray(indices)
	return arrayID + "_[" + list + "]", max(array.taskCount, 1), isPartial
}

var (
	limitReasonPattern = regexp.MustCompile(`^(?:QOS|Assoc|Partition)?(Max|Min|Grp)?(\w+?)` +
		`(?:Per(Job|Node|User|Account))?(?:Limit|NotSatisfied)?$`)
	reasonResources = map[string]cluster.Resource{
		"Cpu": cluster.CPUs, "Node": cluster.Nodes, "Memory": cluster.Memory, "Mem": cluster.Memory, "GRES": cluster.GPUs,
		"Jobs": cluster.RunningJobs, "Job": cluster.RunningJobs, "WallDuration": cluster.Time, "Time": cluster.Time,
	}
)

// parseLimitReason returns the limit that a pending reason such as QOSMaxCpuPerUserLimit names, or the zero value.
func parseLimitReason(reason string) job.BlockingLimit {
	match := limitReasonPattern.FindStringSubmatch(reason)
	var defaultScope string
	switch {
	case match == nil || reasonResources[match[2]] == "":
		return job.BlockingLimit{}
	case match[1] == "Grp":
		defaultScope = "total"
	case match[2] == "Jobs":
		defaultScope = "user"
	default:
		defaultScope = "job"
	}
	return job.BlockingLimit{
		Resource: reasonResources[match[2]], Scope: cmp.Or(strings.ToLower(match[3]), defaultScope), IsMinimum: match[1] == "Min",
	}
}
