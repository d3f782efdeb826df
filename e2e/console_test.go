package e2e

import (
	"fmt"
	"html"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"whybot/adapters/web/console"
	"whybot/bot"
	"whybot/bot/editor"
	"whybot/internal/textfile"
	"whybot/rules/draft"
	"whybot/store/db"
	"whybot/store/thread"
)

// consoleClient is an HTTP client of the console. It follows no redirect.
type consoleClient struct {
	installation
	baseURL string
	header  http.Header
}

func serveConsole(in installation, args ...string) consoleClient {
	return consoleClient{in, "http://" + in.startProcess(append([]string{"serve"}, args...)...).address, http.Header{}}
}

// serveConsoleInProcess is serveConsole without the start of a process, and without the server's limit on the size of a request.
func serveConsoleInProcess(t testing.TB) consoleClient {
	t.Helper()
	a := consoleClient{installation: newInstallation(t), header: http.Header{}}
	server := httptest.NewServer(console.New(bot.New(a.openStore(), slog.New(slog.DiscardHandler))))
	t.Cleanup(server.Close)
	a.baseURL = server.URL
	return a
}

func (a consoleClient) withHeader(name, value string) consoleClient {
	a.header = a.header.Clone()
	a.header.Set(name, value)
	return a
}

type consolePage struct {
	*http.Response
	t    testing.TB
	body string
}

// request sends a GET or, if form is not empty, a POST. form alternates names and values.
func (a consoleClient) request(path string, form ...string) consolePage {
	a.t.Helper()
	method, values := http.MethodGet, url.Values{}
	for i := 0; i < len(form); i += 2 {
		method = http.MethodPost
		values.Add(form[i], form[i+1])
	}
	request, _ := http.NewRequestWithContext(a.t.Context(), method, a.baseURL+"/console/"+path, strings.NewReader(values.Encode()))
	request.Header = a.withHeader("Content-Type", "application/x-www-form-urlencoded").header
	response, err := http.DefaultTransport.RoundTrip(request)
	if err != nil {
		a.t.Fatal(err)
	}
	defer response.Body.Close()
	body, _ := io.ReadAll(response.Body)
	return consolePage{response, a.t, string(body)}
}

func (a consoleClient) followRedirect(page consolePage) consolePage {
	a.t.Helper()
	return a.request(strings.TrimPrefix(page.expectResponse(http.StatusSeeOther).Header.Get("Location"), console.Root))
}

func (p consolePage) expectResponse(status int, parts ...string) consolePage {
	p.t.Helper()
	if p.StatusCode != status {
		p.t.Fatalf("%s: got %d, expected %d:\n%s", p.Request.URL, p.StatusCode, status, p.body)
	}
	expectContains(p.t, html.UnescapeString(strings.ReplaceAll(p.body, "</span>", "")), parts...)
	return p
}

func (p consolePage) expectAbsent(part string) {
	p.t.Helper()
	if strings.Contains(p.body, part) {
		p.t.Errorf("%s shows %q", p.Request.URL, part)
	}
}

func (a consoleClient) createSignInToken() string {
	_, pass, _ := strings.Cut(strings.TrimSpace(a.runCommand("", "console")), "pass=")
	return pass
}

func (a consoleClient) signIn(name string) consoleClient {
	a.t.Helper()
	a.env = append(slices.Clone(a.env), "SUDO_USER="+name)
	cookie := a.request("sign-in", "pass", a.createSignInToken()).expectResponse(http.StatusSeeOther).Cookies()[0]
	return a.withHeader("Cookie", cookie.Name+"="+cookie.Value)
}

// openStore is for states that the command line cannot create, or only slowly.
func (a consoleClient) openStore() *db.DB {
	a.t.Helper()
	var address string
	for _, variable := range a.env {
		if value, found := strings.CutPrefix(variable, "WHYBOT_DB="); found {
			address = value
		}
	}
	store, err := db.Open(a.t.Context(), address)
	a.requireNoError(err)
	a.t.Cleanup(func() { _ = store.Close() })
	return store
}

