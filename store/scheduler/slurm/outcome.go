package slurm

import (
	"slices"
	"strings"

	"whybot/store/job"
)

const (
	signalKill      = 9
	signalTerminate = 15
	// signalExitOffset is what a shell or srun adds to the number of the signal that killed its child, to form its own exit code.
	signalExitOffset = 128
)

// accountingRow is one line of sacct: an attempt of a job, or one of its steps.
type accountingRow struct {
	record                       *job.Record
	usedNoCPU, isCancelledByRoot bool
}

func (row accountingRow) isScript() bool { return strings.HasSuffix(row.record.ID, ".batch") }

// requeueStates are the states with which an attempt ends if the job then runs again.
var requeueStates = []job.State{"REQUEUED", "PREEMPTED", "NODE_FAIL", "BOOT_FAIL"}

// selectLastAttempts returns the last of the attempts with each id, with its RequeueCount set. Slurm reuses job ids,
// so it omits the jobs of users other than the latest.
func selectLastAttempts(attempts [][]accountingRow) (selected [][]accountingRow) {
	indexByID := map[string]int{}
	for _, rows := range attempts {
		r := rows[0].record
		if r.User != attempts[len(attempts)-1][0].record.User {
			continue
		}
		index, isRepeated := indexByID[r.ID]
		if !isRepeated {
			indexByID[r.ID], selected = len(selected), append(selected, rows)
			continue
		}
		r.RequeueCount, selected[index] = countRequeues(selected[index][0].record), rows
	}
	return selected
}

// countRequeues returns the RequeueCount of the attempt that follows previous.
func countRequeues(previous *job.Record) int {
	if slices.Contains(requeueStates, previous.State) {
		return previous.RequeueCount + 1
	}
	return previous.RequeueCount
}

// combineSteps returns the record of parent, completed with the peak memory and the failures of its steps.
func combineSteps(parent accountingRow, steps []accountingRow) *job.Record {
	r := parent.record
	for _, row := range steps {
		step := row.record
		r.PeakMemory = max(r.PeakMemory, step.PeakMemory)
		r.StepOutOfMemory = r.StepOutOfMemory || step.State == job.StateOutOfMemory || isKilledForMemory(r, row)
		// The scheduler sends SIGKILL and SIGTERM to the remaining steps when a job ends, so those are not failures.
		hasFailed := step.State == job.StateFailed && !row.isScript() || !slices.Contains([]int{0, signalKill, signalTerminate}, step.Signal)
		if r.State == job.StateFailed && step.Signal > 0 && r.ExitCode%signalExitOffset == step.Signal && !row.isScript() {
			r.ExitCode, r.FailedStep = signalExitOffset+step.Signal, step // before 25.11, sacct subtracts the offset
		} else if r.FailedStep == nil && hasFailed {
			r.FailedStep = step
		}
	}
	r.NeverStarted = r.State == job.StateFailed && r.ExitCode == 1 &&
		slices.ContainsFunc(steps, accountingRow.isScript) && !slices.ContainsFunc(steps, accountingRow.showsActivity)
	return r
}

// showsActivity reports whether the step row is evidence that the job's script ran. Slurm itself starts the step extern.
func (row accountingRow) showsActivity() bool {
	if !row.isScript() {
		return !strings.HasSuffix(row.record.ID, ".extern")
	}
	isInstant := slices.Contains([]string{"", "00:00:01", "00:00:02"}, row.record.ElapsedText)
	return !isInstant || !row.usedNoCPU || row.record.PeakMemory > 0
}

// isKilledForMemory reports whether step of the job r received SIGKILL at its memory limit. Where Slurm enforces the limit by
// polling, it cancels the step as root and records no OUT_OF_MEMORY. The peak is that of one task, of up to r.CPUs.
func isKilledForMemory(r *job.Record, step accountingRow) bool {
	const minUsedPercent = 95
	if step.record.Signal != signalKill || r.Memory == 0 || r.State != job.StateFailed && r.State != job.StateCompleted {
		return false
	}
	shareCount := max(r.Nodes, 1)
	if step.isCancelledByRoot {
		shareCount = max(shareCount, r.CPUs)
	}
	return step.record.PeakMemory*100 >= r.Memory/shareCount*minUsedPercent
}

// describeStep returns the outcome of step, with the owner and the request of parent.
func describeStep(parent, step accountingRow) *job.Record {
	r, s := parent.record, step.record
	r.StepOutOfMemory = isKilledForMemory(r, step)
	r.ID, r.State, r.Elapsed, r.ElapsedText = s.ID, s.State, s.Elapsed, s.ElapsedText
	r.ExitCode, r.Signal, r.PeakMemory = s.ExitCode, s.Signal, s.PeakMemory
	if r.State == job.StateCancelled && !slices.Contains([]int{0, signalKill, signalTerminate}, r.Signal) {
		r.State = job.StateFailed // Slurm records a step that crashed as CANCELLED
	}
	return r
}

// MergeRecords combines the results of ParseSqueue and ParseSacct for id. The controller decides the state of a job that has not
// ended, because the database lags behind it and lists a requeued job by its previous attempt.
func MergeRecords(id job.ID, queued, accounted []*job.Record) []*job.Record {
	if id.HasStep() {
		return accounted
	}
	isWaiting := func(r *job.Record) bool { return r.State == job.StatePending || r.State == job.StateSpecialExit }
	records := accounted
	if len(queued) > 0 { // the database may have outdated ranges of pending tasks, and older jobs with the same id
		records = slices.DeleteFunc(records, func(r *job.Record) bool {
			return r.User != queued[0].User || isWaiting(r) && r.RequeueCount == 0
		})
	}
	indexByID := map[string]int{}
	for i, r := range records {
		indexByID[r.ID] = i
	}
	hasAccountedRange := slices.ContainsFunc(records, isTaskRange)
	for _, live := range queued {
		switch i, isAccounted := indexByID[live.ID]; {
		case !isAccounted && hasAccountedRange && !isWaiting(live) && isTaskRange(live): // the two commands may format a range differently
		case !isAccounted:
			records = append(records, live)
		case isWaiting(live) || slices.Contains(requeueStates, records[i].State) && live.State == job.StateRunning:
			live.RequeueCount, records[i] = countRequeues(records[i]), live
		case records[i].State == job.StateRunning:
			records[i].State, records[i].Reason = live.State, live.Reason
		}
	}
	if strings.Contains(id.String(), "+") { // squeue lists every component
		records = slices.DeleteFunc(records, func(r *job.Record) bool { return r.ID != id.String() })
	}
	return records
}

func isTaskRange(r *job.Record) bool { return strings.Contains(r.ID, "[") }

// InterpretExitCode returns a copy of r in which IsExitCodeAmbiguous and NeverStarted follow the Slurm release version.
func InterpretExitCode(r job.Record, version string) *job.Record {
	if release, isKnown := ParseRelease(version); isKnown && !release.Has(PlainExitCodes) {
		r.IsExitCodeAmbiguous = r.State == job.StateFailed && r.ExitCode > 0 && r.ExitCode < signalExitOffset
		r.NeverStarted = false // such a release reports a launch failure as signal 53
	}
	return &r
}
