package slurm

import (
	"cmp"
	"slices"
	"strings"

	"whybot/store/cluster"
	"whybot/store/hostlist"
	"whybot/store/job"
	"whybot/store/units"
)

// NewRequest converts sbatch options into a request. The last occurrence of a repeated option takes effect.
func NewRequest(options []job.Option) *job.Request {
	req := &job.Request{Options: options, Gres: map[string]int{}}
	r := requestParser{req}
	r.validateOptions()

	req.Name, req.Account, req.QOS = r.getValue("job-name"), r.getValue("account"), r.getValue("qos")
	req.Partitions, req.Reservation = parseOption(r, "partition", parseNames), r.getValue("reservation")
	req.Constraint, req.Dependency = r.getValue("constraint"), r.getValue("dependency")
	req.PreferredFeatures, req.IsHeld = r.getValue("prefer"), r.isSet("hold")
	req.Time, req.MinTime = parseOption(r, "time", units.ParseTime), parseOption(r, "time-min", units.ParseTime)
	req.NodeList, req.Exclude = r.parseHosts("nodelist"), r.parseHosts("exclude")
	req.Licenses, req.Clusters = parseOption(r, "licenses", parseLicenses), splitList(r.getValue("clusters"))
	array := parseOption(r, "array", parseArray)
	req.ArrayTaskCount, req.MaxArrayIndex = array.taskCount, array.maxIndex
	r.parseLayout()
	r.parseMemory()
	r.parseGres()

	hasUnknownOption := slices.ContainsFunc(options, func(o job.Option) bool { return o.Name == "" })
	req.Incomplete = req.Incomplete || hasUnknownOption || r.isSet("nodefile")
	return req
}

type requestParser struct {
	req *job.Request
}

func (r requestParser) findLast(name string) (job.Option, bool) {
	for _, option := range slices.Backward(r.req.Options) {
		if option.Name == name {
			return option, true
		}
	}
	return job.Option{}, false
}

func (r requestParser) getValue(name string) string {
	option, _ := r.findLast(name)
	return option.Value
}

func (r requestParser) isSet(name string) bool {
	_, found := r.findLast(name)
	return found
}

func (r requestParser) addError(kind string, option job.Option, conflictingOption string) {
	validationError := job.ValidationError{Kind: kind, Option: option, ConflictingOption: conflictingOption}
	r.req.ValidationErrors = append(r.req.ValidationErrors, validationError)
}

// parseOption returns the parsed last value of the option name. Like sbatch, it also validates the overridden values.
func parseOption[T any](r requestParser, name string, parse func(string) (T, error)) T {
	var last, zero T
	for _, option := range r.req.Options {
		if option.Name != name {
			continue
		}
		var err error
		if last, err = parse(option.Value); err != nil {
			r.addError(job.KindInvalidValue, option, "")
			last, r.req.Incomplete = zero, true
		}
	}
	return last
}

// conflictingOptions are pairs of mutually exclusive options.
var conflictingOptions = [][2]string{
	{"mem", "mem-per-cpu"}, {"mem", "mem-per-gpu"}, {"mem-per-cpu", "mem-per-gpu"},
	{"ntasks-per-gpu", "gpus-per-task"}, {"ntasks-per-gpu", "gpus-per-socket"}, {"ntasks-per-gpu", "ntasks-per-node"},
	{"quiet", "verbose"}, {"bb", "bbf"},
}

func (r requestParser) validateOptions() {
	for _, option := range r.req.Options {
		switch spec := findSpecByName(option.Name); {
		case option.RawName == "":
			r.addError(job.KindUnexpectedArgument, option, "")
		case option.Name == "":
		case spec.value == noValue && option.Value != "", !hasValidSyntax(option.Name, option.Value):
			r.addError(job.KindInvalidValue, option, "")
		}
	}
	for _, pair := range conflictingOptions {
		if second, found := r.findLast(pair[1]); found && r.isSet(pair[0]) {
			r.addError(job.KindConflict, second, pair[0])
		}
	}
}

// parseHosts validates every host list of the option name but expands only the last, since a short script can repeat a huge list.
func (r requestParser) parseHosts(name string) []string {
	names, _ := hostlist.Expand(parseOption(r, name, func(value string) (string, error) {
		if strings.Contains(value, "/") { // sbatch treats it as the path of a host file, which is unavailable here
			return "", nil
		}
		return value, hostlist.Validate(value)
	}))
	return slices.Compact(slices.Sorted(slices.Values(names)))
}

