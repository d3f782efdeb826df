package chat

import (
	"context"
	"time"

	"whybot/bot/attachment"
	"whybot/bot/command"
	"whybot/bot/conversation"
	"whybot/bot/diagnosis"
	"whybot/bot/outbox"
	"whybot/bot/queue"
	"whybot/bot/redact"
	"whybot/internal/textfile"
	"whybot/store/db"
	"whybot/store/thread"
)

// maxAttemptCount is how often processing a message may panic, time out or be interrupted by the end of the process.
const maxAttemptCount = 4

// attempt is the state that the stages share while they process one message or vote.
type attempt struct {
	task    *db.Task
	payload payload
	// redactor knows the secrets of the thread. hasFingerprints means that it had some before this attempt.
	redactor        *redact.Redactor
	hasFingerprints bool
	session         *diagnosis.Session
	thread          conversation.Thread
	// attachments is empty until extractText has run.
	attachments attachment.Batch
}

// processTask is the queue's handler. A task that has been committed resumes at deliver.
func (p *Pipeline) processTask(ctx context.Context, task *db.Task) error {
	content, err := decodePayload(task.Payload)
	if err != nil {
		p.config.Log.Error("cannot decode a task's payload; dropping it", "thread", task.OrderingKey)
		return p.commit(ctx, task, thread.Change{}, nil)
	}
	deliveries := content.Deliveries
	if len(deliveries) == 0 {
		deliveries, err = p.processEvent(ctx, &attempt{task: task, payload: content})
	}
	if db.IsStoreError(err) { // does not count against the message's attempts
		p.config.Log.Warn("the store failed; retrying the task", "error", err)
		return &queue.PostponeError{Delay: time.Second}
	}
	if shouldRetryLookup(task, err) {
		return &queue.PostponeError{Delay: min(time.Since(task.QueuedAt)/2+time.Second, 10*time.Second)}
	}
	if err != nil {
		return err
	}
	return p.deliver(ctx, task, deliveries)
}

// processEvent runs the stages from loadThread to commit, and returns what is to be delivered.
func (p *Pipeline) processEvent(ctx context.Context, a *attempt) ([]outbox.Delivery, error) {
	defer a.attachments.Release()
	if err := p.loadThread(ctx, a); err != nil {
		return nil, err
	}
	event, err := p.buildEvent(ctx, a)
	if err != nil {
		return nil, err
	}
	decision, err := p.decide(ctx, a, event)
	if err != nil {
		return nil, err
	}
	if err := p.saveFingerprints(ctx, a.thread.Stored.Key, a.redactor); err != nil {
		return nil, err
	}
	deliveries, err := p.prepareDeliveries(ctx, decision.Actions)
	if err != nil {
		return nil, err
	}
	if err := p.commit(ctx, a.task, decision.Change, deliveries); err != nil {
		return nil, err
	}
	p.publishDecision(ctx, a, decision)
	return deliveries, nil
}

// loadThread sets a.redactor, a.session and a.thread, except for the fields that decide loads.
func (p *Pipeline) loadThread(ctx context.Context, a *attempt) (err error) {
	key := thread.MessageKey(a.task.OrderingKey)
	if a.redactor, a.hasFingerprints, err = p.loadRedactor(ctx, key); err != nil {
		return err
	}
	a.session = p.config.Diagnoser.NewSession(ctx, a.redactor)
	a.thread.Diagnose = func(files []textfile.File, clusterName, requesterID string) diagnosis.Diagnosis {
		isDirect := a.payload.Message != nil && a.payload.Message.IsDirect ||
			a.thread.Stored.FindLatestCase(func(c *thread.Case) bool { return c.IsDirect }) != nil
		return a.session.Diagnose(p.buildCaseQuery(files, clusterName, requesterID, isDirect))
	}
	if a.thread.Settings, err = p.config.Store.LoadChannelSettings(ctx, key.Channel()); err == nil {
		a.thread.Stored, err = p.config.Store.LoadThread(ctx, key)
	}
	return err
}

