package cli

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"os"
	"os/user"
	"path/filepath"
	"strings"
	"time"

	"github.com/alecthomas/kong"

	"whybot/bot"
	"whybot/bot/editor"
	"whybot/store/db"
)

type putRulesCommand struct {
	File  string `help:"A file of rules, or - for standard input." arg:"" predictor:"file"`
	Force bool   `help:"Overwrite a version that was saved after the one that the file is based on."`
}

func (c *putRulesCommand) Run(ctx context.Context, b *bot.Bot) error {
	edit, err := readEdit(c.File)
	if err != nil {
		return err
	}
	edit.Force = c.Force
	return printSaved(b.Editor.SaveRules(ctx, edit))
}

func readEdit(path string) (editor.Edit, error) {
	files, err := readFiles([]string{path})
	if err != nil {
		return editor.Edit{}, err
	}
	source := "standard input, " + time.Now().Format(time.StampMilli)
	if path != "-" {
		source, err = filepath.Abs(path)
	}
	return editor.Edit{File: files[0], Author: formatAuthor(), Note: "put from " + source}, err
}

type backtestRulesCommand struct {
	File string `help:"A file of rules, or - for standard input." arg:"" predictor:"file"`
}

func (c *backtestRulesCommand) Run(ctx context.Context, b *bot.Bot) error {
	edit, err := readEdit(c.File)
	if err != nil {
		return err
	}
	e := b.Editor
	edit.Force = true
	p, err := e.ValidateRules(ctx, edit)
	if err != nil {
		return err
	}
	line := newProgressLine()
	backtest, err := e.RunBacktest(ctx, p, time.Hour, func(done, total int) { line.update("%d of %d pastes", done, total) })
	if line.erase(); err != nil {
		return err
	}
	reply := p.BuildReply("whybot")
	backtest.AddToReply(reply, len(backtest.Changed))
	printReply(reply)
	return nil
}

type updateRuleCommand struct {
	ID string `help:"The rule's id, or ID@CLUSTER for one cluster." arg:""`
}

func (c *updateRuleCommand) Run(ctx context.Context, b *bot.Bot, command *kong.Context) error {
	return updateRule(ctx, b, editor.Operation(command.Selected().Name), c.ID)
}

type rollbackRuleCommand struct {
	ID      string `help:"The rule's id." arg:""`
	Version string `help:"The version to restore (default: the previous one)." arg:"" optional:""`
}

func (c *rollbackRuleCommand) Run(ctx context.Context, b *bot.Bot) error {
	return updateRule(ctx, b, editor.Rollback, c.ID, c.Version)
}

type scopeRuleCommand struct {
	ID       string   `help:"The rule's id, or ID@CLUSTER for one cluster." arg:""`
	Clusters []string `help:"The clusters' names, or 'all'." arg:"" name:"cluster"`
}

func (c *scopeRuleCommand) Run(ctx context.Context, b *bot.Bot) error {
	return updateRule(ctx, b, editor.SetScope, c.ID, c.Clusters...)
}

type expireRuleCommand struct {
	ID  string   `help:"The rule's id, or ID@CLUSTER for one cluster." arg:""`
	Day []string `help:"A date, today, tomorrow or a day of the week, each with an optional time; or 'never'." arg:""`
}

func (c *expireRuleCommand) Run(ctx context.Context, b *bot.Bot) error {
	return updateRule(ctx, b, editor.SetExpiry, c.ID, c.Day...)
}

func updateRule(ctx context.Context, b *bot.Bot, operation editor.Operation, id string, args ...string) error {
	update := editor.Update{Operation: operation, Rule: id, Value: strings.Join(args, " "), Author: formatAuthor()}
	return printSaved(b.Editor.UpdateRule(ctx, update))
}

func printSaved(p *editor.Proposal, err error) error {
	if err != nil {
		return fmt.Errorf("nothing was saved: %w", err)
	}
	printReply(p.BuildReply("whybot"))
	return nil
}

type historyCommand struct {
	ID string `help:"The rule's id (default: all rules)." arg:"" optional:""`
}

func (c *historyCommand) Run(ctx context.Context, b *bot.Bot) error {
	history, err := b.Editor.ListRevisions(ctx, c.ID)
	if err == nil {
		fmt.Print(cmp.Or(editor.FormatHistory(history), "Nothing has been changed.\n"))
	}
	return err
}

type exportRulesCommand struct{}

func (exportRulesCommand) Run(ctx context.Context, store *db.DB, log *slog.Logger) error {
	file, err := bot.New(store, log).Editor.ExportRules(ctx)
	fmt.Print(file)
	return err
}

// formatAuthor returns the current user as the author of a rule version.
func formatAuthor() string {
	name := os.Getenv("SUDO_USER")
	if current, err := user.Current(); name == "" && err == nil {
		name = current.Username
	}
	return strings.TrimSpace(name + " (command line)")
}
