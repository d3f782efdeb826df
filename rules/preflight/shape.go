package preflight

import (
	"cmp"
	"slices"
	"strings"

	"whybot/store/job"
	"whybot/store/scheduler/slurm"
)

// jobShape holds the node, task and CPU counts that sbatch derives from a request's options. Zero means unspecified.
type jobShape struct {
	minNodes, maxNodes int
	// implicitMaxNodes is the maximum that the controller derives from the task count.
	implicitMaxNodes                     int
	taskCount, tasksPerNode, cpusPerTask int
	// cpuCount is the amount that is compared with CPU limits.
	cpuCount     int
	gresRequests []job.GresRequest
	// --nodelist gives either requiredNodes, all of which the job gets, or nodePool, from which Slurm selects its nodes.
	requiredNodes, nodePool []string

	// problems are the contradictions among the options.
	problems []*Problem
}

// newJobShape follows the steps of release: sbatch derives counts and checks the GRES options, then the controller derives more.
func newJobShape(request *job.Request, release slurm.Release) jobShape {
	s := jobShape{
		minNodes: request.Nodes, maxNodes: request.MaxNodes,
		taskCount: request.Tasks, tasksPerNode: request.TasksPerNode, cpusPerTask: request.CPUsPerTask,
		gresRequests: slices.Clone(request.GresRequests),
	}
	if request.MaxNodes == 0 || !release.Has(slurm.NodeListAsPool) {
		s.minNodes = max(s.minNodes, len(request.NodeList))
	}
	if s.maxNodes > 0 && s.minNodes > s.maxNodes {
		s.addContradiction("nodelist", "nodes")
	}
	s.resolveTaskCount(request, release)
	s.cpuCount = multiply(cmp.Or(s.taskCount, s.estimateTaskCount()), max(s.cpusPerTask, 1))
	if s.minNodes == 0 && s.taskCount > 0 && s.tasksPerNode > 0 && release.Has(slurm.NodesFromTasksPerNode) {
		s.minNodes = ceilDiv(s.taskCount, s.tasksPerNode)
	}
	if !request.Incomplete {
		s.applyGPUOptions(request, release)
	}
	s.applyControllerDefaults(request, release)
	s.resolveNodeList(request, release)
	s.checkOptionPairs(request, release)
	return s
}

func (s *jobShape) hasFixedNodeCount() bool { return s.maxNodes == 0 || s.maxNodes == s.minNodes }

// exceedsTasksPerNode reports whether the job has more tasks than --ntasks-per-node allows on its maximum node count.
func (s *jobShape) exceedsTasksPerNode() bool {
	return s.tasksPerNode > 0 && s.maxNodes > 0 && s.taskCount > multiply(s.maxNodes, s.tasksPerNode)
}

// estimateTaskCount returns the task count from which sbatch computes the CPUs of a job without --ntasks.
func (s *jobShape) estimateTaskCount() int {
	if s.hasFixedNodeCount() {
		return multiply(max(s.minNodes, 1), max(s.tasksPerNode, 1))
	}
	return 1
}

// resolveTaskCount derives taskCount from the per-node options, or limits the node counts to an explicit taskCount.
func (s *jobShape) resolveTaskCount(request *job.Request, release slurm.Release) {
	sockets, cores, threads := request.SocketsPerNode, request.CoresPerSocket, request.ThreadsPerCore
	switch {
	case s.taskCount == 0 && s.tasksPerNode > 0:
		if s.hasFixedNodeCount() && !release.Has(slurm.ControllerDerivesTasks) {
			s.taskCount = s.estimateTaskCount()
		}
	case s.taskCount == 0 && s.minNodes > 0 && s.hasFixedNodeCount() && sockets+cores+threads > 0:
		s.taskCount = multiply(s.minNodes, multiply(max(sockets, 1), multiply(max(cores, 1), max(threads, 1))))
	case s.taskCount > 0 && s.taskCount < s.minNodes: // sbatch warns, and drops the nodes that would have no task.
		s.minNodes, s.maxNodes = s.taskCount, s.taskCount
	case s.taskCount > 0:
		s.maxNodes = min(s.maxNodes, s.taskCount)
	}
}

