package preflight

import (
	"slices"

	"whybot/store/cluster"
)

// Problem is one reason why a job cannot start.
type Problem struct {
	Kind Kind `expr:"kind"`
	// Refused is true if sbatch rejects the job, and false if the job would stay pending indefinitely.
	Refused bool `expr:"refused"`
	// Owner is the type of the entity that Name identifies.
	Owner Owner  `expr:"owner"`
	Name  string `expr:"name"`
	// Value is an option's value, or the state of a closed partition.
	Value string `expr:"value"`
	// Other names the second party: a conflicting option, a required node that fails the constraint or,
	// for KindNotAllowed, who denies access to Name or has exclusive access to it.
	Other string `expr:"other"`
	// Choices are the valid replacements for Name, and Suggestion is the one that the user most likely intended.
	Choices    []string `expr:"choices"`
	Suggestion string   `expr:"meant"`
	// HasPrivateChoices is true if Choices may omit names that only the user may see.
	HasPrivateChoices bool `expr:"private_choices"`
	// RequiredRelease is the Slurm release that introduced an option or a form of its value which the cluster's release lacks.
	RequiredRelease string `expr:"required_release"`
	// IsReleaseUnknown is true if the cluster's release is newer than slurm.NewestRelease, and so might have the unknown option.
	IsReleaseUnknown bool `expr:"release_unknown"`

	Resource  cluster.Resource `expr:"resource"`
	Scope     Scope            `expr:"scope"`
	Requested int              `expr:"asked"`
	Limit     int              `expr:"limit"`
	// CountsAllocation is true if Requested is the amount that Slurm would allocate, which exceeds what the options request.
	CountsAllocation bool `expr:"counts_allocation"`
	// CountsAllComponents is true if Requested is the sum over the components of a heterogeneous job.
	CountsAllComponents bool `expr:"counts_all_components"`
	// SuitableNodesOnly is true if Limit covers only the nodes that meet the job's other requirements.
	SuitableNodesOnly bool `expr:"suitable_nodes_only"`
	// PartitionLacksGPUs is true if the job requests GPUs in a partition that has none, which makes its other limits irrelevant.
	PartitionLacksGPUs bool `expr:"partition_lacks_gpus"`

	// Options are the long names of the sbatch options that cause the problem.
	Options []string `expr:"options"`
}

// The enumerations of Problem are aliases of string, because expr refuses to compare a defined type with a string literal.
type (
	// Kind classifies a Problem. The kinds of job.ValidationError are also valid.
	Kind = string
	// Owner is the type of entity that a Problem is about.
	Owner = string
	// Scope is the unit to which a limit applies.
	Scope = string
)

// The values of Problem.Kind.
const (
	KindOverLimit    Kind = "over-limit"
	KindUnderMinimum Kind = "under-minimum"
	// KindNoSuchNode means that no eligible node meets the job's per-node requirements.
	KindNoSuchNode Kind = "no-such-node"
	// KindTooFewNodes means that the job needs more suitable nodes than exist, or than it may use.
	KindTooFewNodes  Kind = "too-few-nodes"
	KindOutOfService Kind = "out-of-service"
	KindUnknown      Kind = "unknown"
	KindNotAllowed   Kind = "not-allowed"
	KindClosed       Kind = "closed"
	// KindContradiction means that the job's options cannot all be satisfied.
	KindContradiction Kind = "contradiction"
	// KindPrivate replaces a problem whose details the audience may not see. It has only Refused, Options and Owner,
	// which is OwnerAccount if the user may see the details in private, and else OwnerCluster.
	KindPrivate Kind = "private"
)

// The values of Problem.Owner. Rules display them as they are.
const (
	OwnerAccount     Owner = "account"
	OwnerCluster     Owner = "cluster"
	OwnerFeature     Owner = "feature"
	OwnerGres        Owner = "resource"
	OwnerLicense     Owner = "licence"
	OwnerNode        Owner = "node"
	OwnerOption      Owner = "option"
	OwnerPartition   Owner = "partition"
	OwnerQOS         Owner = "QOS"
	OwnerReservation Owner = "reservation"
)

// The values of Problem.Scope.
const (
	ScopeJob     Scope = "job"
	ScopeNode    Scope = "node"
	ScopeUser    Scope = "user"
	ScopeAccount Scope = "account"
	ScopeTotal   Scope = "total"
)

// The values of Problem.Resource that no accounting limit counts.
const (
	ResourceArrayIndex     cluster.Resource = "array index"
	ResourceCores          cluster.Resource = "cores"
	ResourceSockets        cluster.Resource = "sockets"
	ResourceThreadsPerCore cluster.Resource = "threads per core"
	ResourceTmpDisk        cluster.Resource = "tmp"
)

func containsRefusal(problems []*Problem) bool {
	return slices.ContainsFunc(problems, func(p *Problem) bool { return p.Refused })
}
