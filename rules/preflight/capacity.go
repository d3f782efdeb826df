package preflight

import (
	"cmp"
	"slices"
	"sort"

	"whybot/store/cluster"
	"whybot/store/job"
	"whybot/store/scheduler/slurm"
)

// shortage is a resource of which a node has less than the job requires on that node.
type shortage struct {
	resource            cluster.Resource
	required, available int
}

// scoreShortages returns a node's distance from fitting the job. Each shortage adds 1, plus the missing fraction of its resource.
func scoreShortages(shortages []shortage) (score float64) {
	for _, s := range shortages {
		score += 2 - float64(s.available)/float64(s.required)
	}
	return score
}

// computeTaskCapacity returns the number of the job's tasks that fit on one node of kind, or zero if that is below --ntasks-per-node.
// The plugin select/linear counts only CPUs, so there each CPU is a task.
func (pc *partitionCheck) computeTaskCapacity(kind *cluster.Kind) int {
	upperBound := cmp.Or(pc.shape.tasksPerNode, kind.CPUs+kind.ReservedCPUs)
	if pc.cluster.Config.AllocatesWholeNodes {
		upperBound = cmp.Or(multiply(pc.shape.tasksPerNode, pc.demand.perTask), pc.countFilterCPUs(kind))
	} else if pc.request.Overcommit {
		upperBound = max(pc.shape.taskCount, 1)
	}
	capacity := sort.Search(upperBound, func(taskCount int) bool { return len(pc.listShortages(kind, taskCount+1)) > 0 })
	if capacity < pc.countMinTasksPerNode() {
		return 0
	}
	return capacity
}

func (pc *partitionCheck) countMinTasksPerNode() int {
	if pc.cluster.Config.AllocatesWholeNodes {
		return 1
	}
	return max(pc.shape.tasksPerNode, 1)
}

// shortageList collects the shortages of one node.
type shortageList []shortage

func (l *shortageList) require(resource cluster.Resource, required, available int) {
	if required > available {
		*l = append(*l, shortage{resource, required, available})
	}
}

// listShortages returns the resources that one node of kind lacks to run taskCount of the job's tasks.
func (pc *partitionCheck) listShortages(kind *cluster.Kind, taskCount int) []shortage {
	request := pc.request
	shortages, gpuCount := pc.listGresShortages(kind, taskCount)
	if pc.cluster.Config.AllocatesWholeNodes { // The plugin select/linear checks little besides the filter.
		shortages.require(cluster.CPUs, max(taskCount, pc.demand.perNode), pc.countFilterCPUs(kind))
		shortages.require(cluster.Memory, max(pc.memoryPerNode, pc.demand.memoryPerCPU), kind.Memory+kind.ReservedMemory)
	} else {
		pc.requireCPUsAndMemory(&shortages, kind, taskCount, gpuCount)
	}
	shortages.require(ResourceTmpDisk, request.TmpDisk, kind.TmpDisk)
	shortages.require(ResourceSockets, request.SocketsPerNode, kind.Sockets)
	shortages.require(ResourceCores, request.CoresPerSocket*kind.Sockets, ceilDiv(pc.countCores(kind), kind.Sockets)*kind.Sockets)
	shortages.require(ResourceThreadsPerCore, request.ThreadsPerCore, kind.ThreadsPerCore)
	return shortages
}

// countCores returns the number of cores of kind that the job may use.
func (pc *partitionCheck) countCores(kind *cluster.Kind) int {
	isSpecialization := func(option job.Option) bool { return option.Name == "core-spec" || option.Name == "thread-spec" }
	if kind.ReservedCPUs > 0 && pc.cluster.Config.AllowsReservedCPUs && slices.ContainsFunc(pc.request.Options, isSpecialization) {
		return (kind.CPUs + kind.ReservedCPUs) / kind.ThreadsPerCore
	}
	return kind.Cores
}

