package preflight

import (
	"cmp"

	"whybot/store/scheduler/slurm"
)

// cpuDemand holds the CPU counts and the memory per CPU of a job after Slurm has added CPUs to keep it within MaxMemPerCPU.
type cpuDemand struct {
	perTask, perNode, total int
	memoryPerCPU            int
}

// computeCPUDemand returns the job's CPU counts in the partition. Slurm adjusts them only within the partition's limits.
func (pc *partitionCheck) computeCPUDemand() cpuDemand {
	shape, maxPerCPU := &pc.shape, pc.memoryPolicy.MaxPerCPU
	demand := cpuDemand{perTask: max(shape.cpusPerTask, 1), total: shape.cpuCount, memoryPerCPU: pc.memoryPerCPU}
	demand.perNode = max(pc.request.MinCPUsPerNode, demand.perTask)
	if shape.taskCount > 1 && !pc.request.Overcommit {
		demand.perNode = max(demand.perNode, multiply(demand.perTask, shape.tasksPerNode))
	}
	switch {
	case maxPerCPU == 0 || pc.limitStatus != limitsMet:
	case pc.usesAllMemory:
		pc.coverNodeMemory(&demand, ceilDiv(pc.partition.FirstNode().Memory, maxPerCPU))
	case pc.memoryPerCPU == 0:
		pc.coverNodeMemory(&demand, ceilDiv(pc.memoryPerNode, maxPerCPU))
	case pc.memoryPerCPU > maxPerCPU:
		pc.coverCPUMemory(&demand, ceilDiv(pc.memoryPerCPU, maxPerCPU))
	}
	return demand
}

// countTasksForMemory returns the task count by which Slurm multiplies the CPUs that it adds for memory, or zero.
func (pc *partitionCheck) countTasksForMemory() int {
	if pc.submission.release.Has(slurm.MemoryRaisesCPUsPerTask) {
		return pc.shape.taskCount
	}
	return cmp.Or(pc.shape.taskCount, multiply(pc.nodeCount, pc.shape.tasksPerNode))
}

// coverCPUMemory replaces each CPU of demand with factor CPUs that share its memory.
func (pc *partitionCheck) coverCPUMemory(demand *cpuDemand, factor int) {
	cpusPerTask := multiply(demand.perTask, factor)
	if pc.request.CPUsPerTask == 0 || !pc.submission.release.Has(slurm.MemoryKeepsCPUsPerTask) {
		demand.perTask = cpusPerTask
	}
	demand.memoryPerCPU = ceilDiv(demand.memoryPerCPU, factor)
	if taskCount := pc.countTasksForMemory(); taskCount > 0 {
		demand.total = multiply(taskCount, cpusPerTask)
	} else {
		demand.perNode = cpusPerTask
	}
}

// coverNodeMemory raises demand to cpuCount CPUs per node.
func (pc *partitionCheck) coverNodeMemory(demand *cpuDemand, cpuCount int) {
	if cpuCount <= demand.perNode {
		return
	}
	demand.perNode = cpuCount
	switch shape := &pc.shape; {
	case shape.tasksPerNode > 0:
		demand.perTask = ceilDiv(cpuCount, shape.tasksPerNode)
	case !pc.submission.release.Has(slurm.MemoryRaisesCPUsPerTask):
	case shape.taskCount > 0:
		demand.perTask = ceilDiv(multiply(cpuCount, pc.nodeCount), shape.taskCount)
		demand.perNode = multiply(demand.perTask, shape.taskCount) / pc.nodeCount
		demand.total = demand.perNode
	default:
		demand.perTask = cpuCount
	}
}
