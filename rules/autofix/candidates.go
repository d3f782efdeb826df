package autofix

import (
	"slices"
	"strconv"
	"strings"

	"whybot/rules/preflight"
	"whybot/rules/script"
	"whybot/store/cluster"
	"whybot/store/job"
)

// generateCandidates returns edited sources of r that may lack one of its problems. Those that best preserve the request come first.
// Syntax errors are corrected before all other problems.
func (f *Fixer) generateCandidates(r revision) (sources []string, correctsSyntax bool) {
	problem := r.verdict.Problems[max(0, slices.IndexFunc(r.verdict.Problems, isSyntaxError))]
	if r.verdict.Component > 0 || problem.CountsAllComponents { // The editing methods change only the first component.
		return nil, false
	}
	if strings.Contains(problem.Name+problem.Value, "$") { // The value of a shell variable is unknown.
		return nil, false
	}
	if normalized := r.script.Normalize(); normalized != r.script.Source {
		return []string{normalized}, true
	}
	return f.fixProblem(r, problem), isSyntaxError(problem)
}

// isSyntaxError reports whether problem is in the spelling of a directive, and not in what it requests.
func isSyntaxError(problem *preflight.Problem) bool {
	return slices.Contains([]string{job.KindNotAScript, job.KindUnexpectedArgument, job.KindInvalidValue}, problem.Kind) ||
		problem.Kind == preflight.KindUnknown && problem.Owner == preflight.OwnerOption && problem.RequiredRelease == ""
}

func (f *Fixer) fixProblem(r revision, problem *preflight.Problem) []string {
	s := r.script
	if problem.PartitionLacksGPUs {
		candidates := switchQOSOrPartition(r)
		for _, partition := range listFallbackPartitions(f.Cluster, s) {
			candidates = append(candidates, s.SetOption("partition", partition.Name))
		}
		return candidates
	}
	switch problem.Kind {
	case job.KindNotAScript, preflight.KindPrivate:
		return nil
	case job.KindUnexpectedArgument:
		return fixUnexpectedArgument(s, problem)
	case job.KindInvalidValue:
		return fixInvalidValue(s, problem)
	case job.KindConflict, preflight.KindContradiction:
		return fixConflict(s, problem)
	case preflight.KindUnknown:
		return fixUnknownName(f.Cluster, s, problem)
	case preflight.KindNotAllowed:
		return append(fixDeniedAccess(s, problem), switchQOSOrPartition(r)...)
	case preflight.KindOutOfService:
		return []string{s.RemoveOption("nodelist")}
	}
	// A QOS without a job limit is rarely intended for large arrays.
	if problem.Resource == cluster.Jobs || problem.Resource == preflight.ResourceArrayIndex {
		return append(resizeRequest(s, problem), switchQOSOrPartition(r)...)
	}
	return append(switchQOSOrPartition(r), resizeRequest(s, problem)...)
}

// switchQOSOrPartition moves the unchanged request to another QOS or partition. It skips every QOS that is granted on request.
func switchQOSOrPartition(r revision) []string {
	var candidates []string
	if partitionNames := r.script.BuildRequest("").Partitions; len(partitionNames) > 1 && r.verdict.Partition != nil {
		remainingNames := slices.DeleteFunc(partitionNames, func(name string) bool { return name == r.verdict.Partition.Name })
		candidates = append(candidates, r.script.SetOption("partition", strings.Join(remainingNames, ",")))
	}
	for _, qos := range r.verdict.AlternativeQOS {
		if !qos.OnRequest {
			candidates = append(candidates, r.script.SetOption("qos", qos.Name))
		}
	}
	for _, partition := range r.verdict.AlternativePartitions {
		candidates = append(candidates, r.script.SetOption("partition", partition.Name))
	}
	return candidates
}

// fixDeniedAccess selects an account or partition from problem.Choices, or removes the denied QOS or node list.
func fixDeniedAccess(s *script.Script, problem *preflight.Problem) []string {
	option := "account"
	if problem.Owner == preflight.OwnerNode {
		option = "partition"
	}
	var candidates []string
	for _, choice := range problem.Choices {
		candidates = append(candidates, s.SetOption(option, choice))
	}
	switch problem.Owner {
	case preflight.OwnerQOS:
		candidates = append(candidates, s.RemoveOption("qos"))
	case preflight.OwnerNode:
		candidates = append(candidates, s.RemoveOption("nodelist"))
	}
	return candidates
}

// fixConflict adjusts or removes one of the options problem.Name and problem.Other.
func fixConflict(s *script.Script, problem *preflight.Problem) []string {
	request := s.BuildRequest("")
	switch {
	case problem.Name == "gpus-per-task" && problem.Other == "ntasks":
		return []string{s.SetOption("ntasks", strconv.Itoa(max(request.Nodes, 1)*max(request.TasksPerNode, 1)))}
	case problem.Name == "nodelist":
		return []string{s.SetOption("nodes", strconv.Itoa(len(request.NodeList)))}
	case problem.Name == "gpus" && problem.Other == "nodes" && request.GPUs > 0 && request.Gres["gpu"] == 0:
		return []string{
			s.SetOption("gpus", replaceCount(s.FindDirective("gpus"), max(request.Nodes, 2))),
			s.SetOption("nodes", strconv.Itoa(request.GPUs)),
		}
	default:
		return []string{s.RemoveOption(problem.Name), s.RemoveOption(problem.Other)}
	}
}

// listFallbackPartitions returns the partitions of c without account or group restrictions, the largest first.
// If some have nodes that match whether s uses GPUs, it returns only those.
func listFallbackPartitions(c *cluster.Cluster, s *script.Script) []*cluster.Partition {
	usesGPUs := s.BuildRequest("").UsesGPUs
	hasMatchingNodes := func(p *cluster.Partition) bool {
		return slices.ContainsFunc(p.Kinds, func(kind *cluster.Kind) bool { return kind.HasGPUs() == usesGPUs })
	}
	partitions := slices.DeleteFunc(slices.Clone(c.Partitions), func(p *cluster.Partition) bool {
		return !p.AccountAccess.IsUnrestricted() || !p.GroupAccess.IsUnrestricted()
	})
	if slices.ContainsFunc(partitions, hasMatchingNodes) {
		partitions = slices.DeleteFunc(partitions, func(p *cluster.Partition) bool { return !hasMatchingNodes(p) })
	}
	slices.SortStableFunc(partitions, func(a, b *cluster.Partition) int { return len(b.Nodes) - len(a.Nodes) })
	return partitions
}
