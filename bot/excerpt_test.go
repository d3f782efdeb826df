package bot_test

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"whybot/bot/diagnosis"
	"whybot/deploy/samples"
	"whybot/internal/testing/proptest"
	"whybot/internal/testing/testbot"
	"whybot/internal/textfile"
)

func TestExcerptIsShortAndKeepsDiagnosis(t *testing.T) {
	b := testbot.NewWithoutClusters(t).Core
	pastes, err := samples.LoadPastes()
	if err != nil {
		t.Fatal(err)
	}
	ctx := t.Context()
	proptest.Check(t, func(t *rapid.T) {
		diagnose := func(files ...textfile.File) (diagnosis.Diagnosis, string) {
			d, err := b.Diagnoser.Diagnose(ctx, diagnosis.Query{Files: files})
			if err != nil {
				t.Fatal(err)
			}
			if !d.IsConfident() {
				return d, ""
			}
			return d, d.Result.Findings[0].Rule
		}
		filler := rapid.SampledFrom([]string{"step 12 residual 1.5e-07\n", " 42%|####  | 84/200\r", "0.25 ", "é\r\n"}).Draw(t, "filler")
		drawPadding := func(label string) string { return strings.Repeat(filler, rapid.IntRange(0, 20_000).Draw(t, label)) }
		text := rapid.SampledFrom(pastes).Filter(func(p samples.Paste) bool { return !strings.Contains(p.Text, "#SBATCH") }).Draw(t, "paste").Text
		d, expected := diagnose(textfile.File{Name: "log", Text: drawPadding("before") + "\n" + text + "\n" + drawPadding("after")})
		excerpts := d.ExtractExcerpts()
		if _, actual := diagnose(excerpts...); actual != expected || len(excerpts[0].Text) > 20<<10 {
			t.Fatalf("excerpt of %d bytes: expected rule %q, actual %q", len(excerpts[0].Text), expected, actual)
		}
	})
}
