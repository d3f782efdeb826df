package autofix

import (
	"cmp"
	"slices"
	"strconv"

	"whybot/store/job"
)

// dimension is an amount of an allocation that a command can repeat. Its value is its unit, for display.
type dimension string

const (
	nodeCount     dimension = "nodes"
	taskCount     dimension = "tasks"
	tasksPerNode  dimension = "tasks per node"
	cpusPerTask   dimension = "CPUs per task"
	cpusPerNode   dimension = "CPUs per node"
	cpuCount      dimension = "CPUs"
	gpusPerNode   dimension = "GPUs per node"
	gpuCount      dimension = "GPUs"
	memoryPerNode dimension = "MiB per node"
	memoryPerCPU  dimension = "MiB per CPU"
	totalMemory   dimension = "MiB in total"
	timeLimit     dimension = "minutes"
)

func (d dimension) isMemory() bool {
	return d == memoryPerNode || d == memoryPerCPU || d == totalMemory
}

// listDecreasedDimensions returns the dimensions in which after is smaller than before, the totals last.
func listDecreasedDimensions(before, after allocation) []dimension {
	return slices.DeleteFunc([]dimension{
		timeLimit, nodeCount, tasksPerNode, cpusPerTask, gpusPerNode, memoryPerCPU, memoryPerNode,
		taskCount, cpusPerNode, cpuCount, gpuCount, totalMemory,
	}, func(d dimension) bool { return after[d] >= before[d] })
}

// allocation holds what a request is certain to get. A memory amount is zero if the cluster's default applies.
type allocation map[dimension]int

func computeAllocation(r *job.Request) allocation {
	nodes := max(r.Nodes, 1)
	if r.Nodes == 0 && r.TasksPerNode > 0 {
		nodes = max(divideRoundingUp(r.Tasks, r.TasksPerNode), 1)
	}
	tasks, cpus := cmp.Or(r.Tasks, nodes*max(r.TasksPerNode, 1)), max(r.CPUsPerTask, 1)
	perNode := min(cmp.Or(r.TasksPerNode, divideRoundingUp(tasks, nodes)), tasks)
	gpus := cmp.Or(r.GPUs, nodes*r.Gres["gpu"], tasks*r.GPUsPerTask)
	nodeGPUs := divideRoundingUp(gpus, nodes)
	nodeCPUs := max(perNode*cpus, nodeGPUs*r.CPUsPerGPU, r.MinCPUsPerNode)
	nodeMemory := cmp.Or(r.Memory, nodeCPUs*r.MemoryPerCPU, nodeGPUs*r.MemoryPerGPU)
	return allocation{
		nodeCount: nodes, taskCount: tasks, tasksPerNode: perNode, cpusPerTask: cpus, cpusPerNode: nodeCPUs,
		cpuCount: max(tasks*cpus, gpus*r.CPUsPerGPU), gpusPerNode: nodeGPUs, gpuCount: gpus,
		memoryPerNode: nodeMemory, totalMemory: nodes * nodeMemory, memoryPerCPU: r.MemoryPerCPU,
	}
}

// buildEnvironment returns the variables through which Slurm tells a job its allocation.
func (a allocation) buildEnvironment() map[string]string {
	environment := map[string]string{}
	for name, d := range map[string]dimension{
		"NNODES": nodeCount, "JOB_NUM_NODES": nodeCount, "NTASKS": taskCount, "NPROCS": taskCount, "NTASKS_PER_NODE": tasksPerNode,
		"CPUS_PER_TASK": cpusPerTask, "CPUS_ON_NODE": cpusPerNode, "GPUS_ON_NODE": gpusPerNode, "GPUS_PER_NODE": gpusPerNode,
		"GPUS": gpuCount, "MEM_PER_NODE": memoryPerNode, "MEM_PER_CPU": memoryPerCPU,
	} {
		environment["SLURM_"+name] = strconv.Itoa(a[d])
	}
	return environment
}

// divideRoundingUp treats a divisor of zero, which is an unspecified count, as 1.
func divideRoundingUp(dividend, divisor int) int {
	divisor = max(divisor, 1)
	return (dividend + divisor - 1) / divisor
}
