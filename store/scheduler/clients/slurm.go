package clients

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"whybot/internal/textfile"
	"whybot/store/job"
	"whybot/store/scheduler"
	"whybot/store/scheduler/slurm"
)

// slurmClient executes the commands that package slurm builds and parses.
type slurmClient struct{ runner commandRunner }

func newSlurmClient(runner commandRunner) scheduler.Client { return slurmClient{runner} }

var accountingEnabledPattern = regexp.MustCompile(`(?m)^AccountingStorageType += accounting_storage/slurmdbd`)

var privateDataPattern = regexp.MustCompile(`(?m)^PrivateData += \S+`)

// FetchSnapshot skips sacctmgr if the configuration, which is the first dump, has no accounting database.
func (c slurmClient) FetchSnapshot(ctx context.Context) ([]textfile.File, error) {
	var files []textfile.File
	for _, command := range slurm.DumpCommands {
		if command.Args[0] == "sacctmgr" && !accountingEnabledPattern.MatchString(files[0].Text) {
			continue
		}
		output, err := c.fetchDump(ctx, command)
		if err != nil {
			return nil, err
		}
		files = append(files, textfile.File{Name: command.File, Text: output})
	}
	if accountingEnabledPattern.MatchString(files[0].Text) {
		files = append(files, c.fetchDatabaseConfig(ctx)...)
	}
	return files, nil
}

// fetchDump returns the sanitized output of command. A remote user's variables can make records unreadable, so it then
// tries again without them.
func (c slurmClient) fetchDump(ctx context.Context, command slurm.DumpCommand) (string, error) {
	output, err := c.runCommand(ctx, snapshotTimeout, command.Args)
	if err != nil {
		return "", err
	}
	if strings.TrimSpace(output) == "" {
		return "", fmt.Errorf("`%s` returned no output", strings.Join(command.Args, " "))
	}
	text, skippedCount, err := slurm.SanitizeOutput(command, output)
	if skippedCount > 0 {
		retriedText, retriedCount, retryErr := slurm.SanitizeOutput(command, c.runInDefaultEnvironment(ctx, snapshotTimeout, command.Args))
		if retryErr == nil && retriedCount < skippedCount {
			return retriedText, nil
		}
	}
	return text, err
}

// runCommand executes args. If that fails behind a prefix, which may permit only certain command lines, it tries again without
// the optional arguments.
func (c slurmClient) runCommand(ctx context.Context, timeout time.Duration, args []string) (string, error) {
	output, err := c.runner.run(ctx, timeout, "", args...)
	if requiredArgs := slurm.RemoveOptionalArguments(args); c.isRetryable(err) && !slices.Equal(requiredArgs, args) {
		return c.runner.run(ctx, timeout, "", requiredArgs...)
	}
	return output, err
}

// Parts of the errors that are Slurm's answer to a valid query.
const (
	unknownJobMessage   = "Invalid job id"
	noAccountingMessage = "storage is disabled"
)

// isRetryable reports whether the prefix or the remote environment may have caused err.
func (c slurmClient) isRetryable(err error) bool {
	return len(c.runner.prefix) > 0 && !errors.Is(err, errTimeout) &&
		ignoreErrorContaining(ignoreErrorContaining(err, unknownJobMessage), noAccountingMessage) != nil
}

// runInDefaultEnvironment executes args without the variables that a remote shell may set. It returns "" if that fails or there
// is no prefix. It is only ever a second attempt, because a prefix such as sudo or a forced ssh command may not permit env.
func (c slurmClient) runInDefaultEnvironment(ctx context.Context, timeout time.Duration, args []string) string {
	if len(c.runner.prefix) == 0 {
		return ""
	}
	output, _ := c.runner.run(ctx, timeout, "", slurm.WrapInDefaultEnvironment(args)...)
	return output
}

// fetchDatabaseConfig returns no file if the command fails, as it does behind a prefix that permits only listed commands.
// It keeps only PrivateData, because other settings such as AccountingStoragePass must not be stored.
func (c slurmClient) fetchDatabaseConfig(ctx context.Context) []textfile.File {
	output, err := c.runner.run(ctx, snapshotTimeout, "", slurm.DatabaseConfigCommand.Args...)
	_, settings, _ := strings.Cut(output, slurm.DatabaseConfigHeading)
	privateData := privateDataPattern.FindString(settings)
	if err != nil || privateData == "" {
		return nil
	}
	return []textfile.File{{Name: slurm.DatabaseConfigCommand.File, Text: slurm.DatabaseConfigHeading + "\n" + privateData + "\n"}}
}

func (c slurmClient) FetchModules(ctx context.Context) textfile.File {
	return c.runner.listModules(ctx)
}

// FetchJob merges squeue and sacct: only the controller has the reason of a pending job, and only the accounting
// database has the exit status of a finished one.
func (c slurmClient) FetchJob(ctx context.Context, id job.ID) ([]*job.Record, error) {
	squeueArgs, sacctArgs := slurm.BuildSqueueCommand(id), slurm.BuildSacctCommand(id)
	output, squeueErr := c.runCommand(ctx, jobTimeout, squeueArgs)
	queued := slurm.ParseSqueue(output)
	// A variable such as SQUEUE_PARTITION hides the job or some of its components, without an error.
	mayBeFiltered := squeueErr == nil && (len(queued) == 0 || slices.ContainsFunc(queued, (*job.Record).IsComponent))
	if mayBeFiltered || c.isRetryable(squeueErr) || slices.ContainsFunc(queued, isTruncated) {
		if retried := slurm.ParseSqueue(c.runInDefaultEnvironment(ctx, jobTimeout, squeueArgs)); len(retried) > 0 {
			queued = retried
		}
	}
	output, sacctErr := c.runCommand(ctx, jobTimeout, sacctArgs)
	accounted := slurm.ParseSacct(output, id)
	if slices.ContainsFunc(accounted, isTruncated) {
		if retried := slurm.ParseSacct(c.runInDefaultEnvironment(ctx, jobTimeout, sacctArgs), id); len(retried) > 0 {
			accounted = retried
		}
	}
	if records := slurm.MergeRecords(id, queued, accounted); len(records) > 0 {
		return records, nil
	}
	return nil, errors.Join(ignoreErrorContaining(squeueErr, unknownJobMessage), ignoreErrorContaining(sacctErr, noAccountingMessage))
}

func isTruncated(r *job.Record) bool { return r.IsTaskCountPartial }

// ignoreErrorContaining returns nil if the message of err contains text, and otherwise err.
func ignoreErrorContaining(err error, text string) error {
	if err != nil && strings.Contains(err.Error(), text) {
		return nil
	}
	return err
}
