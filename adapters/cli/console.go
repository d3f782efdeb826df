package cli

import (
	"context"
	"fmt"
	"log/slog"

	"whybot/adapters/server"
	"whybot/bot"
	"whybot/store/db"
)

type consoleCommand struct {
	Address server.Address `embed:""`
}

func (c *consoleCommand) Run(ctx context.Context, store *db.DB, log *slog.Logger) error {
	link, err := bot.New(store, log).Sessions.CreateLink(ctx, c.Address.URL(), db.TokenOwner{Name: formatAuthor()})
	if err == nil {
		fmt.Println(link)
	}
	return err
}
