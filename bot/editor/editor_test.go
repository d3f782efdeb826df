package editor_test

import (
	"errors"
	"fmt"
	"log/slog"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"whybot/bot"
	"whybot/bot/diagnosis"
	"whybot/bot/editor"
	"whybot/internal/textfile"
	"whybot/store/db"
)

// openBot simulates a separate process on the store at path.
func openBot(t testing.TB, path string) *bot.Bot {
	t.Helper()
	store, err := db.Open(t.Context(), path)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = store.Close() })
	return bot.New(store, slog.New(slog.DiscardHandler))
}

func buildRuleFile(id, title string) textfile.File {
	return textfile.File{Name: "rule.yaml", Text: fmt.Sprintf("- id: %s\n  cause: app.input\n  match: the %[1]s is jammed\n  title: %s\n"+
		"  examples: {fires: [the %[1]s is jammed], quiet: [all is well]}\n", id, title)}
}

func diagnoseText(t testing.TB, b *bot.Bot, text string) string {
	t.Helper()
	d, err := b.Diagnoser.Diagnose(t.Context(), diagnosis.Query{Files: []textfile.File{{Text: text}}})
	if err != nil {
		t.Fatal(err)
	}
	return d.BuildReply(true).String()
}

func TestConcurrentSavesConflictOnlyOnTheSameRule(t *testing.T) {
	path := filepath.Join(t.TempDir(), "whybot.db")
	reader := openBot(t, path)
	var savedCount atomic.Int32
	var admins sync.WaitGroup
	for i := range 6 {
		b, ownID := openBot(t, path), fmt.Sprint("gadget", i)
		admins.Go(func() {
			edit := editor.Edit{File: buildRuleFile(ownID, "Own"), BaseVersions: map[string]int64{}}
			if _, err := b.Editor.SaveRules(t.Context(), edit); err != nil {
				t.Error(err)
			}
			_, err := b.Editor.SaveRules(t.Context(), editor.Edit{File: buildRuleFile("shared", ownID), BaseVersions: map[string]int64{}})
			if _, isConflict := errors.AsType[*editor.ConflictError](err); err == nil {
				savedCount.Add(1)
			} else if !isConflict {
				t.Error(err)
			}
		})
	}
	admins.Wait()
	if history, err := reader.Editor.ListRevisions(t.Context(), ""); savedCount.Load() != 1 || len(history) != 7 {
		t.Errorf("%d admins saved the shared rule, and the history has %d versions (%v)", savedCount.Load(), len(history), err)
	}
	if answer := diagnoseText(t, reader, "the gadget4 is jammed"); !strings.HasPrefix(answer, "Own") {
		t.Error(answer)
	}
}

func TestStoredRuleWithLoadErrorIsSkipped(t *testing.T) {
	b := openBot(t, filepath.Join(t.TempDir(), "whybot.db"))
	outdated := "- id: quota-exceeded\n  cause: app.input\n  when: log.removed_function()\n" +
		"  title: Old\n  examples: {fires: [a], quiet: [b]}\n"
	err := b.DB.SaveRules(t.Context(), 0,
		[]db.RuleVersion{{Rule: "quota-exceeded", YAML: outdated}, {Rule: "gadget", YAML: buildRuleFile("gadget", "Jam").Text}})
	if err != nil {
		t.Fatal(err)
	}
	answer := diagnoseText(t, b, "cp: Disk quota exceeded") + diagnoseText(t, b, "the gadget is jammed")
	if !strings.Contains(answer, "quota is used up") || !strings.Contains(answer, "Jam") {
		t.Error(answer)
	}
	entries, err := b.Editor.ListRules(t.Context(), "", "set aside")
	if loadErrors, _ := b.Sites.ListLoadErrors(t.Context()); err != nil || len(entries) != 1 || len(loadErrors) != 1 ||
		!strings.Contains(entries[0].LoadError.Error(), "removed_function") {
		t.Fatalf("listed %v, load errors %v: %v", entries, loadErrors, err)
	}
	if opened, err := b.Editor.OpenRule(t.Context(), "", "quota-exceeded"); err != nil || opened.YAML != outdated {
		t.Errorf("opened %q: %v", opened.YAML, err)
	}
	if _, err := b.Editor.SaveRules(t.Context(), editor.Edit{File: buildRuleFile("gadget", "Still saved")}); err != nil {
		t.Error(err)
	}
	if _, err := b.Editor.UpdateRule(t.Context(), editor.Update{Operation: editor.Remove, Rule: "quota-exceeded"}); err != nil {
		t.Error(err)
	}
}

// BenchmarkSaveUntilLive changes one of 200 stored rules, and diagnoses a paste with the new version.
func BenchmarkSaveUntilLive(bench *testing.B) {
	b := openBot(bench, filepath.Join(bench.TempDir(), "whybot.db"))
	var all textfile.File
	for i := range 200 {
		all.Text += buildRuleFile(fmt.Sprint("gadget", i), "Jam").Text
	}
	if _, err := b.Editor.SaveRules(bench.Context(), editor.Edit{File: all}); err != nil {
		bench.Fatal(err)
	}
	for bench.Loop() {
		title := fmt.Sprint("Jam ", time.Now().UnixNano())
		if _, err := b.Editor.SaveRules(bench.Context(), editor.Edit{File: buildRuleFile("gadget7", title)}); err != nil ||
			!strings.HasPrefix(diagnoseText(bench, b, "the gadget7 is jammed"), title) {
			bench.Fatal(err)
		}
	}
}

// BenchmarkListWarnings is the work of the console's preview for each edit of a rule.
func BenchmarkListWarnings(bench *testing.B) {
	b := openBot(bench, filepath.Join(bench.TempDir(), "whybot.db"))
	listWarnings := func() {
		p, err := b.Editor.ValidateRules(bench.Context(), editor.Edit{File: textfile.File{Text: editor.NewRuleTemplate}})
		if err != nil || len(p.ListWarnings()) > 0 {
			bench.Fatal(p, err)
		}
	}
	listWarnings()
	for bench.Loop() {
		listWarnings()
	}
}
