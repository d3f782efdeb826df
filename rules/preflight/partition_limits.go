package preflight

import (
	"cmp"
	"slices"

	"whybot/store/cluster"
	"whybot/store/job"
	"whybot/store/scheduler/slurm"
)

// limitStatus is the first reason for which Slurm's scheduler would not consider a job in a partition.
type limitStatus int

const (
	limitsMet limitStatus = iota
	// limitAccessDenied also covers a job with more CPUs than the partition has.
	limitAccessDenied
	limitNodeCount
	limitTimeOrMemory
	limitPartitionDown
)

// listPartitionLimits returns the partition's limits, except those that a flag of the QOS overrides.
func (pc *partitionCheck) listPartitionLimits() []Problem {
	p := pc.partition
	var limits []Problem
	addLimit := func(kind Kind, resource cluster.Resource, scope Scope, limit int, overrideFlag string) {
		if limit > 0 && (overrideFlag == "" || !pc.mayHaveQOSFlag(overrideFlag)) {
			limits = append(limits, Problem{Kind: kind, Owner: OwnerPartition, Name: p.Name, Resource: resource, Scope: scope, Limit: limit})
		}
	}
	addLimit(KindOverLimit, cluster.Nodes, ScopeJob, p.MaxNodes, flagPartitionMaxNodes)
	addLimit(KindUnderMinimum, cluster.Nodes, ScopeJob, p.MinNodes, flagPartitionMinNodes)
	addLimit(KindOverLimit, cluster.Time, ScopeJob, p.MaxTime, flagPartitionTimeLimit)
	addLimit(KindOverLimit, cluster.Memory, ScopeNode, pc.memoryPolicy.MaxPerNode, "")
	return limits
}

// mayHaveQOSFlag reports whether the job's QOS has flag, or might have it because the QOS was not imported.
func (pc *partitionCheck) mayHaveQOSFlag(flag string) bool {
	return pc.qos.HasFlag(flag) || pc.qos == nil && pc.request.QOS != "" && isEnforced(pc.cluster, enforceQOS)
}

// checkPartitionLimits checks the request against the partition's size and limits, and sets pc.limitStatus.
func (pc *partitionCheck) checkPartitionLimits() {
	isDown, isEnforced := pc.partition.State == stateDown, enforcesPartitionLimits(pc.cluster)
	setStatus := func(status limitStatus) { pc.limitStatus = cmp.Or(pc.limitStatus, status) }
	firstProblemIndex := len(pc.problems)
	for _, limit := range append(pc.listPartitionSizes(), pc.listPartitionLimits()...) {
		limit.Refused = isEnforced || !pc.cluster.RunsSlurm()
		limit.Requested = pc.computeAmountForPartitionLimit(limit)
		if limit.Resource == cluster.Time && !isDown && pc.timeMinutes > limit.Limit { // Only backfill considers --time-min.
			setStatus(limitTimeOrMemory)
		}
		if pc.addIfViolated(limit) {
			setStatus(pc.recordPartitionViolation(limit))
		}
	}
	// A limit that staff configured is reported before the partition's size.
	slices.SortStableFunc(pc.problems[firstProblemIndex:], func(a, b *Problem) int {
		return compareBool(a.Kind == KindTooFewNodes, b.Kind == KindTooFewNodes)
	})
	if pc.isExcludedByPartition && isEnforced {
		pc.failsPartitionCheck = true
		setStatus(limitAccessDenied)
	}
	if isDown {
		setStatus(limitPartitionDown)
	}
	pc.checkListedNodes()
}

// recordPartitionViolation notes at which of Slurm's stages the violated limit counts, and returns the resulting status.
func (pc *partitionCheck) recordPartitionViolation(limit Problem) limitStatus {
	isDown, isMemory := pc.partition.State == stateDown, limit.Resource == cluster.Memory
	if isMemory && pc.hasExplicitMemory() || !isMemory && limit.Kind != KindTooFewNodes {
		pc.violatedResources = append(pc.violatedResources, limit.Resource)
	}
	isMaxNodes := limit.Resource == cluster.Nodes && limit.Kind == KindOverLimit
	if isMaxNodes && max(pc.shape.maxNodes, pc.shape.implicitMaxNodes) <= limit.Limit { // Only node selection compares the minimum.
		return limitsMet
	}
	pc.failsPartitionCheck = pc.failsPartitionCheck || isMemory && pc.hasExplicitMemory() || !isMemory && !isDown
	switch {
	case isDown, limit.Kind == KindUnderMinimum && pc.nodeCount >= limit.Limit:
		return limitsMet
	case limit.Resource == cluster.CPUs:
		return limitAccessDenied
	case limit.Resource == cluster.Nodes:
		return limitNodeCount
	default:
		return limitTimeOrMemory
	}
}

