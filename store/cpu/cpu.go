// Package cpu identifies a processor and its instruction sets from a model name or from a node's Slurm features.
// An ambiguous name is treated as unknown. The data is in generations.yaml.
package cpu

import "slices"

// CPU is a processor model. Values are immutable and shared. Every method is
// safe on nil and on a CPU that has only a Model.
type CPU struct {
	Model           string   `expr:"model"`      // display name, which completes the sentence "the CPU is ..."
	Vendor          string   `expr:"vendor"`     // "Intel"
	Generation      string   `expr:"generation"` // "Cascade Lake"; empty when only a level is known
	Arch            string   `expr:"arch"`       // "x86-64", "aarch64" or "ppc64le"
	InstructionSets []string `expr:"sets"`       // most basic first
	Flag            string   `expr:"flag"`       // complete GCC flag: "-march=znver2", "-mcpu=power9"

	tableIndex  int  // position in generations.yaml; newer is higher
	isLevelOnly bool // only the sets that define an x86-64 level are known
}

// Supports reports whether c is known to have the instruction set.
func (c *CPU) Supports(set string) bool {
	return c != nil && slices.Contains(c.InstructionSets, set)
}

// ListMissingSets returns the instruction sets of other that c lacks, the most likely to crash a program first.
// It omits an extension whose base set is also missing. It returns nil if either CPU is unknown or their architectures differ.
func (c *CPU) ListMissingSets(other *CPU) []string {
	missing := c.listAllMissingSets(other)
	var major, minor []string
	for _, set := range missing {
		switch {
		case slices.Contains(missing, getTable().baseSetByExtension[set]):
		case slices.Contains(getTable().minorSets, set):
			minor = append(minor, set)
		default:
			major = append(major, set)
		}
	}
	return append(major, minor...)
}

// HasMajorSetMissingFrom reports whether c has a major instruction set that other lacks.
// Vendor-specific and cryptographic sets are minor.
func (c *CPU) HasMajorSetMissingFrom(other *CPU) bool {
	return slices.ContainsFunc(other.listAllMissingSets(c), func(set string) bool {
		return !slices.Contains(getTable().minorSets, set)
	})
}

// canRunCodeFor reports whether c can run any code built for other.
func (c *CPU) canRunCodeFor(other *CPU) bool {
	return c.isComparableTo(other) && len(c.listAllMissingSets(other)) == 0
}

func (c *CPU) listAllMissingSets(other *CPU) []string {
	if !c.isComparableTo(other) {
		return nil
	}
	levelsOnly := c.isLevelOnly || other.isLevelOnly
	var missing []string
	for _, set := range other.InstructionSets {
		if !c.Supports(set) && (!levelsOnly || slices.Contains(getTable().levelSets, set)) {
			missing = append(missing, set)
		}
	}
	return missing
}

func (c *CPU) isComparableTo(other *CPU) bool {
	return c.isKnown() && other.isKnown() && c.Arch == other.Arch
}

func (c *CPU) isKnown() bool {
	return c != nil && len(c.InstructionSets) > 0
}
