// Package proptest runs property tests with a fixed seed, so that their results are reproducible.
// To test other inputs, pass another seed: go test ./rules -rapid.seed=7 -rapid.checks=10000.
package proptest

import (
	"flag"
	"sync"
	"testing"

	"pgregory.net/rapid"
)

var setDefaultFlags = sync.OnceFunc(func() {
	if seed := flag.Lookup("rapid.seed").Value; seed.String() == "0" {
		_ = seed.Set("1")
	}
	_ = flag.Set("rapid.nofailfile", "true")
})

// Check calls rapid.Check with seed 1, unless -rapid.seed is set.
func Check(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	setDefaultFlags()
	rapid.Check(t, property)
}
