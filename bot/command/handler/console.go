package handler

import (
	"context"
	"strconv"

	"whybot/bot/auth"
	"whybot/bot/command"
	"whybot/bot/reply"
	"whybot/rules"
	"whybot/store/db"
)

func init() {
	register(func(s *Services) command.Command {
		return command.Command{
			Name: "console", Role: auth.RoleAdmin, HasSideEffects: true,
			Usage: command.Usage{Syntax: "`/whybot console`"},
			Parse: command.AcceptWords(0), Run: s.createConsoleLink,
		}
	})
}

func (s *Services) createConsoleLink(ctx context.Context, r *command.Request) (command.Result, error) {
	owner := db.TokenOwner{Name: r.Origin.Author, Platform: r.Origin.Sender.Platform, UserID: r.Origin.Sender.UserID}
	url, err := s.Sessions.CreateLink(ctx, s.PublicURL, owner)
	content := reply.NewTextReply("This link signs you in once, within %s minutes", strconv.Itoa(int(auth.LinkLifetime.Minutes())))
	content.Links, content.IsConfidential = []rules.Link{{Title: "Open the console", URL: url}}, true
	return command.Result{Reply: content}, err
}
