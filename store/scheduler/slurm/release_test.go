package slurm

import (
	"slices"
	"strings"
	"testing"
)

func TestReleaseHasFeature(t *testing.T) {
	for _, test := range []struct {
		version  string
		feature  Feature
		expected bool
	}{
		{"24.05.8", QOSList, false},
		{"24.11.0-0rc1", QOSList, true},
		{"24.05.10", MemoryKeepsCPUsPerTask, true}, // As a string, the version sorts before 24.05.2.
		{"24.11.1", MemoryKeepsCPUsPerTask, false},
		{"22.05.8", "--export-file", true},
		{"23.11.4", "--export-file", false},
		{"24.05", "--export-file", true},
		{"26.05.1", "--container-type", true},
		{"27.05.0", "--container-type", false},
		{"20.11.9", "--time", true},
	} {
		release, ok := ParseRelease(test.version)
		if actual := release.Has(test.feature); !ok || actual != test.expected {
			t.Errorf("%s has %q = %v (parsed: %v), expected %v", test.version, test.feature, actual, ok, test.expected)
		}
	}
}

func TestChangesAreOrderedAndNameKnownOptions(t *testing.T) {
	previous := OldestRelease
	for _, change := range changes {
		if change.release.Compare(previous) <= 0 || !change.release.IsKnown() {
			t.Errorf("release %#v must follow %#v and not exceed NewestRelease", change.release, previous)
		}
		previous = change.release
		for _, feature := range slices.Concat(change.added, change.removed) {
			name, hasHyphens := strings.CutPrefix(string(feature), "--")
			if hasHyphens && !strings.ContainsAny(name, " =") && findSpecByName(name).name == "" {
				t.Errorf("release %s changes the unknown option %s", change.release, feature)
			}
		}
	}
}
