package preflight

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"whybot/store/cluster"
	"whybot/store/hostlist"
	"whybot/store/scheduler/slurm"
)

// selectionResult is the outcome of Slurm's test of a partition's nodes.
type selectionResult int

const (
	// selectionQueued includes a job that Slurm queues without testing whether it fits.
	selectionQueued selectionResult = iota
	selectionNoFit
	selectionExceedsPartition
)

// nodeGroup is the nodes of one hardware kind that the job's --constraint, --nodelist and --exclude allow.
type nodeGroup struct {
	kind *cluster.Kind
	// requiredCount is the number of nodes that --nodelist names.
	nodeCount, inServiceCount, requiredCount int
	// taskCapacity is the number of the job's tasks that fit on one node.
	taskCapacity int
}

// checkNodeSelection checks that some set of the partition's nodes could run the job if all were idle, and sets pc.selection.
func (pc *partitionCheck) checkNodeSelection() {
	p, unknownCount := pc.partition, countUnknownNodes(pc.partition)
	if !hasPartitionData(p) || 2*unknownCount >= len(p.Nodes) || len(pc.shape.problems) > 0 {
		return
	}
	groups, conflictingNode := pc.listEligibleGroups()
	// Slurm may queue the job for the unknown nodes, but it cannot start before staff put those into service.
	refused := (pc.cluster.Config.IsImported || !pc.cluster.RunsSlurm()) && unknownCount == 0
	fits := conflictingNode == "" && len(groups) > 0
	if fits {
		fits = pc.checkFit(groups, refused)
	} else if !pc.listsForeignNodes && len(pc.submission.checkClusterWide()) == 0 {
		pc.addProblem(Problem{
			Kind: KindNoSuchNode, Refused: refused, Owner: OwnerPartition, Name: p.Name, Value: pc.resolveConstraint(),
			Other: conflictingNode, Options: []string{"constraint", "prefer", "nodelist", "exclude"},
		})
	}
	if unknownCount == 0 {
		pc.selection = pc.resolveSelection(groups, conflictingNode == "" && !pc.listsForeignNodes, fits)
	}
}

// resolveSelection returns the result of the first step at which Slurm's node selection stops.
func (pc *partitionCheck) resolveSelection(groups []*nodeGroup, isNodeListEligible, fits bool) selectionResult {
	failsFilter := func(group *nodeGroup) bool { return !pc.passesNodeFilter(group.kind) }
	isRequired := func(group *nodeGroup) bool { return group.requiredCount > 0 }
	filtered := filter(groups, failsFilter)
	switch minNodes := pc.computeMinNodeCount(); {
	case pc.isHeldByAccounting:
		return selectionQueued
	case pc.isExcludedByPartition:
		return selectionExceedsPartition
	case pc.request.IsHeld, pc.request.Constraint != "" && hasParameter(pc.cluster, parameterIgnoreConstraint):
		return selectionQueued
	case !isNodeListEligible, len(filtered) == len(groups), slices.ContainsFunc(filtered, isRequired):
		return selectionNoFit
	case pc.computeMaxAccountingNodes() < minNodes:
		return selectionQueued
	case pc.computeMaxNodeCount() < minNodes:
		return selectionExceedsPartition
	case fits, len(pc.listUnavailableRequiredNodes()) > 0:
		return selectionQueued
	default:
		return selectionNoFit
	}
}

// computeMinNodeCount returns the minimum number of nodes that the job gets in the partition.
func (pc *partitionCheck) computeMinNodeCount() int {
	if pc.mayHaveQOSFlag(flagPartitionMinNodes) {
		return pc.nodeCount
	}
	return max(pc.nodeCount, pc.partition.MinNodes)
}

// computeMaxNodeCount returns the maximum number of nodes that the job may span, or math.MaxInt32.
func (pc *partitionCheck) computeMaxNodeCount() int {
	shape := &pc.shape
	maxNodes := cmp.Or(shape.maxNodes, shape.implicitMaxNodes)
	if maxNodes == 0 && shape.taskCount > 0 && pc.submission.release.Has(slurm.ImplicitMaxNodes) {
		maxNodes = shape.taskCount
	}
	if shape.maxNodes == 0 && maxNodes > 0 {
		maxNodes = max(maxNodes, pc.nodeCount)
	}
	if maxNodes == 0 || !pc.mayHaveQOSFlag(flagPartitionMaxNodes) {
		maxNodes = min(cmp.Or(maxNodes, math.MaxInt32), cmp.Or(pc.partition.MaxNodes, math.MaxInt32))
	}
	return min(maxNodes, pc.computeMaxAccountingNodes())
}

