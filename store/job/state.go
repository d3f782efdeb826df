package job

import "whybot/store/cluster"

// State is a job state in Slurm's spelling. A scheduler may report states that have no constant here.
// It is an alias because expr does not compare a defined string type with a string literal.
type State = string

// The states that whybot treats specially.
const (
	StatePending     State = "PENDING"
	StateRunning     State = "RUNNING"
	StateCompleted   State = "COMPLETED"
	StateCancelled   State = "CANCELLED"
	StateFailed      State = "FAILED"
	StateOutOfMemory State = "OUT_OF_MEMORY"
	// StateSpecialExit is that of a job that was requeued and held because of its exit code.
	StateSpecialExit State = "SPECIAL_EXIT"
)

// BlockingLimit identifies the limit that keeps a job pending. Resource is empty if the job's reason names no limit.
type BlockingLimit struct {
	Resource cluster.Resource
	// Scope is "job", "node", "user", "account" or "total".
	Scope     string
	IsMinimum bool
}
