package cluster

import (
	"cmp"
	"slices"
	"strings"
)

// Resource names a quantity that a job requests and a limit constrains.
type Resource = string

// The resources that whybot checks. A generic resource other than a GPU has its own name, as NAME or NAME:TYPE.
const (
	Time   Resource = "time" // minutes
	Nodes  Resource = "nodes"
	CPUs   Resource = "cpus"
	Memory Resource = "memory" // MB
	// GPUs counts all types. The resource for one type is "gpus:TYPE".
	GPUs Resource = "gpus"
	// Jobs counts pending and running jobs. Each array task counts as one.
	Jobs        Resource = "jobs"
	RunningJobs Resource = "running jobs"
	CPUMinutes  Resource = "cpu-minutes"
	// Billing is the sum of a job's resources, weighted by Partition.BillingWeights.
	Billing Resource = "billing"
)

// FormatGresResource returns the resource that counts the generic resource name of gresType, or of all types if that is empty.
func FormatGresResource(name, gresType string) Resource {
	if name == "gpu" {
		name = GPUs
	}
	return strings.TrimSuffix(name+":"+gresType, ":")
}

// ParseGresResource is the inverse of FormatGresResource.
func ParseGresResource(resource Resource) (name, gresType string) {
	if name, gresType, _ = strings.Cut(resource, ":"); name == GPUs {
		name = "gpu"
	}
	return name, gresType
}

// Amounts maps resources to quantities.
type Amounts map[Resource]int

// Limits constrains what jobs may request. An absent resource is unlimited.
type Limits struct {
	Minimum    Amounts `expr:"minimum"`
	PerJob     Amounts `expr:"per_job"`
	PerNode    Amounts `expr:"per_node"`
	PerUser    Amounts `expr:"per_user"`
	PerAccount Amounts `expr:"per_account"`
	Total      Amounts `expr:"total"`
	// UntrackedResources names the limited resources that whybot does not check, such as "license/matlab".
	UntrackedResources []string
}

// QOS is a quality of service: a named set of limits.
type QOS struct {
	Name string `expr:"name"`
	Note string `expr:"note"`
	// OnRequest is true if staff grant access to the QOS individually.
	OnRequest bool     `expr:"on_request"`
	Flags     []string `expr:"flags"`
	Limits    Limits   `expr:"limits"`
	// Priority orders the QOS of a job that lists several, the highest first.
	Priority int
}

// HasFlag reports whether q has flag. It returns false for a nil q.
func (q *QOS) HasFlag(flag string) bool {
	return q != nil && slices.Contains(q.Flags, flag)
}

// Association holds the QOS list and the limits of one user in one account.
type Association struct {
	// Cluster is recorded because one accounting database may serve several clusters.
	Cluster, User, Account string
	// Partition is empty if the association applies to all partitions.
	Partition string
	// Parent is the parent account. It is empty for a user, for root, and if the dump lacks the column ParentName.
	Parent     string
	QOS        []string
	DefaultQOS string
	Limits     Limits
}

// ListLineage returns the association of account, followed by those of its ancestors up to root.
// If the dump does not name the parents, it omits all ancestors but root, and returns in candidates those that may be one.
func (c *Cluster) ListLineage(account string) (lineage, candidates []*Association) {
	findIndex := func(name string) int {
		return slices.IndexFunc(c.AccountAssociations, func(a *Association) bool { return strings.EqualFold(a.Account, name) })
	}
	for i := findIndex(account); i >= 0 && !slices.Contains(lineage, c.AccountAssociations[i]); {
		association := c.AccountAssociations[i]
		lineage = append(lineage, association)
		if association.Parent == "" && association.Account != RootAccount { // sacctmgr lists every parent before its children
			candidates = slices.DeleteFunc(slices.Clone(c.AccountAssociations[:i]), func(a *Association) bool { return a.Account == RootAccount })
		}
		i = findIndex(cmp.Or(association.Parent, RootAccount))
	}
	return lineage, candidates
}

// RootAccount is the ancestor of all accounts.
const RootAccount = "root"
