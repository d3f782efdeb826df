package cli

import (
	"os"
	"runtime"
	"runtime/debug"
)

// startupGCPercent raises the minimum heap goal from 4 MiB to 32 MiB, which is more than a typical command allocates.
const startupGCPercent = 800

// delayFirstGC applies startupGCPercent until the next garbage collection, so that a short command skips collection and
// a long one gets the default heap growth. It does nothing if GOGC is set. docs/speed.md has the measurement.
func delayFirstGC() {
	if os.Getenv("GOGC") != "" {
		return
	}
	defaultPercent := debug.SetGCPercent(startupGCPercent)
	// The sentinel is unreachable, so the next collection runs its cleanup. It contains a pointer because the runtime
	// can batch small pointer-free objects, which would delay the cleanup.
	sentinel := new(*byte)
	runtime.AddCleanup(sentinel, func(percent int) { debug.SetGCPercent(percent) }, defaultPercent)
}
