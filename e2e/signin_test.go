package e2e

import (
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"strings"
	"testing"

	"whybot/internal/testing/fakechat"
	"whybot/internal/testing/pgtest"
)

// cookieClient is an HTTP client of the bot's public URL that stores cookies as a browser does. It follows no redirect.
type cookieClient struct {
	t      *testing.T
	client *http.Client
	// origin is the Origin header of a POST request.
	publicURL, origin string
}

func newCookieClient(t *testing.T, publicURL string, transport http.RoundTripper) cookieClient {
	jar, _ := cookiejar.New(nil) // it never fails
	return cookieClient{t: t, publicURL: publicURL, origin: publicURL, client: &http.Client{
		Transport: transport, Jar: jar, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}
}

// sendRequest requests path under /console/, with POST unless form is nil.
func (b cookieClient) sendRequest(path string, form url.Values) consolePage {
	b.t.Helper()
	request, _ := http.NewRequestWithContext(b.t.Context(), http.MethodGet, b.publicURL+"/console/"+path, strings.NewReader(form.Encode()))
	if form != nil {
		request.Method = http.MethodPost
		request.Header = http.Header{"Origin": {b.origin}, "Content-Type": {"application/x-www-form-urlencoded"}}
	}
	response, err := b.client.Do(request)
	if err != nil {
		b.t.Fatal(err)
	}
	defer response.Body.Close()
	body, _ := io.ReadAll(response.Body)
	return consolePage{response, b.t, string(body)}
}

// requestSignInForm runs `/whybot console` as Admin, opens the link with browser, and returns the form that redeems it.
func requestSignInForm(c *chatFixture, browser cookieClient) url.Values {
	c.t.Helper()
	link := urlPattern.FindString(c.runAdminCommand("console"))
	secret, isPublic := strings.CutPrefix(link, browser.publicURL+"/console/sign-in?pass=")
	if !isPublic {
		c.t.Fatalf("expected a sign-in link under %s, actual %q", browser.publicURL, link)
	}
	browser.sendRequest("sign-in?pass="+secret, nil).expectResponse(http.StatusOK, secret)
	return url.Values{"pass": {secret}}
}

func findPublicURL(chat fakechat.Chat) (publicURL string) {
	for _, variable := range chat.Env() {
		if value, found := strings.CutPrefix(variable, "WHYBOT_PUBLIC_URL="); found {
			publicURL = value
		}
	}
	return publicURL
}

func TestSignInAndVotesThroughMattermost(t *testing.T) {
	t.Parallel()
	t.Run("SQLite", func(t *testing.T) {
		t.Parallel()
		runSignInScenarios(t, func(*testing.T) []string { return nil })
	})
	t.Run("PostgreSQL", func(t *testing.T) {
		t.Parallel()
		postgres := pgtest.Start(t)
		runSignInScenarios(t, func(t *testing.T) []string { return []string{"WHYBOT_DB=" + postgres.CreateDatabase(t)} })
	})
}

// runSignInScenarios calls createStore for the environment variables that select a new store.
func runSignInScenarios(t *testing.T, createStore func(*testing.T) []string) {
	for name, newServer := range mattermostFactories {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			c := startChatFixture(t, newServer(t), createStore(t)...)
			checkSignInAndVotes(t, c, newCookieClient(t, findPublicURL(c.Chat), http.DefaultTransport))
		})
	}
	t.Run("FakeBehindTLSProxy", func(t *testing.T) {
		t.Parallel()
		server := fakechat.NewMattermost(t)
		proxy := server.EnableTLS(t)
		c := startChatFixture(t, server, createStore(t)...)
		buttonURL, _ := server.BuildClickRequest(fakechat.Requester, c.sendAndWait(message{Text: oomError}), "Remove", "")
		dialog := c.RunCommand(fakechat.Admin, fakechat.HelpChannel, "/whybot rules add").Dialog
		if buttonURL != proxy.URL+"/mattermost/buttons" || dialog.URL() != proxy.URL+"/mattermost/dialogs" {
			t.Errorf("expected callback URLs under %s, actual %s and %s", proxy.URL, buttonURL, dialog.URL())
		}
		checkSignInAndVotes(t, c, newCookieClient(t, proxy.URL, proxy.Client().Transport))
	})
}

