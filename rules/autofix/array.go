package autofix

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"whybot/rules/markup"
	"whybot/rules/preflight"
	"whybot/rules/script"
	"whybot/store/cluster"
)

// ArrayPlan runs every task of an array that is too large for one submission, or whose indices are too high.
type ArrayPlan struct {
	// Commands are shell commands that submit the parts of the array. SCRIPT stands for the file.
	Commands  string
	PartCount int
	// FirstPart is the value of --array that was checked against the limits. No part is larger.
	FirstPart string
	// IsSequential means that each command waits for its part to finish.
	IsSequential bool

	usesOffset bool
}

// offsetCommand restores the task's original index.
const offsetCommand = `export SLURM_ARRAY_TASK_ID=$((SLURM_ARRAY_TASK_ID + ${ARRAY_OFFSET:-0}))`

// maxListedPartCount is the number of parts above which Commands has a loop.
const maxListedPartCount = 4

// arrayRange is a value of --array such as 1-100:2%10. throttle includes its percent sign.
type arrayRange struct {
	first, last, step int
	throttle          string
}

var (
	arrayRangePattern = regexp.MustCompile(`^(\d{1,9})(?:-(\d{1,9})(?::([1-9]\d{0,8}))?)?(%\d+)?$`)
	// arrayExtentPattern matches the variables that describe one part of a split array, and not all of it.
	arrayExtentPattern = regexp.MustCompile(`SLURM_ARRAY_TASK_(?:COUNT|MIN|MAX)`)
	taskIndexPattern   = regexp.MustCompile(`%\d*a`)
	jobIDPattern       = regexp.MustCompile(`%\d*[AjJ]`)
	// stepPattern matches a line that runs srun, or that sets one of its options through the environment.
	stepPattern = regexp.MustCompile(`\bsrun\b|^(?:SRUN|SLURM)_\w+=`)
	// argumentPattern captures the option for standard input, if any, and the word that follows.
	argumentPattern = regexp.MustCompile(`(-i ?|--input[= ]|(?:SRUN_INPUT|SLURM_STDINMODE)=)?(\S+)`)
)

// parseArrayRange returns false unless s has an --array with a single range.
func parseArrayRange(s *script.Script) (arrayRange, bool) {
	value, _ := findValue(s, "array")
	match := arrayRangePattern.FindStringSubmatch(value)
	if match == nil {
		return arrayRange{}, false
	}
	first, _ := strconv.Atoi(match[1])
	last, _ := strconv.Atoi(cmp.Or(match[2], match[1]))
	step, _ := strconv.Atoi(cmp.Or(match[3], "1"))
	return arrayRange{first, last, step, match[4]}, true
}

func (a arrayRange) countTasks() int { return (a.last-a.first)/a.step + 1 }

// format returns the value of --array for the indices first to last, which may be shell expressions.
func (a arrayRange) format(first, last string) string {
	return first + "-" + last + strings.TrimSuffix(":"+strconv.Itoa(a.step), ":1") + a.throttle
}

// shrinkArray replaces --array with the largest part that meets problem.Limit, so that the search checks that part.
// The part starts at index 0 if the indices are too high. Result.Source has the original range.
func shrinkArray(s *script.Script, problem *preflight.Problem) []string {
	part, isRange := parseArrayRange(s)
	if !isRange || problem.Limit < 1 {
		return nil
	}
	if problem.Resource == cluster.Jobs {
		part.last = part.first + (problem.Limit-1)*part.step
	} else {
		part.first, part.last = 0, min(part.last-part.first, problem.Limit)
	}
	return []string{s.SetOption("array", part.format(strconv.Itoa(part.first), strconv.Itoa(part.last)))}
}

// planArray returns how to run the array of r.baseline in parts of the size that r requests, or why that cannot be done.
// Both results are nil if r has the array of its baseline.
func planArray(r revision) (*ArrayPlan, markup.Text) {
	oldValue, _ := findValue(r.baseline.script, "array")
	newValue, _ := findValue(r.script, "array")
	if oldValue == newValue {
		return nil, nil
	}
	whole, isWholeRange := parseArrayRange(r.baseline.script)
	part, isPartRange := parseArrayRange(r.script)
	if !isWholeRange || !isPartRange {
		return nil, markup.Format("some of the array's tasks would not run.")
	}
	plan := &ArrayPlan{PartCount: divideRoundingUp(whole.countTasks(), part.countTasks()), FirstPart: newValue}
	plan.usesOffset = slices.ContainsFunc(r.baseline.verdict.Problems, func(p *preflight.Problem) bool {
		return p.Resource == preflight.ResourceArrayIndex
	})
	// Parts that are queued together would exceed a limit on jobs, or multiply the throttle.
	plan.IsSequential = plan.PartCount > 1 && (r.verdict.HasJobLimit || whole.throttle != "")
	if obstacle := checkSplittable(r.script, plan); obstacle != nil {
		partSize := part.countTasks()
		for _, problem := range r.verdict.Problems {
			if problem.Resource == cluster.Jobs && problem.Limit > 0 {
				partSize = min(partSize, problem.Limit)
			}
		}
		return nil, markup.Join([]markup.Text{
			markup.Format("the array must be submitted in parts of at most %s tasks, and", strconv.Itoa(partSize)), obstacle,
		}, " ")
	}
	plan.Commands = plan.formatCommands(r.script, whole, part.countTasks())
	return plan, nil
}

