// Package pbs holds the dialect of PBS and Torque.
package pbs

import (
	"regexp"
	"strconv"
	"strings"

	"whybot/store/scheduler"
	"whybot/store/scheduler/internal/translate"
)

// Dialect parses and formats #PBS directives.
var Dialect = translate.NewDialect(translate.Table{
	Name:   "pbs",
	Syntax: scheduler.Syntax{Prefixes: []string{"#PBS"}, AllowsIndentation: true},
	Options: map[string]translate.Func{
		"-q": parseDestination,
		"-A": translate.RenameTo("account"),
		"-N": translate.RenameTo("job-name"),
		"-J": translate.RenameTo("array"),
		"-t": translate.RenameTo("array"),
		"-o": translate.RenameTo("output"),
		"-l": parseResources,
	},
	FilterTokens: splitAttachedValues,
	BuildRequest: buildRequest,
	Formats:      map[string]string{"partition": "#PBS -q ", "time": "#PBS -l walltime="},
})

var attachedValuePattern = regexp.MustCompile(`^(-[lq])(.+)$`)

// splitAttachedValues separates an option from its value, as in -lwalltime=60.
func splitAttachedValues(tokens []scheduler.Token) (split []scheduler.Token) {
	for _, token := range tokens {
		if match := attachedValuePattern.FindStringSubmatch(token.Text); match != nil {
			split = append(split, scheduler.Token{Text: match[1]}, scheduler.Token{Text: match[2]})
		} else {
			split = append(split, token)
		}
	}
	return split
}

// parseDestination translates [queue][@server].
func parseDestination(value string) []scheduler.Argument {
	if queue, _, _ := strings.Cut(value, "@"); queue != "" {
		return translate.NewArguments("partition", queue)
	}
	return nil
}

// parseResources returns the canonical arguments of each resource, and marks those that buildRequest interprets.
func parseResources(list string) (arguments []scheduler.Argument) {
	for key, value := range translate.SplitPairs(list, ",") {
		if key == "walltime" {
			arguments = append(arguments, translate.NewArguments("time", convertDuration(value))...)
			continue
		}
		translated := translateResource(key, value)
		if translated == nil {
			translated = translate.NewArguments("", key+"="+value)
		}
		for _, arg := range translated {
			arg.NativeName, arg.NativeValue = key, value
			arguments = append(arguments, arg)
		}
	}
	return arguments
}

// convertDuration converts [[[days:]hours:]minutes:]seconds[.fraction]. Only Torque accepts days.
func convertDuration(value string) string {
	value, _, _ = strings.Cut(value, ".")
	switch strings.Count(value, ":") {
	case 0:
		return "0:0:" + value
	case 3:
		return strings.Replace(value, ":", "-", 1)
	default:
		return value
	}
}

// The canonical options of a resource of the whole job, and of one chunk.
var (
	jobOptions   = map[string]string{"ncpus": "mincpus", "procs": "ntasks", "mem": "mem", "pmem": "mem-per-cpu"}
	chunkOptions = map[string]string{"ncpus": "mincpus", "ppn": "ntasks-per-node", "mpiprocs": "ntasks-per-node", "mem": "mem"}
)

// translateResource returns the options as which sbatch reads a resource. To sbatch, a chunk is a node.
func translateResource(key, value string) []scheduler.Argument {
	if key != "nodes" && key != "select" {
		return translateAmount(jobOptions, key, value)
	}
	count, resources, _ := strings.Cut(value, ":")
	if _, err := strconv.Atoi(count); err != nil || strings.Contains(value, "+") {
		return nil
	}
	arguments := translate.NewArguments("nodes", count)
	for name, amount := range translate.SplitPairs(resources, ":") {
		if name != "mem" || key == "select" {
			arguments = append(arguments, translateAmount(chunkOptions, name, amount)...)
		}
	}
	return arguments
}

// sizePattern needs a unit prefix. A size in bytes is negligible, or a mistake that depends on the site.
var sizePattern = regexp.MustCompile(`^(\d+)(?i:([kmgtp])b?)$`)

func translateAmount(options map[string]string, name, amount string) []scheduler.Argument {
	switch option, size := options[name], sizePattern.FindStringSubmatch(amount); {
	case name == "gpus" || name == "ngpus":
		return translate.NewArguments("gres", "gpu:"+amount)
	case strings.HasPrefix(option, "mem") && size != nil:
		return translate.NewArguments(option, translate.FormatMegabytes(size[1], translate.UnitSize(size[2], 1024)))
	case option != "" && !strings.HasPrefix(option, "mem"):
		return translate.NewArguments(option, amount)
	default:
		return nil
	}
}
