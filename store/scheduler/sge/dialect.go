// Package sge holds the dialect of Grid Engine.
package sge

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"whybot/store/job"
	"whybot/store/scheduler"
	"whybot/store/scheduler/internal/translate"
)

// Dialect parses and formats #$ directives.
var Dialect = translate.NewDialect(translate.Table{
	Name:   "sge",
	Syntax: scheduler.Syntax{Prefixes: []string{"#$"}, ScansWholeScript: true},
	Options: map[string]translate.Func{
		"-q":     parseQueues,
		"-P":     translate.RenameTo("account"),
		"-N":     translate.RenameTo("job-name"),
		"-t":     translate.RenameTo("array"),
		"-o":     translate.RenameTo("output"),
		"-l":     parseResources,
		"-pe":    parseParallelEnvironment,
		"-clear": func(string) []scheduler.Argument { return []scheduler.Argument{{NativeName: clearOption}} },
	},
	FilterTokens: dropSoftRequests,
	BuildRequest: buildRequest,
	Formats:      map[string]string{"partition": "#$ -q ", "time": "#$ -l h_rt="},
})

// clearOption discards the options before it.
const clearOption = "clear"

// buildRequest accumulates the queues of all -q options. Without one, Grid Engine considers every queue.
func buildRequest(arguments []scheduler.Argument) *job.Request {
	for i, arg := range slices.Backward(arguments) {
		if arg.NativeName == clearOption {
			arguments = arguments[i:]
			break
		}
	}
	request := translate.NewRequest(arguments)
	request.Partitions = nil
	for _, arg := range arguments {
		if arg.Name == "partition" {
			request.Partitions = append(request.Partitions, strings.Split(arg.Value, ",")...)
		}
	}
	request.AllowsAnyPartition, request.SpansPartitions = request.Partitions == nil, true
	return request
}

// dropSoftRequests removes the -l and -q options between -soft and the next -hard or the end of the line. They are only preferences.
func dropSoftRequests(tokens []scheduler.Token) (remaining []scheduler.Token) {
	isSoft := false
	for i := 0; i < len(tokens); i++ {
		switch text := tokens[i].Text; {
		case text == "-soft" || text == "-hard":
			isSoft = text == "-soft"
		case isSoft && (text == "-l" || text == "-q"):
			i++
			continue
		}
		remaining = append(remaining, tokens[i])
	}
	return remaining
}

// parseQueues translates a list of queue[@host]. A queue may be a glob. A boolean expression is widened to "*".
func parseQueues(list string) []scheduler.Argument {
	queues := strings.Split(list, ",")
	for i, instance := range queues {
		queue, _, _ := strings.Cut(strings.TrimSpace(instance), "@")
		if queues[i] = cmp.Or(queue, "*"); strings.ContainsAny(queue, "!&|()") {
			queues[i] = "*"
		}
	}
	return translate.NewArguments("partition", strings.Join(queues, ","))
}

// parseParallelEnvironment translates the fewest slots that "environment ranges" allows. They are CPUs of one task in an
// environment whose name conventionally means one host, and tasks in any other.
func parseParallelEnvironment(value string) []scheduler.Argument {
	environment, ranges, _ := strings.Cut(value, " ")
	var lowerBounds []int
	for slotRange := range strings.SplitSeq(ranges, ",") {
		lowerBound, _, _ := strings.Cut(strings.TrimSpace(slotRange), "-")
		slotCount, err := strconv.Atoi(cmp.Or(lowerBound, "1"))
		if err != nil {
			return nil
		}
		lowerBounds = append(lowerBounds, slotCount)
	}
	option := "ntasks"
	if environment == "smp" || strings.Contains(environment, "openmp") {
		option = "cpus-per-task"
	}
	return translate.NewArguments(option, strconv.Itoa(slices.Min(lowerBounds)))
}

var (
	// timePattern matches seconds, or hours:minutes:seconds in which any field may be empty.
	timePattern = regexp.MustCompile(`^(?:(\d*):(\d*):)?(\d*)$`)
	// sizePattern matches a size. A unit in lower case is decimal, and one in upper case binary.
	sizePattern = regexp.MustCompile(`^(\d+(?:\.\d*)?)([kmgtKMGT])$`)
)

func parseResources(list string) (arguments []scheduler.Argument) {
	for key, value := range translate.SplitPairs(list, ",") {
		switch size := sizePattern.FindStringSubmatch(value); {
		case key == "h_rt":
			arguments = append(arguments, translate.NewArguments("time", convertTime(value))...)
		case key == "gpu" || key == "gpus" || key == "ngpus":
			arguments = append(arguments, translate.NewArguments("gres", "gpu:"+value)...)
		case (key == "h_vmem" || key == "mem") && size != nil: // per slot
			base := 1024.0
			if size[2] == strings.ToLower(size[2]) {
				base = 1000
			}
			arguments = append(arguments,
				translate.NewArguments("mem-per-cpu", translate.FormatMegabytes(size[1], translate.UnitSize(size[2], base)))...)
		}
	}
	return arguments
}

// convertTime returns a value that cannot be parsed for an invalid time, such as one with two fields.
func convertTime(value string) string {
	if strings.EqualFold(value, "infinity") {
		return "UNLIMITED"
	}
	fields := timePattern.FindStringSubmatch(value)
	if fields == nil {
		return "invalid " + value
	}
	return cmp.Or(fields[1], "0") + ":" + cmp.Or(fields[2], "0") + ":" + cmp.Or(fields[3], "0")
}
