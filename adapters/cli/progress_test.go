package cli

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestProgressLineIsDelayedAndThrottled(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var terminal strings.Builder
		line := newProgressLine()
		line.terminal = &terminal
		line.update("early")
		line.erase()
		time.Sleep(2 * time.Second)
		line.update("%d%%", 50)
		line.update("throttled")
		line.erase()
		if actual := terminal.String(); actual != "\r50%\x1b[K\r\x1b[K" {
			t.Errorf("output = %q", actual)
		}
	})
}
