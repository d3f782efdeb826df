package chat

import (
	"context"
	"time"

	"whybot/bot/auth"
	"whybot/bot/command"
	"whybot/bot/conversation"
	"whybot/bot/platform"
	"whybot/bot/queue"
	"whybot/bot/redact"
	"whybot/bot/reply"
	"whybot/store/thread"
)

// requestTimeout is shorter than the time for which either platform accepts a response.
const requestTimeout = 25 * time.Second

// HandleSlashCommand implements platform.Handler. A slash command has no thread, so it only passes route and its command.
func (p *Pipeline) HandleSlashCommand(ctx context.Context, slash platform.SlashCommand) *reply.Reply {
	text, secretKinds := redact.Secrets(p.config.Commands.ExpandSlashCommand(slash.Name, slash.Text))
	content := p.serveRequest(ctx, slash.User.ID, func(ctx context.Context) (*reply.Reply, error) {
		origin := p.newOrigin(slash.Channel, slash.User)
		origin.Sender.IsOnlyReader = true
		settings, err := p.config.Store.LoadChannelSettings(ctx, origin.Channel)
		if err != nil {
			return nil, err
		}
		request := &command.Request{
			Origin: origin, Text: text, SecretKinds: secretKinds,
			SelectedCluster: slash.Cluster, DefaultCluster: settings.Cluster, Session: p.config.Diagnoser.NewSession(ctx, new(redact.Redactor)),
		}
		result, err := p.config.Commands.Run(ctx, p.config.Commands.Route(ctx, request), request)
		return result.Reply, err
	})
	if len(secretKinds) > 0 {
		content.Notes = append(content.Notes, conversation.FormatSecretsWarning(secretKinds))
	}
	return content
}

// HandleInteraction implements platform.Handler.
func (p *Pipeline) HandleInteraction(ctx context.Context, interaction platform.Interaction) *reply.Reply {
	return p.serveRequest(ctx, interaction.User.ID, func(ctx context.Context) (*reply.Reply, error) {
		origin := p.newOrigin(interaction.Channel, interaction.User)
		switch conversation.Vote(interaction.Action) {
		case conversation.VoteSolved, conversation.VoteRejected, conversation.VoteRemove, conversation.DetailsAction:
			return p.handleAnswerButton(ctx, origin, interaction)
		default:
			return p.config.Commands.RunAction(ctx, interaction.Action,
				command.Action{Origin: origin, Object: interaction.Object, Text: interaction.Text})
		}
	})
}

// serveRequest applies the rate limit and the timeout, and converts an error or a panic in handle to a reply.
func (p *Pipeline) serveRequest(ctx context.Context, userID string, handle func(context.Context) (*reply.Reply, error),
) (content *reply.Reply) {
	if !p.requests.allowRequest(userID) {
		return buildRateLimitReply(requestLimit)
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), requestTimeout)
	defer cancel()
	if err := queue.RunWithRecover(func() (err error) { content, err = handle(ctx); return err }); err != nil {
		p.config.Log.Error("cannot serve a request", "error", err)
		return conversation.BuildInternalErrorReply()
	}
	return content
}

// handleAnswerButton authorises a click on an answer. A vote is queued, so that it is ordered with the thread's messages.
func (p *Pipeline) handleAnswerButton(ctx context.Context, origin command.Origin, click platform.Interaction) (*reply.Reply, error) {
	vote := conversation.ParseButton(click.Action, click.Object)
	c, pastes, err := p.config.Store.LoadCase(ctx, vote.Case)
	if err != nil {
		return nil, err
	}
	settings, err := p.config.Store.LoadChannelSettings(ctx, origin.Channel)
	if err != nil {
		return nil, err
	}
	switch {
	case c.ID == "" || !isVisibleIn(c, origin.Channel, settings) || len(pastes) == 0 && vote.Vote != conversation.VoteRemove:
		return reply.NewTextReply("I no longer keep what this answer was about; paste it again if it still matters"), nil
	case click.Action == conversation.DetailsAction:
		query := p.buildCaseQuery(thread.CollectFiles(pastes), c.Cluster, c.RequesterID, c.IsDirect)
		result, err := p.config.Diagnoser.Diagnose(ctx, query)
		if err != nil {
			return nil, err
		}
		return result.ExcludeRules(c.RejectedRules).BuildDetailsReply(origin.Capabilities.MaxListingLength), nil
	case click.User.ID != c.RequesterID:
		if isStaff, err := p.config.Roles.HasRole(ctx, origin.Sender, auth.RoleStaff); err != nil {
			return nil, err
		} else if !isStaff {
			return reply.NewTextReply("Only the asker and staff can do that"), nil
		}
	}
	return nil, p.enqueueVote(ctx, c.Thread, votePayload(vote))
}

// isVisibleIn reports whether the answer of c may be shown in channel: its own or, for a public case, that of a trial.
func isVisibleIn(c thread.Case, channel thread.ChannelKey, settings thread.ChannelSettings) bool {
	isTrialChannel := channel.ChannelID() == c.Post.Channel || channel.ChannelID() == settings.StaffChannelID
	return c.ID.Channel() == channel || c.ID.Platform() == channel.Platform() && !c.IsPrivate && isTrialChannel
}