func (r requestParser) parseLayout() {
	req := r.req
	nodes := parseOption(r, "nodes", parseNodeCounts)
	req.Nodes, req.MaxNodes, req.NodeCounts = nodes.min, nodes.max, nodes.allowed
	req.SegmentSize, _ = parsePositive(r.getValue("segment"))
	for name, field := range map[string]*int{
		"ntasks": &req.Tasks, "ntasks-per-node": &req.TasksPerNode, "ntasks-per-core": &req.TasksPerCore,
		"ntasks-per-socket": &req.TasksPerSocket, "ntasks-per-gpu": &req.TasksPerGPU,
		"cpus-per-task": &req.CPUsPerTask, "cpus-per-gpu": &req.CPUsPerGPU, "mincpus": &req.MinCPUsPerNode,
		"sockets-per-node": &req.SocketsPerNode, "cores-per-socket": &req.CoresPerSocket, "threads-per-core": &req.ThreadsPerCore,
	} {
		*field = parseOption(r, name, parsePositive)
	}
	slices.SortStableFunc(req.ValidationErrors, func(a, b job.ValidationError) int {
		return slices.Index(req.Options, a.Option) - slices.Index(req.Options, b.Option)
	})
	// --threads-per-core and --ntasks-per-core override --hint.
	if hint := strings.ToLower(r.getValue("hint")); req.ThreadsPerCore == 0 && req.TasksPerCore == 0 &&
		(strings.Contains(hint, "nomultithread") || strings.Contains(hint, "_bound")) {
		req.ThreadsPerCore = 1
	}
	exclusiveMode := strings.ToLower(r.getValue("exclusive")) // --exclusive=user still shares nodes with the same user's jobs
	req.Exclusive = r.isSet("exclusive") && slices.Contains([]string{"", "exclusive", "allocation"}, exclusiveMode)
	req.Overcommit = r.isSet("overcommit")
}

func (r requestParser) parseMemory() {
	req := r.req
	req.Memory = parseOption(r, "mem", parseIntegerMemory)
	req.MemoryPerCPU = parseOption(r, "mem-per-cpu", parseIntegerMemory)
	req.MemoryPerGPU = parseOption(r, "mem-per-gpu", parseIntegerMemory)
	req.TmpDisk = parseOption(r, "tmp", parseIntegerMemory)
	req.AllMemory = req.Memory+req.MemoryPerCPU == 0 && strings.HasPrefix(r.getValue("mem")+r.getValue("mem-per-cpu"), "0")
}

func (r requestParser) parseGres() {
	req := r.req
	add := func(resources []cluster.Gres, selectCount func(*job.GresRequest) *int) {
		for _, gres := range resources {
			i := slices.IndexFunc(req.GresRequests, func(g job.GresRequest) bool { return g.Name == gres.Name && g.Type == gres.Type })
			if i < 0 && gres.Count > 0 {
				i, req.GresRequests = len(req.GresRequests), append(req.GresRequests, job.GresRequest{Name: gres.Name, Type: gres.Type})
			}
			if gres.Count > 0 {
				*selectCount(&req.GresRequests[i]) = gres.Count
			}
		}
	}
	add(parseOption(r, "gpus-per-node", parseGPUs), func(g *job.GresRequest) *int { return &g.PerNode })
	add(parseOption(r, "gres", parseRequestedGres), func(g *job.GresRequest) *int { return &g.PerNode })
	add(parseOption(r, "gpus", parseGPUs), func(g *job.GresRequest) *int { return &g.PerJob })
	add(parseOption(r, "gpus-per-socket", parseGPUs), func(g *job.GresRequest) *int { return &g.PerSocket })
	add(parseOption(r, "gpus-per-task", parseGPUs), func(g *job.GresRequest) *int { return &g.PerTask })
	perTask := parseOption(r, "tres-per-task", parseTaskResources)
	add(perTask.gres, func(g *job.GresRequest) *int { return &g.PerTask })
	req.CPUsPerTask = cmp.Or(req.CPUsPerTask, perTask.cpuCount)

	for _, gresRequest := range req.GresRequests {
		if gresRequest.PerNode > 0 {
			req.Gres[gresRequest.Name] += gresRequest.PerNode
		}
		if gresRequest.Name == "gpu" {
			req.GPUs, req.GPUsPerTask = req.GPUs+gresRequest.PerJob, req.GPUsPerTask+gresRequest.PerTask
			req.GPUType, req.UsesGPUs = cmp.Or(req.GPUType, gresRequest.Type), true
		}
	}
	req.UsesGPUs = req.UsesGPUs || req.TasksPerGPU > 0
	if perTask.hasOtherTypes || r.isSet("extra-node-info") { // not parsed; they can request the same resources as other options
		req.Incomplete = true
	}
}
