package cpu

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"whybot/internal/testing/proptest"
)

func TestFindCommonTarget(t *testing.T) {
	for names, expected := range map[string]Target{
		"":                      {},
		"rome epyc7742":         {Flag: "-march=znver2"},
		"haswell":               {"-march=haswell", "x86-64-v3"},
		"cascadelake zen2":      {"-march=haswell", "x86-64-v3"},
		"icelake genoa":         {"-march=skylake-avx512", "x86-64-v4"},
		"knl skylake":           {"-march=haswell", "x86-64-v3"},
		"avx2 cascadelake":      {"-march=haswell", "x86-64-v3"},
		"avx avx2":              {Flag: "-march=sandybridge"},
		"piledriver haswell":    {Flag: "-march=sandybridge"},
		"westmere rome":         {"-march=nehalem", "x86-64-v2"},
		"amdfam10 haswell":      {Flag: "-march=x86-64"},
		"grace graviton4":       {Flag: "-mcpu=neoverse-v2"},
		"grace graviton3":       {Flag: "-march=armv8.4-a+sve"},
		"grace a64fx":           {Flag: "-march=armv8.2-a+sve"},
		"altra a64fx":           {Flag: "-march=armv8.2-a"},
		"thunderx2 grace":       {Flag: "-march=armv8.1-a"},
		"power9 power10":        {Flag: "-mcpu=power9"},
		"power9 skylake power9": {},
	} {
		var cpus []*CPU
		for name := range strings.FieldsSeq(names) {
			cpus = append(cpus, mustIdentify(t, name))
		}
		if actual := FindCommonTarget(cpus); actual != expected {
			t.Errorf("FindCommonTarget(%s) = %+v, expected %+v", names, actual, expected)
		}
	}
}

func TestCommonTargetRunsOnEveryCPU(t *testing.T) {
	byArch := map[string][]*CPU{}
	for _, alias := range slices.Sorted(maps.Keys(getTable().cpuByAlias)) {
		c := getTable().cpuByAlias[alias]
		byArch[c.Arch] = append(byArch[c.Arch], c)
	}
	baselineByFlag := maps.Clone(getTable().cpuByFlag)
	for _, portable := range getTable().portableTargets {
		baselineByFlag[portable.target.Flag] = portable.baseline
	}
	for _, candidates := range byArch {
		proptest.Check(t, func(t *rapid.T) {
			cpus := rapid.SliceOfN(rapid.SampledFrom(candidates), 1, 4).Draw(t, "cpus")
			target := FindCommonTarget(cpus)
			if target.Flag == "" {
				t.Fatal("no target")
			}
			for _, c := range cpus {
				for _, set := range baselineByFlag[target.Flag].InstructionSets {
					if !c.Supports(set) && (!c.isLevelOnly || slices.Contains(getTable().levelSets, set)) {
						t.Fatalf("%s needs %s, which %s lacks", target.Flag, set, c.Model)
					}
				}
			}
		})
	}
}