func (a consoleClient) requireNoError(err error) {
	a.t.Helper()
	if err != nil {
		a.t.Fatal(err)
	}
}

// storeCases stores cases. The paste of each is its error signature.
func (a consoleClient) storeCases(cases ...thread.Case) {
	a.t.Helper()
	var change thread.Change
	for i, c := range cases {
		if c.ID, c.Thread = thread.MessageKey(fmt.Sprint("case", i)), thread.MessageKey(fmt.Sprint("case", i)); c.OpenedAt.IsZero() {
			c.OpenedAt = time.Now()
		}
		change.Cases = append(change.Cases, c)
		files := []textfile.File{{Text: c.ErrorSignature}}
		change.Pastes = append(change.Pastes, thread.Paste{ID: c.ID, Thread: c.ID, Case: c.ID, ReceivedAt: c.OpenedAt, Files: files})
	}
	a.requireNoError(a.openStore().ApplyChange(a.t.Context(), change))
}

func buildRuleWithTitle(title string) string {
	return strings.Replace(editor.NewRuleTemplate, "Scratch is down", title, 1)
}

func TestConsoleSignIn(t *testing.T) {
	t.Parallel()
	anonymous := serveConsole(newInstallation(t))
	anonymous.runCommand(editor.NewRuleTemplate, "rules", "put", "-")
	pass := anonymous.createSignInToken()
	for _, a := range []consoleClient{anonymous, anonymous.withHeader("Cookie", "whybot_session="+pass)} {
		for _, path := range []string{"", "rules", "rules/scratch-is-down", "new", "export", "history", "gaps", "nothing", "rules/a/confirm"} {
			a.request(path).expectResponse(http.StatusUnauthorized, "/whybot console").expectAbsent("scratch-is-down")
		}
		for _, path := range []string{"preview", "backtest", "save", "scope", "rules/scratch-is-down"} {
			a.request(path, "yaml", buildRuleWithTitle("Mine"), "operation", "remove", "version", "1").expectResponse(http.StatusUnauthorized)
		}
	}

	for range 2 { // as a chat client's preview does
		if page := anonymous.request("sign-in?pass="+pass).expectResponse(http.StatusOK, pass, "<button"); len(page.Cookies()) > 0 {
			t.Error("a GET request created a session")
		}
	}
	cookie := anonymous.request("sign-in", "pass", pass).expectResponse(http.StatusSeeOther).Cookies()[0]
	if !cookie.HttpOnly || cookie.SameSite != http.SameSiteLaxMode || cookie.Secure {
		t.Errorf("unexpected cookie %s", cookie)
	}
	anonymous.request("sign-in", "pass", pass).expectResponse(http.StatusUnauthorized, "has been used")
	a := anonymous.withHeader("Cookie", cookie.Name+"="+cookie.Value)
	a.request("sign-in", "pass", pass).expectResponse(http.StatusSeeOther)
	a.request("export").expectResponse(http.StatusOK, editor.NewRuleTemplate)
	a.request("nothing").expectResponse(http.StatusNotFound)
	a.request("sign-out", "", "").expectResponse(http.StatusSeeOther)
	a.request("export").expectResponse(http.StatusUnauthorized)

	a, pass = anonymous.signIn("first"), anonymous.createSignInToken()
	store := a.openStore()
	a.requireNoError(store.DeleteExpired(t.Context(), time.Now().Add(time.Hour), 24*time.Hour))
	anonymous.request("sign-in", "pass", pass).expectResponse(http.StatusUnauthorized, "has expired")
	a.request("").expectResponse(http.StatusOK)
	a.requireNoError(store.DeleteExpired(t.Context(), time.Now().Add(13*time.Hour), 24*time.Hour))
	a.request("").expectResponse(http.StatusUnauthorized)
}

