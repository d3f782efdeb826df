package e2e

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

var screenshotDirectory = flag.String("pictures", "", "save screenshots of the pages to this directory")

// plainHost resolves to the loopback address but, unlike localhost, is not a secure context.
const plainHost = "whybot.test"

// browserTab is a page in Chromium. A script error or a Content Security Policy violation fails the test.
type browserTab struct {
	t   *testing.T
	ctx context.Context
}

// TestBrowser runs all tests that need Chromium in one process of it, each in its own browser profile.
func TestBrowser(t *testing.T) {
	t.Parallel()
	browser := startChromium(t)
	for name, test := range map[string]func(*testing.T, browserTab){
		"ConsoleEditsByKeyboard":        testConsoleEditsByKeyboard,
		"ConsolePreservesUnsavedText":   testConsolePreservesUnsavedText,
		"ConsoleDraftsRuleFromGap":      testConsoleDraftsRuleFromGap,
		"ConsoleSavesScopeAndRollsBack": testConsoleSavesScopeAndRollsBack,
		"ConsoleKeepsCaretAndFocus":     testConsoleKeepsCaretAndFocus,
		"Demo":                          testDemo,
		"DemoSurvivesRestart":           testDemoSurvivesRestart,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			ctx, cancel := context.WithTimeout(browser, 5*time.Minute)
			t.Cleanup(cancel)
			test(t, browserTab{t, ctx}.openTab(chromedp.WithNewBrowserContext()))
		})
	}
}

// startChromium skips the test on a machine without Chromium, unless WHYBOT_TEST_BROWSER requires it, as in CI.
func startChromium(t *testing.T) context.Context {
	t.Helper()
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		path, err := exec.LookPath(name)
		if err != nil {
			continue
		}
		options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.DisableGPU,
			chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true),
			// Each of these features starts a renderer process for the browser's own UI in every window.
			chromedp.Flag("disable-features", "Translate,InitialWebUI,PreloadTopChromeWebUI,WebUIOmniboxPopup,WebUIOmniboxAimPopup,"+
				"WebUIOmniboxFullPopup,WebUIReloadButton,SpareRendererForSitePerProcess"),
			chromedp.Flag("host-resolver-rules", "MAP "+plainHost+" 127.0.0.1"),
			chromedp.Flag("no-sandbox", os.Geteuid() == 0), chromedp.WSURLReadTimeout(time.Minute))
		ctx, cancel := chromedp.NewExecAllocator(context.Background(), options...)
		t.Cleanup(cancel)
		ctx, cancel = chromedp.NewContext(ctx)
		t.Cleanup(cancel)
		browserTab{t, ctx}.runActions()
		return ctx
	}
	if os.Getenv("WHYBOT_TEST_BROWSER") == "required" {
		t.Fatal("Chromium is not on the PATH")
	}
	t.Skip("Chromium is not on the PATH")
	return nil
}

// openTab opens another tab in the same browser profile, unless options select a new one.
func (b browserTab) openTab(options ...chromedp.ContextOption) browserTab {
	ctx, cancel := chromedp.NewContext(b.ctx, options...)
	messages, done := chromedp.Console(ctx), make(chan struct{})
	go func() {
		defer close(done)
		for message, err := range messages {
			// The browser also logs each 4xx response, which the tests cause on purpose, and the requests that fail during cleanup.
			text, isRunning := fmt.Sprint(message), b.t.Context().Err() == nil
			if err == nil && isRunning && !strings.Contains(text, "the server responded with a status of 4") {
				b.t.Errorf("browser console: %s", text)
			}
		}
	}()
	b.t.Cleanup(func() { cancel(); <-done })
	next := browserTab{b.t, ctx}
	next.resize(1280, 800)
	return next
}

func (b browserTab) runActions(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	if err := chromedp.Do(b.ctx, steps...); err != nil {
		b.t.Fatal(err)
	}
}

func runAction[T any](b browserTab, action chromedp.Action[T]) T {
	b.t.Helper()
	result, err := chromedp.Run(b.ctx, action)
	if err != nil {
		b.t.Fatal(err)
	}
	return result
}

func (b browserTab) evaluate(script string) string {
	b.t.Helper()
	return runAction(b, chromedp.Evaluate[string]("String("+script+")"))
}

