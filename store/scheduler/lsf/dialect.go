// Package lsf holds the dialect of LSF.
package lsf

import (
	"regexp"
	"strings"

	"whybot/store/job"
	"whybot/store/scheduler"
	"whybot/store/scheduler/internal/translate"
)

// Dialect parses and formats #BSUB directives.
var Dialect = translate.NewDialect(translate.Table{
	Name:   "lsf",
	Syntax: scheduler.Syntax{Prefixes: []string{"#BSUB"}},
	Options: map[string]translate.Func{
		"-q":      parseQueues,
		"-P":      translate.RenameTo("account"),
		"-J":      translate.RenameTo("job-name"),
		"-n":      parseTaskRange,
		"-nnodes": translate.RenameTo("nodes"),
		"-x":      translate.RenameTo("exclusive"),
		"-o":      translate.RenameTo("output"),
		"-W":      parseRunLimit,
		"-gpu":    parseGPURequirement,
		"-R":      parseResourceRequirement,
	},
	BuildRequest: buildRequest,
	Formats:      map[string]string{"partition": "#BSUB -q "},
})

// buildRequest treats ptile as a maximum: a job with fewer tasks needs only those on its one host.
func buildRequest(arguments []scheduler.Argument) *job.Request {
	request := translate.NewRequest(arguments)
	request.TasksPerNode = min(request.TasksPerNode, max(request.Tasks, 1))
	return request
}

// parseQueues translates a space-separated list of queues, of which LSF selects one that accepts the job.
func parseQueues(list string) []scheduler.Argument {
	return translate.NewArguments("partition", strings.Join(strings.Fields(list), ","))
}

// parseTaskRange translates the minimum of min[,max].
func parseTaskRange(value string) []scheduler.Argument {
	minTaskCount, _, _ := strings.Cut(value, ",")
	return translate.NewArguments("ntasks", minTaskCount)
}

// parseRunLimit translates [hours:]minutes[/host]. It ignores the host, by whose CPU factor LSF scales the limit.
func parseRunLimit(value string) []scheduler.Argument {
	limit, _, _ := strings.Cut(value, "/")
	return translate.NewArguments("time", limit+strings.Repeat(":00", strings.Count(limit, ":")))
}

var (
	// gpuCountPattern matches num=N, which counts per host unless /task follows.
	gpuCountPattern = regexp.MustCompile(`(?:^|:)\s*num=(\d+)(/task)?`)
	spanPattern     = regexp.MustCompile(`\bspan\[\s*(hosts|ptile)\s*=\s*(\d+)\s*\]`)
	// memoryPattern needs a unit, because the default unit depends on the site.
	memoryPattern = regexp.MustCompile(`\brusage\[(?:[^\]]*[:,\s])?mem\s*=\s*(\d+(?:\.\d*)?)\s*(?i:([KMGT])B?)\b(?:/(\w+))?`)
	// compoundPattern matches a requirement with alternatives, or with different parts for different tasks.
	compoundPattern = regexp.MustCompile(`[{}]|\brusage\[[^\]]*\|\|`)
)

func parseGPURequirement(value string) []scheduler.Argument {
	switch match := gpuCountPattern.FindStringSubmatch(value); {
	case match == nil:
		return nil
	case match[2] != "":
		return translate.NewArguments("gpus-per-task", match[1])
	default:
		return translate.NewArguments("gres", "gpu:"+match[1])
	}
}

// parseResourceRequirement translates span and the memory of rusage. Memory without a scope is read as per host, which
// is LSF's default, and less than the amount at a site that reserves it per task.
func parseResourceRequirement(value string) (arguments []scheduler.Argument) {
	if compoundPattern.MatchString(value) {
		return nil
	}
	if span := spanPattern.FindStringSubmatch(value); span != nil {
		arguments = translate.NewArguments(map[string]string{"hosts": "nodes", "ptile": "ntasks-per-node"}[span[1]], span[2])
	}
	if memory := memoryPattern.FindStringSubmatch(value); memory != nil {
		if option := map[string]string{"": "mem", "host": "mem", "task": "mem-per-cpu"}[memory[3]]; option != "" {
			size := translate.FormatMegabytes(memory[1], translate.UnitSize(memory[2], 1024))
			arguments = append(arguments, translate.NewArguments(option, size)...)
		}
	}
	return arguments
}