func TestConsoleBehindProxy(t *testing.T) {
	t.Parallel()
	a := serveConsole(newInstallation(t), "--public-url", "https://Whybot.example.org:443/")
	if cookie := a.request("sign-in", "pass", a.createSignInToken()).expectResponse(http.StatusSeeOther).Cookies()[0]; !cookie.Secure {
		t.Errorf("unexpected cookie %s", cookie)
	}
	a = a.signIn("first")
	for _, crossOrigin := range []consoleClient{
		a.withHeader("Sec-Fetch-Site", "cross-site"), a.withHeader("Sec-Fetch-Site", "same-site"),
		a.withHeader("Origin", "https://other.example.org"), a.withHeader("Origin", "null"),
	} {
		crossOrigin.request("save", "yaml", editor.NewRuleTemplate).expectResponse(http.StatusForbidden)
		crossOrigin.request("sign-in", "pass", "any").expectResponse(http.StatusForbidden)
	}
	a.request("history").expectResponse(http.StatusOK, "Nothing has been changed")
	a.withHeader("Origin", "https://whybot.example.org").request("save", "yaml", editor.NewRuleTemplate).expectResponse(http.StatusSeeOther)

	for _, path := range []string{"", "export", "sign-in", "nothing", "static/editor.js"} {
		header := a.withHeader("Sec-Fetch-Site", "none").request(path).Header
		for name, expected := range map[string]string{
			"Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self';",
			"Cache-Control":           "no-store", "Referrer-Policy": "no-referrer", "X-Content-Type-Options": "nosniff",
		} {
			expectContains(t, header.Get(name), expected)
		}
	}
}

func TestConsoleEscapesUserText(t *testing.T) {
	t.Parallel()
	const htmlText = `</textarea><img src=x>"`
	a := serveConsole(newInstallation(t)).signIn(htmlText)
	a.storeCases(thread.Case{ErrorSignature: "ERROR: tile is bent " + htmlText},
		thread.Case{ErrorSignature: "ERROR: tile is bent in secret", IsPrivate: true})
	rule := fmt.Sprintf("- id: bent\n  cause: site.bent\n  match: tile is bent\n  title: '%s'\n  examples:\n"+
		"    fires: ['tile is bent %[1]s']\n    quiet: [fine]\n", htmlText)
	for _, page := range []consolePage{
		a.request("gaps"), a.request("new?case=case0"),
		a.request("preview", "yaml", rule, "paste", "tile is bent "+htmlText),
		a.request("backtest", "yaml", rule).expectResponse(http.StatusOK, "2 of the 2", "private"),
		a.request("save", "yaml", rule+"  '"+htmlText+"': 1\n"),
		a.followRedirect(a.request("save", "yaml", rule, "note", htmlText)),
		a.request("scope", "yaml", rule, "changed", "expires", "expires", htmlText), a.request("rules/bent/confirm?operation=remove&version=1"),
		a.request("rules?words=bent"), a.request("rules?words=" + url.QueryEscape(htmlText)), a.request("history"),
		a.request("sign-in?pass=" + url.QueryEscape(htmlText)),
	} {
		page.expectResponse(page.StatusCode, "<img src=x>").expectAbsent("<img src=x>")
		page.expectAbsent("in secret")
	}
	a.request("new?case=case1").expectResponse(http.StatusNotFound).expectAbsent("in secret")
	a.request("preview", "paste", strings.Repeat("x", 2<<20)).expectResponse(http.StatusRequestEntityTooLarge, "too large")
}