// requireCPUsAndMemory adds to shortages what a node of kind lacks for taskCount tasks with gpuCount GPUs.
func (pc *partitionCheck) requireCPUsAndMemory(shortages *shortageList, kind *cluster.Kind, taskCount, gpuCount int) {
	request, allocatesCores, cpusPerTask := pc.request, pc.cluster.Config.AllocatesWholeCores, pc.demand.perTask
	coreCount, usedThreads := pc.countCores(kind), min(cmp.Or(request.ThreadsPerCore, kind.ThreadsPerCore), kind.ThreadsPerCore)
	cpuCount := pc.computeNodeCPUs(taskCount, gpuCount)
	threadsForTasks := min(usedThreads, cmp.Or(multiply(request.TasksPerCore, cpusPerTask), usedThreads))
	if gpuCount > 0 { // --ntasks-per-core also limits the threads of the CPUs allocated for GPUs.
		shortages.require(cluster.CPUs, cpuCount, coreCount*threadsForTasks)
	} else {
		shortages.require(cluster.CPUs, cpuCount, coreCount*usedThreads)
	}
	if len(*shortages) == 0 && pc.demand.perNode > multiply(taskCount, cpusPerTask) { // Likewise for --mincpus and for memory.
		shortages.require(cluster.CPUs, pc.demand.perNode, coreCount*threadsForTasks)
	}
	if pc.isExclusive() { // The job gets every GPU of the node, and each needs its CPUs.
		cpuCount, gpuCount = coreCount*usedThreads, min(gpuCount, 1)*kind.CountGres(gresGPU, request.GPUType)
		if len(*shortages) == 0 {
			shortages.require(cluster.CPUs, multiply(gpuCount, pc.resolveCPUsPerGPU()), coreCount*kind.ThreadsPerCore)
		}
	}
	if len(*shortages) == 0 && pc.isBoundByMaxCPUs(taskCount) {
		shortages.require(cluster.CPUs, cpuCount, pc.partition.MaxCPUsPerNode)
	}
	if request.TasksPerCore > 0 {
		usedCores := ceilDiv(taskCount, request.TasksPerCore)
		if request.TasksPerCore == 1 && allocatesCores {
			usedCores = multiply(taskCount, ceilDiv(cpusPerTask, usedThreads))
			cpuCount = max(cpuCount, multiply(usedCores, usedThreads))
		}
		shortages.require(ResourceCores, usedCores, coreCount)
	}
	if request.TasksPerSocket > 0 {
		shortages.require(ResourceSockets, ceilDiv(taskCount, request.TasksPerSocket), kind.Sockets)
	}
	if allocatesCores {
		cpuCount = ceilDiv(cpuCount, usedThreads) * usedThreads
	}
	// Default memory grows with the CPU count, so its shortage would only repeat an earlier one.
	if len(*shortages) == 0 || request.Memory+request.MemoryPerCPU+request.MemoryPerGPU > 0 {
		required, available := pc.computeNodeMemory(kind, cpuCount, gpuCount)
		shortages.require(cluster.Memory, required, available)
	}
}

// isBoundByMaxCPUs reports whether Slurm compares the CPUs of a node with taskCount tasks with the partition's MaxCPUsPerNode.
func (pc *partitionCheck) isBoundByMaxCPUs(taskCount int) bool {
	cpusForTasks := max(multiply(taskCount, pc.demand.perTask), pc.request.MinCPUsPerNode)
	isExempt := !pc.isExclusive() && cpusForTasks <= pc.partition.MaxCPUsPerNode && pc.demand.perNode > cpusForTasks &&
		pc.submission.release.Has(slurm.MemoryCPUsExceedMaxCPUs)
	return pc.partition.MaxCPUsPerNode > 0 && !isExempt && !pc.exceedsMaxCPUsForAllMemory()
}

