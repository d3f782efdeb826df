package script

import (
	"regexp"
	"slices"
	"strings"

	"whybot/store/scheduler"
	"whybot/store/scheduler/slurm"
)

// launcher describes a program that executes the command that follows its own arguments.
type launcher struct {
	// optionsWithOneValue and optionsWithTwoValues are space-separated option names, without hyphens.
	optionsWithOneValue, optionsWithTwoValues string
	// operandCount is the number of positional arguments before the command, such as a container image.
	operandCount int
}

var (
	mpiLauncher = launcher{
		optionsWithOneValue: "x H host hosts hostfile machinefile f rankfile rf map-by bind-to rank-by binding wdir prefix " +
			"genvlist envlist launcher bootstrap iface output-filename cpu-bind cpu-set",
		optionsWithTwoValues: "mca gmca prtemca pmixmca env genv",
	}
	containerLauncher = launcher{optionsWithOneValue: "B bind H home W workdir env env-file pwd cwd o overlay", operandCount: 2}

	launchers = map[string]launcher{
		"srun": {optionsWithOneValue: "mpi cpu-bind cpu_bind jobid het-group prolog epilog task-prolog task-epilog " +
			"container-image container-mounts"},
		"mpirun": mpiLauncher, "mpiexec": mpiLauncher, "mpiexec.hydra": mpiLauncher, "orterun": mpiLauncher, "prterun": mpiLauncher,
		"aprun": {optionsWithOneValue: "cc e"}, "jsrun": {optionsWithOneValue: "b bind d l E"}, "ibrun": {},
		"apptainer": containerLauncher, "singularity": containerLauncher,
		"time": {optionsWithOneValue: "f o"}, "timeout": {optionsWithOneValue: "s signal", operandCount: 1}, "env": {optionsWithOneValue: "u C"},
		"exec": {}, "eval": {}, "nohup": {}, "nice": {}, "stdbuf": {}, "numactl": {}, "taskset": {}, "valgrind": {},
	}

	// optionValuePattern matches a word that cannot be a command: a number, a list of numbers, or an unexpanded variable.
	optionValuePattern = regexp.MustCompile(`^(\d[\d,:x.-]*|\$[^/]*)$`)
	assignmentPattern  = regexp.MustCompile(`^\w+=`)
)

// findLaunchedCommand returns the words of the command that command starts, or nil if command is not a launcher.
func findLaunchedCommand(command *Command) []string {
	l, isLauncher := launchers[command.Name]
	if !isLauncher {
		return nil
	}
	words, operandCount := command.Args, l.operandCount
	for len(words) > 0 {
		skipCount := 1
		switch word := words[0]; {
		case strings.HasPrefix(word, "-"):
			skipCount += l.countOptionValues(command.Name, words)
		case operandCount > 0:
			operandCount--
		case !assignmentPattern.MatchString(word) && (len(words) == 1 || !optionValuePattern.MatchString(word)):
			return words
		}
		words = words[min(skipCount, len(words)):]
	}
	return nil
}

// countOptionValues returns the number of values that the option words[0] takes in the launcher called name.
func (l launcher) countOptionValues(name string, words []string) int {
	option := strings.TrimLeft(words[0], "-")
	switch {
	case slices.Contains(strings.Fields(l.optionsWithTwoValues), option):
		return 2
	case slices.Contains(strings.Fields(l.optionsWithOneValue), option):
		return 1
	case name == "srun": // srun shares most of its options with sbatch
		arg, _ := slurm.ParseArgument([]scheduler.Token{{Text: words[0]}, {Text: "value"}})
		if arg.Name != "" && arg.Value == "value" {
			return 1
		}
		return 0
	default:
		return 0
	}
}

// FindCommand returns the first command whose Name is program, or nil.
func (s *Script) FindCommand(program string) *Command {
	for _, command := range s.Commands {
		if command.Name == program {
			return command
		}
	}
	return nil
}
