package e2e

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"whybot/bot/editor"
	"whybot/internal/testing/testbot"
	"whybot/store/db"
	"whybot/store/thread"
)

// openConsole serves a console, and signs b in.
func (b browserTab) openConsole() consoleClient {
	b.t.Helper()
	a := serveConsoleInProcess(b.t)
	a.baseURL = strings.Replace(a.baseURL, "127.0.0.1", plainHost, 1)
	b.signIn(a)
	return a
}

func (b browserTab) signIn(a consoleClient) {
	b.t.Helper()
	// Navigate would fail, because the page redirects before it finishes loading.
	b.evaluate(fmt.Sprintf("location = %q", a.baseURL+"/console/sign-in?pass="+a.createSignInToken()))
	b.waitForText("h1", "Overview")
}

// replaceRuleText selects old in the rule, and types text over it.
func (b browserTab) replaceRuleText(old, text string) {
	b.t.Helper()
	b.waitForText("#yaml", old)
	b.evaluate(fmt.Sprintf(`(yaml.focus(), yaml.setSelectionRange(yaml.value.indexOf(%q), yaml.value.indexOf(%[1]q) + %d))`, old, len(old)))
	b.runActions(chromedp.KeyEvent(text))
}

func (b browserTab) expectFocus(id string) {
	b.t.Helper()
	if got := b.evaluate("document.activeElement.id"); got != id {
		b.t.Errorf("the focus is on %q, expected %q", got, id)
	}
}

// delayNextResponseScript delays the next response, ignoring any abort, until the page calls release.
const delayNextResponseScript = `(() => {
	const real = fetch;
	fetch = async (address, options) => {
		fetch = real;
		const response = await real(address, { ...options, signal: null });
		const body = await response.text();
		response.text = () => body;
		document.querySelector("h1").append(" held");
		await new Promise((resolve) => (window.release = resolve));
		return response;
	};
})()`

func testConsoleEditsByKeyboard(t *testing.T, b browserTab) {
	a := b.openConsole()
	b.waitForText("main", "No cases")
	b.checkRendering("empty")
	b.activateControl("Rules")
	b.activateControl("New rule")
	b.waitForText("#checks", "passes its 2 examples")

	b.evaluate(delayNextResponseScript)
	b.replaceRuleText("Scratch is down", "Stale")
	b.waitForText("h1", "held")
	b.replaceRuleText("Stale", "Scratch is away")
	b.waitForText(".reply h3", "Scratch is away")
	b.evaluate("release()")
	expectContains(t, b.evaluate("preview.innerText"), "Scratch is away", "fires, and gives the answer")

	b.replaceRuleText("cause:", "cuase:")
	b.waitForText("#checks", "Line 2", "did you mean")
	b.waitForText("#lines .has-error", "cuase")
	b.activateControl("Line 2")
	b.expectFocus("yaml")
	b.replaceRuleText("cuase:", "cause:")
	b.replaceRuleText("No such file or directory", "Transport endpoint is not connected!")
	b.waitForText("#checks", "Line 10", "fires on this quiet example")
	b.runActions(chromedp.SendKeys("#paste", "cat: /scratch/mine: Transport endpoint is not connected"))
	b.waitForText("#preview:not(.stale) blockquote", "/scratch/mine")
	b.activateControl("Save")
	b.waitForText("#outcome", "Nothing was saved")
	b.checkRendering("errors")

	b.replaceRuleText("Transport endpoint is not connected!", "Fine")
	b.runActions(chromedp.KeyEvent(kb.Tab))
	b.waitForText("#checks", "passes")
	b.runActions(chromedp.SendKeys("[name=note]", "for the outage"+kb.Tab))
	b.expectFocus("save")
	b.runActions(chromedp.KeyEvent(kb.Enter))
	b.waitForText("#saved", "Version 1", "for the outage")
	expectContains(t, a.runCommand("ls: /scratch/a: Transport endpoint is not connected", "diagnose"), "Scratch is away")

	b.activateControl("Set to shadow")
	b.waitForText("#preview", "Shadow rule")
	b.activateControl("History")
	b.waitForText(".revisions", "(command line)", "for the outage", "+  status: shadow")
	b.checkRendering("history")
	b.activateControl("Sign out")
	b.waitForText("main", "/whybot console")
	b.checkRendering("unauthorized")
}

