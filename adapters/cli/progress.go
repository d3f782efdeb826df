package cli

import (
	"fmt"
	"io"
	"os"
	"time"

	"github.com/charmbracelet/x/ansi"

	"whybot/rules/markup"
)

// progressLine shows progress on the terminal's last line, starting one second after its creation.
type progressLine struct {
	// terminal is nil if standard error is not a terminal.
	terminal     io.Writer
	nextUpdateAt time.Time
	isVisible    bool
}

func newProgressLine() *progressLine {
	line := &progressLine{nextUpdateAt: time.Now().Add(time.Second)}
	if isTerminal(os.Stderr) {
		line.terminal = os.Stderr
	}
	return line
}

func (l *progressLine) update(format string, args ...any) {
	if l.terminal != nil && time.Now().After(l.nextUpdateAt) {
		l.nextUpdateAt, l.isVisible = time.Now().Add(time.Second/10), true
		fmt.Fprint(l.terminal, "\r", markup.ReplaceControlChars(fmt.Sprintf(format, args...)), ansi.EraseLineRight)
	}
}

func (l *progressLine) erase() {
	if l.isVisible {
		fmt.Fprint(l.terminal, "\r", ansi.EraseLineRight)
	}
}