// checkFit reports whether groups could run the job, and otherwise adds the reason as a problem.
func (pc *partitionCheck) checkFit(groups []*nodeGroup, refused bool) bool {
	if pc.reportUndersizedNodes(groups, refused) {
		return false
	}
	if pc.hasUnfilledGPUNode() {
		problem := newContradiction("ntasks-per-node", "ntasks")
		problem.Refused = refused
		pc.addProblem(*problem)
		return false
	}
	for _, group := range groups {
		group.taskCapacity = pc.computeTaskCapacity(group.kind)
	}
	neededCount, availableCount := pc.countNodes(groups, func(group *nodeGroup) int { return group.nodeCount })
	availableCount = min(availableCount, pc.computeMaxNodeCount())
	if pc.shape.taskCount > 0 && !pc.submission.release.Has(slurm.ControllerDerivesTasks) { // Each node runs at least one task.
		availableCount = min(availableCount, max(pc.shape.taskCount, pc.nodeCount))
	}
	if neededCount <= availableCount {
		pc.neededNodeCount = neededCount
		pc.checkNodeAvailability(groups)
		return true
	}
	if !pc.reportOverloadedNodes(groups, refused) {
		pc.addIfViolated(Problem{
			Kind: KindTooFewNodes, Refused: refused, Owner: OwnerPartition, Name: pc.partition.Name,
			Resource: cluster.Nodes, Scope: ScopeJob, Requested: neededCount, Limit: availableCount, SuitableNodesOnly: true,
		})
	}
	return false
}

// hasUnfilledGPUNode reports whether Slurm finds no node with GPUs because the job has fewer tasks than it requests per node.
func (pc *partitionCheck) hasUnfilledGPUNode() bool {
	shape := &pc.shape
	if shape.taskCount == 0 || shape.taskCount >= shape.tasksPerNode || !pc.cluster.Config.TracksGPUs {
		return false
	}
	// With CPUs per GPU, Slurm may raise the node's task count to --ntasks-per-node again.
	return pc.request.GPUsPerTask > 0 || pc.resolveCPUsPerGPU() == 0 &&
		pc.request.Gres[gresGPU]+pc.request.Gres[gresShard] > 0 && !pc.submission.release.Has(slurm.GPUsWithUnfilledNode)
}

// resolveConstraint returns the features that Slurm tests at submission, where --prefer replaces --constraint.
func (pc *partitionCheck) resolveConstraint() string {
	if hasParameter(pc.cluster, parameterIgnorePrefer) {
		return pc.request.Constraint
	}
	return cmp.Or(pc.request.PreferredFeatures, pc.request.Constraint)
}

// listEligibleGroups returns the node groups that the job may use, and a required node that fails the constraint, if any.
func (pc *partitionCheck) listEligibleGroups() (groups []*nodeGroup, conflictingNode string) {
	countEligible := func(names []string) int {
		if len(pc.shape.nodePool) > 0 {
			names = intersectSorted(names, pc.shape.nodePool)
		}
		return len(names) - len(intersectSorted(names, pc.request.Exclude))
	}
	for _, kind := range pc.partition.Kinds {
		required := intersectSorted(kind.Names, pc.shape.requiredNodes)
		switch nodeCount := countEligible(kind.Names); {
		case kind.CPUs == 0 || nodeCount == 0:
		case satisfiesConstraint(kind.Features, pc.resolveConstraint()):
			groups = append(groups, &nodeGroup{
				kind: kind, nodeCount: nodeCount, inServiceCount: nodeCount - countEligible(kind.OutOfService), requiredCount: len(required),
			})
		case len(required) > 0:
			conflictingNode = required[0]
		}
	}
	return groups, conflictingNode
}

// reportUndersizedNodes adds problems and returns true if the minimum task count per node
// does not fit on one of the required nodes, or fits on no node of groups.
func (pc *partitionCheck) reportUndersizedNodes(groups []*nodeGroup, refused bool) bool {
	taskCount := pc.countMinTasksPerNode()
	for _, group := range groups {
		if group.requiredCount > 0 && pc.reportShortages([]*nodeGroup{group}, taskCount, refused) {
			return true
		}
	}
	return pc.reportShortages(groups, taskCount, refused)
}

// reportOverloadedNodes adds problems and returns true if the tasks, spread evenly over the maximum of --nodes, fit on no node of groups.
func (pc *partitionCheck) reportOverloadedNodes(groups []*nodeGroup, refused bool) bool {
	shape := pc.shape
	return shape.maxNodes > 0 && (shape.tasksPerNode == 0 || pc.cluster.Config.AllocatesWholeNodes) &&
		pc.reportShortages(groups, max(ceilDiv(pc.countTaskSlots(), shape.maxNodes), 1), refused)
}

