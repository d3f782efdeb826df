package slack

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/slack-go/slack"

	"whybot/bot/platform"
	"whybot/bot/reply"
)

// ephemeralTimeout is how long a failing ephemeral message is retried.
const ephemeralTimeout = 10 * time.Second

// replyToClick shows content to the user who clicked, in the thread of the button. chat.postEphemeral works only in the bot's
// channels, but a slash command's buttons can be in any channel, so the response URL is the fallback.
func (a *Adapter) replyToClick(ctx context.Context, click interaction, content *reply.Reply) {
	thread := slack.MsgOptionTS(cmp.Or(click.Message.ThreadTS, click.Container.ThreadTS))
	err := sendEphemeral(ctx, content, func(m message) error {
		_, err := a.api.PostEphemeralContext(ctx, click.Channel.ID, click.User.ID, buildMessageOptions(m, thread)...)
		return err
	})
	if err != nil {
		a.postToResponseURL(ctx, click.ResponseURL, content)
	}
}

// postToResponseURL sends content as an ephemeral message.
func (a *Adapter) postToResponseURL(ctx context.Context, responseURL string, content *reply.Reply) {
	err := sendEphemeral(ctx, content, func(m message) error {
		err := slack.PostWebhookCustomHTTPContext(ctx, responseURL, a.httpClient, &slack.WebhookMessage{
			ResponseType: m.ResponseType, Text: m.Text, Blocks: &slack.Blocks{BlockSet: m.Blocks},
			UnfurlLinks: new(false), UnfurlMedia: new(false),
		})
		if status := getStatusCode(err); status == http.StatusBadRequest || status == http.StatusInternalServerError {
			return errResponseRejected
		}
		return err
	})
	if err != nil { // err itself may contain the secret responseURL
		a.log.Warn("cannot reply to a command or a click", "status", getStatusCode(err), "rejected", errors.Is(err, errResponseRejected))
	}
}

// sendEphemeral calls send with content, which it shortens if Slack rejects its length. It retries transient errors.
func sendEphemeral(ctx context.Context, content *reply.Reply, send func(message) error) error {
	_, err := platform.Retry(ctx, ephemeralTimeout, func() (struct{}, error) {
		return struct{}{}, classifyError(renderEphemeral(content).sendWithTruncation(send))
	})
	return err
}