// buildEvent converts the payload to an event. Only a message that is to be read goes through extractText and route.
func (p *Pipeline) buildEvent(ctx context.Context, a *attempt) (conversation.Event, error) {
	m, message := a.payload.Message, p.describeMessage(a)
	switch {
	case a.task.AttemptCount > maxAttemptCount:
		p.config.Log.Error("a task has used up its attempts; dropping it", "thread", a.task.OrderingKey, "message", message.Key)
		return conversation.ProcessingFailed{Message: message, IsDeletion: m != nil && m.IsDeleted}, nil
	case a.payload.Vote != nil:
		return conversation.VoteCast(*a.payload.Vote), nil
	case m.IsDeleted:
		return conversation.MessageDeleted{Message: message, DeletesThread: m.DeletesThread}, nil
	case exceedsMessageLimit(a.task.RecentEventCount, a.thread.Stored.FindPaste(message.Key)):
		var err error
		if m.ID != m.Thread {
			message.FromStaff, err = p.isStaff(ctx, a.task, m.User.ID)
		}
		return conversation.MessageThrottled{Message: message, Notice: buildThrottleNotice(a.task.RecentEventCount)}, err
	}
	if err := p.extractText(ctx, a); err != nil {
		return nil, err
	}
	a.redactInput()
	message.Text, message.SecretKinds = m.Text, a.listSecretKinds()
	request, selected, err := p.route(ctx, a, message)
	switch {
	case err != nil:
		return nil, err
	case selected != nil:
		return p.runCommand(ctx, a, message, selected, request)
	default:
		return p.diagnoseMessage(ctx, a, message, request)
	}
}

// describeMessage returns the zero Message for a vote.
func (p *Pipeline) describeMessage(a *attempt) conversation.Message {
	m := a.payload.Message
	if m == nil {
		return conversation.Message{}
	}
	return conversation.Message{
		Key: p.messageKey(m), SenderID: m.User.ID, ReceivedAt: a.task.QueuedAt, Text: m.Text, SecretKinds: a.payload.SecretKinds,
		IsEdit: m.Version > 0, HasAttachments: len(m.Attachments) > 0, IsRequest: m.IsRequest, IsDirect: m.IsDirect, IsPrivate: m.IsPrivate,
	}
}

// extractText downloads the message's attachments into a.attachments.
func (p *Pipeline) extractText(ctx context.Context, a *attempt) error {
	return p.downloader.Download(ctx, &a.attachments, a.payload.Message.Attachments, a.task.QueuedAt)
}

// route returns the command that the message asks for, or nil if the message is input for the thread's cases.
func (p *Pipeline) route(ctx context.Context, a *attempt, message conversation.Message) (*command.Request, *command.Command, error) {
	m := a.payload.Message
	request := &command.Request{
		Origin: p.newOrigin(m.Channel, m.User), Text: m.Text, SecretKinds: message.SecretKinds, Attachments: a.attachments.Files,
		SelectedCluster: m.Cluster, DefaultCluster: a.thread.Settings.Cluster, Session: a.session,
		Message: &command.Message{
			Key: message.Key, Thread: a.thread.Stored, IsRetry: a.task.AttemptCount > 1,
			IsRequest: m.IsRequest, IsDirect: m.IsDirect, HasAttachments: message.HasAttachments,
		},
	}
	request.Origin.Sender.IsOnlyReader = m.IsDirect
	selected := p.config.Commands.Route(ctx, request)
	return request, selected, a.session.Err()
}

// runCommand runs selected, unless the message has already had its side effect or has an attachment that is too large.
func (p *Pipeline) runCommand(ctx context.Context, a *attempt, message conversation.Message, selected *command.Command,
	request *command.Request,
) (conversation.Event, error) {
	event := conversation.CommandHandled{Message: message}
	if c := a.thread.Stored.FindCase(message.Key); c != nil && c.State == thread.CommandExecuted {
		return event, nil
	}
	if event.Reply = a.attachments.BuildErrorReply(false); event.Reply != nil {
		return event, nil
	}
	result, err := p.config.Commands.Run(ctx, selected, request)
	if err != nil {
		return nil, err
	}
	if event.Message.SecretKinds = a.listSecretKinds(); result.QuotesThread { // the stored pastes may repeat a secret of this message
		result.Reply.Listing = a.redactor.RedactKnown(result.Reply.Listing)
	}
	event.Reply, event.HadSideEffect = result.Reply, selected.HasSideEffects && !result.Reply.IsRefusal
	event.QuotesThread, event.ButtonData, event.CheckedScript = result.QuotesThread, result.ButtonData, result.CheckedScript
	return event, nil
}

