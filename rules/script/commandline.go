package script

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"whybot/store/scheduler"
	"whybot/store/scheduler/slurm"
)

var commandLinePattern = regexp.MustCompile("(?:^|[$>#%] |`|: |\\bsubmit\\w* (?:it )?with |\\bI (?:ran|run|used?) )" +
	"((?:sbatch|srun|salloc) +-[^`]*)")

// FindCommandLine returns the sbatch, srun or salloc command in line, or "".
// It ignores a command with --jobid, which joins an existing job.
func FindCommandLine(line string) string {
	if match := commandLinePattern.FindStringSubmatch(line); match != nil && !strings.Contains(match[1], "--jobid") {
		return strings.TrimSpace(match[1])
	}
	return ""
}

// ParseCommandLine parses an sbatch, srun or salloc command as a one-line script.
func ParseCommandLine(line string) *Script {
	s := &Script{Present: true, Source: line, Scheduler: slurm.Name, Variables: map[string]string{}}
	s.Submitter, _, _ = strings.Cut(line, " ")
	s.parseShell(line)
	s.parseArguments(line, 1)
	// Without --wrap, sbatch also reads options from a script, which is unavailable.
	s.hasOmittedOptions = s.hasOmittedOptions || s.Submitter == "sbatch" && s.FindDirective("wrap") == nil
	return s
}

// ApplyCommandLine adds the options of the sbatch command in line, which override those of the script.
func (s *Script) ApplyCommandLine(line string) {
	s.parseArguments(line, 0)
	s.commandLine = line
}

// Options of srun and salloc that sbatch lacks. They request no resources, so parseArguments skips them.
var (
	launchOptionsWithValue = strings.Fields("--mpi --cpu-bind --cpu_bind --het-group --prolog --epilog --task-prolog --task-epilog")
	launchFlags            = strings.Fields("--pty --label -l --unbuffered -u --x11 --exact --overlap --kill-on-bad-exit -K --no-shell " +
		"--preserve-env -E --immediate -I --multi-prog --bcast")
)

func (s *Script) parseArguments(line string, lineNumber int) {
	tokens, _ := scheduler.Tokenize(line)
	isLauncher := s.Submitter != "" && s.Submitter != "sbatch"
	for tokens = tokens[1:]; len(tokens) > 0 && strings.HasPrefix(tokens[0].Text, "-"); {
		name, _, hasInlineValue := strings.Cut(tokens[0].Text, "=")
		if isLauncher && slices.Contains(launchOptionsWithValue, name) && !hasInlineValue && len(tokens) > 1 {
			tokens = tokens[1:]
		}
		if isLauncher && slices.Contains(slices.Concat(launchFlags, launchOptionsWithValue), name) {
			tokens = tokens[1:]
			continue
		}
		var arg scheduler.Argument
		arg, tokens = slurm.ParseArgument(tokens)
		arg.Value = cmp.Or(strings.TrimRight(arg.Value, ",.?!;"), arg.Value) // trailing punctuation belongs to the surrounding prose
		// The value depends on a shell expansion, or the option may be specific to srun.
		if strings.ContainsAny(arg.Value, "$`{") || arg.Name == "" && isLauncher {
			s.hasOmittedOptions = true
			continue
		}
		s.Directives = append(s.Directives, newDirective(arg, lineNumber, 0))
	}
	if len(tokens) > 0 {
		s.operands = line[tokens[0].Start:]
	}
}
