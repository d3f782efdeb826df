package preflight

import (
	"cmp"
	"maps"
	"slices"

	"whybot/store/cluster"
	"whybot/store/scheduler/slurm"
)

// computeRequestedAmount returns the amount of resource that Slurm compares with an accounting limit of the given scope.
func (pc *partitionCheck) computeRequestedAmount(resource cluster.Resource, scope Scope) int {
	if scope == ScopeNode {
		return pc.computeRequestedTotal(resource) / pc.nodeCount
	}
	return pc.computeRequestedTotal(resource)
}

// computeRequestedTotal returns the amount of resource that the whole job requests.
func (pc *partitionCheck) computeRequestedTotal(resource cluster.Resource) int {
	switch resource {
	case cluster.Nodes:
		return pc.nodeCount
	case cluster.Time:
		return pc.timeMinutes
	case cluster.CPUs:
		return pc.shape.cpuCount
	case cluster.CPUMinutes:
		return multiply(pc.shape.cpuCount, pc.timeMinutes)
	case cluster.Memory:
		return pc.computeRequestedMemory()
	case cluster.Billing:
		return pc.computeBilling()
	case cluster.Jobs:
		return max(pc.request.ArrayTaskCount, 1)
	case cluster.RunningJobs:
		return 1
	default:
		name, gresType := cluster.ParseGresResource(resource)
		return pc.shape.countGres(name, gresType, pc.nodeCount)
	}
}

// computeRequestedMemory returns the job's total memory in MB. Slurm computes it once, with the defaults of the first partition.
func (pc *partitionCheck) computeRequestedMemory() int {
	p, memoryPerGPU := pc.partitions[0], pc.request.MemoryPerGPU
	if !pc.hasExplicitMemory() && pc.cluster.Config.TracksGPUs && pc.submission.release.Has(slurm.DefaultGPUMemoryInLimits) {
		memoryPerGPU = cmp.Or(memoryPerGPU, pc.resolveGPUDefaults(p).Memory)
	}
	perCPU, perNode, usesAllMemory := pc.resolveMemory(p)
	switch gpuCount := pc.shape.countGres(gresGPU, "", pc.nodeCount); {
	case memoryPerGPU > 0 && gpuCount > 0:
		return multiply(memoryPerGPU, gpuCount)
	case usesAllMemory:
		return multiply(p.FirstNode().Memory, pc.nodeCount)
	default:
		return max(multiply(perNode, pc.nodeCount), multiply(perCPU, pc.shape.cpuCount))
	}
}

// computeBilling returns the job's resources, weighted by the first partition.
// PriorityFlags=MAX_TRES takes their maximum instead of their sum, and MAX_TRES_GRES adds the generic resources to that maximum.
func (pc *partitionCheck) computeBilling() int {
	weights := pc.partitions[0].BillingWeights
	if weights == nil {
		return pc.shape.cpuCount
	}
	var sum, maximum float64
	for _, resource := range slices.Sorted(maps.Keys(weights)) {
		if resource == cluster.Billing {
			continue
		}
		cost := weights[resource] * float64(pc.computeRequestedTotal(resource))
		isGres := resource != cluster.CPUs && resource != cluster.Memory && resource != cluster.Nodes
		if hasParameter(pc.cluster, parameterMaxTRES) || hasParameter(pc.cluster, parameterMaxTRESGres) && !isGres {
			maximum = max(maximum, cost)
		} else {
			sum += cost
		}
	}
	return int(min(sum+maximum, 1<<53))
}

// computeAllocatedCPUs returns the minimum CPU count of the allocation, including whole nodes and the CPUs added for MaxMemPerCPU.
func (pc *partitionCheck) computeAllocatedCPUs() int {
	cpusPerNode := pc.demand.perNode
	if pc.shape.taskCount < multiply(pc.nodeCount, pc.shape.tasksPerNode) { // --ntasks-per-node is then only an upper bound.
		cpusPerNode = pc.demand.perTask
	}
	if pc.isExclusive() && len(pc.partition.Kinds) > 0 {
		smallest := slices.MinFunc(pc.partition.Kinds, func(a, b *cluster.Kind) int { return cmp.Compare(a.CPUs, b.CPUs) })
		cpusPerNode = max(cpusPerNode, smallest.CPUs)
	}
	return max(pc.demand.total, multiply(pc.nodeCount, cpusPerNode))
}

// suggestCPUsPerTask returns --cpus-per-task rounded to whole cores, or zero if no change is needed.
// In a job with GPUs, Slurm refuses some CPU counts that are not a multiple of the threads per core.
func (pc *partitionCheck) suggestCPUsPerTask() int {
	threadsPerCore, requested := pc.partition.FirstNode().ThreadsPerCore, max(pc.shape.cpusPerTask, 1)
	switch allocated := pc.demand.perTask; {
	case !pc.request.UsesGPUs || pc.request.ThreadsPerCore > 0 || threadsPerCore < 2 || allocated <= 2 || allocated%threadsPerCore == 0:
		return 0
	case allocated > requested:
		return max(requested/threadsPerCore, 1) * threadsPerCore
	default:
		return max(requested/threadsPerCore*threadsPerCore, 2)
	}
}