// listPartitionSizes returns the partition's total CPU and node counts as limits.
func (pc *partitionCheck) listPartitionSizes() []Problem {
	p := pc.partition
	if !hasPartitionData(p) || !hasHardwareData(p.Kinds) {
		return nil
	}
	cpuCount := 0
	for _, kind := range p.Kinds {
		cpuCount += len(kind.Names) * (kind.CPUs + kind.ReservedCPUs)
	}
	cpuCount = min(cpuCount, cmp.Or(p.MaxCPUsPerNode*len(p.Nodes), cpuCount))
	return []Problem{
		{Kind: KindTooFewNodes, Owner: OwnerPartition, Name: p.Name, Resource: cluster.CPUs, Scope: ScopeJob, Limit: cpuCount},
		{Kind: KindTooFewNodes, Owner: OwnerPartition, Name: p.Name, Resource: cluster.Nodes, Scope: ScopeJob, Limit: len(p.Nodes)},
	}
}

// computeAmountForPartitionLimit returns the amount that Slurm compares with limit.
func (pc *partitionCheck) computeAmountForPartitionLimit(limit Problem) int {
	shape, isDown := &pc.shape, pc.partition.State == stateDown
	switch {
	case limit.Resource == cluster.Time:
		return pc.computeRequestedTime(limit.Refused && !isDown)
	case limit.Resource == cluster.Memory:
		return pc.computeMemoryForPartitionLimit()
	case limit.Resource == cluster.CPUs:
		return shape.cpuCount
	case limit.Kind == KindUnderMinimum && limit.Refused && !isDown && !pc.request.Incomplete:
		return cmp.Or(shape.minNodes, pc.nodeCount)
	case limit.Kind == KindOverLimit && !isDown: // MaxNodes applies to both ends of a node range.
		return max(pc.nodeCount, shape.maxNodes, shape.implicitMaxNodes)
	default:
		return pc.nodeCount
	}
}

// checkRaisedNodeCount checks that the job has a task and, with --gpus, a GPU for each node that MinNodes adds.
func (pc *partitionCheck) checkRaisedNodeCount() {
	shape := &pc.shape
	if len(shape.problems) > 0 || pc.request.Incomplete {
		return
	}
	if slices.ContainsFunc(shape.gresRequests, func(gres job.GresRequest) bool { return gres.PerJob > 0 && gres.PerJob < pc.nodeCount }) {
		pc.refusesJob = true
		pc.addProblem(*newContradiction("gpus", "nodes"))
	} else if shape.taskCount > 0 && shape.taskCount < pc.nodeCount && !pc.submission.release.Has(slurm.FewerTasksThanNodes) {
		pc.refusesJob = pc.addIfViolated(Problem{
			Kind: KindUnderMinimum, Refused: true, Owner: OwnerPartition, Name: pc.partition.Name, Resource: cluster.Nodes, Scope: ScopeJob,
			Requested: shape.taskCount, Limit: pc.nodeCount,
		})
	}
}

// checkListedNodes checks that the nodes which the job requires, or one of those from which it selects, are in the partition.
func (pc *partitionCheck) checkListedNodes() {
	p := pc.partition
	isOutside := func(name string) bool {
		node := pc.cluster.FindNode(name)
		return node != nil && !slices.Contains(node.Partitions, p.Name)
	}
	outside := filter(pc.shape.requiredNodes, isOutside)
	if pool := pc.shape.nodePool; len(pool) > 0 && len(filter(pool, isOutside)) == len(pool) {
		outside = pool
	}
	if len(outside) > 0 && hasPartitionData(p) && len(p.Nodes) > 0 {
		pc.failsPartitionCheck = pc.failsPartitionCheck || len(pc.shape.requiredNodes) > 0
		pc.listsForeignNodes = true
		pc.addProblem(Problem{
			Kind: KindNotAllowed, Refused: true, Owner: OwnerNode, Name: outside[0], Other: "partition " + p.Name,
			Choices: pc.cluster.FindNode(outside[0]).Partitions, Options: []string{"partition", "nodelist"},
		})
	}
}

// computeMemoryForPartitionLimit returns the memory per node, in MB, that Slurm compares with MaxMemPerNode.
func (pc *partitionCheck) computeMemoryForPartitionLimit() int {
	p, shape := pc.partition, pc.shape
	if pc.usesAllMemory {
		return p.FirstNode().Memory
	}
	taskCount := max(shape.tasksPerNode, 1)
	if shape.taskCount > 0 && shape.maxNodes > 0 {
		taskCount = max(taskCount, ceilDiv(shape.taskCount, shape.maxNodes))
	}
	cpuCount := max(multiply(taskCount, max(shape.cpusPerTask, 1)), pc.request.MinCPUsPerNode)
	if pc.request.Exclusive || p.Exclusive || pc.cluster.Config.AllocatesWholeNodes && len(pc.partitions) > 1 {
		cpuCount = p.FirstNode().CPUs + p.FirstNode().ReservedCPUs
		for _, kind := range p.Kinds {
			if pc.submission.release.Has(slurm.LargestNodeForExclusiveMemory) {
				cpuCount = max(cpuCount, kind.CPUs+kind.ReservedCPUs)
			}
		}
	}
	return max(pc.memoryPerNode, multiply(cpuCount, pc.memoryPerCPU))
}
