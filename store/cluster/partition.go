package cluster

import (
	"slices"
	"strings"
)

// Partition is a queue and its nodes. A limit of zero means unlimited.
type Partition struct {
	Name    string `expr:"name"`
	Note    string `expr:"note"`
	Default bool   `expr:"default"`
	// State is empty if the partition appears only in the Partitions field of nodes.
	State          string  `expr:"state"`
	Nodes          []*Node `expr:"nodes"`
	Kinds          []*Kind `expr:"kinds"`
	MinNodes       int     `expr:"min_nodes"`
	MaxNodes       int     `expr:"max_nodes"`
	MaxTime        int     `expr:"max_time"` // minutes
	DefaultTime    int     `expr:"default_time"`
	MaxCPUsPerNode int     `expr:"max_cpus_per_node"`
	// QOS is the name of the QOS whose limits apply to every job in the partition.
	QOS string `expr:"qos"`

	QOSAccess, AccountAccess, GroupAccess AccessList
	RootOnly, RequiresReservation         bool
	// IsHidden is Slurm's Hidden=YES.
	IsHidden bool
	// Exclusive is true if every job is allocated whole nodes.
	Exclusive bool `expr:"exclusive"`
	// Alternate is the partition that receives the jobs while this one accepts no submissions.
	Alternate   string
	Memory      MemoryPolicy
	GPUDefaults GPUDefaults
	// PriorityTier orders the partitions of a job that lists several, the highest first.
	PriorityTier int
	// BillingWeights maps a resource to its weight per unit. If it is nil, a job is billed its CPU count.
	BillingWeights map[Resource]float64
	// Limits come from `queues` in site.yaml, for a scheduler other than Slurm.
	Limits Limits
}

// AccessList filters names by Allow or, if Allow is empty, by Deny.
type AccessList struct {
	Allow, Deny []string
}

// Allows reports whether the list permits name, ignoring case. An entry for one of ancestors also applies to name.
func (a AccessList) Allows(name string, ancestors ...string) bool {
	isName := func(listed string) bool {
		isListed := func(other string) bool { return strings.EqualFold(listed, other) }
		return isListed(name) || slices.ContainsFunc(ancestors, isListed)
	}
	if len(a.Allow) > 0 {
		return slices.ContainsFunc(a.Allow, isName)
	}
	return !slices.ContainsFunc(a.Deny, isName)
}

// IsUnrestricted reports whether the list permits every name.
func (a AccessList) IsUnrestricted() bool {
	return len(a.Allow) == 0 && len(a.Deny) == 0
}

// FirstNode returns the hardware from which Slurm takes the size of a whole node in p, or the zero value if p has no nodes.
func (p *Partition) FirstNode() Hardware {
	if len(p.Nodes) == 0 {
		return Hardware{}
	}
	return p.Nodes[0].Hardware
}

// AddNode adds node to p and p to the node's Partitions. It is idempotent.
func (p *Partition) AddNode(node *Node) {
	if !slices.Contains(node.Partitions, p.Name) {
		node.Partitions = append(node.Partitions, p.Name)
		p.Nodes = append(p.Nodes, node)
	}
}
