package slurm

import (
	"cmp"
	"errors"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"whybot/store/cluster"
	"whybot/store/units"
)

var errInvalidValue = errors.New("invalid value for an sbatch option")

const (
	distributionSyntax = `(?:\*|block|cyclic|fcyclic|arbitrary|hostfile|plane=\d+)`
	hintSyntax         = `(?:compute_bound|memory_bound|multithread|nomultithread)`
	gresFlagSyntax     = `(?:(?:disable|enforce)-binding|(?:enforce|ignore)-links|(?:one-task|multiple-tasks)-per-sharing|allow-task-sharing)`
	dependencySyntax   = `(?:singleton|\d+(?:_(?:\d+|\*))?|(?:after|afterany|afterok|afternotok|aftercorr|afterburstbuffer|expand)` +
		`(?::\d+(?:_(?:\d+|\*))?(?:\+\d+)?)+)`
	dateSyntax = `(?:now(?:[-+]\d+ ?(?:seconds?|minutes?|hours?|days?|weeks?)?)?|` +
		`(?:today|tomorrow|midnight|noon|elevenses|fika|teatime|uts\d+|` +
		`\d{4}-\d\d?-\d\d?|\d\d?[/.]\d\d?(?:[/.]\d{2,4})?|\d{4,6}|\d\d?:\d\d(?::\d\d)?(?: ?[ap]m)?|[T -])+)`
)

// valueSyntax maps an option to the regular expression that validates its value.
var valueSyntax = map[string]string{
	"begin": dateSyntax, "deadline": dateSyntax,
	"dependency":          `|0|` + dependencySyntax + `(?:[,?]` + dependencySyntax + `)*`,
	"distribution":        `(?:` + distributionSyntax + `(?::` + distributionSyntax + `){0,2}|pack|nopack)(?:,(?:pack|nopack))?`,
	"exclusive":           `|exclusive|allocation|oversubscribe|user|mcs|topo`,
	"gres-flags":          gresFlagSyntax + `(?:,` + gresFlagSyntax + `)*,?|`,
	"mem-update":          `\d+@.+`,
	"requeue":             `|expedite`,
	"hint":                hintSyntax + `(?:,` + hintSyntax + `)*`,
	"kill-on-invalid-dep": `yes|no`,
	"mail-type":           `(?:.*,)?(?:none|all|begin|end|fail|requeue|invalid_depend|stage_out|array_tasks|time_limit(?:_[589]0)?)(?:,.*)?`,
	"nice":                `(?:[-+]?\d+)?`,
	"open-mode":           `[at].*`,
	"signal": `(?:R?B?R?:)?(?:[1-9]\d*|(?:SIG)?(?:HUP|INT|QUIT|ABRT|KILL|ALRM|TERM|` +
		`CHLD|PIPE|USR1|USR2|URG|CONT|STOP|TSTP|TTIN|TTOU|XCPU))(?:@\d+)?`,
	"wait-all-nodes": `[01]`,
}

// valuePatterns compiles valueSyntax once, since autofix parses a script many times.
var valuePatterns = sync.OnceValue(func() map[string]*regexp.Regexp {
	patterns := map[string]*regexp.Regexp{}
	for option, syntax := range valueSyntax {
		patterns[option] = regexp.MustCompile(`^(?i:` + syntax + `)$`)
	}
	return patterns
})

func hasValidSyntax(option, value string) bool {
	_, checked := valueSyntax[option]
	return !checked || valuePatterns()[option].MatchString(value)
}

func parsePositive(value string) (int, error) {
	n, err := strconv.ParseUint(strings.TrimPrefix(value, "+"), 10, 31)
	if err != nil || n == 0 {
		return 0, errInvalidValue
	}
	return int(n), nil
}

