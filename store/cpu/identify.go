package cpu

import (
	"slices"
	"strings"
)

// maxNameLength bounds the work on arbitrary input. Real names are much shorter.
const maxNameLength = 200

// nameMatch is one possible interpretation of a name.
type nameMatch struct {
	cpu            *CPU
	hasModelNumber bool // the name contains a model number
	needsContext   bool // the name alone may not denote a CPU, as with "6240" or "k10"
	lacksVersion   bool // as with "E5-2680", which sites also use for v2 to v4
}

// Identify returns the CPU that a model name, code name or -march value denotes, ignoring case and separators.
// It returns nil if name is unknown or ambiguous.
func Identify(name string) *CPU {
	name = strings.ToLower(strings.TrimSpace(name))
	if c := getTable().cpuByFlag[name]; c != nil {
		return c
	}
	name = strings.TrimPrefix(strings.TrimPrefix(name, "-march="), "-mcpu=")
	matches := matchName(name)
	if len(matches) != 1 || matches[0].needsContext {
		return nil
	}
	return matches[0].cpu
}

// matchName returns every interpretation of name.
func matchName(name string) []nameMatch {
	if len(name) > maxNameLength {
		return nil
	}
	name = normalizeName(name)
	if matches := matchWithoutVendor(name); len(matches) > 0 {
		return matches
	}
	for _, vendor := range getTable().vendors {
		if rest, found := strings.CutPrefix(name, vendor); found {
			return filterByVendor(vendor, matchWithoutVendor(rest))
		}
	}
	return nil
}

func matchWithoutVendor(name string) []nameMatch {
	if matches := matchCodeName(name); len(matches) > 0 {
		return matches
	}
	if rest, found := strings.CutPrefix(name, "xeon"); found && len(matchCodeName(rest)) > 0 {
		return filterByVendor("Intel", matchCodeName(rest))
	}
	if rest, found := strings.CutPrefix(name, "epyc"); found && len(matchCodeName(rest)) > 0 {
		return filterByVendor("AMD", matchCodeName(rest))
	}
	var matches []nameMatch
	for _, s := range getTable().series {
		if match, ok := s.matchModel(name); ok {
			matches = append(matches, match)
		}
	}
	return matches
}

func matchCodeName(name string) []nameMatch {
	if c := getTable().cpuByAlias[name]; c != nil {
		return []nameMatch{{cpu: c, needsContext: getTable().aliasNeedsContext[name]}}
	}
	// Intel marks its server dies with a suffix: "Haswell-EP", "Ice Lake-SP".
	for _, suffix := range []string{"sp", "ap", "ep", "ex"} {
		if rest, found := strings.CutSuffix(name, suffix); found {
			if c := getTable().cpuByAlias[rest]; c != nil && c.Vendor == "Intel" && !getTable().aliasNeedsContext[rest] {
				return []nameMatch{{cpu: c}}
			}
		}
	}
	return nil
}

// filterByVendor keeps the matches that are consistent with vendor, and clears their needsContext
// because a vendor prefix is sufficient context.
func filterByVendor(vendor string, matches []nameMatch) []nameMatch {
	matches = slices.DeleteFunc(matches, func(match nameMatch) bool {
		return !match.cpu.isLevelOnly && !strings.EqualFold(match.cpu.Vendor, vendor)
	})
	for i := range matches {
		matches[i].needsContext = false
	}
	return matches
}