func testConsolePreservesUnsavedText(t *testing.T, firstTab browserTab) {
	a := firstTab.openConsole()
	a.runCommand(buildRuleWithTitle("Old"), "rules", "put", "-")
	address := a.baseURL + "/console/rules/scratch-is-down"
	firstTab.runActions(chromedp.Navigate(address))
	firstTab.replaceRuleText("Old", "Mine")
	if firstTab.evaluate(`dispatchEvent(new Event("beforeunload", { cancelable: true }))`) != "false" {
		t.Error("leaving the page does not ask for confirmation")
	}
	a.runCommand(buildRuleWithTitle("Theirs"), "rules", "put", "-")

	b := firstTab.openTab()
	b.runActions(chromedp.Navigate(address))
	b.waitForText("#restored", "unsaved")
	b.waitForText(".reply h3", "Mine")
	a.requireNoError(a.openStore().DeleteExpired(t.Context(), time.Now().Add(13*time.Hour), 24*time.Hour))
	b.activateControl("Save")
	b.waitForText("#outcome", "session has ended")
	b.openTab().signIn(a)
	b.activateControl("Save")
	b.waitForText("#conflict", "+  title: Theirs", "+  title: Mine")
	b.checkRendering("conflict")
	b.activateControl("Overwrite version 2")
	b.waitForText("#saved", "Version 3")
	expectContains(t, a.runCommand("", "rules", "export"), "title: Mine")

	// Each tab keeps its own text, even if the rule is removed.
	b.replaceRuleText("Mine", "Second")
	firstTab.replaceRuleText("Mine", "First")
	a.runCommand("", "rules", "remove", "scratch-is-down")
	b.reloadWithoutPrompt()
	b.waitForText("header", "removed")
	b.waitForText("#yaml", "title: Second")
	b.checkRendering("drafts")
	b.activateControl("Open it")
	b.waitForText("#yaml", "title: First")
	b.activateControl("Discard it")
	b.waitForText("#yaml", "title: Mine")
	firstTab.reloadWithoutPrompt()
	firstTab.waitForText("#yaml", "title: First")
	firstTab.activateControl("Save")
	firstTab.waitForText("#conflict", "removed scratch-is-down")
	firstTab.activateControl("Overwrite version 4")
	firstTab.waitForText("#saved", "Version 5")
	firstTab.activateControl("Open it")
	firstTab.waitForText("#yaml", "title: Second")
}

func testConsoleDraftsRuleFromGap(t *testing.T, b browserTab) {
	a := b.openConsole()
	gap := thread.Case{State: thread.Unanswered, Cluster: "m100", ErrorSignature: "FATAL: meshgen: the tile has a loose seam"}
	a.storeCases(gap, gap)
	broken := strings.NewReplacer("scratch-is-down", "outdated", "explain", "explains").Replace(buildRuleWithTitle("Old"))
	a.requireNoError(a.openStore().SaveRules(t.Context(), 0, []db.RuleVersion{{Rule: "outdated", YAML: broken}}))

	b.activateControl("Gaps")
	b.waitForText("table", "loose seam", "2 times")
	b.activateControl("Draft a rule")
	b.waitForText("#paste", gap.ErrorSignature)
	b.replaceRuleText("TODO: say what to do about it.", "Use smaller tiles.")
	b.waitForText(".reply", "Use smaller tiles.")
	b.activateControl("Backtest")
	b.waitForText("#backtest-result", "2 of the 2", "No answer")
	b.checkRendering("backtest")
	b.pressSaveShortcut()
	b.waitForText("#saved", "Version 2")
	b.activateControl("Gaps")
	b.waitForText("main", "No gaps")

	b.activateControl("Rules")
	b.waitForText(".load-error", "outdated", "explains")
	b.runActions(chromedp.SendKeys("[name=words]", "o"), chromedp.KeyEvent("ut"))
	b.waitForText("#rule-count", " of ")
	b.checkRendering("rules")
	b.activateControl("outdated")
	b.waitForText("#checks", "Line 5", "explains")
	b.activateControl("Overview")
	b.waitForText(".notice", "set aside", "explains")
	b.checkRendering("set-aside")
	b.runActions(chromedp.Navigate(a.baseURL + "/console/rules/illegal-instruction"))
	b.waitForText("#preview", "gives the answer")
	b.checkRendering("built-in")
}

// reloadWithoutPrompt suppresses the page's beforeunload handler, as a crash of the browser would.
func (b browserTab) reloadWithoutPrompt() {
	b.t.Helper()
	b.evaluate(`Event.prototype.preventDefault = () => {}`)
	b.runActions(chromedp.Reload())
}

func (b browserTab) pressSaveShortcut() {
	b.t.Helper()
	b.runActions(chromedp.KeyEvent("s", chromedp.KeyModifiers(kb.ModifierCtrl)))
}

