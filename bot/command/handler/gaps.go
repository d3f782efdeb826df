package handler

import (
	"context"
	"strconv"

	"whybot/bot/auth"
	"whybot/bot/command"
	"whybot/bot/reply"
	"whybot/rules/markup"
	"whybot/store/thread"
)

const (
	actionDraftGap = "draftgap"
	// maxGapCount is the number of buttons that fit in a row.
	maxGapCount = 5
)

func init() {
	register(func(s *Services) command.Command {
		return command.Command{
			Name: "gaps", Role: auth.RoleAdmin, HasSideEffects: true,
			Usage: command.Usage{Syntax: "`/whybot gaps`"},
			Parse: command.AcceptWords(1), Run: s.listGaps,
			Actions: map[string]command.ActionHandler{actionDraftGap: s.openGapDraft},
		}
	})
}

func (s *Services) listGaps(ctx context.Context, _ *command.Request) (command.Result, error) {
	gaps, err := s.Analytics.ListGaps(ctx, maxGapCount)
	if len(gaps) == 0 {
		return command.Result{Reply: reply.NewTextReply("I know of no failure that went unexplained")}, err
	}
	content := reply.NewTextReply("The rules to write next")
	for i, gap := range gaps {
		content.Steps = append(content.Steps, markup.Format("%s × `%s`", strconv.Itoa(gap.Count), gap.ErrorSignature))
		content.Buttons = append(content.Buttons,
			reply.Button{Label: "Draft " + strconv.Itoa(i+1), Action: actionDraftGap, Object: string(gap.LatestCase.ID)})
	}
	content.IsConfidential = true
	return command.Result{Reply: content}, nil
}

func (s *Services) openGapDraft(ctx context.Context, action command.Action) (*reply.Reply, error) {
	ruleDraft, err := s.Editor.DraftFromGap(ctx, thread.MessageKey(action.Object))
	return buildDraftReply(action.Origin, ruleDraft.YAML), err
}
