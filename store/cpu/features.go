package cpu

import (
	"slices"
	"strings"
)

// labelPattern matches a label before a feature's value, such as "CPU_GEN:", "cputype:" or "arch_".
// Its first group is not empty if the label refers to the CPU.
var labelPattern = compileLazily(`^(cpu|processor)?[-_]?(gen|generation|sku|type|model|family|codename|` +
	`arch|uarch|microarch|mnf|vendor|isa)?([-_:=]+|$)`)

// Features that identify no generation, but exclude some.
var (
	vendorByFeature = map[string]string{
		"intel": "Intel", "genuineintel": "Intel", "xeon": "Intel",
		"amd": "AMD", "authenticamd": "AMD", "epyc": "AMD", "opteron": "AMD",
	}
	archByFeature = map[string]string{
		"x86": "x86-64", "x86_64": "x86-64", "x86-64": "x86-64", "amd64": "x86-64",
		"aarch64": "aarch64", "arm64": "aarch64", "arm": "aarch64",
		"ppc64le": "ppc64le",
	}
)

// FromFeatures returns the CPU that a node's Slurm features describe, or nil if they are insufficient or contradictory.
// A model number takes precedence over a code name, and a code name over instruction-set features.
// Of several code names it uses the newest, because sites list every generation whose code a node can run.
func FromFeatures(features []string) *CPU {
	var s featureSummary
	// Sorting makes the result independent of the order of features.
	for _, feature := range slices.Sorted(slices.Values(features)) {
		s.addFeature(strings.ToLower(strings.TrimSpace(feature)))
	}
	return s.resolveCPU()
}

// featureSummary holds a node's features, classified by what they identify.
type featureSummary struct {
	vendors, archs []string
	modelMatches   [][]nameMatch // the candidate models of each feature that has a model number
	codeNames      []*CPU
	levels         []*CPU
}

func (s *featureSummary) addFeature(feature string) {
	var hasCPULabel bool
	if match := labelPattern().FindStringSubmatch(feature); match != nil {
		feature, hasCPULabel = feature[len(match[0]):], match[1] != ""
	}
	if vendor, ok := vendorByFeature[feature]; ok {
		s.vendors = append(s.vendors, vendor)
	}
	if arch, ok := archByFeature[feature]; ok {
		s.archs = append(s.archs, arch)
	}
	matches := matchName(feature)
	if len(matches) == 0 {
		return
	}
	for i := range matches {
		matches[i].needsContext = matches[i].needsContext && !hasCPULabel
	}
	switch first := matches[0]; {
	case first.hasModelNumber:
		s.modelMatches = append(s.modelMatches, matches)
	case first.cpu.isLevelOnly:
		s.levels = append(s.levels, first.cpu)
		s.archs = append(s.archs, first.cpu.Arch)
	case !first.needsContext:
		s.codeNames = append(s.codeNames, first.cpu)
	}
}

func (s *featureSummary) resolveCPU() *CPU {
	codeNameCPU := findNewestCompatible(s.codeNames)
	if codeNameCPU == nil && len(s.codeNames) > 0 {
		return nil
	}
	best := codeNameCPU
	if models := s.resolveModels(codeNameCPU); len(models) > 0 {
		best = slices.MaxFunc(models, compareModelLength)
		if !allMatch(models, best.isSameGeneration) || codeNameCPU != nil && lookupCoreVendor(codeNameCPU) != lookupCoreVendor(best) {
			return nil
		}
	}
	if best == nil && len(s.levels) > 0 {
		best = slices.MaxFunc(s.levels, compareAge)
	}
	if best == nil || !s.allowsVendor(best) || !s.allowsArch(best) {
		return nil
	}
	return best
}

// resolveModels returns the CPU of each model number that is unambiguous, given the generation of codeNameCPU, which may be nil.
func (s *featureSummary) resolveModels(codeNameCPU *CPU) []*CPU {
	var models []*CPU
	for _, matches := range s.modelMatches {
		if len(matches) > 1 {
			matches = slices.DeleteFunc(matches, func(match nameMatch) bool {
				return !s.allowsVendor(match.cpu) || codeNameCPU != nil && !codeNameCPU.isSameGeneration(match.cpu)
			})
		}
		if len(matches) != 1 {
			continue
		}
		match := matches[0]
		confirmed := codeNameCPU != nil && codeNameCPU.isSameGeneration(match.cpu)
		if confirmed || !match.needsContext && !match.lacksVersion {
			models = append(models, match.cpu)
		}
	}
	return models
}

func (s *featureSummary) allowsVendor(c *CPU) bool {
	return c.isLevelOnly || len(s.vendors) == 0 || slices.Contains(s.vendors, c.Vendor)
}

func (s *featureSummary) allowsArch(c *CPU) bool {
	return !slices.ContainsFunc(s.archs, func(arch string) bool { return arch != c.Arch })
}

// findNewestCompatible returns the newest of cpus, or nil unless it has the same core vendor as all the others and can run their code.
func findNewestCompatible(cpus []*CPU) *CPU {
	if len(cpus) == 0 {
		return nil
	}
	newest := slices.MaxFunc(cpus, compareAge)
	if !allMatch(cpus, func(c *CPU) bool { return lookupCoreVendor(c) == lookupCoreVendor(newest) && newest.canRunCodeFor(c) }) {
		return nil
	}
	return newest
}

// lookupCoreVendor returns the vendor of the core, which for NVIDIA Grace is Arm.
func lookupCoreVendor(c *CPU) string {
	return getTable().generationByName[c.Generation].Vendor
}

// compareAge orders CPUs from oldest to newest. Within a generation, named products follow the generation itself.
func compareAge(a, b *CPU) int {
	if a.tableIndex != b.tableIndex {
		return a.tableIndex - b.tableIndex
	}
	isProduct := func(c *CPU) bool { return c != getTable().generationByName[c.Generation] }
	switch {
	case isProduct(a) == isProduct(b):
		return 0
	case isProduct(a):
		return 1
	}
	return -1
}

// compareModelLength orders the more specific model last: "Gold 6240R" after "Gold 6240".
func compareModelLength(a, b *CPU) int {
	return len(a.Model) - len(b.Model)
}