func testConsoleSavesScopeAndRollsBack(t *testing.T, b browserTab) {
	a := b.openConsole()
	diagnose := func(cluster string) string { return a.runCommand(testbot.QuotaError, "diagnose", "--cluster", cluster) }

	// One save stores the text, the scope and the expiry of a new override, even immediately after the last keystroke.
	b.runActions(chromedp.Navigate(a.baseURL + "/console/rules/quota-exceeded"))
	b.replaceRuleText("A disk quota is used up", "Full on m100")
	b.runActions(chromedp.Click("[name=clusters][value=m100]"), chromedp.SendKeys("[name=expires]", "Friday 17:00"))
	b.pressSaveShortcut()
	b.waitForText("#saved", "Version 1", "is live on m100 until 2", "17:00")
	b.waitUntilTrue(`/^\d{4}-\d\d-\d\d 17:00$/.test(editor.expires.value) && document.activeElement == editor.expires`)
	expectContains(t, diagnose("yggdrasil"), testbot.QuotaAnswer)

	// Another cluster gets its own override.
	b.runActions(chromedp.Navigate(a.baseURL + "/console/rules?cluster=yggdrasil&words=quota-exceeded"))
	b.activateControl("quota-exceeded")
	b.waitForText("#yaml", "clusters: [yggdrasil]")
	b.replaceRuleText("A disk quota is used up", "Full on Yggdrasil")
	b.runActions(chromedp.Click("[name=clusters][value=m100]"))
	b.waitForText("#checks", "already has a separate variant for m100")
	b.runActions(chromedp.Click("[name=clusters][value=m100]"))
	b.activateControl("Save")
	b.waitForText("#saved", "Version 2", "is live on yggdrasil")
	b.waitForText("#preview", "Full on Yggdrasil")
	b.checkRendering("variants")
	expectContains(t, diagnose("m100")+diagnose("yggdrasil"), "Full on m100", "Full on Yggdrasil")

	// A rollback is shown first, acts once on a double click, and can be undone.
	a.runCommand(editor.NewRuleTemplate, "rules", "put", "-")
	a.runCommand("", "rules", "scope", "scratch-is-down", "m100")
	b.runActions(chromedp.Navigate(a.baseURL + "/console/rules/scratch-is-down"))
	b.activateControl("Roll back")
	b.waitForText("#confirmation", "grows from m100 to all clusters", "clusters: [m100]")
	b.checkRendering("rollback")
	x, y := b.locateControl("Confirm")
	b.runActions(chromedp.MouseClickXY(x, y), chromedp.MouseClickXY(x, y, chromedp.ClickCount(2)))
	b.waitForText("#saved", "Version 5", "is live on all clusters")
	b.activateControl("Roll back")
	b.waitForText("#confirmation", "whybot stops giving this answer")
	b.activateControl("Confirm")
	b.waitForText("#saved", "Version 6", "No rule with this id is stored")
	b.activateControl("Undo")
	b.activateControl("Confirm")
	b.waitForText("#saved", "Version 7", "is live on all clusters")
}

// isCaretLineVisibleScript is true if the last line of the rule that contains "caret" is in the viewport, above the toolbar.
const isCaretLineVisibleScript = `(() => {
	const { top, bottom } = [...lines.children].findLast((line) => line.textContent.includes("caret")).getBoundingClientRect();
	return (top + bottom) / 2 > 0 && bottom <= document.querySelector(".toolbar").getBoundingClientRect().top;
})()`

func testConsoleKeepsCaretAndFocus(_ *testing.T, b browserTab) {
	a := b.openConsole()
	b.runActions(chromedp.Navigate(a.baseURL + "/console/rules/illegal-instruction"))
	b.waitForText("#checks", "passes")

	// Type at the end of the last line above the toolbar, and continue on new lines.
	b.evaluate(`(() => {
		const toolbarTop = document.querySelector(".toolbar").getBoundingClientRect().top;
		const index = [...lines.children].findLastIndex((line) => line.getBoundingClientRect().bottom < toolbarTop);
		const offset = yaml.value.split("\n", index + 1).join("\n").length;
		yaml.focus({ preventScroll: true });
		yaml.setSelectionRange(offset, offset);
	})()`)
	b.runActions(chromedp.KeyEvent(strings.Repeat(kb.Enter, 3) + "caret: ["))
	b.expectTrue(isCaretLineVisibleScript)
	b.waitForText("#checks .error", "Line")
	b.waitUntilTrue(isCaretLineVisibleScript)
	b.checkRendering("caret")

	b.reloadWithoutPrompt()
	b.activateControl("Discard it")
	b.replaceRuleText("only printed the backtrace", "caret")
	b.evaluate(`editor.paste.value = "my paste"`)
	caretOffset := b.evaluate("yaml.selectionStart")
	b.pressSaveShortcut()
	b.waitForText(".toolbar #saved", "Version 1")
	b.waitForText("#checks", "passes")
	b.expectFocus("yaml")
	b.expectTrue(`scrollY > 0 && editor.paste.value == "my paste" && yaml.selectionStart == ` + caretOffset)
	b.waitUntilTrue(isCaretLineVisibleScript)
}