func TestConsoleDetectsConflictingSaves(t *testing.T) {
	t.Parallel()
	anonymous := serveConsoleInProcess(t)
	first, second := anonymous.signIn("first"), anonymous.signIn("second")
	first.request("save", "yaml", editor.NewRuleTemplate).expectResponse(http.StatusSeeOther)
	second.request("save", "yaml", buildRuleWithTitle("Also new")).expectResponse(http.StatusConflict)
	first.request("save", "yaml", buildRuleWithTitle("Theirs"), "base", "scratch-is-down 1").expectResponse(http.StatusSeeOther)
	second.request("save", "yaml", buildRuleWithTitle("Mine"), "base", "scratch-is-down 1").
		expectResponse(http.StatusConflict, "first (command line)", "+  title: Theirs", "+  title: Mine")
	second.request("rules/scratch-is-down", "operation", "rollback", "version", "1").
		expectResponse(http.StatusUnprocessableEntity, "changed after you opened it")
	expectContains(t, anonymous.runCommand("", "rules", "export"), "Theirs")
	second.request("save", "yaml", buildRuleWithTitle("Mine"), "base", "scratch-is-down 1", "base", "scratch-is-down 2").
		expectResponse(http.StatusSeeOther)
	expectContains(t, anonymous.runCommand("", "rules", "history"), "by second (command line)", "+  title: Mine")

	first.request("rules/scratch-is-down", "operation", "remove", "version", "3").expectResponse(http.StatusSeeOther)
	second.request("save", "yaml", buildRuleWithTitle("Still mine"), "base", "scratch-is-down 3").
		expectResponse(http.StatusConflict, "removed scratch-is-down")
	second.request("save", "yaml", buildRuleWithTitle("New again")).expectResponse(http.StatusSeeOther)
}

func TestConsoleUpdatesRules(t *testing.T) {
	t.Parallel()
	a := serveConsoleInProcess(t).signIn("first")
	a.runCommand(editor.NewRuleTemplate, "rules", "put", "-")
	for i, step := range []struct{ operation, value, search string }{
		{"shadow", "", "state=shadow"}, {"disable", "", "state=disabled"}, {"enable", "", "state=live"},
		{"scope", "m100", "cluster=m100"}, {"scope", "", "cluster=yggdrasil"},
		{"expire", "2001-01-01", "state=expired"}, {"expire", "", "state=live"},
		{"remove", "", ""}, {"rollback", "", "origin=stored"},
	} {
		a.request("rules/scratch-is-down", "operation", step.operation, "value", step.value, "version", fmt.Sprint(i+1)).
			expectResponse(http.StatusSeeOther)
		if step.search != "" {
			a.request("rules?words=scratch-is&"+step.search).expectResponse(http.StatusOK, "Scratch is down")
			a.request("rules/scratch-is-down").expectResponse(http.StatusOK)
		} else {
			a.request("rules/scratch-is-down").expectResponse(http.StatusOK, "Saving stores the rule again", "Scratch is down")
			a.request("history?rule=scratch-is-down").expectResponse(http.StatusOK, "was removed", "Roll back")
		}
	}
	a.request("rules/scratch-is-down", "operation", "expire", "value", "soon", "version", "10").
		expectResponse(http.StatusUnprocessableEntity, "must be a date")
	a.request("preview", "yaml", editor.NewRuleTemplate+"  status: shadow\n").
		expectResponse(http.StatusOK, "Shadow rule", "We are working on it")

	a.request("preview", "yaml", editor.NewRuleTemplate, "base", "port-in-use 0").expectResponse(http.StatusOK, "leaves port-in-use unchanged")

	a.request("rules/port-in-use", "operation", "disable").expectResponse(http.StatusSeeOther)
	a.request("rules?words=port-in-use").expectResponse(http.StatusOK, "overrides built-in").expectAbsent(`data-state="live"`)
	a.request("preview", "yaml", "- id: port-in-use\n  status: disabled\n").expectResponse(http.StatusOK, "only disables")
	a.runCommand("", "rules", "expire", "port-in-use", "2001-01-01")
	a.request("rules/port-in-use").expectResponse(http.StatusOK, `value="disable"`)
	a.request("rules/port-in-us").expectResponse(http.StatusNotFound, "did you mean port-in-use")
}

func TestConsolePreviewsOneOfSeveralRules(t *testing.T) {
	t.Parallel()
	a, both := serveConsoleInProcess(t).signIn("first"), editor.NewRuleTemplate+widgetRule
	a.request("preview", "yaml", both).expectResponse(http.StatusOK, "All 2 rules", "preview is of scratch-is-down", "id: widget")
	a.request("preview", "yaml", both, "paste", unknownError).
		expectResponse(http.StatusOK, "preview is of widget", "17").expectAbsent("From another rule")
	a.request("preview", "yaml", both, "base", "widget 0").
		expectResponse(http.StatusOK, "preview is of widget").expectAbsent("a separate rule")
	a.request("preview", "yaml", widgetRule).expectAbsent("preview is of")
}

