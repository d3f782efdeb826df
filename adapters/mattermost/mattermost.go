// Package mattermost connects the bot to a Mattermost server.
package mattermost

import (
	"errors"
	"log/slog"
	"net/http"
	"net/url"
	"strings"
	"sync/atomic"
	"time"

	"github.com/hashicorp/golang-lru/v2/expirable"
	"github.com/mattermost/mattermost-server/v6/model"

	"whybot/bot/platform"
	"whybot/bot/reply"
	"whybot/internal/webclient"
)

// Config is the server's address and the bot's credentials.
type Config struct {
	URL           string   `env:"URL"            help:"The server's address."                    placeholder:"URL"`
	Token         string   `env:"TOKEN"          help:"The bot account's access token."          placeholder:"TOKEN" secret:""`
	CommandTokens []string `env:"COMMAND_TOKENS" help:"The token of each slash command."         placeholder:"TOKEN" secret:""`
}

// IsSet reports whether any Mattermost setting is configured.
func (c Config) IsSet() bool {
	return c.URL != "" || c.Token != "" || len(c.CommandTokens) > 0
}

// Adapter connects the bot to one server.
type Adapter struct {
	config    Config
	handler   platform.Handler
	publicURL string
	// api and writeAPI differ in their timeouts.
	api, writeAPI  *model.Client4
	downloadClient *http.Client
	log            *slog.Logger
	// channelTypes is keyed by channel id.
	groupsByUserID *expirable.LRU[string, []*model.Group]
	channelTypes   *expirable.LRU[string, model.ChannelType]

	// self is nil until the first successful request.
	self        atomic.Pointer[model.User]
	isConnected atomic.Bool
}

// New validates config. It makes no request.
func New(config Config, host platform.Host) (*Adapter, error) {
	if (config.URL == "") != (config.Token == "") {
		return nil, errors.New("mattermost: set both WHYBOT_MATTERMOST_URL and WHYBOT_MATTERMOST_TOKEN")
	}
	if err := validateServerURL(config.URL); config.URL != "" && err != nil {
		return nil, err
	}
	a := &Adapter{
		config: config, log: host.Log.With("platform", "mattermost"),
		api:            newAPIClient(config.URL, config.Token, webclient.Timeout),
		writeAPI:       newAPIClient(config.URL, config.Token, webclient.WriteTimeout),
		downloadClient: webclient.NewDownloadClient(),
		groupsByUserID: expirable.NewLRU[string, []*model.Group](0, nil, time.Minute),
		channelTypes:   expirable.NewLRU[string, model.ChannelType](0, nil, time.Minute),
	}
	a.handler, a.publicURL = host.Connect(a), host.PublicURL
	return a, nil
}

func validateServerURL(server string) error {
	if address, err := url.Parse(server); err != nil || address.Host == "" || address.Scheme != "https" && address.Scheme != "http" {
		return errors.New("mattermost: WHYBOT_MATTERMOST_URL must look like https://chat.example.org")
	}
	return nil
}

func newAPIClient(server, token string, timeout time.Duration) *model.Client4 {
	api := model.NewAPIv4Client(strings.TrimRight(server, "/"))
	api.HTTPClient = webclient.NewAPIClient(timeout)
	api.SetToken(token)
	return api
}

// Name implements platform.Client.
func (*Adapter) Name() string { return "mattermost" }

// IsReady reports whether the adapter is connected and has caught up. Without a server URL it serves only slash commands, and is
// always ready.
func (a *Adapter) IsReady() bool { return a.isConnected.Load() || a.config.URL == "" }

// maxFormLength is the capacity of a dialog's text field, in characters.
const maxFormLength = 3000

// Capabilities implements platform.Client.
func (*Adapter) Capabilities() platform.Capabilities {
	return platform.Capabilities{MaxListingLength: reply.MaxListingLength, MaxFormLength: maxFormLength}
}
