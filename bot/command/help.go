package command

import (
	"context"
	"strings"

	"whybot/bot/auth"
	"whybot/bot/reply"
	"whybot/internal/spelling"
	"whybot/rules/markup"
)

func (g *Registry) newHelpCommand() Command {
	return Command{
		Name:  "help",
		Usage: Usage{"See this again", "`/whybot help`. In a thread, write `@whybot` in place of `/whybot`"},
		// In a thread, "help" asks for help with its failure, unless that has been answered.
		Parse: func(r *Request) bool {
			failure := r.LatestFailure()
			return strings.TrimSpace(r.Args) == "" && (isStandalone(r) || !r.Message.HasAttachments && failure != nil && failure.IsAnswered())
		},
		Recognize: func(_ context.Context, r *Request) (string, bool) {
			return "", isStandalone(r) && (r.IsEmpty() || g.isGreetingOrMisspeltName(r.Text))
		},
		Run: func(context.Context, *Request) (Result, error) { return Result{Reply: g.buildHelp()}, nil },
	}
}

// isStandalone reports whether r has no attachment and no earlier message that it could refer to.
func isStandalone(r *Request) bool {
	return r.Message == nil || !r.Message.HasAttachments && r.Message.Key == r.Message.Thread.Key
}

func (g *Registry) isGreetingOrMisspeltName(text string) bool {
	var names []string
	for _, c := range g.commands {
		names = append(names, c.Name)
	}
	word, rest := CutWord(text)
	return strings.TrimSpace(rest) == "" && (word == "hi" || spelling.FindNearest(word, names) != "")
}

// buildHelp lists each command in a row of its own, and the admins' commands together in one.
func (g *Registry) buildHelp() *reply.Reply {
	help := reply.NewTextReply("I say why a job fails, and how to fix it")
	help.Body = markup.Format("Paste or attach an error or a batch script in a channel that I am in. " +
		"If I know the cause, I answer in its thread. Otherwise I do not reply.")
	var adminSyntaxes []string
	for _, c := range g.commands {
		switch {
		case c.Usage.Syntax == "":
		case c.Role == auth.RoleAdmin:
			adminSyntaxes = append(adminSyntaxes, c.Usage.Syntax)
		default:
			help.Facts = append(help.Facts, reply.Fact{Label: c.Usage.Purpose, Value: markup.Format(c.Usage.Syntax)})
		}
	}
	if len(adminSyntaxes) > 0 {
		help.Facts = append(help.Facts, reply.Fact{Label: "For admins", Value: markup.Format(strings.Join(adminSyntaxes, ", "))})
	}
	help.AddNote("To choose the cluster, add `on CLUSTER` to a look-up, or after `check` or `diagnose`.")
	return help
}
