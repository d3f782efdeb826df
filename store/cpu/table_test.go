package cpu

import "testing"

func TestEveryModelNameRoundTrips(t *testing.T) {
	for alias, c := range getTable().cpuByAlias {
		if c.isLevelOnly {
			continue
		}
		if actual := Identify(c.Model); actual == nil || actual.Model != c.Model {
			t.Errorf("alias %s has the model %q, for which Identify returns %+v", alias, c.Model, actual)
		}
	}
}

func TestEveryPatternCompiles(t *testing.T) {
	for _, s := range getTable().series {
		if s.numberPattern().MatchString("") {
			t.Errorf("pattern %s matches the empty string", s.numberPattern())
		}
	}
}

func TestLoadTableRejectsUndefinedNames(t *testing.T) {
	for _, source := range []string{
		"{sets: [AVX], generations: [{name: A, adds: [AXV]}]}",
		"{sets: [AVX], generations: [{name: A, base: B}]}",
		"{sets: [AVX], minor: [AXV]}",
		"{set: [AVX]}",
	} {
		if _, err := loadTable([]byte(source)); err == nil {
			t.Errorf("loadTable(%q) returned no error", source)
		}
	}
}

func BenchmarkLoadTable(b *testing.B) {
	for b.Loop() {
		if _, err := loadTable(generationsYAML); err != nil {
			b.Fatal(err)
		}
	}
}
