package autofix

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"whybot/rules/preflight"
	"whybot/rules/script"
	"whybot/store/cluster"
	"whybot/store/job"
	"whybot/store/units"
)

// resizeRequest changes the requested amount of problem.Resource so that it meets problem.Limit.
func resizeRequest(s *script.Script, problem *preflight.Problem) []string {
	request := s.BuildRequest("")
	resource, gpuType, _ := strings.Cut(problem.Resource, ":")
	switch {
	case problem.Kind == preflight.KindUnderMinimum:
		return increaseRequest(s, problem, request)
	case resource == "": // --constraint, --nodelist and --exclude leave no eligible node.
		return []string{s.RemoveOption("nodelist"), s.RemoveOption("exclude"), s.RemoveOption("constraint")}
	case resource == cluster.Time:
		return []string{s.SetOption("time", units.FormatTime(problem.Limit))}
	case resource == cluster.Nodes && problem.SuitableNodesOnly:
		withMoreNodes := s.SetOption("nodes", strconv.Itoa(problem.Requested))
		return append([]string{withMoreNodes}, scaleOptions(s, problem, "nodes", "ntasks", "gpus")...)
	case resource == cluster.Nodes && request.Nodes > 0 && request.Nodes < problem.Limit:
		return []string{s.SetOption("nodes", fmt.Sprintf("%d-%d", request.Nodes, problem.Limit))}
	case resource == cluster.Nodes:
		return []string{s.SetOption("nodes", strconv.Itoa(problem.Limit)), s.RemoveOption("nodelist")}
	case resource == cluster.Jobs || resource == preflight.ResourceArrayIndex:
		return shrinkArray(s, problem)
	case gpuType != "" && problem.Limit == 0:
		return removeGPUType(s, problem, gpuType)
	default:
		return reduceRequest(s, problem, request)
	}
}

// reduceRequest lowers an amount that exceeds problem.Limit, first through problem.Options and then through options that affect it.
func reduceRequest(s *script.Script, problem *preflight.Problem, request *job.Request) []string {
	var candidates []string
	isPerNode := problem.Scope == preflight.ScopeNode
	if isPerNode && request.Tasks > 1 && request.Nodes > 0 && problem.Limit > 0 { // Spread the same tasks over more nodes.
		candidates = append(candidates, s.SetOption("nodes", formatQuotient(request.Nodes*problem.Requested, problem.Limit)))
	}
	if problem.SuitableNodesOnly {
		candidates = append(candidates, s.RemoveOption("nodelist"))
	}
	candidates = append(candidates, scaleOptions(s, problem, problem.Options...)...)
	if problem.Resource == cluster.Memory && request.MemoryPerCPU+request.MemoryPerGPU == 0 && problem.Limit > 0 {
		nodeMemory := problem.Limit
		if !isPerNode {
			nodeMemory /= max(request.Nodes, 1)
		}
		candidates = append(candidates, s.SetOption("mem", units.FormatMemory(nodeMemory)))
	}
	if !isPerNode {
		candidates = append(candidates, scaleOptions(s, problem, "nodes")...)
	}
	if problem.Resource == cluster.CPUs && request.AllMemory { // Under MaxMemPerCPU, --mem=0 raises the CPU count.
		candidates = append(candidates, s.RemoveOption("mem"))
	}
	candidates = append(candidates, s.RemoveOption("exclusive"), s.RemoveOption("tmp"), s.RemoveOption("threads-per-core"))
	return append(candidates, scaleOptions(s, problem, "ntasks-per-node", "mem", "mem-per-cpu", "gres", "gpus-per-node")...)
}

// countPattern captures the prefix, the count and the suffix of a value such as 4, v100:4 or gpu:v100:4,sysfs.
var countPattern = regexp.MustCompile(`^(.*gpu(?::[^:,]+)?:|[^:,]+:|)(\d+)(,.*)?$`)

// replaceCount returns the value of directive with count in place of the number that countPattern captures.
func replaceCount(directive *script.Directive, count int) string {
	return countPattern.ReplaceAllString(directive.Value, "${1}"+strconv.Itoa(count)+"${3}")
}

// scaleOptions returns one candidate for each of options that s sets, with its value multiplied by problem.Limit/problem.Requested.
func scaleOptions(s *script.Script, problem *preflight.Problem, options ...string) []string {
	request := s.BuildRequest("")
	sizeByOption := map[string]int{
		"mem": request.Memory, "mem-per-cpu": request.MemoryPerCPU, "mem-per-gpu": request.MemoryPerGPU, "tmp": request.TmpDisk,
	}
	scaleAmount := func(amount int) int {
		return int(float64(amount) * float64(problem.Limit) / float64(max(problem.Requested, 1)))
	}
	var candidates []string
	for _, option := range options {
		directive := s.FindDirective(option)
		if directive == nil {
			continue
		}
		if size := scaleAmount(sizeByOption[option]); size > 0 {
			candidates = append(candidates, s.SetOption(option, units.FormatMemory(size)))
		} else if match := countPattern.FindStringSubmatch(directive.Value); match != nil {
			count, _ := strconv.Atoi(match[2])
			candidates = append(candidates, s.SetOption(option, replaceCount(directive, max(scaleAmount(count), 1))))
		}
	}
	return candidates
}

// increaseRequest raises the requested amount of problem.Resource to the minimum problem.Limit.
func increaseRequest(s *script.Script, problem *preflight.Problem, request *job.Request) []string {
	switch minimum := problem.Limit; problem.Resource {
	case cluster.Nodes:
		return []string{s.SetOption("nodes", strconv.Itoa(minimum))}
	case cluster.GPUs:
		return []string{s.SetOption("gres", "gpu:"+formatQuotient(minimum, request.Nodes))}
	case cluster.Memory:
		return []string{s.SetOption("mem", formatQuotient(minimum, request.Nodes)+"M")}
	default:
		tasks := cmp.Or(request.Tasks, max(request.Nodes, 1)*max(request.TasksPerNode, 1))
		return []string{
			s.SetOption("cpus-per-task", formatQuotient(minimum, tasks)),
			s.SetOption("ntasks", formatQuotient(minimum, request.CPUsPerTask)),
		}
	}
}

func formatQuotient(dividend, divisor int) string {
	return strconv.Itoa(divideRoundingUp(dividend, divisor))
}

// removeGPUType returns one candidate for each of problem.Options that s sets, with gpuType removed from its value.
func removeGPUType(s *script.Script, problem *preflight.Problem, gpuType string) []string {
	var candidates []string
	for _, option := range problem.Options {
		if directive := s.FindDirective(option); directive != nil {
			value := strings.TrimSuffix(strings.Replace(directive.Value+":", gpuType+":", "", 1), ":")
			candidates = append(candidates, s.SetOption(option, value))
		}
	}
	return candidates
}
