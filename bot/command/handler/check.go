package handler

import (
	"context"

	"whybot/bot/command"
)

func init() {
	register(func(*Services) command.Command {
		return command.Command{
			Name: "check", TakesPaste: true,
			Usage: command.Usage{Purpose: "Check a job", Syntax: "`/whybot check SCRIPT`, or an `sbatch`, `srun` or `salloc` command"},
			Parse: isCheck, Run: checkScript,
		}
	})
}

// isCheck leaves a log to the diagnosis. In a message, it also leaves any other text without a script to the thread.
func isCheck(r *command.Request) bool {
	result := r.Diagnose()
	return result.Script.Present || r.Message == nil && !r.IsEmpty() && !result.Result.IndicatesFailure
}

// checkScript shows the fixed script at once, because the text of a slash command is not stored for a button to use.
func checkScript(_ context.Context, r *command.Request) (command.Result, error) {
	result := r.Diagnose()
	result.HasUnreadInput = r.Message != nil && r.Message.HasAttachments && len(r.Attachments) == 0
	content := result.BuildCheckReply()
	result.AddFixedScript(content, r.Origin.Capabilities.MaxListingLength)
	return command.Result{Reply: content, CheckedScript: result.ExtractExcerpts()}, nil
}
