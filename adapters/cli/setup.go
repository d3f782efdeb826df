package cli

import (
	"fmt"
	"os"
	"strings"
	"time"

	"whybot/adapters/mattermost"
	"whybot/adapters/server"
)

type setupCommands struct {
	Mattermost setupMattermostCommand `cmd:"" help:"Create the bot's account and slash commands, and print the settings for serve."`
}

type setupMattermostCommand struct {
	Address    server.Address `embed:""`
	URL        string         `env:"WHYBOT_MATTERMOST_URL" help:"Base URL." name:"mattermost-url" aliases:"url" placeholder:"URL" required:""`
	AdminToken string         `env:"WHYBOT_MATTERMOST_ADMIN_TOKEN" help:"A system admin's token." placeholder:"TOKEN" required:"" secret:""`
	BotToken   string         `env:"WHYBOT_MATTERMOST_TOKEN" help:"The bot's existing token, to reuse." placeholder:"TOKEN" secret:""`
	Username   string         `help:"The bot's name." default:"whybot"`
	Team       []string       `help:"The teams to join, by the name in their URL (default: all)." placeholder:"NAME"`
	Channel    []string       `help:"The channels to join, by the name in their URL." placeholder:"NAME"`
}

func (c *setupMattermostCommand) Run() error {
	result, err := mattermost.Setup{
		Config: mattermost.Config{URL: c.URL, Token: c.BotToken}, AdminToken: c.AdminToken, PublicURL: c.Address.URL(),
		Username: c.Username, Teams: c.Team, Channels: c.Channel,
	}.Run()
	if err != nil {
		return err
	}
	fmt.Printf("WHYBOT_MATTERMOST_URL=%s\nWHYBOT_MATTERMOST_TOKEN=%s\nWHYBOT_MATTERMOST_COMMAND_TOKENS=%s\n",
		result.Config.URL, result.Config.Token, strings.Join(result.Config.CommandTokens, ","))
	fmt.Printf("WHYBOT_PUBLIC_URL=%s\nWHYBOT_ADMINS=%s\n", c.Address.URL(), result.AdminID)
	message := "@" + c.Username + " is ready. Pass these settings to whybot serve, and keep them secret.\n" + result.Warning
	fmt.Fprintln(os.Stderr, strings.TrimSpace(message))
	if expiresAt := result.TokenExpiresAt; !expiresAt.IsZero() {
		fmt.Fprintf(os.Stderr, "The bot's token expires on %s. Run this command again before then.\n", expiresAt.Format(time.DateOnly))
	}
	return nil
}
