package autofix

import (
	"slices"
	"strconv"

	"whybot/rules/markup"
	"whybot/rules/script"
)

// checkConcurrentCommands returns the first of lines that does not fit the allocation after together with the commands
// that run in the background, or nil. A background command in a loop has an unbounded number of instances.
func checkConcurrentCommands(lines []script.ExpandedLine, before, after allocation) markup.Text {
	decreased, running := listDecreasedDimensions(before, after), allocation{}
	for _, line := range lines {
		if line.Text == "wait" && !line.IsBackground {
			clear(running)
		}
		size := computeCommandSize(line.Text)
		for _, d := range decreased {
			total := running[d] + size[d]
			if size[d] > 0 && (line.IsRepeated || total > after[d] && (running[d] > 0 || line.IsBackground)) {
				return markup.Format("the job must change to %s, and the commands that run concurrently at line %s may need more. Change both.",
					formatAmount(d, after[d]), strconv.Itoa(line.Line))
			}
			if line.IsBackground {
				running[d] = total
			}
		}
	}
	return nil
}

// computeCommandSize returns the amounts that the settings in line claim.
func computeCommandSize(line string) allocation {
	size := allocation{}
	for _, s := range listSettings(line) {
		if dimensions, _ := s.listDimensions(); startsWithDigit(s.value) {
			for _, d := range dimensions {
				size[d] = max(size[d], s.parseAmount(d))
			}
		}
	}
	if slices.ContainsFunc(listSettings(line), func(s setting) bool { return s.launcher != "" }) {
		size[taskCount] = max(size[taskCount], size[nodeCount]*size[tasksPerNode])
		size[cpuCount] = max(size[cpuCount], max(size[taskCount], 1)*size[cpusPerTask])
	}
	return size
}
