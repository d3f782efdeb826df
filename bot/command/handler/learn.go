package handler

import (
	"cmp"
	"context"
	"regexp"
	"strings"

	"whybot/bot/auth"
	"whybot/bot/command"
	"whybot/bot/editor"
	"whybot/bot/reply"
	"whybot/internal/textfile"
	"whybot/rules/draft"
	"whybot/store/thread"
)

const (
	actionOpenDraft = "opendraft"
	actionSaveDraft = "savedraft"
	// learnWithFix is the spelling after which all text is the fix.
	learnWithFix    = "learn:"
	maxFixWordCount = 200
)

func init() {
	register(func(s *Services) command.Command {
		return command.Command{
			Name: "learn", Aliases: []string{learnWithFix}, Role: auth.RoleAdmin, HasSideEffects: true,
			Usage: command.Usage{Syntax: "`@whybot learn`"},
			Parse: func(r *command.Request) bool {
				return r.Name == learnWithFix || command.AcceptWords(maxFixWordCount)(r)
			},
			Run:     s.learnFromThread,
			Actions: map[string]command.ActionHandler{actionOpenDraft: s.openDraft, actionSaveDraft: s.saveDraft},
		}
	})
}

const fillerWords = `^(?i)(?:\W*(?:from|this|that|the|it|one|thread|error|fix|here|now|for|next|time|please|pls|thanks)\b)*`

var (
	// fixPrefixPattern matches what may stand between `learn` and the fix, up to a colon.
	fixPrefixPattern = regexp.MustCompile(fillerWords + `\s*:`)
	// threadReferencePattern matches arguments that refer to the thread and are not a fix, such as "this please" or "from my answer".
	threadReferencePattern = regexp.MustCompile(fillerWords + `\W*$|^(?:from|how|what) |\b(?:this thread|(?:my|['’]s) (?:answer|reply))\b`)
)

// parseFix returns the fix in the arguments of r, or "" to take it from the thread. isIgnored means that there were other arguments.
func parseFix(r *command.Request) (fix string, isIgnored bool) {
	args := strings.TrimSpace(r.Args)
	switch {
	case r.Name == learnWithFix:
		return args, false
	case args == "" || fixPrefixPattern.MatchString(args) || strings.Contains(args, "`") || !threadReferencePattern.MatchString(args):
		return fixPrefixPattern.ReplaceAllString(args, ""), false
	default:
		return "", true
	}
}

// selectCaseToLearn returns the latest failure with an error, preferably one of the thread's author, or nil.
func selectCaseToLearn(t thread.Thread) *thread.Case {
	hasError := func(c *thread.Case) bool { return c.IsFailure() && c.ErrorSignature+c.Rule != "" }
	return cmp.Or(
		t.FindLatestCase(func(c *thread.Case) bool { return hasError(c) && c.RequesterID == t.AuthorID() }),
		t.FindLatestCase(hasError),
		t.FindLatestCase((*thread.Case).IsFailure))
}

func (s *Services) learnFromThread(ctx context.Context, r *command.Request) (command.Result, error) {
	if r.Message == nil {
		return command.Result{Reply: reply.NewTextReply("Write `@whybot learn` in the thread that was solved")}, nil
	}
	failure := selectCaseToLearn(r.Message.Thread)
	if failure == nil {
		refusal := reply.NewRefusal("I see no error here. Mention me with its line, and then write `@whybot learn: THE FIX`")
		return command.Result{Reply: refusal}, nil
	}
	fix, hasIgnoredArgs := parseFix(r)
	ruleDraft, err := s.Editor.DraftFromCase(ctx, *failure, r.Origin.Sender.UserID, fix)
	if err != nil {
		return command.Result{}, err
	}
	proposal, err := s.Editor.ValidateRules(ctx, editor.Edit{File: textfile.File{Name: "the draft", Text: ruleDraft.YAML}})
	if err != nil {
		return command.Result{}, err
	}
	content := buildListingReply(r.Origin, "Shall I answer like this from now on?", ruleDraft.YAML, "whybot rules put")
	if backtest, err := s.Editor.RunBacktest(ctx, proposal, backtestTimeout, nil); err == nil {
		content.Body = backtest.Summary()
	}
	if failure.IsPrivate {
		content.AddNote("This conversation is private. Once saved, admins see the example, and anyone the title and the fix.")
	}
	if ruleDraft.ReplacedRuleID != "" {
		content.AddNote("It replaces `%s`, which was learned from this error before.", ruleDraft.ReplacedRuleID)
	}
	object := string(r.Message.Key)
	if strings.Contains(ruleDraft.YAML, draft.PlaceholderFix) {
		content.AddNote("It needs a fix. Edit it, or write `@whybot learn: THE FIX`.")
	} else if content.Buttons = []reply.Button{{Label: "Save", Action: actionSaveDraft, Object: object}}; hasIgnoredArgs {
		content.AddNote("The fix is from the thread. To word it yourself, write `@whybot learn: THE FIX`.")
	}
	content.Buttons = append(content.Buttons, reply.Button{Label: "Edit", Action: actionOpenDraft, Object: object})
	return command.Result{Reply: content, QuotesThread: true, ButtonData: ruleDraft.YAML}, nil
}

// loadDraft returns the YAML that is stored for the buttons of a learn command in the channel of action.
func (s *Services) loadDraft(ctx context.Context, action command.Action) (string, error) {
	c, pastes, err := s.Store.LoadCase(ctx, thread.MessageKey(action.Object))
	if err != nil {
		return "", err
	}
	if c.State != thread.CommandAnswered || len(pastes) == 0 || c.ID.Channel() != action.Origin.Channel {
		return "", editor.ErrPasteDeleted
	}
	return pastes[0].Files[0].Text, nil
}

func (s *Services) openDraft(ctx context.Context, action command.Action) (*reply.Reply, error) {
	yaml, err := s.loadDraft(ctx, action)
	return buildDraftReply(action.Origin, yaml), err
}

func (s *Services) saveDraft(ctx context.Context, action command.Action) (*reply.Reply, error) {
	yaml, err := s.loadDraft(ctx, action)
	if err != nil {
		return nil, err
	}
	return s.saveRuleText(ctx, action.Origin, yaml, map[string]int64{}, "learned from a thread")
}

func buildDraftReply(origin command.Origin, yaml string) *reply.Reply {
	content := buildListingReply(origin, "A draft", yaml, "whybot rules put")
	if content.Form = buildRuleForm(origin, yaml, ""); content.Form == nil {
		content.AddNote(formTooLongNote)
	}
	return content
}
