package slurm

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"whybot/internal/textfile"
	"whybot/store/cluster"
	"whybot/store/hostlist"
)

// slurmConfPattern matches a line of every slurm.conf, or of a file that it includes, and no line of a command's output.
var slurmConfPattern = regexp.MustCompile(`(?im)^\s*(?:(?:ClusterName|SlurmctldHost|ControlMachine)=|` +
	`NodeName=\S+ .*\b(?:CPUs|Procs)=|NodeName=\S*\[|` + sourceMarker + `\d)`)

// conf holds the lines of a slurm.conf by kind. In each record the setting that takes effect comes first.
type conf struct {
	settings                     *record
	nodes, downNodes, partitions []*record
	nodeSets                     map[string]*record
}

// parseConf applies the DEFAULT lines of text. As in Slurm, the last value of a repeated key takes effect.
func parseConf(text string) conf {
	parsed := conf{settings: &record{line: 1}, nodeSets: map[string]*record{}}
	defaults := map[string][]field{}
	for _, r := range parseConfLines(text) {
		kind := strings.ToLower(r.fields[0].key)
		for i := range r.fields {
			r.fields[i] = normalizeConfField(r.fields[i])
		}
		if !slices.Contains([]string{"nodename", "downnodes", "nodeset", "partitionname", "frontendname"}, kind) {
			parsed.settings.fields = append(parsed.settings.fields, r.fields...)
			continue
		}
		slices.Reverse(r.fields[1:])
		r.fields = append(r.fields, defaults[kind]...)
		switch {
		case r.hasValue(kind, "DEFAULT"):
			defaults[kind] = r.fields[1:]
		case kind == "nodename":
			parsed.nodes = append(parsed.nodes, r)
		case kind == "downnodes":
			parsed.downNodes = append(parsed.downNodes, r)
		case kind == "nodeset":
			parsed.nodeSets[r.getText(kind)] = r
		case kind == "partitionname":
			parsed.partitions = append(parsed.partitions, r)
		}
	}
	slices.Reverse(parsed.settings.fields)
	return parsed
}

var (
	// confKeyAliases maps the lower-case synonym of a key to the key that scontrol prints.
	confKeyAliases = map[string]string{
		"procs": "CPUs", "feature": "AvailableFeatures", "features": "AvailableFeatures", "shared": "OverSubscribe",
	}
	booleanConfKeys = []string{"default", "rootonly", "reqresv", "hidden", "enforcepartlimits", "allowspecresourcesusage"}
	confBooleans    = map[string]string{"up": "YES", "true": "YES", "1": "YES", "down": "NO", "false": "NO", "0": "NO"}
)

// normalizeConfField returns f as scontrol would print it.
func normalizeConfField(f field) field {
	key := strings.ToLower(f.key)
	if slices.Contains(booleanConfKeys, key) {
		f.value = cmp.Or(confBooleans[strings.ToLower(f.value)], f.value)
	}
	f.key = cmp.Or(confKeyAliases[key], f.key)
	return f
}

// addConf adds a slurm.conf to c, by converting its lines to the records that scontrol would print.
func addConf(c *cluster.Cluster, file textfile.File) error {
	parsed := parseConf(file.Text)
	for _, step := range []struct {
		records []*record
		add     func(*cluster.Cluster, *record)
	}{
		{parsed.nodes, addConfNodes},
		{parsed.downNodes, applyDownNodes},
		{parsed.partitions, parsed.addPartition},
		{[]*record{parsed.settings}, addConfSettings},
	} {
		for _, r := range step.records {
			if step.add(c, r); r.firstError != nil {
				return locateConfError(file, r.firstError)
			}
		}
	}
	return nil
}

func addConfSettings(c *cluster.Cluster, r *record) {
	isMainFile := r.getText("ClusterName")+r.getText("SlurmctldHost")+r.getText("ControlMachine") != ""
	if isMainFile && c.Config.Version == "" { // the output of scontrol takes precedence
		c.Config = parseConfig(r)
	}
}

