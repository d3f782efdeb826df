package preflight

import (
	"cmp"
	"slices"
	"strings"

	"whybot/store/cluster"
	"whybot/store/job"
	"whybot/store/scheduler/slurm"
)

// partitionCheck is the state and the result of checking a submission in one partition under one QOS.
type partitionCheck struct {
	submission *submission
	cluster    *cluster.Cluster
	request    *job.Request
	partition  *cluster.Partition
	qos        *cluster.QOS // nil if unknown
	// partitions are all partitions of the job. The first supplies its defaults, and primaryQOS the limits that can refuse it.
	partitions []*cluster.Partition
	primaryQOS *cluster.QOS

	shape jobShape
	// nodeCount and timeMinutes are the job's minimum node count and its time limit, after the partitions' defaults.
	nodeCount, timeMinutes      int
	memoryPolicy                cluster.MemoryPolicy
	memoryPerCPU, memoryPerNode int
	usesAllMemory               bool
	demand                      cpuDemand
	// accountingLimits caches the result of listAccountingLimits.
	accountingLimits []Problem

	problems []*Problem
	// accessDenied is true for any problem of access, and isExcludedByPartition if the partition excludes the account or the QOS.
	accessDenied, isExcludedByPartition bool
	// refusesJob is true if a problem refuses the job whatever its other partitions and QOS are.
	refusesJob bool
	// failsPartitionCheck is true if the partition counts as unusable under EnforcePartLimits.
	failsPartitionCheck bool
	// violatedResources are those of the partition's limits that Slurm checks even if the partition is down.
	violatedResources []cluster.Resource
	// listsForeignNodes is true if --nodelist needs a node outside the partition.
	listsForeignNodes bool
	// isHeldByAccounting is true if an accounting limit queues the job before Slurm looks at any node.
	isHeldByAccounting bool
	limitStatus        limitStatus
	selection          selectionResult
	// neededNodeCount is the lowest number of nodes on which the job fits, or zero if it does not fit.
	neededNodeCount int
}

// runStages runs every check, in the order in which Slurm does.
func (pc *partitionCheck) runStages() {
	pc.applyDefaults()
	pc.checkAccess()
	pc.checkRaisedNodeCount()
	pc.checkPartitionLimits()
	pc.demand = pc.computeCPUDemand()
	pc.checkAccountingLimits()
	pc.checkNodeSelection()
	pc.checkPartitionState()
}

// applyDefaults sets the node count, memory and time that the request leaves unspecified.
func (pc *partitionCheck) applyDefaults() {
	request := pc.request
	pc.nodeCount = max(pc.shape.minNodes, 1)
	lowest := slices.MinFunc(pc.partitions, func(a, b *cluster.Partition) int { return a.MinNodes - b.MinNodes }).MinNodes
	isLifted := pc.primaryQOS.HasFlag(flagPartitionMinNodes) && pc.submission.release.Has(slurm.QOSLiftsDefaultNodeCount)
	if !isLifted && (pc.shape.maxNodes == 0 || pc.shape.maxNodes >= lowest) {
		pc.nodeCount = max(pc.nodeCount, lowest)
	}

	pc.memoryPolicy = pc.partition.Memory.WithFallback(pc.cluster.Config.Memory)
	pc.memoryPerCPU, pc.memoryPerNode, pc.usesAllMemory = pc.resolveMemory(pc.partition)

	pc.timeMinutes = cmp.Or(request.Time, pc.partitions[0].DefaultTime)
	if pc.timeMinutes == 0 && !request.Incomplete {
		pc.timeMinutes = pc.computeMaxAccountingTime()
	}
}

// resolveMemory returns the job's memory in MB, with the defaults of p.
func (pc *partitionCheck) resolveMemory(p *cluster.Partition) (perCPU, perNode int, usesAllMemory bool) {
	request := pc.request
	perCPU, perNode = request.MemoryPerCPU, request.Memory
	if !pc.hasExplicitMemory() && !request.Incomplete {
		policy := p.Memory.WithFallback(pc.cluster.Config.Memory)
		perCPU, perNode = policy.DefaultPerCPU, policy.DefaultPerNode
	}
	return perCPU, perNode, perCPU+perNode == 0 && (request.AllMemory || pc.cluster.Config.IsImported && !request.Incomplete)
}

