package handler

import (
	"context"
	"time"
	"unicode/utf8"

	"whybot/bot/command"
	"whybot/bot/editor"
	"whybot/bot/reply"
	"whybot/internal/textfile"
	"whybot/rules/markup"
)

const (
	// backtestTimeout keeps a reply within the three seconds that Slack waits for a dialog.
	backtestTimeout = time.Second
	// maxListedChanges is the number of changed answers that a backtest lists.
	maxListedChanges = 10
	formTooLongNote  = "It is too long for a dialog. Edit it in the console, or attach it to `@whybot rules put`."
)

// buildListingReply refers to cliCommand if text is too long, because a truncated rule might be copied and saved.
func buildListingReply(origin command.Origin, title, text, cliCommand string) *reply.Reply {
	content := reply.NewTextReply("%s", title)
	switch {
	case text == "":
		content.Body = markup.Format("There are none.")
	case utf8.RuneCountInString(text) > origin.Capabilities.MaxListingLength:
		content.Body = markup.Format("That is too long for a message. Use the console, or `%s`.", cliCommand)
	default:
		content.Listing = text
	}
	return content
}

// buildRuleForm returns nil if yaml does not fit in a dialog. object is the rule's id and version, or empty for a new rule.
func buildRuleForm(origin command.Origin, yaml, object string) *reply.Form {
	if utf8.RuneCountInString(yaml) > origin.Capabilities.MaxFormLength {
		return nil
	}
	return &reply.Form{Title: "A rule for whybot", Text: yaml, Submit: reply.Button{Label: "Save", Action: actionSaveForm, Object: object}}
}

func (s *Services) saveRuleText(ctx context.Context, origin command.Origin, yaml string, baseVersions map[string]int64, note string,
) (*reply.Reply, error) {
	proposal, err := s.Editor.SaveRules(ctx,
		editor.Edit{File: textfile.File{Name: "the rule", Text: yaml}, Author: origin.Author, Note: note, BaseVersions: baseVersions})
	if err != nil {
		return nil, err
	}
	return s.buildProposalReply(ctx, proposal), nil
}

// buildProposalReply ignores a failed backtest: the change is already saved, and an error would cause a retry.
func (s *Services) buildProposalReply(ctx context.Context, proposal *editor.Proposal) *reply.Reply {
	content := proposal.BuildReply("/whybot")
	if backtest, err := s.Editor.RunBacktest(ctx, proposal, backtestTimeout, nil); err == nil && len(proposal.Changes) > 0 {
		backtest.AddToReply(content, maxListedChanges)
	}
	return content
}
