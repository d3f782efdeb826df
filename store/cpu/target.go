package cpu

// Target is a compilation target.
type Target struct {
	Flag  string `expr:"flag"`  // "-march=haswell"
	Level string `expr:"level"` // "x86-64-v3" where the flag matches a psABI level
}

// portableTarget is a target for a mix of generations.
type portableTarget struct {
	target   Target
	baseline *CPU // has the instruction sets that code for target requires
}

// FindCommonTarget returns the most specific target whose code runs on all of cpus: their own if they share a generation,
// else a portable one. It returns the zero Target if cpus is empty, contains an unknown CPU, or mixes architectures.
func FindCommonTarget(cpus []*CPU) Target {
	if len(cpus) == 0 || !allMatch(cpus, cpus[0].isComparableTo) {
		return Target{}
	}
	first := cpus[0]
	if first.Generation != "" && allMatch(cpus, first.isSameGeneration) {
		return lookupTarget(first.Flag)
	}
	for _, portable := range getTable().portableTargets {
		if allMatch(cpus, func(c *CPU) bool { return c.canRunCodeFor(portable.baseline) }) {
			return portable.target
		}
	}
	return Target{}
}

func lookupTarget(flag string) Target {
	for _, portable := range getTable().portableTargets {
		if portable.target.Flag == flag {
			return portable.target
		}
	}
	return Target{Flag: flag}
}

func (c *CPU) isSameGeneration(other *CPU) bool {
	return c.Generation == other.Generation
}

func allMatch(cpus []*CPU, predicate func(*CPU) bool) bool {
	for _, c := range cpus {
		if !predicate(c) {
			return false
		}
	}
	return true
}
