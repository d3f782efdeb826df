package autofix

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"whybot/rules/markup"
	"whybot/rules/script"
	"whybot/store/units"
)

// setting is a name and its value in a command, an assignment or a here-document.
type setting struct {
	name, value string
	// launcher is the launcher whose option this is, or empty.
	launcher string
}

// settingRule maps the names of settings, in lower case and with hyphens for underscores, to the amounts that they repeat.
type settingRule struct {
	pattern    *regexp.Regexp
	dimensions []dimension
}

func newSettingRule(pattern string, dimensions ...dimension) settingRule {
	return settingRule{regexp.MustCompile(`^[-+%]*(?:` + pattern + `)$`), dimensions}
}

// countPrefix matches the first words of names such as --num-gpus and nthreads.
const countPrefix = `(?:n-?|num-?|number-of-|max-?|total-)?`

var (
	launcherNames = strings.Fields("srun mpirun mpiexec mpiexec.hydra orterun prterun aprun jsrun ibrun horovodrun charmrun")
	// launcherOptions are the options whose meaning is certain only in a launcher.
	launcherOptions = map[string][]dimension{
		"-n": {taskCount, cpuCount}, "--n": {taskCount, cpuCount}, "-c": {cpusPerTask}, "-d": {cpusPerTask}, "-G": {gpuCount},
	}
	// settingRules are tried in order.
	settingRules = []settingRule{
		newSettingRule(`nprocs?-per-node`, gpusPerNode, cpusPerNode),
		newSettingRule(`ntasks-per-node|ppn|npernode|perhost|ppr|(?:tasks|ranks|procs)-per-node`, tasksPerNode),
		newSettingRule(`ntasks|n?tmpi`, taskCount),
		newSettingRule(`np|\+p|world-size|`+countPrefix+`(?:ranks|tasks|processes)`, taskCount, cpuCount, gpuCount),
		newSettingRule(countPrefix+`(?:nodes|machines)`, nodeCount),
		newSettingRule(`gpu|gpus-per-node|\w+-visible-devices|gpu-ids?`, gpusPerNode),
		newSettingRule(`(?:\w+\.)?`+countPrefix+`(?:gpus?|devices)|(?:tensor|pipeline)-(?:model-)?parallel-size`, gpusPerNode, gpuCount),
		newSettingRule(`[\w.-]*thread(?:s|n)?|ntomp|nt|pe|cpus-per-task`, cpusPerTask, cpusPerNode),
		newSettingRule(`(?:[\w.]+-|local)?`+countPrefix+`(?:cpus?|cores?|procs?|workers|jobs)|nprocshared`, cpusPerTask, cpusPerNode, cpuCount),
		newSettingRule(`mem-per-cpu|maxcore`, memoryPerCPU),
		newSettingRule(`xm[xs]|(?:[\w.]+-|local|max)?mem(?:ory)?`, memoryPerNode),
	}
	// ambiguousOptionPattern matches the short options with which many programs take a count of threads or processes.
	ambiguousOptionPattern = regexp.MustCompile(`^-[tTpPjJ@ncw]$`)
	// attachedValuePattern splits a word such as -n64, +p8, -Xmx200g or -j$N.
	attachedValuePattern = regexp.MustCompile(`^(-np|-Xm[xs]|[-+][A-Za-z@])(\d.*|` + script.UnknownValue + `.*)$`)
	countListPattern     = regexp.MustCompile(`^\d+(?:,\d+)+$`)
	// gpuTypePattern matches the GPU type between an option and its count.
	gpuTypePattern = regexp.MustCompile(`(gpu:|gpus(?:-per-node)?[= ])[A-Za-z][\w.-]*:`)
)

// checkLaunchers returns the first command of fixed that disagrees with a change to its request, or nil.
// A count that is known only at run time disagrees with every decrease.
func checkLaunchers(fixed revision) markup.Text {
	oldRequest, newRequest := fixed.baseline.request, fixed.request
	before, after := computeAllocation(oldRequest), computeAllocation(newRequest)
	if oldRequest.Exclusive && !newRequest.Exclusive {
		before[cpusPerNode], before[cpuCount] = unboundedAmount, unboundedAmount
	}
	if before[memoryPerNode] == 0 && after[memoryPerNode] > 0 || oldRequest.AllMemory && !newRequest.AllMemory {
		before[memoryPerNode] = unboundedAmount
	}
	before[timeLimit] = cmp.Or(oldRequest.Time, findDefaultTime(fixed.baseline.verdict.Partition))
	after[timeLimit] = cmp.Or(newRequest.Time, findDefaultTime(fixed.verdict.Partition), before[timeLimit])
	changes := listChangedOptions(fixed)
	if maps.Equal(before, after) && len(changes) == 0 {
		return nil
	}
	for _, line := range fixed.expandCommands(after.buildEnvironment()) {
		if change, isRepeated := findRepeatedOption(line.Text, changes); isRepeated {
			return markup.Format("`--%s=%s` must change, and line %s repeats it. Change both.",
				change.option, change.oldValue, strconv.Itoa(line.Line))
		}
		for _, s := range listSettings(line.Text) {
			if d, isConflict := s.findConflict(before, after); isConflict {
				return markup.Format("the job must change to %s, and `%s` on line %s sets its own amount. Change both.",
					formatAmount(d, after[d]), s.name, strconv.Itoa(line.Line))
			}
		}
	}
	// Without an environment, an amount that follows the allocation expands to 1.
	lines := fixed.expandCommands(map[string]string{})
	if obstacle := checkConcurrentCommands(lines, before, after); obstacle != nil {
		return obstacle
	}
	if partition := fixed.baseline.verdict.Partition; partition != nil && before[memoryPerNode] == unboundedAmount {
		before[memoryPerNode] = 0
		for _, kind := range partition.Kinds {
			before[memoryPerNode] = max(before[memoryPerNode], kind.Memory)
		}
	}
	return checkNumbers(lines, before, after)
}

