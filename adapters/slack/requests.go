package slack

import (
	"context"
	"encoding/json"
	"strings"
	"time"

	"github.com/slack-go/slack"

	"whybot/bot/platform"
	"whybot/bot/reply"
	"whybot/rules/markup"
)

// ackDeadline is shorter than Slack's timeout of three seconds.
const ackDeadline = 2500 * time.Millisecond

// ack is the body of an acknowledgement. It may be nil.
type ack = json.RawMessage

func encodeJSON[T any](body T) ack {
	encoded, _ := json.Marshal(body) //nolint:errchkjson // body holds only strings
	return encoded
}

// ackBeforeDeadline runs handle, and returns buildAck of its reply. If handle misses ackDeadline or buildAck returns nil, it returns
// nil and passes the reply to sendLater.
func (a *Adapter) ackBeforeDeadline(handle func() *reply.Reply, buildAck func(*reply.Reply) ack, sendLater func(*reply.Reply)) ack {
	acks, deadlinePassed := make(chan ack), make(chan struct{})
	a.goroutines.Go(func() {
		content := handle()
		var body ack
		if content != nil {
			body = buildAck(content)
		}
		select {
		case acks <- body:
		case <-deadlinePassed:
			body = nil
		}
		if content != nil && body == nil {
			sendLater(content)
		}
	})
	select {
	case body := <-acks:
		return body
	case <-time.After(ackDeadline):
		close(deadlinePassed)
		return nil
	}
}

func (a *Adapter) handleCommand(ctx context.Context, c slack.SlashCommand) ack {
	ctx = context.WithoutCancel(ctx)
	text := a.decodeCommandText(c.Text)
	request := platform.SlashCommand{Channel: c.ChannelID, User: platform.User{ID: c.UserID, Name: c.UserName}, Name: c.Command, Text: text}
	return a.ackBeforeDeadline(
		func() *reply.Reply {
			return a.openDialogIfAny(ctx, c.TriggerID, a.handler.HandleSlashCommand(ctx, request))
		},
		func(content *reply.Reply) ack {
			if body := encodeJSON(renderEphemeral(content)); len(body) <= safeBlocksSize { // Slack drops an oversized ack silently
				return body
			}
			return nil
		},
		func(content *reply.Reply) { a.postToResponseURL(ctx, c.ResponseURL, content) })
}

// interaction is a click on a button, or the submission of a dialog.
type interaction struct {
	Type        string `json:"type"`
	TriggerID   string `json:"trigger_id"`
	ResponseURL string `json:"response_url"`
	User        struct{ ID, Username string }
	Channel     struct{ ID string }
	// A click on an ephemeral message has only Container.
	Message, Container struct {
		ThreadTS string `json:"thread_ts"`
	}
	Actions []struct {
		ID    string `json:"action_id"`
		Value string
	}
	View struct {
		Action string `json:"callback_id"`
		Object string `json:"private_metadata"`
		State  struct {
			Values map[string]map[string]struct{ Value string }
		}
	}
}

func (a *Adapter) handleInteraction(ctx context.Context, i interaction) ack {
	ctx = context.WithoutCancel(ctx)
	click := platform.Interaction{Channel: i.Channel.ID, User: platform.User{ID: i.User.ID, Name: i.User.Username}}
	switch {
	case i.Type == string(slack.InteractionTypeBlockActions) && len(i.Actions) > 0:
		click.Action, _, _ = strings.Cut(i.Actions[0].ID, ".")
		click.Object = i.Actions[0].Value
		return a.ackBeforeDeadline(
			func() *reply.Reply {
				return a.openDialogIfAny(ctx, i.TriggerID, a.handler.HandleInteraction(ctx, click))
			},
			func(*reply.Reply) ack { return nil },
			func(content *reply.Reply) { a.replyToClick(ctx, i, content) })
	case i.Type == string(slack.InteractionTypeViewSubmission):
		click.Action, click.Object, click.Text = i.View.Action, i.View.Object, i.View.State.Values[formFieldID][formFieldID].Value
		return a.ackBeforeDeadline(func() *reply.Reply { return a.handler.HandleInteraction(ctx, click) }, buildDialogErrorAck,
			func(content *reply.Reply) {
				if err := a.handler.SendDirectMessage(ctx, click.User.ID, content); err != nil {
					a.log.Warn("cannot reply to a dialog", "error", err)
				}
			})
	default:
		return nil
	}
}

func buildDialogErrorAck(content *reply.Reply) ack {
	if !content.IsRefusal {
		return nil
	}
	return encodeJSON(slack.NewErrorsViewSubmissionResponse(map[string]string{formFieldID: markup.Truncate(content.RefusalReason(),
		maxFormLength)}))
}

// openDialogIfAny opens content.Form and returns nil. It returns content if there is no form or it cannot be opened.
func (a *Adapter) openDialogIfAny(ctx context.Context, triggerID string, content *reply.Reply) *reply.Reply {
	if content == nil || content.Form == nil {
		return content
	}
	if _, err := a.api.OpenViewContext(ctx, triggerID, renderForm(content.Form)); err != nil {
		a.log.Warn("cannot open a dialog", "error", err)
		return content
	}
	return nil
}
