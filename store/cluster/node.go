package cluster

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"whybot/store/cpu"
)

// Node is one compute node.
type Node struct {
	Name       string   `expr:"name"`
	State      string   `expr:"state"`
	Reason     string   `expr:"reason"`
	Partitions []string `expr:"partitions"`
	Hardware
}

// Hardware holds the resources of a node that are available to jobs.
type Hardware struct {
	// CPU is nil if neither site.yaml nor the node's features identify the model.
	CPU *cpu.CPU `expr:"cpu"`
	// CPUs counts hardware threads, or cores if the site configured it so; ThreadsPerCore is then 1.
	// It is zero if only the node's name is known.
	CPUs           int      `expr:"cpus"`
	Cores          int      `expr:"cores"`
	ThreadsPerCore int      `expr:"threads_per_core"`
	Memory         int      `expr:"memory"` // MB
	Sockets        int      `expr:"sockets"`
	TmpDisk        int      `expr:"tmp_disk"` // MB
	Features       []string `expr:"features"`
	Gres           []Gres   `expr:"gres"`
	// ReservedCPUs and ReservedMemory are set aside for the system, and excluded from CPUs and Memory.
	ReservedCPUs, ReservedMemory int
}

// Gres is a generic resource, such as four GPUs of the type v100.
type Gres struct {
	Name  string `expr:"name"`
	Type  string `expr:"type"`
	Count int    `expr:"count"`
}

// CountGres returns the count of the generic resource name with gresType. An empty gresType matches every type.
func (h *Hardware) CountGres(name, gresType string) int {
	count := 0
	for _, gres := range h.Gres {
		if gres.Name == name && (gresType == "" || gres.Type == gresType) {
			count += gres.Count
		}
	}
	return count
}

// IsInService returns false if the node accepts no jobs until an administrator intervenes.
func (n *Node) IsInService() bool {
	return !outOfServicePattern.MatchString(n.State)
}

var outOfServicePattern = regexp.MustCompile(`^(DOWN|FUTURE|ERROR)|\b(DRAIN|FAIL|INVALID_REG)`)

// Kind is a group of nodes with identical hardware. A cluster of thousands of nodes has only a few.
type Kind struct {
	Hardware
	Names []string `expr:"names"`
	// OutOfService is the subset of Names that accepts no jobs.
	OutOfService []string `expr:"out_of_service"`
}

// HasGPUs reports whether the nodes have at least one GPU.
func (k *Kind) HasGPUs() bool { return k.CountGres("gpu", "") > 0 }

// GroupByHardware groups nodes with identical hardware, in descending order of node count.
func GroupByHardware(nodes []*Node) []*Kind {
	type key struct {
		cpu                                  *cpu.CPU
		cpus, threads, sockets, memory, disk int
		reservedCPUs, reservedMemory         int
		lists                                string
	}
	var kinds []*Kind
	byKey := map[key]*Kind{}
	for _, node := range nodes {
		lists := slices.Clone(node.Features)
		for _, gres := range node.Gres {
			lists = append(lists, gres.Name, gres.Type, strconv.Itoa(gres.Count))
		}
		k := key{
			node.CPU, node.CPUs, node.ThreadsPerCore, node.Sockets, node.Memory, node.TmpDisk,
			node.ReservedCPUs, node.ReservedMemory, strings.Join(lists, ","),
		}
		if byKey[k] == nil {
			byKey[k] = &Kind{Hardware: node.Hardware}
			kinds = append(kinds, byKey[k])
		}
		byKey[k].Names = append(byKey[k].Names, node.Name)
		if !node.IsInService() {
			byKey[k].OutOfService = append(byKey[k].OutOfService, node.Name)
		}
	}
	slices.SortStableFunc(kinds, func(a, b *Kind) int { return len(b.Names) - len(a.Names) })
	return kinds
}

// FindDistinguishingFeature returns a feature that every kind in included has and no kind in excluded has, or "".
// It prefers the last such feature, since sites list features from general to specific.
func FindDistinguishingFeature(included, excluded []*Kind) string {
	if len(included) == 0 {
		return ""
	}
	for _, feature := range slices.Backward(included[0].Features) {
		hasFeature := func(k *Kind) bool { return slices.Contains(k.Features, feature) }
		if !slices.ContainsFunc(included, func(k *Kind) bool { return !hasFeature(k) }) && !slices.ContainsFunc(excluded, hasFeature) {
			return feature
		}
	}
	return ""
}

// ListNodeNames returns the names of nodes, in the same order.
func ListNodeNames(nodes []*Node) []string {
	names := make([]string, len(nodes))
	for i, node := range nodes {
		names[i] = node.Name
	}
	return names
}
