// Package cli is the command line: it parses flags and settings, runs one command and prints the result.
package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"os/signal"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"

	"github.com/adrg/xdg"
	"github.com/alecthomas/kong"

	"whybot/bot"
	"whybot/bot/redact"
	"whybot/store/db"
)

type commandLine struct {
	Config    configFile       `env:"WHYBOT_CONFIG" help:"A YAML file of settings." placeholder:"FILE" predictor:"file"`
	DB        string           `env:"WHYBOT_DB" help:"The store: a SQLite file or a postgres:// URL." placeholder:"STORE" secret:""`
	LogFormat string           `env:"WHYBOT_LOG_FORMAT" help:"The log format: text or json." default:"text" enum:"text,json"`
	Version   kong.VersionFlag `help:"Print the version."`

	Demo     demoCommand     `cmd:"" help:"Try the bot in a local web chat, with sample clusters."`
	Diagnose diagnoseCommand `cmd:"" help:"Explain an error, a log or a batch script."`
	Check    checkCommand    `cmd:"" help:"Check whether sbatch would accept a script, and fix it."`
	Node     nodeCommand     `cmd:"" help:"Describe a node."`
	Job      jobCommand      `cmd:"" help:"Explain why a job is pending, or how it ended."`
	Limits   limitsCommand   `cmd:"" help:"Show the limits of a cluster or a partition."`
	Cluster  clusterCommands `cmd:"" help:"Import and inspect clusters."`
	Rules    rulesCommands   `cmd:"" help:"Browse, test and edit rules."`
	Gaps     gapsCommand     `cmd:"" help:"List the errors that users pasted and no rule explains."`

	Serve      serveCommand      `cmd:"" help:"Run the bot in Slack, Mattermost or both."`
	Setup      setupCommands     `cmd:"" help:"Prepare a chat platform for the bot."`
	Doctor     doctorCommand     `cmd:"" help:"Check the tokens, the store and the clusters, with the settings of serve."`
	Console    consoleCommand    `cmd:"" help:"Print a single-use sign-in link for the console."`
	Backup     backupCommand     `cmd:"" help:"Copy the store to a file. The bot may be running."`
	Restore    restoreCommand    `cmd:"" help:"Load a backup into a SQLite or PostgreSQL store."`
	Completion completionCommand `cmd:"" help:"Print the completion script for a shell."`
}

func (c *commandLine) resolveStoreAddress() string {
	if path, inHome := strings.CutPrefix(c.DB, "~/"); inHome { // no shell expands it in a configuration file
		return filepath.Join(xdg.Home, path)
	}
	return cmp.Or(c.DB, filepath.Join(xdg.DataHome, "whybot", "whybot.db"))
}

// Exit statuses.
const (
	exitNegative = 1
	exitError    = 2
)

// errNegativeResult ends a command that ran correctly and has printed a negative result, such as a refused script.
var errNegativeResult = errors.New("negative result")

// Main runs one command and returns the exit status.
func Main(args []string) int {
	delayFirstGC()
	switch err := runCommand(args); {
	case err == nil:
		return 0
	case errors.Is(err, errNegativeResult):
		return exitNegative
	default:
		fmt.Fprintln(os.Stderr, "whybot:", redactArguments(args, err.Error()))
		return exitError
	}
}

// redactArguments redacts the secrets that message quotes from args, such as a store URL that was passed as a file name.
func redactArguments(args []string, message string) string {
	for _, arg := range args {
		if redacted, kinds := redact.Secrets(arg); kinds != nil {
			message = strings.NewReplacer(arg, redacted, filepath.Clean(arg), redacted).Replace(message)
		}
	}
	return message
}

func newParser(flags *commandLine) (*kong.Kong, error) {
	return kong.New(flags, kong.Name("whybot"), kong.Description("Explains why an HPC job fails, and how to fix it."),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, NoExpandSubcommands: true}), kong.Vars{"version": "whybot " + readVersion()},
		kong.Resolvers(kong.ResolverFunc(resolveSecretFile)), kong.BindTo(context.Background(), (*context.Context)(nil)))
}

// parseArguments also accepts `whybot help COMMAND`, and adds a hint to the error for a missing subcommand.
func parseArguments(parser *kong.Kong, args []string) (*kong.Context, error) {
	if len(args) == 0 || args[0] == "help" {
		args = slices.Concat(args[min(1, len(args)):], []string{"--help"})
	}
	command, err := parser.Parse(args)
	if parseErr, ok := errors.AsType[*kong.ParseError](err); ok && parseErr.Context != nil {
		switch node := parseErr.Context.Selected(); {
		case node == nil:
		case !node.Leaf():
			err = fmt.Errorf("%w (`%s --help` lists the commands)", err, node.FullPath())
		case slices.ContainsFunc(node.Flags, isSecret) && strings.HasPrefix(err.Error(), "unexpected argument"): // the argument may be a secret
			err = fmt.Errorf("`%s` takes only flags; precede each value with its flag, and separate list items with commas", node.FullPath())
		}
	}
	return command, err
}

func runCommand(args []string) (err error) {
	normalizeEnvironment()
	var flags commandLine
	parser, err := newParser(&flags)
	if err != nil {
		return err
	}
	completeIfRequested(parser)
	command, err := parseArguments(parser, args)
	if err != nil {
		return err
	}

	log := slog.New(slog.NewTextHandler(os.Stderr, nil))
	if flags.LogFormat == "json" {
		log = slog.New(slog.NewJSONHandler(os.Stderr, nil))
	}
	var store *db.DB
	defer func() {
		if store != nil {
			err = errors.Join(err, store.Close())
		}
	}()
	// The store is opened only for a command whose Run method takes a *bot.Bot.
	open := func(ctx context.Context) (b *bot.Bot, err error) {
		store, err = db.Open(ctx, flags.resolveStoreAddress())
		return bot.New(store, log), err
	}
	// A command that takes a *db.DB needs an existing store, because its result for an empty one would look valid.
	openExisting := func(ctx context.Context) (_ *db.DB, err error) {
		if store, err = db.OpenExisting(ctx, flags.resolveStoreAddress()); errors.Is(err, db.ErrNotFound) {
			err = fmt.Errorf("%w; set WHYBOT_DB to the value that serve uses", err)
		}
		return store, err
	}
	if err := errors.Join(command.BindSingletonProvider(open), command.BindSingletonProvider(openExisting)); err != nil {
		return err
	}
	return command.Run(log, botOpener(open))
}

// botOpener is for a command that decides when to open the store, or reports the error itself.
type botOpener func(context.Context) (*bot.Bot, error)

// cancelOnInterrupt returns a context that the first SIGINT or SIGTERM cancels. A second signal terminates the process.
func cancelOnInterrupt(ctx context.Context) context.Context {
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	return ctx
}

// readVersion returns the tag or commit that Go embeds in a build from a git checkout.
func readVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
