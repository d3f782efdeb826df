package slurm

// Feature is a behaviour that only some releases have. The feature of an sbatch option is its long name, with the hyphens.
type Feature string

// Values and combinations of options that sbatch accepts.
const (
	NodeCountList       Feature = "a list or a step in --nodes"
	QOSList             Feature = "a list in --qos"
	EqualsBeforeCount   Feature = "= before the count in --gres and --licenses"
	LicenseAlternatives Feature = "| in --licenses"
	EmptyPartition      Feature = "an empty --partition"
	ExclusiveTopology   Feature = "--exclusive=topo"
	ExclusiveAllocation Feature = "--exclusive=allocation"
	RequeueMode         Feature = "a value for --requeue"
	UserEnvMode         Feature = "a value for --get-user-env"
	PipeAndChildSignals Feature = "PIPE and CHLD in --signal"
	// ExclusiveWithOversubscribe and GresWithGPUsPerNode let the two options override each other.
	ExclusiveWithOversubscribe Feature = "--exclusive with --oversubscribe"
	GresWithGPUsPerNode        Feature = "--gres=gpu with --gpus-per-node"
	CPUsPerGPUWithoutGPUs      Feature = "--cpus-per-gpu without a GPU"
	MoreTasksThanThreads       Feature = "--ntasks-per-core above --threads-per-core"
	UnevenSegments             Feature = "a node count that is no multiple of --segment"
	// ReservationSignalWithoutPreemption is --signal=R: under PreemptMode=OFF.
	ReservationSignalWithoutPreemption Feature = "--signal=R: without preemption"
	LicensesInLaterComponents          Feature = "--licenses after the first component of a heterogeneous job"
)

// How Slurm derives the size of a job from its options.
const (
	// NodeListAsPool selects the job's nodes from a --nodelist that is longer than --nodes.
	NodeListAsPool Feature = "--nodelist as a pool"
	// ControllerDerivesTasks assumes one node for a job without --nodes, and multiplies --ntasks-per-node only after sbatch's GRES checks.
	ControllerDerivesTasks Feature = "the controller derives the task count"
	// NodesFromTasksPerNode sets the minimum node count to --ntasks divided by --ntasks-per-node.
	NodesFromTasksPerNode Feature = "the node count follows from --ntasks-per-node"
	// QOSLiftsDefaultNodeCount does not raise the node count to MinNodes under a QOS with the flag PartitionMinNodes.
	QOSLiftsDefaultNodeCount Feature = "PartitionMinNodes lifts the default node count"
	// FewerTasksThanNodes accepts a job whose node count MinNodes has raised above its task count.
	FewerTasksThanNodes Feature = "fewer tasks than nodes"
	// ImplicitMaxNodes sets the maximum node count of a job without --nodes from its task count.
	ImplicitMaxNodes Feature = "the task count bounds the node count"
	// CPUsPerGPUInLimits counts the CPUs of --cpus-per-gpu against the limits at submission.
	CPUsPerGPUInLimits Feature = "--cpus-per-gpu counts against limits"
	// GresRecountsCPUs raises the CPU count of a job with GRES to its tasks times their CPUs.
	GresRecountsCPUs Feature = "a job with GRES counts the CPUs of all tasks"
	// DefaultGPUMemoryInLimits counts DefMemPerGPU against the limits at submission.
	DefaultGPUMemoryInLimits Feature = "DefMemPerGPU counts against limits"
	// MemoryKeepsCPUsPerTask covers a --mem-per-cpu above MaxMemPerCPU with more CPUs, but leaves an explicit --cpus-per-task unchanged.
	MemoryKeepsCPUsPerTask Feature = "MaxMemPerCPU keeps --cpus-per-task"
	// MemoryRaisesCPUsPerTask distributes the CPUs that cover --mem under MaxMemPerCPU over the tasks, even without --ntasks-per-node.
	MemoryRaisesCPUsPerTask Feature = "--mem raises --cpus-per-task"
	// LargestNodeForExclusiveMemory sizes an exclusive job's --mem-per-cpu by the partition's largest node, not its first.
	LargestNodeForExclusiveMemory Feature = "an exclusive job's memory follows the largest node"
)

