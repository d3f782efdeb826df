package job

import "strings"

// Record is the scheduler's data on one job. It excludes the job's name, command and paths.
type Record struct {
	Present bool   `expr:"present"`
	ID      string `expr:"id"`
	User    string
	// State is the job state, such as OUT_OF_MEMORY. Reason is the reason code of a pending job.
	State  State  `expr:"state"`
	Reason string `expr:"reason"`
	// BlockingLimit is the limit that Reason names.
	BlockingLimit BlockingLimit

	Partition string `expr:"partition"`
	QOS       string `expr:"qos"`
	Account   string `expr:"account"`
	Time      int    `expr:"time"` // minutes
	Nodes     int    `expr:"nodes"`
	CPUs      int    `expr:"cpus"`
	GPUs      int    `expr:"gpus"`
	Memory    int    `expr:"memory"` // total MB

	// TaskCount is the number of array tasks that the record represents, or 1 for a single job.
	TaskCount int
	// IsTaskCountPartial is true if the scheduler truncated the list of tasks, so that TaskCount is a lower bound.
	IsTaskCountPartial bool
	// RequeueCount is the number of earlier attempts.
	RequeueCount int `expr:"requeue_count"`
	// RequiredNodes are the nodes that the job requested by name.
	RequiredNodes []string `expr:"required_nodes"`
	// ElapsedText is the elapsed time in the scheduler's format, with seconds.
	ElapsedText string
	Elapsed     int `expr:"elapsed"` // minutes
	ExitCode    int `expr:"exit_code"`
	Signal      int `expr:"signal"`
	// IsExitCodeAmbiguous is true if the script may have returned ExitCode+128.
	IsExitCodeAmbiguous bool `expr:"exit_code_ambiguous"`
	// NeverStarted is true if the job failed without any sign that its script ran.
	NeverStarted bool `expr:"never_started"`
	// PeakMemory is the highest memory use of any task, in MB.
	PeakMemory int `expr:"peak_memory"`
	// StepOutOfMemory is true if any step was killed for exceeding its memory, regardless of the job's State.
	StepOutOfMemory bool `expr:"step_out_of_memory"`
	// FailedStep is the step whose signal the script returned, or else the first step that failed, or nil.
	FailedStep *Record `expr:"failed_step"`
}

// IsComponent reports whether r describes a component of a heterogeneous job.
func (r *Record) IsComponent() bool { return strings.Contains(r.ID, "+") }
