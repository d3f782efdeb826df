package cli

import (
	"context"

	"whybot/adapters/server"
	"whybot/bot"
)

type serveCommand struct {
	Settings server.Settings `embed:""`
}

func (c *serveCommand) Run(ctx context.Context, b *bot.Bot) error {
	return server.Run(cancelOnInterrupt(ctx), b, c.Settings, readVersion())
}