// hasExplicitMemory reports whether the job has --mem or --mem-per-cpu.
func (pc *partitionCheck) hasExplicitMemory() bool {
	return pc.request.AllMemory || pc.request.MemoryPerCPU+pc.request.Memory > 0
}

// resolveGPUDefaults returns the defaults per GPU of p, or else those of the cluster.
func (pc *partitionCheck) resolveGPUDefaults(p *cluster.Partition) cluster.GPUDefaults {
	fallback := pc.cluster.Config.GPUDefaults
	return cluster.GPUDefaults{CPUs: cmp.Or(p.GPUDefaults.CPUs, fallback.CPUs), Memory: cmp.Or(p.GPUDefaults.Memory, fallback.Memory)}
}

// computeRequestedTime returns the minutes that are compared with a limit. A job that a limit does not refuse can start with --time-min.
func (pc *partitionCheck) computeRequestedTime(isRefusal bool) int {
	if isRefusal {
		return max(pc.timeMinutes, pc.request.MinTime)
	}
	return cmp.Or(pc.request.MinTime, pc.timeMinutes)
}

func (pc *partitionCheck) checkPartitionState() {
	if p := pc.partition; p.State == stateDown || !acceptsSubmissions(p) {
		pc.refusesJob = pc.refusesJob || !acceptsSubmissions(p)
		pc.addProblem(Problem{
			Kind: KindClosed, Refused: !acceptsSubmissions(p), Owner: OwnerPartition, Name: p.Name, Value: p.State, Options: []string{"partition"},
		})
	}
}

func (pc *partitionCheck) addProblem(problem Problem) {
	pc.problems = append(pc.problems, &problem)
}

var optionsByResource = map[cluster.Resource][]string{
	cluster.Time:       {"time"},
	cluster.Nodes:      {"nodes", "nodelist"},
	cluster.CPUs:       {"cpus-per-task", "cpus-per-gpu", "ntasks", "ntasks-per-node", "mincpus"},
	cluster.Memory:     {"mem", "mem-per-cpu", "mem-per-gpu"},
	cluster.GPUs:       {"gres", "gpus", "gpus-per-node", "gpus-per-task"},
	cluster.Jobs:       {"array"},
	cluster.Billing:    {"ntasks", "cpus-per-task", "ntasks-per-node", "mem", "mem-per-cpu", "gres", "gpus"},
	cluster.CPUMinutes: {"time", "ntasks", "cpus-per-task"},
	ResourceTmpDisk:    {"tmp"},
}

// addIfViolated adds problem if problem.Requested violates problem.Limit, and reports whether it does.
// Of several upper limits on one resource it keeps the one with the lowest ratio of Limit to Requested.
func (pc *partitionCheck) addIfViolated(problem Problem) bool {
	isMinimum := problem.Kind == KindUnderMinimum
	if isMinimum && problem.Requested >= problem.Limit || !isMinimum && problem.Requested <= problem.Limit {
		return false
	}
	resource, _, _ := strings.Cut(problem.Resource, ":")
	if problem.Options = optionsByResource[resource]; problem.Options == nil {
		problem.Options = []string{"gres"}
	}
	i := slices.IndexFunc(pc.problems, func(existing *Problem) bool {
		return existing.Resource == problem.Resource && (existing.Kind == KindUnderMinimum) == isMinimum
	})
	if i < 0 {
		pc.addProblem(problem)
		return true
	}
	existing := pc.problems[i]
	refused := problem.Refused || existing.Refused
	if !isMinimum && multiply(problem.Limit, existing.Requested) < multiply(existing.Limit, problem.Requested) {
		*existing = problem
	}
	existing.Refused = refused
	return true
}

func (pc *partitionCheck) isExclusive() bool {
	return pc.request.Exclusive || pc.partition.Exclusive || pc.cluster.Config.AllocatesWholeNodes
}
