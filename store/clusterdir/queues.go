package clusterdir

import (
	"fmt"
	"maps"
	"strconv"

	"whybot/internal/yamlfile"
	"whybot/store/cluster"
	"whybot/store/cpu"
	"whybot/store/units"
)

// parseValue converts v with parse. It returns the zero value if v is absent.
func parseValue[T any](v yamlfile.Value, parse func(string) (T, error)) T {
	var value T
	if v.IsPresent() {
		var err error
		if value, err = parse(v.Text()); err != nil {
			v.Failf("%s: %w", v.Name(), err)
		}
	}
	return value
}

func parseNumber(text string) (int, error) {
	n, err := strconv.ParseUint(text, 10, 31)
	if err != nil {
		return 0, fmt.Errorf("%q is not a non-negative integer", text)
	}
	return int(n), nil
}

// addNodes applies the `nodes` section, which declares the nodes of a cluster without Slurm dumps.
func (s *siteLoader) addNodes(section yamlfile.Value) {
	for list, entry := range section.Entries() {
		fields := entry.Fields("cpus", "threads_per_core", "memory", "gpus", "gpu_type", "features", "cpu")
		hardware := cluster.Hardware{
			CPUs: parseValue(fields["cpus"].Required(), parseNumber), Memory: parseValue(fields["memory"].Required(), units.ParseMemory),
			ThreadsPerCore: max(parseValue(fields["threads_per_core"], parseNumber), 1), Sockets: 1, Features: fields["features"].Texts(),
		}
		hardware.Cores, hardware.CPU = hardware.CPUs/hardware.ThreadsPerCore, cpu.FromFeatures(hardware.Features)
		if fields["cpu"].IsPresent() {
			hardware.CPU = s.identifyCPU(fields["cpu"])
		}
		if gpus := parseValue(fields["gpus"], parseNumber); gpus > 0 {
			hardware.Gres = []cluster.Gres{{Name: "gpu", Type: fields["gpu_type"].Text(), Count: gpus}}
		}
		names, err := s.cluster.ExpandHostList(list)
		if err != nil {
			entry.Failf("%w", err)
			return
		}
		for _, name := range names {
			s.cluster.EnsureNode(name).Hardware = hardware
		}
	}
}

// addQueues applies the `queues` section. Each queue becomes a partition.
func (s *siteLoader) addQueues(section yamlfile.Value) {
	for name, entry := range section.Entries() {
		fields := entry.Fields("nodes", "default", "note", "max_time", "min_nodes", "max_nodes", "max_cpus", "max_memory", "max_gpus")
		p := s.cluster.EnsurePartition(name)
		p.State, p.Default, p.Note = "UP", fields["default"].Bool(), fields["note"].Text()
		p.MaxTime = parseValue(fields["max_time"], units.ParseTime)
		p.MinNodes, p.MaxNodes = parseValue(fields["min_nodes"], parseNumber), parseValue(fields["max_nodes"], parseNumber)
		p.Limits.PerJob = cluster.Amounts{
			cluster.CPUs: parseValue(fields["max_cpus"], parseNumber), cluster.GPUs: parseValue(fields["max_gpus"], parseNumber),
			cluster.Memory: parseValue(fields["max_memory"], units.ParseMemory),
		}
		maps.DeleteFunc(p.Limits.PerJob, func(resource cluster.Resource, _ int) bool { return !fields["max_"+resource].IsPresent() })
		for _, list := range fields["nodes"].List() {
			if list.Err() != nil {
				return
			}
			for _, node := range parseValue(list, s.cluster.ExpandHostList) {
				p.AddNode(s.cluster.EnsureNode(node))
			}
		}
	}
}
