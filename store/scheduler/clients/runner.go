package clients

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"time"

	"whybot/internal/textfile"
	"whybot/store/scheduler/slurm"
)

// Timeouts of a single command. jobTimeout is short because a chat user is waiting for the result.
const (
	snapshotTimeout = 2 * time.Minute
	jobTimeout      = 10 * time.Second
)

// excludedVariables matches the bot's own settings, which include tokens, and variables that change Slurm's output format.
var excludedVariables = regexp.MustCompile(`^(WHYBOT_|SQUEUE_|SACCT_|SCONTROL_|SLURM_TIME_FORMAT=)`)

var errTimeout = errors.New("no response within the timeout")

// commandRunner executes commands with prefix before their arguments.
type commandRunner struct{ prefix []string }

// run executes args and returns the standard output. Its error includes the start of the standard error.
func (r commandRunner) run(ctx context.Context, timeout time.Duration, stdin string, args ...string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	argv := slices.Concat(r.prefix, args)
	cmd := exec.CommandContext(ctx, argv[0], argv[1:]...)
	cmd.Env = append(slices.DeleteFunc(os.Environ(), excludedVariables.MatchString), slurm.UntruncatedArraysVariable)
	cmd.Stdin, cmd.WaitDelay = strings.NewReader(stdin), time.Second
	output, err := cmd.Output()
	if ctx.Err() != nil {
		err = fmt.Errorf("%w of %s", errTimeout, timeout)
	} else if exitErr, ok := errors.AsType[*exec.ExitError](err); ok {
		err = fmt.Errorf("%w: %.300s", err, strings.TrimSpace(string(exitErr.Stderr)))
	}
	if err != nil {
		return "", fmt.Errorf("%s: %w", strings.Join(argv[:len(r.prefix)+1], " "), err)
	}
	return string(output), nil
}

const (
	// modulesMarker separates the banner of a login shell from the module list.
	modulesMarker = "whybot-modules"
	// listModulesScript uses spider with Lmod, because avail omits the lower levels of a module hierarchy.
	listModulesScript = `echo; echo ` + modulesMarker + `; if [ -n "$LMOD_CMD" ]; then module -t spider; else module -t avail; fi 2>&1`
)

// listModules lists the environment modules in a login shell. The Text is empty if there is no module command.
func (r commandRunner) listModules(ctx context.Context) textfile.File {
	output, _ := r.run(ctx, snapshotTimeout, listModulesScript, "bash", "-l")
	_, list, _ := strings.Cut(output, modulesMarker+"\n")
	return textfile.File{Name: "modules.txt", Text: list}
}
