// Package command routes a slash command, or a message that is addressed to the bot, to one Command.
package command

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"unicode"

	"whybot/bot/auth"
	"whybot/bot/diagnosis"
	"whybot/bot/platform"
	"whybot/bot/reply"
	"whybot/internal/textfile"
	"whybot/store/thread"
)

// Command is one kind of request.
type Command struct {
	// Name is the command's first word, in lower case. An alias that ends in a colon needs no space after it.
	Name    string
	Aliases []string
	// SlashName is a slash command that stands for Name, such as "/whynode", or empty.
	SlashName string
	// Usage is the command's entry in the help. A command without Syntax is not listed.
	Usage Usage
	// Role is required to run the command and to use its Actions.
	Role auth.Role
	// TakesPaste means that the arguments are an optional `on CLUSTER` and then a paste.
	TakesPaste bool
	// HasSideEffects means that an edit of the message does not run the command again, and that an error other than
	// a store error is shown to the user as a refusal.
	HasSideEffects bool

	// Parse reports whether r, which begins with Name, is this command and not a sentence or a paste.
	Parse func(r *Request) bool
	// Recognize returns the arguments if r asks for this command in natural language. It is called only if r contains
	// no log or script, and must check that the arguments exist. It may be nil.
	Recognize func(ctx context.Context, r *Request) (args string, isMatch bool)
	// Run returns ErrUsage to show the help.
	Run func(ctx context.Context, r *Request) (Result, error)
	// Actions holds the handlers of the command's buttons and dialogs, by reply.Button.Action.
	Actions map[string]ActionHandler
}

// Usage describes a command in the help. Backticks in Syntax mark code.
type Usage struct {
	Purpose, Syntax string
}

// ErrUsage means that a command lacks an argument.
var ErrUsage = errors.New("missing argument")

// Origin is who makes a request, and where.
type Origin struct {
	Channel thread.ChannelKey
	Sender  auth.Sender
	// Author is the sender's name in the history of a rule.
	Author       string
	Capabilities platform.Capabilities
}

// Request is the input of a command.
type Request struct {
	Origin Origin
	// Text is redacted, and SecretKinds names the secrets that were removed from it and from Attachments. A large attachment
	// is not redacted: show or store only its diagnosis, or pass it through Session.Redactor.
	Text        string
	SecretKinds []string
	Attachments []textfile.File
	// Message is nil for a slash command.
	Message *Message
	// SelectedCluster is the cluster that the sender selected, and DefaultCluster is the channel's. Either may be empty.
	SelectedCluster, DefaultCluster string
	// Session runs the request's diagnoses.
	Session *diagnosis.Session

	// Route sets the remaining fields. Name is the spelling of the command that was used, and Args is what follows it.
	Name, Args string
	// Paste is Text without the name and the cluster of a command that TakesPaste.
	Paste string
}

// Message is the context of a request that is a message.
type Message struct {
	Key    thread.MessageKey
	Thread thread.Thread
	// IsRequest and IsDirect are as in platform.Message. HasAttachments includes those that could not be read.
	IsRequest, IsDirect, HasAttachments bool
	// IsRetry means that an earlier attempt may already have run the command.
	IsRetry bool
}

// Result is the output of a command. The caller stores and delivers it.
type Result struct {
	Reply *reply.Reply
	// See conversation.CommandHandled for these.
	QuotesThread  bool
	ButtonData    string
	CheckedScript []textfile.File
}

// Action is a click on a command's button, or the submission of its dialog.
type Action struct {
	Origin Origin
	// Object is that of the reply.Button. Text is the content of a dialog.
	Object, Text string
}

// ActionHandler returns the reply that only the user sees. An error other than a store error is shown as a refusal.
type ActionHandler func(ctx context.Context, action Action) (*reply.Reply, error)

// Cluster returns the name of the cluster that r refers to, or "".
func (r *Request) Cluster() string { return cmp.Or(r.SelectedCluster, r.DefaultCluster) }

// Files returns r.Paste and then r.Attachments.
func (r *Request) Files() []textfile.File {
	return append([]textfile.File{{Text: r.Paste}}, r.Attachments...)
}

// Diagnose returns the diagnosis of r.Files. Only the first call runs the rules.
func (r *Request) Diagnose() diagnosis.Diagnosis {
	return r.Session.Diagnose(diagnosis.Query{Files: r.Files(), Cluster: r.Cluster(), Sender: r.Origin.Sender})
}

// IsEmpty reports whether r has neither a paste nor an attachment.
func (r *Request) IsEmpty() bool {
	return strings.TrimSpace(r.Paste) == "" && (r.Message == nil || !r.Message.HasAttachments)
}

// LatestFailure returns the latest failure in the thread of r, or nil.
func (r *Request) LatestFailure() *thread.Case {
	if r.Message == nil {
		return nil
	}
	return r.Message.Thread.FindLatestCase((*thread.Case).IsFailure)
}

// AcceptWords returns a Parse function that accepts at most maxCount arguments, and no question.
func AcceptWords(maxCount int) func(*Request) bool {
	return func(r *Request) bool {
		return len(strings.Fields(r.Args)) <= maxCount && !strings.Contains(r.Args, "?")
	}
}

// CutWord returns the first word of text in lower case, and everything after it.
func CutWord(text string) (word, rest string) {
	text = strings.TrimLeftFunc(text, unicode.IsSpace)
	if end := strings.IndexFunc(text, unicode.IsSpace); end >= 0 {
		return strings.ToLower(text[:end]), text[end:]
	}
	return strings.ToLower(text), ""
}
