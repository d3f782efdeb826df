package editor

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"whybot/bot/reply"
	"whybot/internal/textfile"
	"whybot/rules"
	"whybot/rules/draft"
	"whybot/rules/paste"
	"whybot/store/cluster"
	"whybot/store/thread"
)

// Draft is a generated rule that is not stored yet, with the paste that it was generated from.
type Draft struct {
	YAML, Paste, Cluster string
	// ReplacedRuleID is the id of the stored rule that was generated from the same error, or empty.
	ReplacedRuleID string
}

// ErrPasteDeleted means that a case's pastes are deleted or private.
var ErrPasteDeleted = errors.New("that paste is no longer stored")

// DraftFromGap drafts a rule from the case caseID, unless the case is private.
func (e *Editor) DraftFromGap(ctx context.Context, caseID thread.MessageKey) (Draft, error) {
	c, _, err := e.store.LoadCase(ctx, caseID)
	if err != nil {
		return Draft{}, err
	}
	if c.IsPrivate {
		return Draft{}, ErrPasteDeleted
	}
	return e.DraftFromCase(ctx, c, "", "")
}

// DraftFromCase drafts a rule from c with answer as its fix. If answer is empty, it selects one from the thread, preferably
// from the sender adminID.
func (e *Editor) DraftFromCase(ctx context.Context, c thread.Case, adminID, answer string) (Draft, error) {
	caseThread, err := e.store.LoadThread(ctx, c.Thread)
	if err != nil {
		return Draft{}, err
	}
	s, err := e.loadSnapshot(ctx)
	if err != nil {
		return Draft{}, err
	}
	set, target := s.sites[0].Rules, &cluster.Cluster{Name: c.Cluster}
	outputs, messages := splitThread(caseThread.Pastes, c, func(files []textfile.File) bool {
		parsed := paste.Parse(files...)
		return len(files) > 1 || strings.Contains(parsed.Script.Source, "#!") ||
			set.Diagnose(rules.Input{Paste: parsed, Cluster: target}).IndicatesFailure
	})
	if c.ID == "" || len(outputs) == 0 {
		return Draft{}, ErrPasteDeleted
	}
	ruleDraft := Draft{Paste: strings.Join(outputs, "\n"), Cluster: c.Cluster}
	answer = cmp.Or(strings.TrimSpace(answer), draft.SelectAnswer(messages, adminID))
	if ruleDraft.YAML, err = draft.GenerateRule(set, target, draft.Input{Paste: ruleDraft.Paste, Answer: answer}); err != nil {
		return ruleDraft, err
	}
	sources, err := rules.SplitFile(textfile.File{Text: ruleDraft.YAML})
	if err != nil {
		return ruleDraft, err
	}
	id := sources[0].ID
	selected, _ := filterVariants(s.listVariants(id), splitClusterNames(c.Cluster))
	if len(selected) == 0 && len(s.listVariants(id)) > 0 { // the stored variants are for other clusters
		ruleDraft.YAML, err = rules.SetKey(ruleDraft.YAML, "clusters", formatScopeValue([]string{c.Cluster}))
		return ruleDraft, err
	}
	if len(selected) > 0 { // the draft takes the scope of the variant that it replaces
		opened := OpenedRule{Name: selected[0].name, Version: s.findStored(id).Version, IsStored: true}
		if opened.YAML, err = rules.SetKey(ruleDraft.YAML, "clusters", formatScopeValue(opened.Name.Clusters)); err != nil {
			return ruleDraft, err
		}
		ruleDraft.ReplacedRuleID, ruleDraft.YAML = id, opened.FormatFile()
	}
	return ruleDraft, nil
}

// splitThread separates the failure output of c from the discussion. If staff started the thread, their replies belong to c
// too, and isOutput distinguishes them from output.
func splitThread(pastes []thread.Paste, c thread.Case, isOutput func([]textfile.File) bool,
) (outputs []string, messages []draft.Message) {
	for _, p := range pastes {
		text := strings.TrimSpace(reply.JoinFunc(p.Files, "\n", func(file textfile.File) string { return file.Text }))
		isInCase, isLater := p.Case == c.ID, p.ID != c.ID && !p.ReceivedAt.Before(c.OpenedAt)
		isStaffReply := isLater && p.FromStaff && (p.Case == "" || isInCase && !isOutput(p.Files))
		if isInCase && !isStaffReply {
			outputs = append(outputs, text)
		}
		if isStaffReply || isInCase && isLater {
			messages = append(messages,
				draft.Message{Sender: p.SenderID, Text: text, IsStaff: isStaffReply, IsRequester: p.SenderID == c.RequesterID})
		}
	}
	return outputs, messages
}
