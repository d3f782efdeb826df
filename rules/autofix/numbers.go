package autofix

import (
	"math"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"whybot/rules/markup"
	"whybot/rules/script"
	"whybot/store/units"
)

var (
	// unrelatedCommands take no amount of the allocation as an argument.
	unrelatedCommands = strings.Fields("module ml spack cd mkdir chmod umask exit return kill trap head tail cut")
	// unrelatedNamePattern matches the names of settings that are not amounts of the allocation.
	unrelatedNamePattern = regexp.MustCompile(`(?i)(?:^|[-_.])(?:n?steps|epochs|iter(?:ation)?s?|batch[-_]?size|seed|port|version)$`)
	// tokenPattern matches a duration with colons, or a word. A file name or a path is one word.
	tokenPattern = regexp.MustCompile(`(?:\d+-)?\d+(?::\d\d){1,2}\b|[\w./@-]+`)
	// numberPattern captures the number and its unit in a word such as 256, -Xmx1.5g, 0-255 or 1..256.
	numberPattern = regexp.MustCompile(`^(?:-[A-Za-z@]+|\d+-|\d+\.\.)?(\d+(?:\.\d+)?)([A-Za-z]*)$`)
	gridPattern   = regexp.MustCompile(`^\d+(?:x\d+)+$`)

	// The scale tables convert a unit to that of a dimension. A number without a unit may be in any usual one.
	// L is the suffix of an integer in R.
	countScales  = map[string][]float64{"": {1}, "l": {1}}
	memoryScales = map[string][]float64{"": {1, 1 << 10}, "k": {1.0 / (1 << 10)}, "m": {1}, "g": {1 << 10}, "t": {1 << 20}}
	timeScales   = map[string][]float64{"": {1.0 / 60, 1, 60}, "s": {1.0 / 60}, "sec": {1.0 / 60}, "m": {1}, "h": {60}, "d": {24 * 60}}
)

// checkNumbers returns the first number in lines that fits the allocation before but not the allocation after, or nil.
// Unlike setting.findConflict, it does not need to recognize the name of the option.
func checkNumbers(lines []script.ExpandedLine, before, after allocation) markup.Text {
	decreased := listDecreasedDimensions(before, after)
	for _, line := range lines {
		tokens := tokenPattern.FindAllString(line.Text, -1)
		if len(tokens) == 0 || slices.Contains(unrelatedCommands, tokens[0]) {
			continue
		}
		var s setting
		for _, token := range tokens {
			s.name, s.value = s.value, token
			s.launcher = trackLauncher(s.launcher, token)
			for _, d := range decreased {
				isLost := func(amount float64) bool { return float64(after[d]) < amount && amount <= float64(before[d]) }
				if slices.ContainsFunc(listAmounts(token, d), isLost) && s.mayRepeat(d, after) {
					return markup.Format("the job must change to %s, and `%s` on line %s may rely on the old amount. Change both.",
						formatAmount(d, after[d]), token, strconv.Itoa(line.Line))
				}
			}
		}
	}
	return nil
}

// trackLauncher returns the launcher whose options follow word, given the launcher whose options precede it.
func trackLauncher(launcher, word string) string {
	switch {
	case slices.Contains(launcherNames, path.Base(word)):
		return path.Base(word)
	case strings.HasPrefix(word, "./"): // The options that follow are the program's.
		return ""
	}
	return launcher
}

// mayRepeat reports whether s can be an amount of d. It is true unless the name of s shows that it is something else.
func (s setting) mayRepeat(d dimension, after allocation) bool {
	if !startsWithDigit(s.value) { // The value has its own option, as in -j8.
		return true
	}
	if s.value == "1" || unrelatedNamePattern.MatchString(s.name) { // 1 is also the expansion of every SLURM_ variable.
		return false
	}
	dimensions, isCertain := s.listDimensions()
	switch {
	case slices.Contains(dimensions, d):
		return true
	case isCertain: // A program may start one of its workers on each node.
		return d == nodeCount && s.launcher == "" && slices.Contains(dimensions, cpuCount)
	}
	return !slices.ContainsFunc(dimensions, func(other dimension) bool { return s.value == strconv.Itoa(after[other]) })
}

// listAmounts returns each amount, in the unit of d, that token can mean. A grid such as 4x8 means its factors and their product.
func listAmounts(token string, d dimension) (amounts []float64) {
	if strings.Contains(token, ":") && d == timeLimit {
		minutes, _ := units.ParseTime(token)
		return []float64{float64(minutes)}
	}
	isCount := d != timeLimit && !d.isMemory()
	if isCount && (gridPattern.MatchString(token) || strings.Contains(token, ":")) {
		product := 1.0
		for _, field := range strings.FieldsFunc(token, func(r rune) bool { return r == 'x' || r == ':' }) {
			factor, _ := strconv.ParseFloat(field, 64)
			amounts, product = append(amounts, factor), product*factor
		}
		return append(amounts, product)
	}
	match := numberPattern.FindStringSubmatch(token)
	if match == nil {
		return nil
	}
	number, _ := strconv.ParseFloat(match[1], 64)
	var scales []float64
	switch unit := strings.ToLower(match[2]); {
	case d == timeLimit:
		scales = timeScales[timeUnitReplacer.Replace(unit)]
	case d.isMemory():
		scales = memoryScales[strings.TrimSuffix(strings.TrimSuffix(unit, "b"), "i")]
	case number == math.Trunc(number):
		scales = countScales[unit]
	}
	for _, scale := range scales {
		amounts = append(amounts, number*scale)
	}
	return amounts
}

// expandCommands returns the commands of r. Their line numbers are those of the baseline, because a fix may add directives.
// A command line lacks its own options, which are part of the request.
func (r revision) expandCommands(environment map[string]string) []script.ExpandedLine {
	s := r.baseline.script
	lines := s.ExpandCommands(environment)
	index := slices.IndexFunc(lines, func(line script.ExpandedLine) bool { return strings.HasPrefix(line.Text, s.Submitter+" ") })
	if s.Submitter == "" || index < 0 {
		return lines
	}
	for _, d := range s.Directives {
		for _, separator := range []string{"=", " ", ""} {
			if prefix, suffix, isFound := strings.Cut(lines[index].Text, " "+d.RawName+separator+d.Value); isFound && d.Option != "wrap" {
				lines[index].Text = prefix + suffix
				break
			}
		}
	}
	return lines
}
