package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"whybot/adapters/server"
	"whybot/bot/doctor"
	"whybot/rules/markup"
)

type doctorCommand struct {
	Settings server.Settings `embed:""`
}

func (c *doctorCommand) Run(ctx context.Context, open botOpener) error {
	b, err := open(ctx)
	if err != nil {
		return printResults("store", doctor.NewFailure(err.Error(), "Use the server's WHYBOT_DB, and run this command as the server's user."))
	}
	adapters, err := server.ConfigureBot(b, c.Settings)
	resultErr := printResults("store", doctor.CheckStore(ctx, b, time.Duration(c.Settings.SyncInterval))...)
	if len(adapters) == 0 {
		cause := cmp.Or(err, errors.New("neither Slack nor Mattermost is configured"))
		return printResults("chat", doctor.NewFailure(cause.Error(),
			"Give this command the settings of serve. For Mattermost, `whybot setup mattermost` prints them."))
	}
	for _, adapter := range adapters {
		results := append(adapter.RunChecks(ctx, doctor.ListRequirements(ctx, b)),
			doctor.CheckQueue(ctx, b, adapter.Name()), doctor.CheckStaffChannel(ctx, b, adapter.Name()))
		resultErr = cmp.Or(printResults(adapter.Name(), results...), resultErr)
	}
	return resultErr
}

func printResults(topic string, results ...doctor.Result) (resultErr error) {
	for _, result := range results {
		switch message := topic + ": " + markup.ReplaceControlChars(result.Message); {
		case result.Remediation == "":
			fmt.Printf("ok    %s\n", message)
		case result.IsWarning:
			fmt.Printf("note  %s\n      %s\n", message, result.Remediation)
		default:
			fmt.Printf("FAULT %s\n      %s\n", message, result.Remediation)
			resultErr = errNegativeResult
		}
	}
	return resultErr
}