// listGresShortages returns the generic resources that one node of kind lacks to run taskCount tasks, and the GPU count that they need.
func (pc *partitionCheck) listGresShortages(kind *cluster.Kind, taskCount int) (shortages shortageList, gpuCount int) {
	for _, gres := range pc.shape.gresRequests {
		required := max(gres.PerNode, multiply(gres.PerTask, taskCount), 1)
		if pc.shape.maxNodes == 1 && !pc.cluster.Config.AllocatesWholeNodes {
			required = max(required, gres.PerJob)
		}
		if gres.Name == gresGPU {
			gpuCount += required
		}
		shortages.require(cluster.FormatGresResource(gres.Name, gres.Type), required, kind.CountGres(gres.Name, gres.Type))
	}
	return shortages, gpuCount
}

// computeNodeCPUs returns the CPU count that the job needs on a node with taskCount tasks and gpuCount GPUs.
func (pc *partitionCheck) computeNodeCPUs(taskCount, gpuCount int) int {
	if pc.request.Overcommit {
		taskCount = 1
	}
	return max(multiply(taskCount, pc.demand.perTask), pc.demand.perNode, multiply(gpuCount, pc.resolveCPUsPerGPU()))
}

// resolveCPUsPerGPU returns --cpus-per-gpu or, for a job without --cpus-per-task, its default. Zero means unset.
func (pc *partitionCheck) resolveCPUsPerGPU() int {
	if pc.request.CPUsPerGPU+pc.shape.cpusPerTask == 0 && pc.cluster.Config.TracksGPUs {
		return pc.resolveGPUDefaults(pc.partition).CPUs
	}
	return pc.request.CPUsPerGPU
}

// computeNodeMemory returns the memory, in MB, that the job needs with cpuCount CPUs and gpuCount GPUs, and that a node of kind offers.
func (pc *partitionCheck) computeNodeMemory(kind *cluster.Kind, cpuCount, gpuCount int) (required, available int) {
	if config := &pc.cluster.Config; config.IsImported && !config.TracksMemory {
		return max(pc.memoryPerNode, pc.demand.memoryPerCPU), kind.Memory + kind.ReservedMemory
	}
	memoryForGPUs := multiply(gpuCount, cmp.Or(pc.request.MemoryPerGPU, pc.resolveGPUDefaults(pc.partition).Memory))
	return max(pc.memoryPerNode, multiply(cpuCount, pc.demand.memoryPerCPU), memoryForGPUs), kind.Memory
}

// countUsableGres returns the amount of gres that the job can use on one node of kind. The CPUs and the memory that come with
// each GPU limit the GPU count.
func (pc *partitionCheck) countUsableGres(kind *cluster.Kind, gres job.GresRequest) int {
	count := kind.CountGres(gres.Name, gres.Type)
	if gres.Name != gresGPU || count == 0 {
		return count
	}
	return 1 + sort.Search(count-1, func(i int) bool {
		cpuCount := pc.computeNodeCPUs(1, i+2)
		required, available := pc.computeNodeMemory(kind, cpuCount, i+2)
		return cpuCount > kind.CPUs || required > available
	})
}

// countFilterCPUs returns the CPU count of kind that passesNodeFilter uses. With --ntasks-per-core it can exceed the node's.
func (pc *partitionCheck) countFilterCPUs(kind *cluster.Kind) int {
	cpuCount := kind.CPUs + kind.ReservedCPUs
	return max(cpuCount, multiply(cpuCount/kind.ThreadsPerCore, multiply(pc.request.TasksPerCore, pc.demand.perTask)))
}

// passesNodeFilter reports whether kind passes the coarse test that Slurm applies before it counts nodes. It includes reserved resources.
func (pc *partitionCheck) passesNodeFilter(kind *cluster.Kind) bool {
	return pc.demand.perNode <= pc.countFilterCPUs(kind) && max(pc.memoryPerNode, pc.demand.memoryPerCPU) <= kind.Memory+kind.ReservedMemory &&
		pc.request.TmpDisk <= kind.TmpDisk && pc.request.SocketsPerNode <= kind.Sockets
}