func TestConsolePreviewAgreesWithSave(t *testing.T) {
	t.Parallel()
	a := serveConsoleInProcess(t).signIn("first")
	todo := strings.Replace(editor.NewRuleTemplate, "Submit the job again once scratch is back.", `"`+draft.PlaceholderFix+`"`, 1)
	for text, message := range map[string]string{
		todo: "replace the draft's TODO",
		editor.NewRuleTemplate + "  expires: soon\n": "must be a date",
	} {
		a.request("preview", "yaml", text).expectResponse(http.StatusOK, message).expectAbsent("passes")
		a.request("save", "yaml", text).expectResponse(http.StatusUnprocessableEntity, message)
	}
	for i, c := range []struct{ expires, effect string }{
		{"Friday", "is live on all clusters until 2"}, {"Friday 17:00", " 17:00."}, {"2001-01-01", "has expired, so it has no effect"},
	} {
		form := []string{"yaml", editor.NewRuleTemplate + "  expires: " + c.expires + "\n", "base", fmt.Sprint("scratch-is-down ", i)}
		a.request("preview", form...).expectResponse(http.StatusOK, "passes", c.effect)
		a.followRedirect(a.request("save", form...)).expectResponse(http.StatusOK, "is saved", c.effect)
	}
	a.request("preview", "yaml", editor.NewRuleTemplate).expectResponse(http.StatusOK, "is not the one that you opened")
}

func TestConsoleWarnsBeforeAndAfterSave(t *testing.T) {
	t.Parallel()
	a := serveConsoleInProcess(t).signIn("first")
	withBuiltinID := strings.Replace(editor.NewRuleTemplate, "scratch-is-down", "port-in-use", 1)
	a.request("preview", "yaml", withBuiltinID).expectResponse(http.StatusOK, "is the id of a built-in rule")
	a.request("preview", "yaml", withBuiltinID, "base", "port-in-use 0").expectAbsent("is the id of")

	const tooWide = "- {id: wide, cause: site.wide, match: error, title: Wide, examples: {fires: [an error], quiet: [fine]}}\n"
	a.request("preview", "yaml", tooWide).expectResponse(http.StatusOK, "wide outranks")
	a.followRedirect(a.request("save", "yaml", editor.NewRuleTemplate+tooWide)).
		expectResponse(http.StatusOK, "2 rules were saved", "wide outranks")
}

func TestConsoleBacktestShowsChangedFix(t *testing.T) {
	t.Parallel()
	a := serveConsoleInProcess(t).signIn("first")
	longFix := strings.Repeat("Wait. ", 100)
	buildRule := func(word string) string {
		return strings.Replace(editor.NewRuleTemplate, "Submit the", longFix+word+" the", 1)
	}
	a.request("save", "yaml", buildRule("Submit")).expectResponse(http.StatusSeeOther)
	a.storeCases(thread.Case{ErrorSignature: "ls: /scratch/a: Transport endpoint is not connected"})
	a.request("backtest", "yaml", buildRule("Requeue")).expectResponse(http.StatusOK, "<del>", "Submit the job", "<ins>", "Requeue the job")
}

func TestConsoleAppliesRepeatedUpdateOnce(t *testing.T) {
	t.Parallel()
	a := serveConsoleInProcess(t).signIn("first")
	for i, title := range []string{"One", "Two", "Three"} {
		a.request("save", "yaml", buildRuleWithTitle(title), "base", fmt.Sprint("scratch-is-down ", i)).expectResponse(http.StatusSeeOther)
	}
	a.request("rules/scratch-is-down/confirm?operation=rollback&version=3").expectResponse(http.StatusOK, "-  title: Three", "+  title: Two")
	pages := make([]consolePage, 4)
	var requests sync.WaitGroup
	for i := range pages {
		requests.Go(func() { pages[i] = a.request("rules/scratch-is-down", "operation", "rollback", "version", "3") })
	}
	requests.Wait()
	for _, page := range pages {
		a.followRedirect(page).expectResponse(http.StatusOK, "Version 4 is saved", "title: Two")
	}
	a.request("rules/scratch-is-down", "operation", "remove", "version", "3").expectResponse(http.StatusUnprocessableEntity, "was changed")
}

