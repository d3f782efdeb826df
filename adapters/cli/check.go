package cli

import (
	"context"
	"fmt"
	"slices"

	"whybot/bot"
	"whybot/bot/auth"
	"whybot/bot/diagnosis"
	"whybot/store/cluster"
)

type checkCommand struct {
	Cluster string   `help:"The cluster (default: the only one, or inferred from the script)." placeholder:"NAME"`
	User    string   `help:"The submitting user (default: report only what applies to every user)." placeholder:"NAME"`
	JSON    bool     `help:"Print a line of JSON for each file."`
	Files   []string `help:"Batch scripts, each checked separately (default: standard input)." arg:"" name:"file" optional:"" predictor:"file"`
}

type checkJSON struct {
	File        string            `json:"file"`
	Accepted    bool              `json:"accepted"`
	Verdict     diagnosis.Outcome `json:"verdict"`
	Findings    []findingJSON     `json:"findings"`
	Unchecked   []string          `json:"unchecked"`
	Fix         fixJSON           `json:"fix,omitzero"`
	FixedScript string            `json:"fixed_script,omitempty"`
}

// fixJSON has what fixed_script cannot show, and is also set where there is no fixed_script.
type fixJSON struct {
	Description string `json:"description,omitempty"`
	Diff        string `json:"diff,omitempty"`
	Commands    string `json:"commands,omitempty"`
}

func convertFix(d diagnosis.Diagnosis) fixJSON {
	return fixJSON{d.DescribeFix().String(), d.DiffFix(), d.FormatArrayCommands()}
}

func (c *checkCommand) Run(ctx context.Context, b *bot.Bot) error {
	var rejectionErr error
	for i, path := range defaultToStandardInput(c.Files) {
		file, err := readScript(path)
		if err != nil {
			return err
		}
		d, err := b.Diagnoser.CheckScript(ctx, file, c.Cluster, auth.NewLocalSender(c.User))
		switch {
		case err != nil:
		case d.ClusterError != nil:
			err = d.ClusterError
		case len(d.CandidateSites) > 0:
			err = fmt.Errorf("%s: cannot infer the cluster; select one with --cluster", path)
		default:
			err = validateUser(d.Cluster, c.User)
		}
		if err != nil {
			return err
		}
		if d.Result.IsRejected() {
			rejectionErr = errNegativeResult
		}
		if err := c.printResult(i, path, d); err != nil {
			return err
		}
	}
	return rejectionErr
}

func (c *checkCommand) printResult(index int, path string, d diagnosis.Diagnosis) error {
	if c.JSON {
		warnOfRedactedScript(d)
		return printJSON(checkJSON{
			path, !d.Result.IsRejected(), d.Outcome(), convertFindings(d.Result.Findings), d.Result.Verdict.Unchecked,
			convertFix(d), d.Result.FixedScript,
		})
	}
	if index > 0 {
		fmt.Println()
	}
	if len(c.Files) > 1 {
		fmt.Println("==>", path)
	}
	printReply(d.BuildCheckReply())
	return nil
}

// validateUser rejects a user without an association in c, who would otherwise be checked without any user limits.
func validateUser(c *cluster.Cluster, user string) error {
	belongsToUser := func(a *cluster.Association) bool { return a.User == user }
	if user == "" || len(c.Associations) == 0 || slices.ContainsFunc(c.Associations, belongsToUser) {
		return nil
	}
	return fmt.Errorf("%s has no user %s", c.Title, user)
}
