package testbot

import (
	"cmp"
	"slices"
	"strings"

	"whybot/bot/platform"
	"whybot/bot/reply"
)

// Message is a user's new message. User defaults to Requester, Channel to HelpChannel, and Thread to a new thread.
type Message struct {
	Text                  string
	Files                 []File
	User, Channel, Thread string
	MentionsBot           bool
}

// File is an attachment.
type File struct {
	Name, MediaType string
	Content         []byte
}

// Response is what only the acting user sees. It is zero if the bot showed nothing. Reply.Form is an open dialog.
type Response struct {
	// Text is Reply in reply.PlainStyle.
	Text  string
	Reply *reply.Reply
}

func newUser(userID string) platform.User {
	return platform.User{ID: userID, Name: strings.ToLower(strings.TrimPrefix(userID, "U"))}
}

// EnqueueMessage passes message to the bot without running the queue, and returns its id.
func (b *Bot) EnqueueMessage(message Message) string {
	b.t.Helper()
	c, channelID, sentAt := b.Client, cmp.Or(message.Channel, HelpChannel), b.nextEventTime()
	isDirect := isDirectChannel(channelID)
	c.mutex.Lock()
	id := c.generateID("message")
	event := platform.Message{
		Channel: channelID, ID: id, Thread: cmp.Or(message.Thread, id), SentAt: sentAt, User: newUser(cmp.Or(message.User, Requester)),
		Text: message.Text, IsRequest: message.MentionsBot || isDirect, IsDirect: isDirect, IsPrivate: isDirect || channelID == PrivateChannel,
	}
	for _, file := range message.Files {
		address := c.generateID("file")
		c.contentByAddress[address] = file.Content
		event.Attachments = append(event.Attachments,
			platform.Attachment{Name: file.Name, Address: address, MediaType: file.MediaType, Size: int64(len(file.Content))})
	}
	c.messages[id] = event
	c.mutex.Unlock()
	requireNoError(b.t, b.Handler.EnqueueMessages(b.t.Context(), event))
	return id
}

// SendMessage sends message, and returns its id.
func (b *Bot) SendMessage(message Message) string {
	b.t.Helper()
	id := b.EnqueueMessage(message)
	b.ProcessQueue()
	return id
}

// Ask sends message, and returns the bot's latest post in its thread. The test stops if there is none.
func (b *Bot) Ask(message Message) Post {
	b.t.Helper()
	id := b.SendMessage(message)
	return b.ExpectPost(cmp.Or(message.Channel, HelpChannel), cmp.Or(message.Thread, id))
}

// EditMessage replaces the text of a message. The message keeps its attachments and its mention of the bot.
func (b *Bot) EditMessage(id, text string) {
	b.t.Helper()
	editedAt := b.nextEventTime()
	b.updateMessage(id, func(m *platform.Message) { m.Text, m.Version, m.SentAt = text, m.Version+1, editedAt })
}

// DeleteMessage deletes a message and keeps its replies, as Slack does.
func (b *Bot) DeleteMessage(id string) {
	b.t.Helper()
	b.updateMessage(id, func(m *platform.Message) { m.IsDeleted = true })
}

// DeleteThread deletes a thread's first message with all replies, as Mattermost does. The replies cause no events.
func (b *Bot) DeleteThread(id string) {
	b.t.Helper()
	b.updateMessage(id, func(m *platform.Message) {
		m.IsDeleted, m.DeletesThread = true, true
		b.Client.posts = slices.DeleteFunc(b.Client.posts, func(p Post) bool { return p.Thread == id })
	})
}

// RedeliverMessage passes the current version of a message to the bot again.
func (b *Bot) RedeliverMessage(id string) {
	b.t.Helper()
	b.updateMessage(id, func(*platform.Message) {})
}

// updateMessage calls update with the client's mutex held, and passes the result to the bot.
func (b *Bot) updateMessage(id string, update func(*platform.Message)) {
	b.t.Helper()
	b.Client.mutex.Lock()
	event, found := b.Client.messages[id]
	if found {
		update(&event)
		b.Client.messages[id] = event
	}
	b.Client.mutex.Unlock()
	if !found {
		b.t.Fatalf("no message has the id %q", id)
	}
	requireNoError(b.t, b.Handler.EnqueueMessages(b.t.Context(), event))
	b.ProcessQueue()
}

// RunCommand runs a slash command, such as "/whynode cpu042".
func (b *Bot) RunCommand(userID, channelID, line string) Response {
	b.t.Helper()
	name, text, _ := strings.Cut(line, " ")
	b.nextEventTime()
	command := platform.SlashCommand{Channel: channelID, User: newUser(userID), Name: name, Text: text}
	return b.finishRequest(b.Handler.HandleSlashCommand(b.t.Context(), command))
}

// RunSlashCommand runs line as Requester in HelpChannel, and returns the response's text.
func (b *Bot) RunSlashCommand(line string) string {
	b.t.Helper()
	return b.RunCommand(Requester, HelpChannel, line).Text
}

// RunAdminCommand runs `/whybot arguments` as Admin in HelpChannel, and returns the response's text.
func (b *Bot) RunAdminCommand(arguments string) string {
	b.t.Helper()
	return b.RunCommand(Admin, HelpChannel, "/whybot "+arguments).Text
}

// ClickButton clicks the button with label in post, which may be an outdated version.
func (b *Bot) ClickButton(userID string, post Post, label string) Response {
	b.t.Helper()
	index := slices.IndexFunc(post.Reply.Buttons, func(button reply.Button) bool { return button.Label == label })
	if index < 0 {
		b.t.Fatalf("no button %q among %v in:\n%s", label, post.Reply.Buttons, post.Text)
	}
	return b.interact(userID, post.Channel, post.Reply.Buttons[index], "")
}

// SubmitDialog submits form with text. If Reply.IsRefusal is set in the result, the dialog stays open.
func (b *Bot) SubmitDialog(userID string, form *reply.Form, text string) Response {
	b.t.Helper()
	return b.interact(userID, "", form.Submit, text)
}

func (b *Bot) interact(userID, channelID string, button reply.Button, text string) Response {
	b.t.Helper()
	b.nextEventTime()
	interaction := platform.Interaction{Channel: channelID, User: newUser(userID), Action: button.Action, Object: button.Object, Text: text}
	return b.finishRequest(b.Handler.HandleInteraction(b.t.Context(), interaction))
}

func (b *Bot) finishRequest(content *reply.Reply) Response {
	b.t.Helper()
	b.ProcessQueue()
	if content == nil {
		return Response{}
	}
	return Response{Text: content.String(), Reply: content}
}