// reportShortages returns true if taskCount tasks fit on no node of groups. It then adds the shortages of the closest match as problems.
func (pc *partitionCheck) reportShortages(groups []*nodeGroup, taskCount int, refused bool) bool {
	var closest []shortage
	for i, group := range groups {
		if shortages := pc.listShortages(group.kind, taskCount); i == 0 || scoreShortages(shortages) < scoreShortages(closest) {
			closest = shortages
		}
	}
	for _, s := range closest {
		isSameOrWorse := func(other shortage) bool { return other.resource == s.resource && other.available <= s.available }
		// Other nodes may have more of the resource, but lack another one or be ineligible.
		hasLargerNode := slices.ContainsFunc(pc.partition.Kinds, func(kind *cluster.Kind) bool {
			return kind.CPUs > 0 && !slices.ContainsFunc(pc.listShortages(kind, taskCount), isSameOrWorse)
		})
		lacksGPUs := strings.HasPrefix(s.resource, cluster.GPUs) && !slices.ContainsFunc(pc.partition.Kinds, (*cluster.Kind).HasGPUs)
		pc.addIfViolated(Problem{
			Kind: KindNoSuchNode, Refused: refused, Owner: OwnerPartition, Name: pc.partition.Name,
			Resource: s.resource, Scope: ScopeNode, Requested: s.required, Limit: s.available,
			SuitableNodesOnly: hasLargerNode && !lacksGPUs, PartitionLacksGPUs: lacksGPUs,
		})
	}
	return len(closest) > 0
}

// countNodes returns the number of nodes that the job needs, filling the required nodes first and then the largest,
// and the number that can run its tasks. getSize gives a group's node count. If the job does not fit, neededCount > availableCount.
func (pc *partitionCheck) countNodes(groups []*nodeGroup, getSize func(*nodeGroup) int) (neededCount, availableCount int) {
	usable := filter(groups, func(group *nodeGroup) bool { return group.taskCapacity > 0 })
	for _, group := range usable {
		availableCount += getSize(group)
	}
	countNodesFor := func(remaining int, getCapacity func(*nodeGroup) int) (nodeCount int) {
		for _, group := range usable {
			nodeCount, remaining = nodeCount+group.requiredCount, remaining-group.requiredCount*getCapacity(group)
		}
		slices.SortFunc(usable, func(a, b *nodeGroup) int { return getCapacity(b) - getCapacity(a) })
		for _, group := range usable {
			usedCount := max(0, min(getSize(group)-group.requiredCount, ceilDiv(remaining, getCapacity(group))))
			nodeCount, remaining = nodeCount+usedCount, remaining-usedCount*getCapacity(group)
		}
		if remaining > 0 && len(usable) > 0 {
			nodeCount += ceilDiv(remaining, getCapacity(usable[0]))
		}
		return nodeCount
	}
	neededCount = max(pc.computeMinNodeCount(), countNodesFor(pc.countTaskSlots(), func(group *nodeGroup) int { return group.taskCapacity }))
	for _, gres := range pc.shape.gresRequests {
		if pc.cluster.Config.AllocatesWholeNodes { // The plugin select/linear ignores counts per job.
			break
		}
		neededCount = max(neededCount, countNodesFor(gres.PerJob, func(group *nodeGroup) int { return pc.countUsableGres(group.kind, gres) }))
	}
	return neededCount, availableCount
}

// countTaskSlots returns the number of tasks whose CPUs the job needs. It exceeds the task count if the job has extra CPUs for memory.
func (pc *partitionCheck) countTaskSlots() int {
	if pc.cluster.Config.AllocatesWholeNodes {
		return pc.demand.total
	}
	if pc.request.GPUsPerTask > 0 && pc.shape.exceedsTasksPerNode() && pc.submission.release.Has(slurm.GPUTasksExceedPerNode) {
		return 0
	}
	if pc.shape.taskCount == 0 || pc.demand.total <= pc.shape.cpuCount {
		return pc.shape.taskCount
	}
	return max(pc.shape.taskCount, pc.demand.total/pc.demand.perTask)
}

func (pc *partitionCheck) listUnavailableRequiredNodes() []string {
	return filter(pc.shape.requiredNodes, func(name string) bool {
		node := pc.cluster.FindNode(name)
		return node != nil && !node.IsInService()
	})
}

// checkNodeAvailability adds a problem if the job cannot run without nodes that are drained or down.
func (pc *partitionCheck) checkNodeAvailability(groups []*nodeGroup) {
	var unavailable []string
	for _, group := range groups {
		unavailable = append(unavailable, group.kind.OutOfService...)
	}
	problem := Problem{Kind: KindOutOfService, Owner: OwnerNode, Options: []string{"nodelist", "nodes"}}
	if required := pc.listUnavailableRequiredNodes(); len(required) > 0 {
		problem.Name = hostlist.Compress(required)
		pc.addProblem(problem)
		return
	}
	problem.Requested, problem.Limit = pc.countNodes(groups, func(group *nodeGroup) int { return group.inServiceCount })
	if problem.Requested > problem.Limit {
		problem.Name = hostlist.Compress(unavailable)
		pc.addProblem(problem)
	}
}