// applyControllerDefaults sets the counts that the controller derives before it checks any limit.
func (s *jobShape) applyControllerDefaults(request *job.Request, release slurm.Release) {
	if release.Has(slurm.ControllerDerivesTasks) {
		s.minNodes = max(s.minNodes, 1)
	}
	s.taskCount = cmp.Or(s.taskCount, multiply(s.minNodes, s.tasksPerNode))
	if s.taskCount > s.cpuCount || len(s.gresRequests) > 0 && release.Has(slurm.GresRecountsCPUs) {
		s.cpuCount = max(s.cpuCount, multiply(s.taskCount, max(s.cpusPerTask, 1)))
	}
	if request.Overcommit {
		s.cpuCount = max(s.minNodes, 1)
	}
	if release.Has(slurm.CPUsPerGPUInLimits) {
		s.cpuCount = max(s.cpuCount, multiply(request.CPUsPerGPU, s.countGres(gresGPU, "", s.minNodes)))
	}
	if s.maxNodes == 0 && s.taskCount > 0 && s.tasksPerNode > 0 && release.Has(slurm.ImplicitMaxNodes) {
		s.implicitMaxNodes = max(ceilDiv(s.taskCount, s.tasksPerNode), s.minNodes)
	}
}

// resolveNodeList sets requiredNodes or nodePool. sbatch has lowered minNodes if the job has fewer tasks than listed nodes.
func (s *jobShape) resolveNodeList(request *job.Request, release slurm.Release) {
	switch {
	case len(request.NodeList) <= s.minNodes:
		s.requiredNodes = request.NodeList
	case release.Has(slurm.NodeListAsPool):
		s.nodePool = request.NodeList
	default:
		s.requiredNodes = request.NodeList[:s.minNodes]
	}
	if !release.Has(slurm.NodeListAsPool) {
		s.cpuCount = max(s.cpuCount, len(s.requiredNodes))
	}
}

// checkOptionPairs records the contradictions between options other than those for GPUs.
func (s *jobShape) checkOptionPairs(request *job.Request, release slurm.Release) {
	if len(intersectSorted(s.requiredNodes, request.Exclude)) > 0 {
		s.addContradiction("exclude", "nodelist")
	}
	if request.ThreadsPerCore > 0 && request.TasksPerCore > request.ThreadsPerCore && !release.Has(slurm.MoreTasksThanThreads) {
		s.addContradiction("ntasks-per-core", "threads-per-core")
	}
	if size := request.SegmentSize; size > 0 && len(request.NodeCounts) == 0 && request.Nodes > size && request.Nodes%size != 0 &&
		!release.Has(slurm.UnevenSegments) {
		s.addContradiction("segment", "nodes")
	}
}

// addContradiction records that option and otherOption cannot both be satisfied. A fix should change option.
func (s *jobShape) addContradiction(option, otherOption string) {
	s.problems = append(s.problems, newContradiction(option, otherOption))
}

func newContradiction(option, otherOption string) *Problem {
	return &Problem{
		Kind: KindContradiction, Refused: true, Owner: OwnerOption, Name: option, Other: otherOption, Options: []string{option, otherOption},
	}
}

// findPerNodeGPUOption returns the name of the option with which request specifies GPUs per node.
func findPerNodeGPUOption(request *job.Request) string {
	if slices.ContainsFunc(request.Options, func(option job.Option) bool { return option.Name == "gpus-per-node" }) {
		return "gpus-per-node"
	}
	return "gres"
}

// applyGPUOptions derives the counts that the GPU options imply, and records the contradictions among them.
func (s *jobShape) applyGPUOptions(request *job.Request, release slurm.Release) {
	if s.taskCount == 0 && s.minNodes > 0 && s.minNodes == s.maxNodes {
		if request.TasksPerGPU > 0 {
			s.taskCount = multiply(s.minNodes, request.TasksPerGPU)
		} else if request.GPUsPerTask > 0 && (s.cpusPerTask == 0 || s.tasksPerNode > 0) {
			s.taskCount = s.estimateTaskCount()
		}
	}
	hasGPUs := s.requestsGres(gresGPU)
	switch {
	case request.TasksPerGPU > 0 && hasGPUs:
		s.taskCount = multiply(s.countGres(gresGPU, "", s.minNodes), request.TasksPerGPU)
	case request.TasksPerGPU > 0 && (s.taskCount == 0 || s.taskCount%request.TasksPerGPU != 0):
		s.addContradiction("ntasks-per-gpu", "ntasks")
	case request.TasksPerGPU > 0:
		s.gresRequests = append(s.gresRequests, job.GresRequest{Name: gresGPU, PerJob: s.taskCount / request.TasksPerGPU})
	case request.MemoryPerGPU > 0 && !hasGPUs:
		s.addContradiction("mem-per-gpu", "gres")
	case request.CPUsPerGPU > 0 && !hasGPUs && (!release.Has(slurm.CPUsPerGPUWithoutGPUs) || s.requestsGres(gresShard)):
		s.addContradiction("cpus-per-gpu", "gres")
	case request.CPUsPerGPU > 0 && !hasGPUs: // The job gets no GPU, but needs a node that has one.
		s.gresRequests = append(s.gresRequests, job.GresRequest{Name: gresGPU})
	}
	s.checkGresCombination(request)
	if request.CPUsPerGPU > 0 && request.CPUsPerTask > 0 {
		s.addContradiction("cpus-per-gpu", "cpus-per-task")
	}
	for i := range s.gresRequests {
		if option, otherOption := s.applyGresRequest(&s.gresRequests[i], request); option != "" {
			s.addContradiction(option, otherOption)
		}
	}
}

