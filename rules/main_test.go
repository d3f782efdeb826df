package rules_test

import (
	"runtime/debug"
	"testing"
)

// TestMain collects garbage less often, which saves about a fifth of the tests' CPU time.
func TestMain(m *testing.M) {
	debug.SetGCPercent(400)
	m.Run()
}
