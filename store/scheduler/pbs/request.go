package pbs

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"whybot/store/job"
	"whybot/store/scheduler"
	"whybot/store/scheduler/internal/translate"
)

// buildRequest gives the resources the meaning that they have in PBS. A repeated resource replaces the earlier one.
func buildRequest(arguments []scheduler.Argument) *job.Request {
	resources := map[string]string{}
	var options []scheduler.Argument
	for _, arg := range arguments {
		if arg.NativeName != "" {
			resources[arg.NativeName] = arg.NativeValue
		} else {
			options = append(options, arg)
		}
	}
	switch {
	case resources["select"] != "":
		return buildSelectRequest(options, resources["select"], strings.Split(resources["place"], ":"))
	case resources["nodes"] != "":
		return buildNodesRequest(options, resources)
	default:
		return buildJobWideRequest(options, resources)
	}
}

// buildSelectRequest handles select=[N:]chunk[+[N:]chunk…]. A chunk must fit on one host, and chunks may share a host
// unless placement has scatter. Only the first kind of chunk is checked.
func buildSelectRequest(options []scheduler.Argument, selection string, placement []string) *job.Request {
	chunk, _, hasOtherChunks := strings.Cut(selection, "+")
	if count, _, _ := strings.Cut(chunk, ":"); strings.Contains(count, "=") {
		chunk = "1:" + chunk
	}
	chunkArguments := translateResource("select", chunk)
	request := translate.NewRequest(slices.Concat(options, chunkArguments))
	request.Incomplete = request.Incomplete || hasOtherChunks || chunkArguments == nil
	if request.Nodes <= 1 || slices.Contains(placement, "scatter") {
		return request
	}
	// Each chunk becomes one task, so that it is placed whole.
	chunkCount, cpuCount := request.Nodes, max(request.MinCPUsPerNode, 1)
	options = appendAmount(appendAmount(options, "ntasks", chunkCount), "cpus-per-task", cpuCount)
	options = appendAmount(options, "gpus-per-task", request.Gres["gpu"])
	options = appendAmount(options, "mem-per-cpu", request.Memory/cpuCount)
	if slices.Contains(placement, "pack") {
		options = appendAmount(options, "nodes", 1)
	}
	packed := translate.NewRequest(options)
	packed.Incomplete = request.Incomplete
	return packed
}

// buildNodesRequest handles nodes=N[:ppn=P], beside which mem is the total over all nodes.
func buildNodesRequest(options []scheduler.Argument, resources map[string]string) *job.Request {
	nodeArguments := translateResource("nodes", resources["nodes"])
	memoryArguments := translateResource("mem", resources["mem"])
	if memoryArguments == nil {
		memoryArguments = translateResource("pmem", resources["pmem"])
	}
	if nodeArguments == nil { // host names, or different kinds of node
		memoryArguments = nil
	}
	request := translate.NewRequest(slices.Concat(options, nodeArguments, memoryArguments))
	request.Incomplete = request.Incomplete || nodeArguments == nil
	request.Memory /= max(request.Nodes, 1)
	return request
}

// buildJobWideRequest reads ncpus, procs, mem and ngpus as totals. PBS packs them on one host by default, but large sites
// spread them with a hook, so the request allows any number of nodes.
func buildJobWideRequest(options []scheduler.Argument, resources map[string]string) *job.Request {
	var amounts []scheduler.Argument
	for _, name := range []string{"ncpus", "procs", "mem", "ngpus", "gpus"} {
		if value, found := resources[name]; found {
			amounts = append(amounts, translateResource(name, value)...)
		}
	}
	totals := translate.NewRequest(amounts)
	cpuCount := cmp.Or(totals.Tasks, totals.MinCPUsPerNode)
	options = appendAmount(appendAmount(options, "ntasks", cpuCount), "gpus", totals.Gres["gpu"])
	switch {
	case totals.Memory == 0:
		options = append(options, translateResource("pmem", resources["pmem"])...)
	case cpuCount > 1:
		options = appendAmount(options, "mem-per-cpu", totals.Memory/cpuCount)
	default:
		options = appendAmount(options, "mem", totals.Memory)
	}
	request := translate.NewRequest(options)
	request.Incomplete = request.Incomplete || totals.Incomplete
	return request
}

// appendAmount appends the canonical option unless amount is 0. Memory is in megabytes.
func appendAmount(arguments []scheduler.Argument, option string, amount int) []scheduler.Argument {
	if amount == 0 {
		return arguments
	}
	return append(arguments, translate.NewArguments(option, strconv.Itoa(amount))...)
}
