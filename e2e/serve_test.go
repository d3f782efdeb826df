package e2e

import (
	"net/http"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"whybot/internal/testing/fakechat"
)

func TestServeAppliesCommandLineChangesImmediately(t *testing.T) {
	t.Parallel()
	c := startChatFixture(t, fakechat.NewMattermost(t))
	expectContains(t, c.runSlashCommand("/whynode cpu116"), "EPYC")
	c.runCommand("", "cluster", "import", "twin", "../deploy/samples/clusters/yggdrasil")
	expectContains(t, c.runSlashCommand("/whynode cpu116"), "More than one cluster", "/whynode cpu116 on twin")
	expectNotContains(t, c.sendAndWait(message{Text: loadSamplePastes(t)[0].Text}).Text, "EPYC")

	c.runCommand(widgetRule, "rules", "put", "-")
	expectContains(t, c.runSlashCommand("/whybot diagnose "+unknownError), "Widget 17 is askew")
	expectContains(t, c.runAdminCommand("rules history widget"), "command line")

	c.runAdminCommand("channel cluster twin")
	c.runCommand("", "cluster", "remove", "twin")
	expectContains(t, c.runAdminCommand("channel"), "inferred from each paste")
}

func TestServeExportsMetricsOfBothPlatforms(t *testing.T) {
	t.Parallel()
	slack, mattermost := fakechat.NewSlack(t, true), fakechat.NewMattermost(t)
	c := startChatFixture(t, slack, mattermost.Env()...)
	c.sendAndWait(message{Text: quotaError})
	c.Chat = mattermost
	c.SetBotAddresses(c.address)
	c.ClickButton(fakechat.Requester, c.sendAndWait(message{Text: quotaError}), "That solved it")
	c.waitUntilIdle()
	expectContains(t, httpGet(t, c.address, "/healthz"), "ok")
	expectContains(t, httpGet(t, c.address, "/metrics"), `whybot_messages_total{outcome="answered",platform="slack"} 1`,
		`whybot_answers_total{cause="storage.quota"} 2`, `whybot_feedback_total{action="solved"} 1`, `whybot_sync_age_seconds{cluster="m100"}`)
}

func TestConsoleSessionEndsWithAdminRole(t *testing.T) {
	runOnFakeServers(t, func(_ *testing.T, c *chatFixture, _ fakechat.FakeServer) {
		createToken := func() string {
			return regexp.MustCompile(`pass=(\w{26})`).FindStringSubmatch(c.runAdminCommand("console"))[1]
		}
		formerAdmin, unusedToken := consoleClient{c.installation, "http://" + c.address, http.Header{}}, createToken()
		cookie := formerAdmin.request("sign-in", "pass", createToken()).expectResponse(http.StatusSeeOther).Cookies()[0]
		formerAdmin = formerAdmin.withHeader("Cookie", cookie.Name+"="+cookie.Value)
		formerAdmin.request("rules").expectResponse(http.StatusOK)

		c.stop()
		c.env = append(c.env, "WHYBOT_ADMINS="+c.UserID(fakechat.OtherUser))
		c.startServer()
		formerAdmin.baseURL = "http://" + c.address
		formerAdmin.request("rules").expectResponse(http.StatusUnauthorized)
		formerAdmin.request("sign-in", "pass", unusedToken).expectResponse(http.StatusUnauthorized)
	})
}

func TestRulesPutDetectsConflictWithSameAuthorAndPath(t *testing.T) {
	t.Parallel()
	in, directory := newInstallation(t), t.TempDir()
	putRule := func(ruleText, titleWord string) string {
		writeFile(t, directory, "rule.yaml", strings.Replace(ruleText, "askew", titleWord, 1))
		output, _ := in.newCommand("rules", "put", filepath.Join(directory, "rule.yaml")).CombinedOutput()
		return string(output)
	}
	putRule(widgetRule, "askew")
	first, second := in.runCommand("", "rules", "show", "widget"), in.runCommand("", "rules", "show", "widget")
	expectContains(t, putRule(first, "bent"), "Saved widget as version 2")
	expectContains(t, putRule(second, "crooked"), "nothing was saved", "saved version 2")
	expectContains(t, putRule(first, "warped"), "Saved widget as version 3")

	in.runCommand("", "rules", "remove", "widget")
	expectContains(t, putRule(first, "warped"), "nothing was saved", "removed widget")
	expectContains(t, putRule(widgetRule, "askew"), "Saved widget", "restores it")
}