// How the controller applies limits and selects nodes at submission.
const (
	// AccountHierarchy extends AllowAccounts and DenyAccounts to sub-accounts, and ignores both unless associations are enforced.
	AccountHierarchy Feature = "a partition's accounts include their sub-accounts"
	// RelativeQOS is the QOS flag Relative.
	RelativeQOS Feature = "Flags=Relative"
	// IndependentGroupLimits applies the second QOS's GrpTRES even if the first sets MaxTRESPerUser, and vice versa.
	IndependentGroupLimits Feature = "GrpTRES and MaxTRESPerUser override separately"
	// UniformNodeSelection treats a single partition as a list of one, and so tests the nodes for a job that exceeds its limits.
	UniformNodeSelection Feature = "one partition is a list of one"
	// SelectionDespiteAccess and SelectionDespiteNodeLimit test the nodes for a job that lacks access to the partition or exceeds its
	// CPU count, and for a job that violates its node limits.
	SelectionDespiteAccess    Feature = "node selection without access to the partition"
	SelectionDespiteNodeLimit Feature = "node selection beyond the partition's node limits"
	// GPUOptionsUnderLinear accepts the GPU options other than --gpus-per-task under select/linear, which does not implement them.
	GPUOptionsUnderLinear Feature = "GPU options under select/linear"
	// GPUsWithUnfilledNode finds a node for a job with GPUs whose --ntasks is below --ntasks-per-node.
	GPUsWithUnfilledNode Feature = "GPUs with fewer tasks than --ntasks-per-node"
	// GPUTasksExceedPerNode lets a job with --gpus-per-task have more tasks on a node than --ntasks-per-node.
	GPUTasksExceedPerNode Feature = "--gpus-per-task overrides --ntasks-per-node"
	// MemoryCPUsExceedMaxCPUs does not compare the CPUs that cover --mem under MaxMemPerCPU with MaxCPUsPerNode.
	MemoryCPUsExceedMaxCPUs Feature = "MaxCPUsPerNode ignores the CPUs for memory"
	// HetJobSchedulingLimits refuses a heterogeneous job that could not start under the accounting limits, even without DenyOnLimit.
	// Other releases check the sum of the components as one job.
	HetJobSchedulingLimits Feature = "a heterogeneous job must be able to start"
)

// PlainExitCodes records a job's exit code unchanged, and a launch failure as exit code 1. Without it, sacct subtracts 128 from
// a larger exit code, and a launch failure appears as signal 53.
const PlainExitCodes Feature = "exit codes above 127 in sacct"

// changes lists every difference between releases on which a verdict or a job record depends, the oldest first.
var changes = []struct {
	release        Release
	added, removed []Feature
}{
	{Release{21, 8, 0}, []Feature{"--container", "--context"}, nil},
	{Release{22, 5, 0}, []Feature{"--prefer"}, nil},
	{
		Release{23, 2, 0},
		[]Feature{
			"--autocomplete", "--container-id", "--extra", "--tres-per-task",
			NodeCountList, NodeListAsPool, ControllerDerivesTasks, AccountHierarchy,
		},
		[]Feature{ExclusiveWithOversubscribe, CPUsPerGPUWithoutGPUs, MoreTasksThanThreads, LicensesInLaterComponents},
	},
	{
		Release{23, 11, 0},
		[]Feature{"--tres-bind", EqualsBeforeCount, PipeAndChildSignals, RelativeQOS, GPUOptionsUnderLinear},
		[]Feature{"--export-file"},
	},
	{Release{23, 11, 2}, []Feature{NodesFromTasksPerNode}, nil},
	{
		Release{24, 5, 0},
		[]Feature{"--export-file", "--resv-ports", "--segment", "--stepmgr", ExclusiveTopology, CPUsPerGPUInLimits},
		[]Feature{"--power", GPUTasksExceedPerNode, MemoryCPUsExceedMaxCPUs},
	},
	{Release{24, 5, 2}, []Feature{MemoryKeepsCPUsPerTask}, nil},
	{
		Release{24, 11, 0},
		[]Feature{"--oom-kill-step", QOSList, QOSLiftsDefaultNodeCount, UniformNodeSelection, LargestNodeForExclusiveMemory},
		[]Feature{GPUOptionsUnderLinear},
	},
	{Release{24, 11, 1}, nil, []Feature{MemoryKeepsCPUsPerTask, ReservationSignalWithoutPreemption}},
	{Release{24, 11, 4}, []Feature{MemoryRaisesCPUsPerTask}, nil},
	{Release{24, 11, 6}, nil, []Feature{SelectionDespiteAccess}},
	{
		Release{25, 5, 0},
		[]Feature{"--external", LicenseAlternatives, DefaultGPUMemoryInLimits, SelectionDespiteAccess},
		[]Feature{UserEnvMode},
	},
	{Release{25, 5, 1}, []Feature{GresRecountsCPUs}, []Feature{SelectionDespiteAccess}},
	{
		Release{25, 11, 0},
		[]Feature{"--consolidate-segments", "--resources", "--spread-segments", RequeueMode, EmptyPartition, PlainExitCodes},
		[]Feature{GPUsWithUnfilledNode},
	},
	{Release{25, 11, 1}, []Feature{IndependentGroupLimits}, nil},
	{Release{25, 11, 2}, nil, []Feature{SelectionDespiteNodeLimit}},
	{
		Release{26, 5, 0},
		[]Feature{"--container-type", "--mem-update", ExclusiveAllocation, ImplicitMaxNodes, HetJobSchedulingLimits},
		[]Feature{GresWithGPUsPerNode, UnevenSegments, FewerTasksThanNodes},
	},
	{
		Release{26, 11, 0},
		[]Feature{"--kv", "--layout", "--max-pids", "--relay-io", "--runtime", "--user"},
		[]Feature{"--container-type"},
	},
}