// resolveQuotient sets *quotient to dividend/divisor if it is zero, and reports whether *quotient * divisor equals dividend.
// If dividend or divisor is unspecified, it changes nothing and returns true.
func resolveQuotient(quotient *int, dividend, divisor int) bool {
	if dividend == 0 || divisor == 0 {
		return true
	}
	*quotient = cmp.Or(*quotient, dividend/divisor)
	return multiply(*quotient, divisor) == dividend
}

// applyGresRequest updates s and gres with the counts that gres implies, or returns the names of two contradictory options.
func (s *jobShape) applyGresRequest(gres *job.GresRequest, request *job.Request) (option, otherOption string) {
	nodeCount, socketCount := 0, request.SocketsPerNode
	switch {
	case gres.PerSocket > 0 && socketCount == 0, !resolveQuotient(&socketCount, gres.PerNode, gres.PerSocket):
		return "gpus-per-socket", "sockets-per-node"
	case !resolveQuotient(&nodeCount, gres.PerJob, gres.PerNode):
		return "gpus", findPerNodeGPUOption(request)
	case nodeCount > 0 && (nodeCount < s.minNodes || s.maxNodes > 0 && nodeCount > s.maxNodes):
		return "gpus", "nodes"
	case !resolveQuotient(&s.taskCount, gres.PerJob, gres.PerTask):
		return "gpus", "gpus-per-task"
	case gres.PerTask > 0 && s.taskCount == 0:
		return "gpus-per-task", "ntasks"
	case !resolveQuotient(&s.tasksPerNode, gres.PerNode, gres.PerTask):
		return "gpus-per-task", findPerNodeGPUOption(request)
	}
	if nodeCount > 0 {
		s.minNodes, s.maxNodes = nodeCount, nodeCount
	}
	if gres.PerTask > 0 {
		gres.PerJob = multiply(s.taskCount, gres.PerTask)
		s.cpusPerTask = cmp.Or(s.cpusPerTask, multiply(request.CPUsPerGPU, gres.PerTask))
	}
	gres.PerNode = max(gres.PerNode, multiply(gres.PerSocket, socketCount))
	if gres.PerJob > 0 && gres.PerJob < s.minNodes {
		return "gpus", "nodes"
	}
	if gres.PerJob > 0 {
		s.maxNodes = min(s.maxNodes, gres.PerJob)
	}
	return "", ""
}

func (s *jobShape) requestsGres(name string) bool {
	return slices.ContainsFunc(s.gresRequests, func(gres job.GresRequest) bool { return gres.Name == name })
}

// checkGresCombination records a request for both whole GPUs and fractions, or for one resource both with and without a type.
func (s *jobShape) checkGresCombination(request *job.Request) {
	isInvalid := s.requestsGres(gresGPU) && (s.requestsGres(gresShard) || s.requestsGres(gresMPS))
	for _, untyped := range s.gresRequests {
		isTyped := func(gres job.GresRequest) bool { return gres.Name == untyped.Name && gres.Type != "" }
		isInvalid = isInvalid || untyped.Type == "" && slices.ContainsFunc(s.gresRequests, isTyped)
	}
	if !isInvalid {
		return
	}
	options := filter(request.Options, func(option job.Option) bool {
		return option.Name == "gres" || option.Name == "tres-per-task" || strings.HasPrefix(option.Name, "gpus")
	})
	if len(options) == 0 {
		return
	}
	if first, last := options[0], options[len(options)-1]; first.Name != last.Name {
		s.addContradiction(last.Name, first.Name)
	} else {
		s.problems = append(s.problems, &Problem{
			Kind: job.KindInvalidValue, Refused: true, Owner: OwnerOption, Name: last.Name, Value: last.Value, Options: []string{last.Name},
		})
	}
}

// countGres returns the total count of the generic resource name on nodeCount nodes. An empty gresType matches every type.
func (s *jobShape) countGres(name, gresType string, nodeCount int) (count int) {
	for _, gres := range s.gresRequests {
		if gres.Name == name && (gresType == "" || gres.Type == gresType) {
			count += max(gres.PerJob, multiply(gres.PerNode, max(nodeCount, 1)))
		}
	}
	return count
}
