// Package job is the scheduler-independent model of a batch job: its id, its request and its record.
package job

import "math"

// UnlimitedTime is the wall time of a job that requests no time limit.
const UnlimitedTime = math.MaxInt32

// Request holds the resources that a job requests. A field is zero if the job uses the cluster's default.
type Request struct {
	Name        string   `expr:"name"`
	Account     string   `expr:"account"`
	Partitions  []string `expr:"partitions"`
	QOS         string   `expr:"qos"`
	Reservation string   `expr:"reservation"`
	Dependency  string   `expr:"dependency"`
	Time        int      `expr:"time"` // minutes
	MinTime     int
	IsHeld      bool
	// AllowsAnyPartition is true if the scheduler tries every partition, and not only the default one.
	AllowsAnyPartition bool
	// SpansPartitions is true if the job's tasks may run in several partitions at once.
	SpansPartitions bool

	Nodes          int  `expr:"nodes"`
	MaxNodes       int  `expr:"max_nodes"`
	Tasks          int  `expr:"tasks"`
	TasksPerNode   int  `expr:"tasks_per_node"`
	CPUsPerTask    int  `expr:"cpus_per_task"`
	CPUsPerGPU     int  `expr:"cpus_per_gpu"`
	ThreadsPerCore int  `expr:"threads_per_core"`
	Exclusive      bool `expr:"exclusive"`
	Overcommit     bool

	// NodeCounts are the allowed node counts in ascending order, or empty if every count from Nodes to MaxNodes is allowed.
	NodeCounts []int
	// SegmentSize is the number of nodes that must be in one block of the network topology.
	SegmentSize int

	TasksPerCore, TasksPerSocket, TasksPerGPU      int
	MinCPUsPerNode, SocketsPerNode, CoresPerSocket int

	Memory       int `expr:"memory"` // MB per node
	MemoryPerCPU int `expr:"memory_per_cpu"`
	MemoryPerGPU int `expr:"memory_per_gpu"`
	// AllMemory is true for --mem=0.
	AllMemory bool `expr:"all_memory"`
	TmpDisk   int

	// Gres maps the name of a generic resource, including "gpu", to its count per node.
	Gres        map[string]int `expr:"gres"`
	GPUs        int            `expr:"gpus"` // total for the job
	GPUsPerTask int            `expr:"gpus_per_task"`
	GPUType     string         `expr:"gpu_type"`
	UsesGPUs    bool           `expr:"uses_gpus"`
	// GresRequests lists the requests by name and type. The five fields above summarize it.
	GresRequests []GresRequest
	Licenses     map[string]int
	// Clusters is the value of --clusters: the clusters that the job may be submitted to.
	Clusters []string

	Constraint string   `expr:"constraint"`
	NodeList   []string `expr:"nodelist"`
	Exclude    []string `expr:"exclude"`
	// PreferredFeatures is the value of --prefer.
	PreferredFeatures string

	ArrayTaskCount int `expr:"array_tasks"`
	// MaxArrayIndex is the highest index in --array.
	MaxArrayIndex int

	// Incomplete is true if the job may request more than these fields show, because the paste contains
	// only part of the script or an option could not be parsed.
	Incomplete bool `expr:"incomplete"`

	// LaterComponents are the second and further components of a heterogeneous job. The other fields describe the first.
	LaterComponents []*Request

	// Options are the source of the request. ValidationErrors are their errors that do not depend on the cluster.
	Options          []Option
	ValidationErrors []ValidationError
}

// GresRequest is a request for one generic resource, such as GPUs of one type. An empty Type matches any type.
type GresRequest struct {
	Name, Type                          string
	PerJob, PerNode, PerSocket, PerTask int
}

// Option is one scheduler option. Name is sbatch's long name for it, or empty if sbatch has no such option.
type Option struct {
	Name, Value string
	// RawName is the name as written, with its hyphens.
	RawName string
}

// ValidationError is an error for which sbatch rejects a job before it contacts the controller.
type ValidationError struct {
	Kind   string
	Option Option
	// ConflictingOption is the name of the other option of a KindConflict.
	ConflictingOption string
}

// The values of ValidationError.Kind. They are untyped because rules compare them with string literals.
const (
	KindInvalidValue       = "bad-value"
	KindConflict           = "conflict"
	KindUnexpectedArgument = "stray-word"
	KindUnclosedQuote      = "open-quote"
	// KindNotAScript has one of the Defect constants as its Option.Value.
	KindNotAScript = "not-a-script"
)

// The defects for which sbatch rejects a script file.
const (
	DefectNoShebang = "no-interpreter"
	DefectBOM       = "byte-order-mark"
	DefectCRLF      = "dos-line-ends"
	DefectCR        = "cr-line-ends"
	DefectBinary    = "binary"
)
