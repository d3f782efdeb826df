package cluster

import (
	"maps"
	"slices"
)

// ResolveRelativeLimits converts the limits of each QOS with the flag Relative from percentages into amounts. A percentage refers to
// the nodes of the partition that has the QOS, or else to all nodes. A limit whose total is unknown becomes an untracked resource.
// Call it once, when c is otherwise complete.
func (c *Cluster) ResolveRelativeLimits() {
	for _, qos := range c.QOS {
		if !qos.HasFlag("Relative") {
			continue
		}
		nodes, limits := c.Nodes, &qos.Limits
		if p := findFirst(c.Partitions, func(p *Partition) bool { return p.QOS == qos.Name }); p != nil {
			nodes = p.Nodes
		}
		for _, amounts := range []Amounts{limits.Minimum, limits.PerJob, limits.PerNode, limits.PerUser, limits.PerAccount, limits.Total} {
			for _, resource := range slices.Sorted(maps.Keys(amounts)) {
				if slices.Contains([]Resource{Time, Jobs, RunningJobs, CPUMinutes}, resource) {
					continue
				}
				if total, isKnown := sumResource(nodes, resource); isKnown {
					amounts[resource] = min(amounts[resource], 100) * total / 100
				} else {
					delete(amounts, resource)
					limits.UntrackedResources = append(limits.UntrackedResources, resource)
				}
			}
		}
	}
}

func sumResource(nodes []*Node, resource Resource) (total int, isKnown bool) {
	for _, node := range nodes {
		switch {
		case node.CPUs == 0 || resource == Billing:
			return 0, false
		case resource == Nodes:
			total++
		case resource == CPUs:
			total += node.CPUs
		case resource == Memory:
			total += node.Memory + node.ReservedMemory
		default:
			total += node.CountGres(ParseGresResource(resource))
		}
	}
	return total, len(nodes) > 0
}
