package editor

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"whybot/bot/reply"
	"whybot/rules"
	"whybot/rules/markup"
	"whybot/store/db"
)

// BuildReply describes p for chat and the command line. commandPrefix precedes `rules` in the commands that it suggests.
func (p *Proposal) BuildReply(commandPrefix string) *reply.Reply {
	ids := reply.JoinFunc(p.Changes, ", ", func(v db.RuleVersion) string { return v.Rule })
	var content *reply.Reply
	switch {
	case len(p.Changes) == 0:
		content = reply.NewTextReply("No changes: the stored text is identical")
	case p.Changes[0].Version == 0:
		content = reply.NewTextReply("Valid, but not saved: %s", ids)
	case len(p.Changes) > 1:
		content = reply.NewTextReply("Saved %s rules: %s", strconv.Itoa(len(p.Changes)), ids)
	case p.Changes[0].YAML == "":
		content = reply.NewTextReply("Removed the stored rule %s", ids)
	default:
		content = reply.NewTextReply("Saved %s as version %s", ids, fmt.Sprint(p.Changes[0].Version))
	}
	if len(p.Changes) == 1 && (p.base.findStored(ids).YAML != "" || p.base.findOriginal(ids).Rule != nil) {
		content.Diff = p.Diff(p.Changes[0])
	}
	var notes []string
	if p.PlaceholderError != nil {
		notes = append(notes, "Before saving: "+p.PlaceholderError.Error()+".")
	}
	for _, warning := range p.ListWarnings() {
		notes = append(notes, "Warning: "+markup.Truncate(warning, markup.MaxValueLength)+".")
	}
	if p.undoVersion > 0 {
		notes = append(notes, fmt.Sprintf("To undo this: `rules rollback %s %d`", ids, p.undoVersion))
	}
	for _, note := range notes {
		note = strings.ReplaceAll(note, "`rules ", "`"+commandPrefix+" rules ")
		content.Notes = append(content.Notes, markup.Interpolate([]string{note}, nil))
	}
	return content
}

// Summary returns a sentence with the number of changed answers.
func (b Backtest) Summary() markup.Text {
	if b.CaseCount == 0 && !b.TimedOut {
		return markup.Format("No paste is stored yet, so there is nothing to backtest.")
	}
	format := "The answer changes for %s of the %s stored pastes."
	if b.TimedOut {
		format = "The answer changes for %s of the latest %s stored pastes."
	}
	text := markup.Format(format, strconv.Itoa(len(b.Changed)+b.PrivateCount), strconv.Itoa(b.CaseCount))
	if b.PrivateCount > 0 {
		return markup.Join([]markup.Text{text, markup.Format("The %s private ones are not shown.", strconv.Itoa(b.PrivateCount))}, " ")
	}
	return text
}

// AddToReply adds the summary and up to maxRowCount changed answers to content.
func (b Backtest) AddToReply(content *reply.Reply, maxRowCount int) {
	content.Body = b.Summary()
	if len(b.Changed) > 0 {
		content.Table = [][]string{{"DATE", "BEFORE", "AFTER", "LINE"}}
	}
	for _, c := range b.Changed[:min(len(b.Changed), maxRowCount)] {
		after := formatRuleID(c.After)
		if c.Diff() != "" {
			after += " (other " + strings.Join(listChangedParts(c.Before, c.After), ", ") + ")"
		}
		content.Table = append(content.Table,
			[]string{c.Case.OpenedAt.Format(time.DateOnly), formatRuleID(c.Before), after, markup.Truncate(c.EvidenceLine(), 70)})
	}
}

func formatRuleID(f *rules.Finding) string {
	if f == nil {
		return "(no answer)"
	}
	return f.Rule
}

// listChangedParts names the parts of a reply that differ between before and after.
func listChangedParts(before, after *rules.Finding) (names []string) {
	addIfChanged := func(name string, isEqual bool) {
		if !isEqual {
			names = append(names, name)
		}
	}
	addIfChanged("cause", before.Cause == after.Cause)
	addIfChanged("title", slices.Equal(before.Title, after.Title))
	addIfChanged("quoted lines", slices.Equal(before.Evidence, after.Evidence))
	addIfChanged("explanation", slices.Equal(before.Explain, after.Explain))
	addIfChanged("fixes", slices.EqualFunc(before.Fixes, after.Fixes, slices.Equal))
	addIfChanged("links", slices.Equal(before.Links, after.Links))
	return names
}

// FormatHistory formats revisions like `git log`.
func FormatHistory(revisions []Revision) string {
	return reply.JoinFunc(revisions, "\n", func(r Revision) string {
		return fmt.Sprintf("Version %d of %s, %s, by %s: %s\n%s\n", r.Version, r.Rule, r.At.Format(time.DateTime), r.Author, r.Note, r.Diff)
	})
}

// BuildRuleTable returns a header row and one row for each of entries.
func BuildRuleTable(entries []Entry) [][]string {
	rows := [][]string{{"RULE", "CAUSE", "ROLE", "CLUSTER", "ORIGIN", "STATE"}}
	for _, r := range entries {
		rows = append(rows, []string{r.ID, r.Cause, string(r.Role), cmp.Or(r.Scope(), "all"), string(r.Origin), string(r.State())})
	}
	return rows
}
