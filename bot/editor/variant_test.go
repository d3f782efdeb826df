package editor_test

import (
	"strings"
	"testing"

	"whybot/bot/diagnosis"
	"whybot/bot/editor"
	"whybot/internal/testing/expect"
	"whybot/internal/testing/testbot"
	"whybot/internal/textfile"
	"whybot/store/db"
)

// buildOverride returns an override of the built-in rule for testbot.QuotaError. scope is empty for all clusters.
func buildOverride(title, scope string) string {
	text := "- id: quota-exceeded\n  cause: storage.quota\n  match: Disk quota exceeded\n  title: " + title +
		"\n  examples: {fires: [Disk quota exceeded], quiet: [fine]}\n"
	if scope != "" {
		text += "  clusters: [" + scope + "]\n"
	}
	return text
}

func buildPutCommand(text string) string { return "put ```\n" + text + "```" }

func diagnoseQuotaError(t *testing.T, b *testbot.Bot, cluster string) string {
	t.Helper()
	d, err := b.Core.Diagnoser.Diagnose(t.Context(), diagnosis.Query{Files: []textfile.File{{Text: testbot.QuotaError}}, Cluster: cluster})
	if err != nil {
		t.Fatal(err)
	}
	if top := d.TopFinding(false); top != nil && top.Rule == "quota-exceeded" {
		return top.Title.String()
	}
	return "disabled"
}

// Each case starts with the variants M for m100 and Y for yggdrasil, as versions 1 and 2.
func TestCommandsSelectVariants(t *testing.T) {
	t.Parallel()
	const builtin, off = "A disk quota is used up", "disabled"
	header := "# Version 2 of quota-exceeded@m100, as stored\n"
	for name, c := range map[string]struct {
		commands               []string
		reply, m100, yggdrasil string
	}{
		"list":              {[]string{"list"}, "yggdrasil", "M", "Y"},
		"show one":          {[]string{"show quota-exceeded@yggdrasil"}, "of quota-exceeded@yggdrasil, as stored", "M", "Y"},
		"put one":           {[]string{buildPutCommand(buildOverride("N", "m100"))}, "keeps its separate variant for yggdrasil", "N", "Y"},
		"put both":          {[]string{buildPutCommand(buildOverride("N", "m100") + buildOverride("Z", "yggdrasil"))}, "Saved", "N", "Z"},
		"put unscoped":      {[]string{buildPutCommand(buildOverride("All", ""))}, "replaces the 2 variants", "All", "All"},
		"put overlapping":   {[]string{buildPutCommand(buildOverride("N", "m100") + buildOverride("Z", ""))}, "duplicate id", "M", "Y"},
		"widen opened":      {[]string{buildPutCommand(header + buildOverride("N", ""))}, "separate variant for yggdrasil", "M", "Y"},
		"add existing":      {[]string{"add ```\n" + buildOverride("N", "m100") + "```"}, "after you opened it", "M", "Y"},
		"disable one":       {[]string{"disable quota-exceeded@yggdrasil"}, "Saved", "M", off},
		"disable all":       {[]string{"disable quota-exceeded"}, "only on m100, yggdrasil", off, off},
		"shadow one":        {[]string{"shadow quota-exceeded@M100"}, "Saved", builtin, "Y"},
		"expire one":        {[]string{"expire quota-exceeded@yggdrasil 2001-01-01"}, "has expired", "M", builtin},
		"remove one":        {[]string{"remove quota-exceeded@m100"}, "Saved", builtin, "Y"},
		"remove all":        {[]string{"remove quota-exceeded"}, "Removed", builtin, builtin},
		"ambiguous scope":   {[]string{"scope quota-exceeded all"}, "has 2 variants", "M", "Y"},
		"overlapping scope": {[]string{"scope quota-exceeded@m100 all"}, "separate variant for yggdrasil", "M", "Y"},
		"roll back":         {[]string{"rollback quota-exceeded"}, "/whybot rules rollback quota-exceeded 2", "M", builtin},
		"roll back one":     {[]string{"rollback quota-exceeded@m100"}, "share one history", "M", "Y"},
		"unknown version":   {[]string{"rollback quota-exceeded 9"}, "no version 9", "M", "Y"},
		"undo rollbacks": {
			[]string{"rollback quota-exceeded", "rollback quota-exceeded", "rollback quota-exceeded 2"}, "Saved", "M", "Y",
		},
		"disable without variant": {[]string{"remove quota-exceeded@m100", "disable quota-exceeded@m100"}, "Saved", off, "Y"},
		"enable without variant":  {[]string{"remove quota-exceeded@m100", "enable quota-exceeded@m100"}, "and not to m100", builtin, "Y"},
		"unknown cluster":         {[]string{"disable quota-exceeded@m10"}, "m100", "M", "Y"},
		"part of a variant": {
			[]string{buildPutCommand(buildOverride("All", "")), "disable quota-exceeded@m100"}, "not only to m100", "All", "All",
		},
		"move opened": {
			[]string{"remove quota-exceeded@yggdrasil", buildPutCommand(strings.Replace(header, "2", "3", 1) + buildOverride("N", "yggdrasil"))},
			"Saved", builtin, "N",
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			b := testbot.New(t)
			b.RunAdminCommand("rules " + buildPutCommand(buildOverride("M", "m100")))
			b.RunAdminCommand("rules add ```\n" + buildOverride("Y", "yggdrasil") + "```")
			var reply string
			for _, command := range c.commands {
				reply = b.RunAdminCommand("rules " + command)
			}
			expect.Contains(t, reply, c.reply)
			m100, yggdrasil := diagnoseQuotaError(t, b, "m100"), diagnoseQuotaError(t, b, "yggdrasil")
			if m100 != c.m100 || yggdrasil != c.yggdrasil {
				t.Errorf("got %q and %q, expected %q and %q, after:\n%s", m100, yggdrasil, c.m100, c.yggdrasil, reply)
			}
		})
	}
}