func checkSignInAndVotes(t *testing.T, c *chatFixture, browser cookieClient) {
	expectNotContains(t, c.RunCommand(fakechat.Staff, fakechat.HelpChannel, "/whybot console").Text, "pass=")
	form := requestSignInForm(c, browser)
	browser.sendRequest("", nil).expectResponse(http.StatusUnauthorized)
	checkCrossOriginIsRejected(browser, "sign-in", form)
	cookie := browser.sendRequest("sign-in", form).expectResponse(http.StatusSeeOther).Cookies()[0]
	if !cookie.HttpOnly || cookie.Secure != strings.HasPrefix(browser.publicURL, "https:") {
		t.Errorf("unexpected cookie for %s: %s", browser.publicURL, cookie)
	}
	secondBrowser := newCookieClient(t, browser.publicURL, browser.client.Transport)
	secondBrowser.sendRequest("sign-in", form).expectResponse(http.StatusUnauthorized)

	checkVotesAreCounted(t, c, browser)
	checkCrossOriginIsRejected(browser, "save", url.Values{"yaml": {widgetRule}})
	browser.sendRequest("save", url.Values{"yaml": {widgetRule}}).expectResponse(http.StatusSeeOther)
	expectContains(t, c.runAdminCommand("rules history widget"), c.UserID(fakechat.Admin))

	// Signing out ends the session in the store, and no other session.
	secondBrowser.sendRequest("sign-in", requestSignInForm(c, secondBrowser)).expectResponse(http.StatusSeeOther)
	signOut := browser.sendRequest("sign-out", url.Values{}).expectResponse(http.StatusSeeOther)
	if cookies := browser.client.Jar.Cookies(signOut.Request.URL); len(cookies) > 0 {
		t.Errorf("expected no cookie after signing out, actual %v", cookies)
	}
	browser.client.Jar.SetCookies(signOut.Request.URL, []*http.Cookie{cookie})
	browser.sendRequest("", nil).expectResponse(http.StatusUnauthorized)

	// A session survives a restart, unless its owner has been removed from the admins.
	unusedForm := requestSignInForm(c, browser)
	c.restartServer()
	secondBrowser.sendRequest("", nil).expectResponse(http.StatusOK)
	c.restartServer("WHYBOT_ADMINS=" + c.UserID(fakechat.Staff))
	secondBrowser.sendRequest("", nil).expectResponse(http.StatusUnauthorized)
	browser.sendRequest("sign-in", unusedForm).expectResponse(http.StatusUnauthorized)
}

// checkCrossOriginIsRejected posts form from origins that differ from the public URL in their host or scheme.
func checkCrossOriginIsRejected(browser cookieClient, path string, form url.Values) {
	browser.t.Helper()
	otherScheme := strings.NewReplacer("https:", "http:", "http:", "https:").Replace(browser.publicURL)
	for _, browser.origin = range []string{"https://other.example.org", "null", otherScheme} {
		browser.sendRequest(path, form).expectResponse(http.StatusForbidden)
	}
}

func checkVotesAreCounted(t *testing.T, c *chatFixture, browser cookieClient) {
	solved, rejected := c.sendAndWait(message{Text: quotaError}), c.sendAndWait(message{Text: importError})
	expectContains(t, c.ClickButton(fakechat.OtherUser, solved, "Not it").Text, "Only the asker and staff")
	c.ClickButton(fakechat.Requester, solved, "That solved it")
	c.ClickButton(fakechat.Staff, rejected, "Not it")
	c.waitForPost(fakechat.HelpChannel, solved.Thread, "That solved it.")
	c.waitForPost(fakechat.HelpChannel, rejected.Thread, "Not the cause")
	overview := browser.sendRequest("", nil).expectResponse(http.StatusOK).body
	expectContains(t, stripFormatting(htmlTagPattern.ReplaceAllString(overview, " ")), "1 of 2 votes")
}
