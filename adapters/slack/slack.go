// Package slack connects the bot to Slack, by Socket Mode or by the Events API.
package slack

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/cenkalti/backoff/v7"
	"github.com/hashicorp/golang-lru/v2/expirable"
	"github.com/slack-go/slack"

	"whybot/bot/platform"
	"whybot/bot/reply"
	"whybot/internal/webclient"
)

// Config is the Slack app's credentials.
type Config struct {
	BotToken      string `env:"BOT_TOKEN"      help:"The bot's token (xoxb-...)."                    placeholder:"TOKEN" secret:""`
	AppToken      string `env:"APP_TOKEN"      help:"The app's token (xapp-...), for Socket Mode."   placeholder:"TOKEN" secret:""`
	SigningSecret string `env:"SIGNING_SECRET" help:"The app's signing secret, for the Events API."  placeholder:"SECRET" secret:""`
	APIURL        string `env:"API_URL"        help:"For GovSlack." default:"https://slack.com/api/" name:"api-url"`
}

// IsSet reports whether any Slack credential is configured.
func (c Config) IsSet() bool {
	return c.BotToken != "" || c.AppToken != "" || c.SigningSecret != ""
}

// Adapter connects the bot to one workspace.
type Adapter struct {
	config                     Config
	handler                    platform.Handler
	publicURL                  string
	httpClient, downloadClient *http.Client
	// api, writeAPI and downloadAPI differ in their timeouts.
	api, writeAPI, downloadAPI *slack.Client
	log                        *slog.Logger
	membersByGroupID           *expirable.LRU[string, []string]
	// receivedPosts holds the key of each recent post of the bot for which an event was received.
	receivedPosts *expirable.LRU[platform.Post, platform.IdempotencyKey]
	// goroutines tracks the queue and the requests whose reply has not been sent.
	goroutines sync.WaitGroup

	// self is set before authenticated is closed.
	self          *slack.AuthTestResponse
	authenticated chan struct{}
	isConnected   atomic.Bool
}

// New validates config. It makes no request.
func New(config Config, host platform.Host) (*Adapter, error) {
	if config.BotToken == "" {
		return nil, errors.New("slack: set WHYBOT_SLACK_BOT_TOKEN to the token that begins with xoxb-")
	}
	if config.AppToken == "" && config.SigningSecret == "" {
		return nil, errors.New("slack: set WHYBOT_SLACK_APP_TOKEN for Socket Mode, or WHYBOT_SLACK_SIGNING_SECRET for the Events API")
	}
	a := &Adapter{
		config: config, httpClient: webclient.NewAPIClient(webclient.Timeout), downloadClient: webclient.NewDownloadClient(slackDomains...),
		log: host.Log.With("platform", "slack"), authenticated: make(chan struct{}),
		membersByGroupID: expirable.NewLRU[string, []string](0, nil, time.Minute),
		receivedPosts:    expirable.NewLRU[platform.Post, platform.IdempotencyKey](maxReceivedPostCount, nil, time.Hour),
	}
	newAPI := func(httpClient slack.Option) *slack.Client {
		return slack.New(config.BotToken, slack.OptionAppLevelToken(config.AppToken),
			slack.OptionAPIURL(strings.TrimSuffix(config.APIURL, "/")+"/"), httpClient)
	}
	a.api = newAPI(slack.OptionHTTPClient(validatingClient{a.httpClient}))
	a.writeAPI = newAPI(slack.OptionHTTPClient(validatingClient{webclient.NewAPIClient(webclient.WriteTimeout)}))
	a.downloadAPI = newAPI(slack.OptionHTTPClient(a.downloadClient))
	a.handler, a.publicURL = host.Connect(a), host.PublicURL
	return a, nil
}

// Name implements platform.Client.
func (*Adapter) Name() string { return "slack" }

// IsReady reports whether the adapter can receive events.
func (a *Adapter) IsReady() bool { return a.isConnected.Load() }

// Run receives events until ctx ends, and then finishes the work in progress. It fails only if Slack rejects a token.
func (a *Adapter) Run(ctx context.Context) error {
	runCtx, cancel := context.WithCancel(ctx)
	defer a.goroutines.Wait()
	defer cancel()
	err := a.authenticate(runCtx)
	if err == nil {
		a.goroutines.Go(func() { a.handler.Run(runCtx) })
		if a.isConnected.Store(a.config.AppToken == ""); a.config.AppToken != "" {
			err = a.runSocket(runCtx)
		} else {
			<-runCtx.Done()
		}
	}
	if ctx.Err() != nil {
		return nil
	}
	return err
}

// retryUntilAuthError retries operation until it succeeds or Slack rejects the token tokenName. The delay is capped, so that recovery
// from an outage is quick.
func (a *Adapter) retryUntilAuthError(ctx context.Context, tokenName string, operation func() error) error {
	backOff := backoff.NewExponentialBackOff()
	backOff.MaxInterval = 5 * time.Second
	_, err := backoff.Retry(ctx, func() (struct{}, error) {
		err := operation()
		if isAuthError(err) {
			err = backoff.Permanent(fmt.Errorf("slack rejects %s: %w", tokenName, err))
		} else if rateLimit, ok := errors.AsType[*slack.RateLimitedError](err); ok {
			err = backoff.RetryAfter(max(time.Second, rateLimit.RetryAfter), err)
		}
		return struct{}{}, err
	}, backoff.WithBackOff(backOff), backoff.WithMaxElapsedTime(0), backoff.WithNotify(func(err error, _ time.Duration) {
		a.log.Warn("cannot connect; retrying", "error", err)
	}))
	return backoff.LastError(err)
}

func (a *Adapter) authenticate(ctx context.Context) error {
	err := a.retryUntilAuthError(ctx, "WHYBOT_SLACK_BOT_TOKEN", func() (err error) {
		a.self, err = a.api.AuthTestContext(ctx)
		return err
	})
	if err == nil {
		close(a.authenticated)
		a.log.Info("authenticated", "team", a.self.Team, "user", a.self.User)
	}
	return err
}

// maxFormLength is the capacity of a dialog's text field, in characters.
const maxFormLength = 3000

// Capabilities implements platform.Client.
func (*Adapter) Capabilities() platform.Capabilities {
	return platform.Capabilities{MaxListingLength: reply.MaxListingLength, MaxFormLength: maxFormLength}
}
