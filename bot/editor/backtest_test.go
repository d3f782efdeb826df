package editor_test

import (
	"fmt"
	"path/filepath"
	"testing"
	"time"

	"whybot/bot"
	"whybot/bot/editor"
	"whybot/internal/textfile"
	"whybot/store/thread"
)

// storeCases stores each text as a case.
func storeCases(t testing.TB, b *bot.Bot, texts ...string) {
	t.Helper()
	var change thread.Change
	for i, text := range texts {
		id := thread.MessageKey(fmt.Sprint(i))
		change.Cases = append(change.Cases, thread.Case{ID: id, State: thread.Answered})
		change.Pastes = append(change.Pastes, thread.Paste{ID: id, Case: id, Files: []textfile.File{{Text: text}}})
	}
	if b.DB.ApplyChange(t.Context(), change) != nil {
		t.Fatal("cannot store the cases")
	}
}

func TestBacktestFindsEachKindOfChange(t *testing.T) {
	b := openBot(t, filepath.Join(t.TempDir(), "whybot.db"))
	storeCases(t, b, "cp: Disk quota exceeded", "the gadget is jammed", "ModuleNotFoundError: No module named 'xarray'", "all is well")
	for name, c := range map[string]struct{ yaml, changedCaseID string }{
		"a new rule":   {buildRuleFile("gadget", "Jam").Text, "1"},
		"in shadow":    {buildRuleFile("gadget", "Jam").Text + "  status: shadow\n", "1"},
		"disable-only": {"- {id: quota-exceeded, status: disabled}", "0"},
		"an override":  {buildRuleFile("python-module-missing", "Jam").Text, "2"},
		"a mask":       {"- {id: mask, hide: 'cp: Disk', examples: {fires: ['cp: Disk'], quiet: [mv]}}", "0"},
	} {
		p, err := b.Editor.ValidateRules(t.Context(), editor.Edit{File: textfile.File{Text: c.yaml}})
		if err != nil {
			t.Fatal(name, err)
		}
		got, err := b.Editor.RunBacktest(t.Context(), p, time.Hour, nil)
		if err != nil || got.CaseCount != 4 || len(got.Changed) != 1 || string(got.Changed[0].Case.ID) != c.changedCaseID {
			t.Errorf("%s: %+v, %v", name, got, err)
		}
	}
}
