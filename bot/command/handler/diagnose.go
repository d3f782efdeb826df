package handler

import (
	"context"

	"whybot/bot/command"
	"whybot/bot/incident"
	"whybot/store/thread"
)

func init() {
	register(func(s *Services) command.Command {
		return command.Command{
			Name: command.DefaultCommand, TakesPaste: true,
			Usage: command.Usage{Purpose: "Ask for a diagnosis", Syntax: "mention me, write to me directly, or use `/whybot diagnose TEXT`"},
			// The name only marks a paste. A message then goes to its thread's case, and a slash command runs this by default.
			Parse: func(*command.Request) bool { return false },
			Run:   s.diagnosePaste,
		}
	})
}

func (s *Services) diagnosePaste(ctx context.Context, r *command.Request) (command.Result, error) {
	result, sender := r.Diagnose(), r.Origin.Sender
	content := result.BuildReply(true)
	result.AddFixedScript(content, r.Origin.Capabilities.MaxListingLength)
	reports := incident.BuildReports(sender.Platform, thread.Case{Cluster: result.Cluster.Name, RequesterID: sender.UserID},
		result.TopFinding(false))
	return command.Result{Reply: content}, incident.AddNote(ctx, s.Store, content, reports)
}
