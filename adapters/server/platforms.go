package server

import (
	"context"
	"net/http"
	"strings"

	"whybot/adapters/mattermost"
	"whybot/adapters/slack"
	"whybot/bot"
	"whybot/bot/doctor"
)

// ChatAdapter connects the bot to one chat platform.
type ChatAdapter interface {
	Name() string
	RegisterRoutes(mux *http.ServeMux)
	Run(ctx context.Context) error
	IsReady() bool
	RunChecks(ctx context.Context, requirements doctor.Requirements) []doctor.Result
}

// ConfigureBot applies settings to b, and returns an adapter for each configured platform. It makes no request.
func ConfigureBot(b *bot.Bot, settings Settings) ([]ChatAdapter, error) {
	splitIDs := func(list []string) []string { return strings.Fields(strings.Join(list, " ")) }
	b.Authorizer.AdminIDs, b.Authorizer.StaffIDs, b.PublicURL = splitIDs(settings.Admins), splitIDs(settings.Staff), settings.Address.URL()
	// All replicas share the bot's tokens, and whoever has them can read the original messages anyway.
	b.FingerprintKey = []byte("secret fingerprints\n" + settings.Slack.BotToken + "\n" + settings.Mattermost.Token)
	var adapters []ChatAdapter
	if settings.Slack.IsSet() {
		adapter, err := slack.New(settings.Slack, b.Host())
		if err != nil {
			return nil, err
		}
		adapters = append(adapters, adapter)
	}
	if settings.Mattermost.IsSet() {
		adapter, err := mattermost.New(settings.Mattermost, b.Host())
		if err != nil {
			return nil, err
		}
		adapters = append(adapters, adapter)
	}
	return adapters, nil
}
