package preflight

import (
	"slices"

	"whybot/store/cluster"
	"whybot/store/job"
)

// isFitUncertain reports whether Slurm may refuse the job although suitable nodes exist.
func (pc *partitionCheck) isFitUncertain() bool {
	counts := pc.request.NodeCounts
	needsUnlistedCount := len(counts) > 0 && pc.neededNodeCount > 0 && !slices.Contains(counts, pc.neededNodeCount)
	return needsUnlistedCount || pc.dependsOnOtherPartitions() || pc.hasFragileGPULayout() || pc.exceedsMaxCPUsForAllMemory()
}

// exceedsMaxCPUsForAllMemory reports whether only the CPUs that cover --mem=0 under MaxMemPerCPU exceed MaxCPUsPerNode.
// Slurm accepts some of these jobs.
func (pc *partitionCheck) exceedsMaxCPUsForAllMemory() bool {
	limit := pc.partition.MaxCPUsPerNode
	requestedCount := max(multiply(max(pc.shape.cpusPerTask, 1), max(pc.shape.tasksPerNode, 1)), pc.request.MinCPUsPerNode)
	return pc.usesAllMemory && !pc.isExclusive() && limit > 0 && requestedCount <= limit && pc.demand.perNode > limit
}

// dependsOnOtherPartitions reports whether another partition of the job may pass on its time limit or its exclusive mode.
func (pc *partitionCheck) dependsOnOtherPartitions() bool {
	lacksTime := pc.request.Time == 0 && pc.partitions[0].DefaultTime == 0
	return slices.ContainsFunc(pc.partitions, func(p *cluster.Partition) bool {
		return p != pc.partition && (lacksTime && p.QOS != "" || p.Exclusive && !pc.isExclusive())
	})
}

// hasFragileGPULayout reports whether the job combines GPUs with a layout that Slurm's greedy node selection may fail to find.
func (pc *partitionCheck) hasFragileGPULayout() bool {
	shape := &pc.shape
	if !pc.cluster.Config.TracksGPUs || !shape.requestsGres(gresGPU) && !shape.requestsGres(gresShard) {
		return false
	}
	hasUnevenTasks := shape.taskCount > 0 && shape.tasksPerNode > 0 &&
		(shape.taskCount%shape.tasksPerNode != 0 || shape.taskCount/shape.tasksPerNode < pc.nodeCount)
	hasJobWideGPUs := slices.ContainsFunc(shape.gresRequests, func(gres job.GresRequest) bool { return gres.PerJob > 1 })
	hasLargerTasks := pc.demand.perTask > max(shape.cpusPerTask, 1)
	hasCPUsForMemory := hasLargerTasks && hasJobWideGPUs || !hasLargerTasks && pc.demand.total > shape.cpuCount
	// The CPUs per GPU also cap the tasks on a node, unless the job fixes their number there.
	hasFreeLayout := shape.taskCount > 1 && shape.tasksPerNode == 0
	cpusForGPUs := multiply(pc.resolveCPUsPerGPU(), shape.countGres(gresGPU, "", pc.nodeCount))
	hasCappedTasks := hasFreeLayout && shape.maxNodes != 1 && cpusForGPUs > 0 && pc.demand.total > cpusForGPUs
	return hasUnevenTasks || shape.exceedsTasksPerNode() || hasCPUsForMemory || hasCappedTasks ||
		hasFreeLayout && pc.request.TasksPerCore > 0
}