// checkSplittable returns why the parts of plan would not do the work of the whole array, or nil.
func checkSplittable(s *script.Script, plan *ArrayPlan) markup.Text {
	if s.Submitter != "" || slices.ContainsFunc(s.Directives, func(d *script.Directive) bool { return d.Line == 0 }) {
		return markup.Format("I can split it only if all its options are in the script.")
	}
	if name := arrayExtentPattern.FindString(s.Body() + s.Remainder); name != "" && (plan.usesOffset || plan.PartCount > 1) {
		return markup.Format("`%s` would then describe one part. Replace it with a number.", name)
	}
	if !plan.usesOffset {
		return nil
	}
	if export, _ := findValue(s, "export"); !s.IsBourneShell() || strings.EqualFold(export, "NIL") {
		return markup.Format("each task must add its part's offset to `SLURM_ARRAY_TASK_ID`.")
	}
	for _, option := range []string{"output", "error", "input"} {
		if name, _ := findValue(s, option); dependsOnTaskIndex(name, option == "input") {
			return markup.Format("`%a` in `--%s` would not be the task's own index. Use `%A_%a` for output, and `<` for input.", option)
		}
	}
	for _, line := range s.ExpandCommands(map[string]string{}) {
		if !stepPattern.MatchString(line.Text) {
			continue
		}
		for _, match := range argumentPattern.FindAllStringSubmatch(line.Text, -1) {
			if dependsOnTaskIndex(match[2], match[1] != "") {
				return markup.Format("`%a` on line %s would not be the task's own index. Use `$SLURM_ARRAY_TASK_ID`.", strconv.Itoa(line.Line))
			}
		}
	}
	return nil
}

// dependsOnTaskIndex reports whether parts that reuse indices would read the wrong file with filenamePattern, or overwrite one.
func dependsOnTaskIndex(filenamePattern string, isInput bool) bool {
	return taskIndexPattern.MatchString(filenamePattern) && (isInput || !jobIDPattern.MatchString(filenamePattern))
}

func (p *ArrayPlan) formatCommands(s *script.Script, whole arrayRange, partSize int) string {
	submit := "sbatch"
	if p.IsSequential {
		submit += " --wait"
	}
	export, _ := findValue(s, "export")
	exportPrefix := strings.TrimPrefix(cmp.Or(export, "ALL")+",", "NONE,")
	if quoted, err := syntax.Quote(exportPrefix, syntax.LangBash); err == nil && exportPrefix != "" {
		exportPrefix = quoted
	}
	// formatPart returns the command for the indices first to last, which differ by span.
	formatPart := func(first, last string, span int) string {
		if p.usesOffset {
			return fmt.Sprintf("%s --array=%s --export=%sARRAY_OFFSET=%s SCRIPT", submit, whole.format("0", strconv.Itoa(span)), exportPrefix, first)
		}
		return fmt.Sprintf("%s --array=%s SCRIPT", submit, whole.format(first, last))
	}
	var lines []string
	stride, first := partSize*whole.step, whole.first
	if p.PartCount > maxListedPartCount {
		span := stride - whole.step
		first += (p.PartCount - 1) * stride
		lines = []string{
			fmt.Sprintf("for first in $(seq %d %d %d); do", whole.first, stride, first-stride),
			"  " + formatPart("$first", fmt.Sprintf("$((first + %d))", span), span), "done",
		}
	}
	for ; first <= whole.last; first += stride {
		last := min(first+stride-whole.step, whole.last)
		lines = append(lines, formatPart(strconv.Itoa(first), strconv.Itoa(last), last-first))
	}
	return strings.Join(lines, "\n")
}

// restoreArray returns the source of r with the array of its baseline, and with offsetCommand if p needs it.
func (p *ArrayPlan) restoreArray(r revision) string {
	value, _ := findValue(r.baseline.script, "array")
	source := r.script.SetOption("array", value)
	if p.usesOffset {
		return r.script.Reparse(source).InsertAfterDirectives(offsetCommand)
	}
	return source
}