// unboundedAmount stands for all that a node has.
const unboundedAmount = 1 << 30

func formatAmount(d dimension, amount int) string {
	if d == timeLimit {
		return "a time limit of " + units.FormatTime(amount)
	}
	if amount == 0 && d.isMemory() {
		return "the default amount of memory"
	}
	if amount == 1 {
		return "1 " + singularPattern.ReplaceAllString(string(d), "$1")
	}
	return strconv.Itoa(amount) + " " + string(d)
}

var singularPattern = regexp.MustCompile(`^(\w+)s\b`)

// findRepeatedOption returns a change to the selection of nodes whose old value an srun command in line repeats.
func findRepeatedOption(line string, changes []optionChange) (optionChange, bool) {
	words := strings.FieldsFunc(line, func(r rune) bool { return r == ' ' || r == '=' })
	for _, change := range changes {
		selectsNodes := slices.Contains([]string{"gres", "gpus", "gpus-per-node", "gpus-per-task", "constraint", "nodelist"}, change.option)
		if _, err := strconv.Atoi(change.oldValue); err != nil && selectsNodes && slices.Contains(words, "srun") &&
			slices.Contains(words, change.oldValue) {
			return change, true
		}
	}
	return optionChange{}, false
}

// listSettings returns each word of line with the word after it, in any of the forms NAME VALUE, NAME=VALUE and NAME:VALUE.
func listSettings(line string) (settings []setting) {
	isSeparator := func(r rune) bool { return strings.ContainsRune(" \t\n=:;()\"'\\", r) }
	words := strings.FieldsFunc(gpuTypePattern.ReplaceAllString(line, "$1"), isSeparator)
	launcher := ""
	for i, word := range words {
		launcher = trackLauncher(launcher, word)
		if match := attachedValuePattern.FindStringSubmatch(word); match != nil {
			settings = append(settings, setting{match[1], match[2], launcher})
		} else if i+1 < len(words) && !startsWithDigit(word) {
			settings = append(settings, setting{strings.TrimLeft(word, ","), strings.TrimRight(words[i+1], ","), launcher})
		}
	}
	return settings
}

func startsWithDigit(word string) bool { return word != "" && '0' <= word[0] && word[0] <= '9' }

// listDimensions returns the amounts that s may repeat. isCertain is false if its name does not say what it counts.
func (s setting) listDimensions() (dimensions []dimension, isCertain bool) {
	switch {
	case s.launcher == "srun" && s.name == "-N":
		return []dimension{nodeCount}, true
	case s.launcher != "" && s.name == "-N":
		return []dimension{tasksPerNode}, true
	case s.launcher != "" && launcherOptions[s.name] != nil:
		return launcherOptions[s.name], true
	case s.name == "+p":
		return []dimension{taskCount, cpuCount}, true
	case ambiguousOptionPattern.MatchString(s.name):
		return []dimension{cpusPerTask, cpusPerNode, taskCount}, false
	}
	name := strings.ReplaceAll(strings.ToLower(s.name), "_", "-")
	for _, rule := range settingRules {
		if rule.pattern.MatchString(name) {
			return rule.dimensions, true
		}
	}
	return nil, false
}

// findConflict returns the dimension in which s disagrees with the change from before to after.
func (s setting) findConflict(before, after allocation) (dimension, bool) {
	isUnknown := strings.Contains(s.value, script.UnknownValue) || strings.HasPrefix(s.value, "$")
	if !isUnknown && !startsWithDigit(s.value) {
		return "", false
	}
	dimensions, isCertain := s.listDimensions()
	for _, d := range dimensions {
		amount, oldAmount, newAmount := s.parseAmount(d), before[d], after[d]
		var isConflict bool
		switch {
		case oldAmount == newAmount:
		case newAmount > oldAmount: // A launcher that keeps to the old nodes or tasks would not fit on them, or leave the new ones idle.
			isConflict = isCertain && amount == oldAmount && (d == nodeCount || d == taskCount)
		case isUnknown:
			isConflict = isCertain && (strings.HasPrefix(s.name, "-") || strings.ToUpper(s.name) == s.name)
		default: // An amount above oldAmount is certainly too large only in the first dimension.
			isConflict = amount > newAmount && (amount <= oldAmount || isCertain && d == dimensions[0])
		}
		if isConflict {
			return d, true
		}
	}
	return "", false
}

// parseAmount returns the value of s in the unit of d, or zero. A list of device indices needs one more than its largest.
func (s setting) parseAmount(d dimension) int {
	if d.isMemory() {
		megabytes, _ := units.ParseMemory(normalizeSize(s.value))
		return megabytes
	}
	if (d == gpusPerNode || d == gpuCount) && (countListPattern.MatchString(s.value) || strings.HasSuffix(s.name, "_VISIBLE_DEVICES")) {
		maxIndex := 0
		for item := range strings.SplitSeq(s.value, ",") {
			index, _ := strconv.Atoi(item)
			maxIndex = max(maxIndex, index)
		}
		return maxIndex + 1
	}
	count, _ := strconv.Atoi(strings.Split(s.value, ",")[0])
	return count
}
