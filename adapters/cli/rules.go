package cli

import (
	"context"
	"fmt"

	"whybot/bot"
	"whybot/bot/auth"
	"whybot/bot/diagnosis"
	"whybot/bot/editor"
	"whybot/rules"
)

type rulesCommands struct {
	List    listRulesCommand   `cmd:"" help:"List the rules."`
	Show    showRuleCommand    `cmd:"" help:"Print a rule, as a file to edit and put."`
	Test    testRulesCommand   `cmd:"" help:"Run the rules' examples."`
	Explain explainRuleCommand `cmd:"" help:"Show why a rule does or does not fire on a paste, and explain its rank."`

	Put      putRulesCommand      `cmd:"" help:"Check a file's rules and store them. They are live at once."`
	Backtest backtestRulesCommand `cmd:"" help:"Show which answers to the stored pastes a file's rules would change."`
	History  historyCommand       `cmd:"" help:"Show who changed which rule, and how."`
	Export   exportRulesCommand   `cmd:"" help:"Print the stored rules as one file."`

	Rollback rollbackRuleCommand `cmd:"" help:"Restore a rule's previous version, or any other."`
	Disable  updateRuleCommand   `cmd:"" help:"Disable a rule."`
	Shadow   updateRuleCommand   `cmd:"" help:"Record a stored rule's findings without posting them."`
	Enable   updateRuleCommand   `cmd:"" help:"Enable a rule that is disabled or in shadow mode."`
	Remove   updateRuleCommand   `cmd:"" help:"Remove a stored rule. The rule that it overrode applies again."`
	Scope    scopeRuleCommand    `cmd:"" help:"Restrict a stored rule to some clusters."`
	Expire   expireRuleCommand   `cmd:"" help:"Set a stored rule's expiry date."`
}

type listRulesCommand struct {
	Cluster string   `help:"Omit the rules of other clusters." placeholder:"NAME"`
	JSON    bool     `help:"Print a JSON array."`
	Words   []string `help:"Words that each rule's id, cause, title, place, origin or state must contain." arg:"" name:"word" optional:""`
}

type ruleJSON struct {
	ID         string           `json:"id"`
	Cause      string           `json:"cause"`
	Title      string           `json:"title"`
	Role       rules.Role       `json:"role"`
	Confidence rules.Confidence `json:"confidence"`
	Cluster    string           `json:"cluster,omitempty"`
	Location   string           `json:"place"`
	Origin     editor.Origin    `json:"origin"`
	State      editor.State     `json:"state"`
}

func (c *listRulesCommand) Run(ctx context.Context, b *bot.Bot) error {
	entries, err := b.Editor.ListRules(ctx, c.Cluster, c.Words...)
	if err != nil {
		return err
	}
	if !c.JSON {
		printTable(editor.BuildRuleTable(entries))
		return nil
	}
	listed := []ruleJSON{}
	for _, r := range entries {
		listed = append(listed, ruleJSON{r.ID, r.Cause, r.Title, r.Role, r.Confidence, r.Scope(), r.Location, r.Origin, r.State()})
	}
	return printJSON(listed)
}

type showRuleCommand struct {
	Cluster string `help:"The cluster whose variant of the rule to show." placeholder:"NAME"`
	ID      string `help:"The rule's id." arg:""`
}

func (c *showRuleCommand) Run(ctx context.Context, b *bot.Bot) error {
	opened, err := b.Editor.OpenRule(ctx, c.Cluster, c.ID)
	if err == nil {
		fmt.Print(opened.FormatFile())
	}
	return err
}

type explainRuleCommand struct {
	Cluster string   `help:"The cluster (default: the only one, or inferred from the text)." placeholder:"NAME"`
	User    string   `help:"The job's user." placeholder:"NAME"`
	ID      string   `help:"The rule's id." arg:""`
	Files   []string `help:"Files that belong together (default: standard input)." arg:"" name:"file" optional:"" predictor:"file"`
}

func (c *explainRuleCommand) Run(ctx context.Context, b *bot.Bot) error {
	files, err := readFiles(c.Files)
	if err != nil {
		return err
	}
	query := diagnosis.Query{Files: files, Cluster: c.Cluster, Sender: auth.NewLocalSender(c.User)}
	explanation, err := b.Editor.ExplainRule(ctx, c.ID, query)
	if err == nil {
		fmt.Println(explanation)
	}
	return err
}