func parseNames(list string) ([]string, error) {
	var names []string
	for _, name := range splitList(list) {
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	if len(names) == 0 && list != "" {
		return nil, errInvalidValue
	}
	return names, nil
}

// parseIntegerMemory parses a size as sbatch does. It rejects fractions such as 1.50T, which only Slurm's output has, and the suffix P.
func parseIntegerMemory(value string) (int, error) {
	if strings.ContainsAny(value, ".pP") {
		return 0, errInvalidValue
	}
	return units.ParseMemory(value)
}

// nodeCounts is the value of --nodes. allowed is sorted, and empty if every count from min to max is allowed.
type nodeCounts struct {
	min, max int
	allowed  []int
}

// maxListedNodeCount is Slurm's bound on a count in a list of node counts.
const maxListedNodeCount = 16383

var nodeCountItemPattern = regexp.MustCompile(`^(\d{1,5})(?:-(\d{1,5})(?::(\d{1,5}))?)?$`)

func parseNodeCounts(value string) (nodeCounts, error) {
	if strings.ContainsAny(value, ",:") {
		return parseNodeCountList(value)
	}
	from, to, isRange := strings.Cut(value, "-")
	if !isRange {
		to = from
	}
	minCount, minErr := units.ParseCount(from)
	maxCount, maxErr := units.ParseCount(to)
	if minErr != nil || maxErr != nil || maxCount < minCount || maxCount == 0 || maxCount > math.MaxInt32 {
		return nodeCounts{}, errInvalidValue
	}
	return nodeCounts{min: minCount, max: maxCount}, nil
}

// parseNodeCountList parses a value such as 2,4,8 or 2-8:2.
func parseNodeCountList(list string) (nodeCounts, error) {
	isAllowed := map[int]bool{}
	for _, item := range splitList(list) {
		first, last, step, ok := parseSteppedRange(nodeCountItemPattern, item)
		if !ok || last > maxListedNodeCount {
			return nodeCounts{}, errInvalidValue
		}
		for count := first; count <= last; count += step {
			isAllowed[count] = true
		}
	}
	allowed := slices.Sorted(maps.Keys(isAllowed))
	if len(allowed) == 0 {
		return nodeCounts{}, errInvalidValue
	}
	return nodeCounts{allowed[0], allowed[len(allowed)-1], allowed}, nil
}

// parseSteppedRange parses item with pattern, which captures the first value and, optionally, the last value and the step.
func parseSteppedRange(pattern *regexp.Regexp, item string) (first, last, step int, ok bool) {
	match := pattern.FindStringSubmatch(item)
	if match == nil {
		return 0, 0, 0, false
	}
	first, _ = strconv.Atoi(match[1])
	last, _ = strconv.Atoi(cmp.Or(match[2], match[1]))
	step, _ = strconv.Atoi(cmp.Or(match[3], "1"))
	return first, last, step, first <= last && step > 0
}

// parseGPUs parses a list of [type:]count, the value of --gpus and the --gpus-per-* options.
func parseGPUs(list string) ([]cluster.Gres, error) {
	return parseRequestedGres("gpu:" + strings.ReplaceAll(list, ",", ",gpu:"))
}

func parseRequestedGres(list string) ([]cluster.Gres, error) {
	if strings.EqualFold(list, "none") {
		return nil, nil
	}
	if strings.Contains(list+",", ":,") || strings.Contains(list, "::") {
		return nil, errInvalidValue
	}
	return parseGres(strings.ReplaceAll(list, "=", ":"))
}

// taskResources is the value of --tres-per-task.
type taskResources struct {
	cpuCount int
	gres     []cluster.Gres
	// hasOtherTypes is true if the value also has a type of TRES that whybot does not check, such as a license.
	hasOtherTypes bool
}

func parseTaskResources(list string) (resources taskResources, err error) {
	for _, item := range splitList(list) {
		var gres []cluster.Gres
		switch name, value, _ := strings.Cut(strings.NewReplacer("=", ":", "/", ":").Replace(item), ":"); strings.ToLower(name) {
		case "cpu":
			resources.cpuCount, err = parsePositive(value)
		case "gres":
			gres, err = parseRequestedGres(value)
		default:
			resources.hasOtherTypes = true
		}
		if resources.gres = append(resources.gres, gres...); err != nil {
			return taskResources{}, err
		}
	}
	return resources, nil
}

// parseLicenses returns the count of each license in list. It also returns every alternative of a|b, since Slurm validates them all.
func parseLicenses(list string) (map[string]int, error) {
	hasAlternatives := strings.Contains(list, "|")
	if hasAlternatives && strings.ContainsAny(list, ",;") {
		return nil, errInvalidValue
	}
	licenses := map[string]int{}
	for _, item := range splitList(strings.NewReplacer("|", ",", ";", ",", "*", ":", "=", ":").Replace(list)) {
		name, digits, hasCount := strings.Cut(item, ":")
		count, err := units.ParseCount(digits)
		if !hasCount {
			count, err = 1, nil
		}
		if err != nil {
			return nil, err
		}
		if !hasAlternatives {
			count += licenses[name]
		}
		licenses[name] = count
	}
	return licenses, nil
}

type arraySpec struct{ taskCount, maxIndex int }

var arrayRangePattern = regexp.MustCompile(`^\[?(\d{1,9})(?:-(\d{1,9})\]?(?::(\d{1,9}))?)?\]?(?:%.*)?$`)

// parseArray parses the value of --array. An index in several overlapping ranges is counted once per range.
func parseArray(value string) (arraySpec, error) {
	var a arraySpec
	for _, item := range splitList(value) {
		first, last, step, ok := parseSteppedRange(arrayRangePattern, item)
		if !ok {
			return arraySpec{}, errInvalidValue
		}
		a.taskCount, a.maxIndex = a.taskCount+(last-first)/step+1, max(a.maxIndex, last)
	}
	return a, nil
}
