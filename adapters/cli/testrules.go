package cli

import (
	"context"
	"fmt"

	"whybot/bot"
	"whybot/bot/editor"
)

type testRulesCommand struct {
	Cluster string   `help:"The cluster whose rules to test, or on which to test the files." placeholder:"NAME"`
	Files   []string `help:"Files of rules to test (default: every rule)." arg:"" name:"file" optional:"" predictor:"file"`
}

func (c *testRulesCommand) Run(ctx context.Context, b *bot.Bot) error {
	result, err := c.runExamples(ctx, b.Editor)
	if err != nil {
		return err
	}
	printWarnings(result.Warnings)
	for _, failure := range result.Failures {
		fmt.Println(failure)
	}
	if fmt.Printf("%d passed, %d failed\n", result.PassedCount, len(result.Failures)); len(result.Failures) > 0 {
		return errNegativeResult
	}
	return nil
}

func (c *testRulesCommand) runExamples(ctx context.Context, e *editor.Editor) (editor.TestResult, error) {
	if len(c.Files) == 0 {
		return e.TestAll(ctx, c.Cluster)
	}
	files, err := readFiles(c.Files)
	if err != nil {
		return editor.TestResult{}, err
	}
	return e.TestFiles(ctx, c.Cluster, files)
}