// diagnoseMessage is the handler of a message that is not a command.
func (p *Pipeline) diagnoseMessage(ctx context.Context, a *attempt, message conversation.Message, request *command.Request,
) (conversation.Event, error) {
	event := conversation.MessageReceived{
		Message: message, Files: request.Files(), Diagnosis: request.Diagnose(),
		SelectedCluster: request.SelectedCluster, AttachmentError: a.attachments.BuildErrorReply(message.IsRequest),
	}
	event.Message.SecretKinds = a.listSecretKinds() // the diagnosis finds those of a large attachment
	if event.NeedsSenderRole(a.thread.Stored.Key) {
		var err error
		if event.Message.FromStaff, err = p.isStaff(ctx, a.task, message.SenderID); err != nil {
			return nil, err
		}
	}
	if name := conversation.ParseClusterStatement(request.Paste); name != "" {
		if site, err := p.config.Sites.FindSite(ctx, name); err == nil {
			event.StatedCluster = site.Cluster.Name
		}
	}
	return event, nil
}

// decide loads what the policy for automatic replies needs, and calls conversation.Decide.
func (p *Pipeline) decide(ctx context.Context, a *attempt, event conversation.Event) (decision conversation.Decision, err error) {
	if received, ok := event.(conversation.MessageReceived); ok && (received.HasDiagnosticInput() || len(a.thread.Stored.Pastes) > 0) {
		if a.thread.MutedUserIDs, err = p.loadMutedUsers(ctx, a.thread.Stored, received.Message); err != nil {
			return decision, err
		}
		if a.thread.Pending, err = p.loadPendingMessages(ctx, a.task); err != nil {
			return decision, err
		}
	}
	if a.hasFingerprints || len(a.redactor.Kinds()) > 0 {
		a.thread.Redact = a.redactor.RedactKnown
	}
	decision = conversation.Decide(a.thread, event)
	return decision, a.session.Err()
}

func (p *Pipeline) loadMutedUsers(ctx context.Context, stored thread.Thread, message conversation.Message) (muted []string, err error) {
	userIDs := []string{message.SenderID}
	if c := stored.FindCase(stored.FindPaste(message.Key).Case); c != nil && c.RequesterID != message.SenderID {
		userIDs = append(userIDs, c.RequesterID)
	}
	for _, userID := range userIDs {
		isMuted, err := p.config.Store.IsMuted(ctx, thread.NewUserKey(p.platformName, userID))
		if err != nil {
			return nil, err
		}
		if isMuted {
			muted = append(muted, userID)
		}
	}
	return muted, nil
}

// loadPendingMessages returns the messages that are queued behind task in its thread.
func (p *Pipeline) loadPendingMessages(ctx context.Context, task *db.Task) (pending []conversation.PendingMessage, err error) {
	payloads, err := p.config.Store.ListTaskPayloads(ctx, task.OrderingKey)
	staffByUserID := map[string]bool{}
	for _, encoded := range payloads[min(1, len(payloads)):] {
		content, decodeErr := decodePayload(encoded)
		m := content.Message
		if decodeErr != nil || m == nil {
			continue
		}
		if _, isKnown := staffByUserID[m.User.ID]; !isKnown {
			if staffByUserID[m.User.ID], err = p.isStaff(ctx, task, m.User.ID); err != nil {
				return nil, err
			}
		}
		pending = append(pending, conversation.PendingMessage{
			Key: p.messageKey(m), SenderID: m.User.ID, FromStaff: staffByUserID[m.User.ID],
			IsEdit: m.Version > 0, IsDeleted: m.IsDeleted, DeletesThread: m.DeletesThread,
		})
	}
	return pending, err
}