func addConfNodes(c *cluster.Cluster, r *record) {
	state := strings.NewReplacer("UNKNOWN", "IDLE", "CLOUD", "IDLE").Replace(strings.ToUpper(cmp.Or(r.getText("State"), "IDLE")))
	fields := append(deriveCPUFields(r), field{"State", state, r.line}, field{"RealMemory", cmp.Or(r.getText("RealMemory"), "1"), r.line})
	if r.getMemory("MemSpecLimit") >= max(r.getMemory("RealMemory"), 1) { // Slurm ignores such a limit.
		fields = append(fields, field{key: "MemSpecLimit"})
	}
	for _, name := range parseField(r, "NodeName", c.ExpandHostList) {
		node := &record{line: r.line, fields: slices.Concat([]field{{"NodeName", name, r.line}}, fields, r.fields)}
		addNode(c, node)
		r.setError(node.firstError)
	}
}

// deriveCPUFields returns the counts that Slurm derives from the node line r, which may omit any of them.
func deriveCPUFields(r *record) (fields []field) {
	threads, coresPerSocket := max(r.getCount("ThreadsPerCore"), 1), max(r.getCount("CoresPerSocket"), 1)
	cpus, boards := r.getCount("CPUs"), max(r.getCount("Boards"), 1)
	sockets := cmp.Or(boards*r.getCount("SocketsPerBoard"), r.getCount("Sockets"))
	if sockets == 0 && cpus%coresPerSocket == 0 && cpus/coresPerSocket%threads == 0 {
		sockets = cpus / coresPerSocket / threads
	}
	sockets = cmp.Or(sockets, boards)
	cores := max(sockets*coresPerSocket, 1)
	if cpus != sockets && cpus != cores {
		cpus = cores * threads
	}
	reservedCPUs := min(r.getCount("CoreSpecCount"), cores-1) * max(cpus/cores, 1)
	if list, err := parseArray(r.getText("CpuSpecList")); err == nil && list.taskCount > 0 { // the syntax is that of --array
		reservedCPUs = list.taskCount
	}
	for key, count := range map[string]int{
		"CPUTot": cpus, "CPUEfctv": max(cpus-reservedCPUs, 1), "Sockets": sockets, "CoresPerSocket": coresPerSocket, "ThreadsPerCore": threads,
	} {
		fields = append(fields, field{key, strconv.Itoa(count), r.line})
	}
	return fields
}

func applyDownNodes(c *cluster.Cluster, r *record) {
	for _, name := range r.getHosts("DownNodes") {
		if node := c.FindNode(name); node != nil {
			node.State, node.Reason = strings.ToUpper(cmp.Or(r.getText("State"), "DOWN")), r.getText("Reason")
		}
	}
}

func (parsed conf) addPartition(c *cluster.Cluster, r *record) {
	r.fields = slices.Insert(r.fields, 1, field{"Nodes", hostlist.Compress(parsed.resolveNodes(c, r)), r.line})
	r.fields = append(r.fields, field{key: "State", value: "UP"}, field{key: "MaxNodes"}, field{key: "MaxTime"})
	if previous := c.DefaultPartition(); previous != nil && r.hasValue("Default", "YES") { // the last default takes effect
		previous.Default = false
	}
	addPartition(c, r)
}

// resolveNodes returns the node names of partition r, expanding ALL and the names of node sets.
func (parsed conf) resolveNodes(c *cluster.Cluster, r *record) []string {
	var names []string
	for _, name := range r.getHosts("Nodes") {
		switch set := parsed.nodeSets[name]; {
		case strings.EqualFold(name, "ALL") || set != nil && set.hasValue("Nodes", "ALL"):
			names = append(names, cluster.ListNodeNames(c.Nodes)...)
		case set == nil:
			names = append(names, name)
		default:
			names = append(names, set.getHosts("Nodes")...)
			r.setError(set.firstError)
			for _, node := range c.Nodes {
				if slices.Contains(node.Features, set.getText("AvailableFeatures")) {
					names = append(names, node.Name)
				}
			}
		}
	}
	return names
}
