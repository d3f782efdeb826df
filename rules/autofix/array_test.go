package autofix_test

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"mvdan.cc/sh/v3/interp"
	"mvdan.cc/sh/v3/syntax"
	"pgregory.net/rapid"

	"whybot/internal/testing/proptest"
	"whybot/rules/script"
	"whybot/store/cluster"
)

// fakeSbatch runs the shell function job once for each task. It fails for a part that exceeds max_index or max_jobs,
// and for a part that is submitted while another may still be queued against max_jobs.
const fakeSbatch = `set -e
seq() { for ((number = $1; number <= $3; number += $2)); do echo $number; done; }
sbatch() {
	local argument range step=1 index waits=0 ARRAY_OFFSET
	for argument; do
		case $argument in
		--wait) waits=1 ;;
		--array=*) range=${argument#*=}; range=${range%\%*} ;;
		--export=*) ARRAY_OFFSET=${argument##*=} ;;
		esac
	done
	if [[ $range == *:* ]]; then step=${range#*:} range=${range%:*}; fi
	((${range#*-} <= max_index && queued + (${range#*-} - ${range%-*}) / step + 1 <= max_jobs))
	((waits)) || queued=$((queued + (${range#*-} - ${range%-*}) / step + 1))
	for ((index = ${range%-*}; index <= ${range#*-}; index += step)); do SLURM_ARRAY_TASK_ID=$index; job; done
}
`

// runShell interprets program, and returns its standard output and standard error.
func runShell(ctx context.Context, program string) (string, error) {
	file, err := syntax.NewParser().Parse(strings.NewReader(program), "")
	if err != nil {
		return "", err
	}
	var output strings.Builder
	runner, err := interp.New(interp.StdIO(nil, &output, &output))
	if err == nil {
		err = runner.Run(ctx, file)
	}
	return output.String(), err
}

func TestArrayPlanRunsEveryTaskOnce(t *testing.T) {
	c, ctx := loadSampleCluster(t, "yggdrasil"), t.Context()
	proptest.Check(t, func(t *rapid.T) {
		maxIndex, maxJobs := rapid.IntRange(1, 40).Draw(t, "maxIndex"), rapid.SampledFrom([]int{1, 7, 20, 5000}).Draw(t, "maxJobs")
		c.Config.MaxArraySize, c.FindQOS("normal").Limits.PerUser[cluster.Jobs] = maxIndex+1, maxJobs
		first, step := rapid.IntRange(0, 60).Draw(t, "first"), rapid.IntRange(1, 3).Draw(t, "step")
		last, throttle := first+rapid.IntRange(0, 100).Draw(t, "span"), rapid.SampledFrom([]string{"", "%5"}).Draw(t, "throttle")
		s := parseJob(fmt.Sprintf("-p shared_cpu --array=%d-%d:%d%s", first, last, step, throttle), "echo $SLURM_ARRAY_TASK_ID")
		var expected []string
		for index := first; index <= last; index += step {
			expected = append(expected, strconv.Itoa(index))
		}
		result := fixScript(c, "", s)
		fixed := script.ParseFile(result.Source)
		if fixed.FindDirective("array").Value != s.FindDirective("array").Value || result.IsComplete != (result.ArrayPlan == nil) {
			t.Fatalf("got %+v, expected the same --array, and either a complete script or a plan", result)
		}
		commands := "sbatch --array=" + s.FindDirective("array").Value
		if result.ArrayPlan != nil {
			commands = result.ArrayPlan.Commands
		} else if last > maxIndex { // Only the last index that the step reaches counts.
			commands = fmt.Sprintf("sbatch --array=%d-%s:%d", first, expected[len(expected)-1], step)
		}
		program := fmt.Sprintf("max_index=%d max_jobs=%d\n%sjob() {\n%s}\n%s", maxIndex, maxJobs, fakeSbatch, fixed.Body(), commands)
		output, err := runShell(ctx, program)
		if err != nil || !slices.Equal(strings.Fields(output), expected) {
			t.Fatalf("%s\ngot the tasks %q and the error %v, expected %v", commands, output, err, expected)
		}
	})
}

func TestArrayPlanCommandsOrObstacle(t *testing.T) {
	c := loadSampleCluster(t, "yggdrasil")
	for _, test := range []struct{ options, body, commands, obstacle string }{
		{options: "--array=1-6000", commands: "sbatch --wait --array=1-5000 SCRIPT\nsbatch --wait --array=5001-6000 SCRIPT"},
		{options: "--array=20001-20010 -o %A_%a.log", commands: "sbatch --array=0-9 --export=ALL,ARRAY_OFFSET=20001 SCRIPT"},
		{options: "--array=20001-20010 --export=NONE", commands: "sbatch --array=0-9 --export=ARRAY_OFFSET=20001 SCRIPT"},
		{options: "--array=1-20000 -o task_%a.log", obstacle: "`%a` in `--output`"},
		{options: "--array=1-6000", body: "./a --shards $SLURM_ARRAY_TASK_COUNT", obstacle: "`SLURM_ARRAY_TASK_COUNT`"},
		{options: "--array=1-20000 -o task_%a.log", obstacle: "at most 5000 tasks"},
		{options: "--array=1-20000", body: "srun --output=res_%a.txt ./b", obstacle: "at most 5000 tasks, and `%a` on line 3"},
		{options: "--array=20001-20010", body: "LOG=res_%4a.txt\nsrun -e $LOG ./b", obstacle: "`%a` on line 4"},
		{options: "--array=20001-20010", body: "srun -i in_%A_%a ./b", obstacle: "`%a` on line 3"},
		{options: "--array=20001-20010", body: "export SRUN_OUTPUT=res_%a", obstacle: "`%a` on line 3"},
		{options: "--array=20001-20010", body: "date +%a\nsrun -o %A_%a ./b",
			commands: "sbatch --array=0-9 --export=ALL,ARRAY_OFFSET=20001 SCRIPT"},
		{options: "--array=1,20000"},
	} {
		result, commands := fixScript(c, "", parseJob("-p shared-cpu "+test.options, test.body)), ""
		if result.ArrayPlan != nil {
			commands = result.ArrayPlan.Commands
		}
		if result.IsComplete || commands != test.commands || !strings.Contains(result.Obstacle.String(), test.obstacle) {
			t.Errorf("%+v: got the commands %q and %+v", test, commands, result)
		}
	}
}