// waitForText waits until a loaded page has an element whose text or value contains all parts.
func (b browserTab) waitForText(selector string, parts ...string) {
	b.t.Helper()
	script := fmt.Sprintf(`[...document.querySelectorAll(%q)].map((e) => e.matches("textarea") ? e.value : e.innerText).join("\n")`, selector)
	b.waitForResult(selector, script, parts...)
}

// waitForResult waits until the string that script returns on a loaded page contains all parts.
func (b browserTab) waitForResult(description, script string, parts ...string) {
	b.t.Helper()
	script = `document.readyState == "complete" ? ` + script + ` : ""`
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(50 * time.Millisecond) {
		text, err := chromedp.Run(b.ctx, chromedp.Evaluate[string](script)) // fails during navigation
		found := err == nil
		for _, part := range parts {
			found = found && strings.Contains(text, part)
		}
		if found {
			return
		}
		if time.Now().After(deadline) {
			b.t.Fatalf("%s does not contain %q (%v):\n%s\nPage text:\n%s", description, parts, err, text, b.evaluate("document.body.innerText"))
		}
	}
}

// activateControl moves the focus to the last link or button with a label, and presses Enter.
func (b browserTab) activateControl(label string) {
	b.t.Helper()
	b.waitForText("a, button", label)
	b.evaluate(fmt.Sprintf(`[...document.querySelectorAll("a, button")].findLast((e) => e.innerText.trim() == %q).focus()`, label))
	b.runActions(chromedp.KeyEvent(kb.Enter))
}

// locateControl returns the viewport coordinates of the center of the last link or button with label.
func (b browserTab) locateControl(label string) (x, y float64) {
	b.t.Helper()
	b.waitForText("a, button", label)
	center := runAction(b, chromedp.Evaluate[[2]float64](fmt.Sprintf(`(() => {
		const control = [...document.querySelectorAll("a, button")].findLast((e) => e.innerText.trim() == %q);
		control.scrollIntoView({ block: "nearest" });
		const { x, y, width, height } = control.getBoundingClientRect();
		return [x + width / 2, y + height / 2];
	})()`, label)))
	return center[0], center[1]
}

// expectTrue evaluates the JavaScript condition once.
func (b browserTab) expectTrue(condition string) {
	b.t.Helper()
	if result := b.evaluate(condition); result != "true" {
		b.t.Errorf("%s is %s", condition, result)
	}
}

// waitUntilTrue waits until the JavaScript condition is true on a loaded page.
func (b browserTab) waitUntilTrue(condition string) {
	b.t.Helper()
	b.waitForResult(condition, "String("+condition+")", "true")
}

func (b browserTab) resize(width, height int64) {
	b.runActions(chromedp.EmulateViewport(width, height))
}

func (b browserTab) setColorScheme(scheme string) {
	b.t.Helper()
	features := []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}
	if _, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: features}); err != nil {
		b.t.Fatal(err)
	}
}

// unnamedControlsScript lists the controls that have no accessible name.
const unnamedControlsScript = `[...document.querySelectorAll("input:not([type=hidden]), select, textarea, button, a")]
	.filter((e) => !e.labels?.length && !e.ariaLabel && !e.matches(":is(a, button):not(:empty)")).map((e) => e.outerHTML)`

// checkRendering checks the page in light mode, in dark mode and in a narrow window.
func (b browserTab) checkRendering(name string) {
	b.t.Helper()
	if unnamed := b.evaluate(unnamedControlsScript); unnamed != "" {
		b.t.Errorf("%s has controls without a label: %s", name, unnamed)
	}
	for _, mode := range []struct {
		suffix, scheme, background string
		width                      int64
	}{
		{"-narrow", "light", "rgb(255, 255, 255)", 390},
		{"-dark", "dark", "rgb(22, 25, 29)", 1280},
		{"", "light", "rgb(255, 255, 255)", 1280},
	} {
		b.setColorScheme(mode.scheme)
		b.resize(mode.width, 800)
		if background := b.evaluate("getComputedStyle(document.body).backgroundColor"); background != mode.background {
			b.t.Errorf("%s%s has the background color %s", name, mode.suffix, background)
		}
		if b.evaluate("document.documentElement.scrollWidth > innerWidth") == "true" {
			b.t.Errorf("%s%s is wider than its window", name, mode.suffix)
		}
		if *screenshotDirectory != "" {
			path := filepath.Join(*screenshotDirectory, name+mode.suffix+".png")
			if err := os.WriteFile(path, runAction(b, chromedp.FullScreenshot(100)), 0o600); err != nil {
				b.t.Fatal(err)
			}
		}
	}
}