func TestDialogAddsVariantForAnotherCluster(t *testing.T) {
	t.Parallel()
	b := testbot.New(t)
	b.RunAdminCommand("rules " + buildPutCommand(testbot.WidgetRule+"  clusters: [m100]\n"))
	form := b.RunCommand(testbot.Admin, testbot.HelpChannel, "/whybot rules edit widget@yggdrasil").Reply.Form
	b.SubmitDialog(testbot.Admin, form, strings.Replace(form.Text, "askew", "bent", 1))
	expect.Contains(t, b.RunAdminCommand("rules explain widget@m100 "+testbot.UnknownError), "is askew")
	expect.Contains(t, b.RunAdminCommand("rules explain widget@yggdrasil "+testbot.UnknownError), "is bent")
}

func TestVariantWithLoadErrorIsSkippedAlone(t *testing.T) {
	t.Parallel()
	valid, invalid := buildOverride("M", "m100"), strings.Replace(buildOverride("Y", "yggdrasil"), "match", "matches", 1)
	for _, text := range []string{valid + invalid, invalid + valid} {
		b := testbot.New(t)
		if err := b.Core.DB.SaveRules(t.Context(), 0, []db.RuleVersion{{Rule: "quota-exceeded", YAML: text}}); err != nil {
			t.Fatal(err)
		}
		if loadErrors, err := b.Core.Sites.ListLoadErrors(t.Context()); err != nil || len(loadErrors) != 1 {
			t.Errorf("got the load errors %v, %v; expected one", loadErrors, err)
		}
		expect.Contains(t, diagnoseQuotaError(t, b, "m100")+" "+diagnoseQuotaError(t, b, "yggdrasil"), "M A disk quota")
		expect.Contains(t, b.RunAdminCommand("rules list set aside"), "yggdrasil")
		expect.Contains(t, b.RunAdminCommand("rules remove quota-exceeded@yggdrasil"), "Saved")
	}
}

func TestRuleThatOneVariantNeedsCannotBeRemoved(t *testing.T) {
	t.Parallel()
	b := testbot.New(t)
	variants := buildOverride("M", "m100") + buildOverride("Y", "yggdrasil") + "  beats: [widget]\n"
	b.RunAdminCommand("rules " + buildPutCommand(testbot.WidgetRule+variants))
	expect.Contains(t, b.RunAdminCommand("rules remove widget"), "would break another rule")
}

func TestScopeOfDisabledSiteRule(t *testing.T) {
	t.Parallel()
	b := testbot.New(t)
	b.RunAdminCommand("rules disable spectrum-needs-mpirun")
	expect.Contains(t, b.RunAdminCommand("rules scope spectrum-needs-mpirun yggdrasil"),
		"is a site rule of m100, and does not exist on yggdrasil")
	expect.Contains(t, b.RunAdminCommand("rules scope spectrum-needs-mpirun all"), "Saved")
	entries, err := b.Core.Editor.ListRules(t.Context(), "m100", "spectrum-needs-mpirun")
	if err != nil || len(entries) != 2 || entries[0].State() != editor.StateDisabled || entries[1].State() != editor.StateOverridden {
		t.Errorf("got %+v, %v", entries, err)
	}
	if loadErrors, err := b.Core.Sites.ListLoadErrors(t.Context()); err != nil || len(loadErrors) > 0 {
		t.Errorf("got the load errors %v, %v", loadErrors, err)
	}
	expect.Contains(t, b.RunAdminCommand("rules enable spectrum-needs-mpirun"), "Removed")
}

func TestOnlyAWidenedOverrideIsReportedAsOutranking(t *testing.T) {
	t.Parallel()
	b := testbot.New(t)
	expect.NotContains(t, b.RunAdminCommand("rules try "+buildOverride("M", "")), "outranks")
	expect.Contains(t, b.RunAdminCommand("rules try "+strings.ReplaceAll(buildOverride("M", ""), "Disk quota exceeded", "error")), "outranks")
}

func TestBacktestTableNamesChangedParts(t *testing.T) {
	t.Parallel()
	b := testbot.New(t)
	b.RunAdminCommand("rules " + buildPutCommand(testbot.WidgetRule))
	b.Ask(testbot.Message{Text: testbot.UnknownError})
	expect.Contains(t, b.RunAdminCommand("rules try "+strings.Replace(testbot.WidgetRule, "Realign", "Replace", 1)), "widget (other fixes)")
}