func TestConsolePaginatesHistory(t *testing.T) {
	t.Parallel()
	a := serveConsoleInProcess(t).signIn("first")
	var versions []db.RuleVersion
	for i := range 32 {
		versions = append(versions, db.RuleVersion{Rule: "scratch-is-down", YAML: buildRuleWithTitle(fmt.Sprint("Try ", i))})
	}
	a.requireNoError(a.openStore().SaveRules(t.Context(), 0, versions))
	a.request("history").expectResponse(http.StatusOK, "Version 32 ", "Version 3 ", "from=2").expectAbsent("Version 2 ")
	a.request("history?from=2").expectResponse(http.StatusOK, "Version 2 ", "Version 1 ").expectAbsent("Older changes")
}

func TestConsoleOverviewCounts(t *testing.T) {
	t.Parallel()
	a := serveConsoleInProcess(t).signIn("first")
	a.runCommand(editor.NewRuleTemplate+"  status: shadow\n", "rules", "put", "-")
	a.storeCases(
		thread.Case{State: thread.Solved, Rule: "lucky", Cause: "site.luck", RejectedRules: []string{"unlucky"}},
		thread.Case{State: thread.Answered, Rule: "lucky", Cause: "site.luck", IsPrivate: true},
		thread.Case{State: thread.Answered, RejectedRules: []string{"unlucky"}},
		thread.Case{State: thread.Removed, Rule: "unlucky", Cause: "site.mishap"},
		thread.Case{State: thread.Unanswered, Rule: "muted", ShadowedRules: []string{"scratch-is-down"}},
		thread.Case{State: thread.CommandAnswered},
		thread.Case{State: thread.Solved, Rule: "lucky", Cause: "site.luck", OpenedAt: time.Now().AddDate(0, 0, -40)},
	)
	readOverviewText := func(path string) string {
		return stripFormatting(htmlTagPattern.ReplaceAllString(a.request(path).expectResponse(http.StatusOK).body, " "))
	}
	expectContains(t, readOverviewText(""), "Cases 5 in 30 days", "Answered 80 4 of 5", "Solved 33 1 of 3 votes", "site luck 2 site mishap 1",
		"unlucky 3 0 of 3 0 56 lucky 2 1 of 1 21 100", "scratch is down 1 1")
	expectContains(t, readOverviewText("?range=year"), "Cases 6 in 52 weeks")
}

var htmlTagPattern = regexp.MustCompile(`<[^>]*>`)

// BenchmarkConsole has all its cases within the 30 days of the overview, and one in ten is a gap.
func BenchmarkConsole(b *testing.B) {
	a := serveConsole(newInstallation(b)).signIn("first")
	cases := make([]thread.Case, 100_000)
	for i := range cases {
		rule := fmt.Sprint("rule-", i%301)
		cases[i] = thread.Case{State: []thread.State{thread.Answered, thread.Solved}[i%2], Rule: rule, Cause: fmt.Sprint("cause.", i%43)}
		if i%10 == 0 {
			cases[i] = thread.Case{State: thread.Unanswered, ErrorSignature: "ERROR: tile is bent in " + rule}
		}
		cases[i].OpenedAt = time.Now().Add(-time.Duration(len(cases)-i) * 25 * time.Second)
	}
	a.storeCases(cases...)
	for _, page := range [][]string{{""}, {"gaps"}, {"rules"}, {"rules/port-in-use"}, {"preview", "yaml", editor.NewRuleTemplate}} {
		b.Run("/"+page[0], func(b *testing.B) {
			a.request(page[0], page[1:]...)
			for b.Loop() {
				a.request(page[0], page[1:]...).expectResponse(http.StatusOK)
			}
		})
	}
}
