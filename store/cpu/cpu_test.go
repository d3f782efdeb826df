package cpu

import (
	"slices"
	"testing"
)

func mustIdentify(t *testing.T, name string) *CPU {
	t.Helper()
	c := Identify(name)
	if c == nil {
		t.Fatalf("Identify(%q) = nil", name)
	}
	return c
}

func TestListMissingSetsAndHasMajorSetMissingFrom(t *testing.T) {
	for _, test := range []struct {
		node, login     string
		expectedMissing []string
		expectsMajor    bool
	}{
		{"zen2", "cascadelake", []string{"AVX-512"}, true},
		{"cascadelake", "zen2", []string{"SSE4a", "SHA"}, false},
		{"skylake", "cascadelake", []string{"AVX-512 VNNI"}, true},
		{"cascadelake", "skylake", nil, false},
		{"ivybridge", "haswell", []string{"AVX2", "FMA", "BMI2"}, true},
		{"knl", "skylake", []string{"AVX-512 BW/DQ/VL"}, true},
		{"genoa", "graniterapids", []string{"AVX-512 FP16", "AVX-VNNI", "AMX"}, true},
		{"sierraforest", "sapphirerapids", []string{"AVX-512", "AMX"}, true},
		{"naples", "piledriver", []string{"FMA4", "XOP"}, false},
		{"graviton2", "grace", []string{"SVE", "Armv8.4 instructions", "BF16", "I8MM"}, true},
		{"graviton3", "grace", []string{"SVE2"}, true},
		{"power8", "power9", []string{"POWER9 instructions"}, true},
		{"power9", "skylake", nil, false},
		{"avx2", "icelake", []string{"AVX-512"}, true},
		{"avx2", "zen3", nil, false},
		{"avx512", "sapphirerapids", nil, false},
		{"rome", "avx512", []string{"AVX-512"}, true},
	} {
		node, login := mustIdentify(t, test.node), mustIdentify(t, test.login)
		if actual := node.ListMissingSets(login); !slices.Equal(actual, test.expectedMissing) {
			t.Errorf("%s.ListMissingSets(%s) = %q, expected %q", test.node, test.login, actual, test.expectedMissing)
		}
		if actual := login.HasMajorSetMissingFrom(node); actual != test.expectsMajor {
			t.Errorf("%s.HasMajorSetMissingFrom(%s) = %t, expected %t", test.login, test.node, actual, test.expectsMajor)
		}
	}
}

func TestUnknownCPUIsNotComparable(t *testing.T) {
	rome := mustIdentify(t, "rome")
	for _, c := range []*CPU{nil, {Model: "something unknown"}, {Arch: "x86-64"}} {
		if c.Supports("AVX2") || c.ListMissingSets(rome) != nil || rome.ListMissingSets(c) != nil ||
			c.HasMajorSetMissingFrom(rome) || rome.HasMajorSetMissingFrom(c) {
			t.Errorf("%+v is unknown, but a comparison returned a result", c)
		}
		for _, cpus := range [][]*CPU{{c}, {c, rome}, {rome, c}} {
			if actual := FindCommonTarget(cpus); actual != (Target{}) {
				t.Errorf("FindCommonTarget with %+v = %+v", c, actual)
			}
		}
	}
}
