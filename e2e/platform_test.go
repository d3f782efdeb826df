package e2e

import (
	"net/http"
	"net/http/httptest"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"whybot/internal/testing/fakechat"
)

type object = map[string]any

func TestSlackChecksSignatures(t *testing.T) {
	t.Parallel()
	slack := fakechat.NewSlack(t, false)
	c := startChatFixture(t, slack)
	const challenge = `{"type":"url_verification","challenge":"echo-me"}`
	if status, body := slack.PostSigned("/slack/events", challenge, fakechat.SigningSecret, time.Now()); status != 200 || body != "echo-me" {
		t.Errorf("url_verification: %d %q", status, body)
	}
	const forged = `{"event":{"type":"message","user":"U1","channel":"C","ts":"1.1","text":"Disk quota exceeded"}}`
	for _, path := range []string{"/slack/events", "/slack/commands", "/slack/interactions"} {
		if status, _ := slack.PostSigned(path, forged, "another secret", time.Now()); status != http.StatusUnauthorized {
			t.Errorf("%s with the wrong secret: %d", path, status)
		}
		if status, _ := slack.PostSigned(path, forged, fakechat.SigningSecret, time.Now().Add(-time.Hour)); status != http.StatusUnauthorized {
			t.Errorf("%s signed an hour ago: %d", path, status)
		}
		if status, _ := slack.PostSigned(path, strings.Repeat("x", 1<<20+1), fakechat.SigningSecret, time.Now()); status != 413 {
			t.Errorf("%s with a huge body: %d", path, status)
		}
	}
	c.expectAnsweredThreads()
}

func newSlackMessage(ts string, fields object) object {
	fields["type"], fields["user"], fields["channel"], fields["channel_type"], fields["ts"] = "message", "U1", "C", "channel", ts
	return fields
}

func TestSlackAcknowledgesUnknownEvents(t *testing.T) {
	t.Parallel()
	for _, socketMode := range []bool{true, false} {
		slack := fakechat.NewSlack(t, socketMode)
		c := startChatFixture(t, slack)
		slack.DeliverEvent(object{"type": "invented_next_year", "user": object{"id": "U1"}})
		unchanged := object{"user": "U1", "ts": "1.1", "text": quotaError}
		slack.DeliverEvent(newSlackMessage("1.2", object{"subtype": "message_changed", "message": unchanged, "previous_message": unchanged}))
		slack.DeliverEvent(newSlackMessage("1.3", object{"text": quotaError, "blocks": []object{{"type": "novelty", "text": object{"a": 1}}}}))
		c.expectAnsweredThreads("1.3")
	}
}

func TestSlackRichTextIsDecoded(t *testing.T) {
	t.Parallel()
	slack := fakechat.NewSlack(t, true)
	c := startChatFixture(t, slack)
	slack.DeliverEvent(newSlackMessage("1.1", object{
		"text": "*<http://a.sh|a.sh>*: *Disk quota* exceeded",
		"blocks": []object{{"type": "rich_text", "elements": []object{{"type": "rich_text_section", "elements": []object{
			{"type": "link", "url": "http://a.sh", "text": "a.sh", "style": object{"bold": true}}, {"type": "emoji", "name": "100"},
			{"type": "text", "text": " Disk quota", "style": object{"bold": true}}, {"type": "text", "text": " exceeded"},
		}}}}},
	}))
	c.waitForPost(fakechat.HelpChannel, "1.1", "a.sh:100: Disk quota exceeded")
}

func TestSlackSendsItsTokenToNoOtherHost(t *testing.T) {
	t.Parallel()
	other := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { t.Errorf("%s was fetched", r.URL) }))
	defer other.Close()
	slack := fakechat.NewSlack(t, true)
	c := startChatFixture(t, slack)
	upload := c.sendAndWait(message{Files: []fakechat.File{{Name: "log", Content: []byte(quotaError)}}}).Thread
	for ts, file := range map[string]object{
		"1.1": {"name": "a.txt", "url_private": other.URL + "/a"},
		"1.2": {"name": "b.txt", "url_private": slack.FileURL(upload + "-0"), "is_external": true},
		"1.3": {"id": upload + "-0", "file_access": "check_file_info"},
	} {
		slack.DeliverEvent(newSlackMessage(ts, object{"subtype": "file_share", "files": []object{file}}))
	}
	c.expectAnsweredThreads(upload, "1.3")
}

func TestFileTypeIsDetectedFromContent(t *testing.T) {
	runOnFakeServers(t, func(t *testing.T, c *chatFixture, s fakechat.FakeServer) {
		send := func(name, mediaType, content string) string {
			return c.sendAndWait(message{MentionsBot: true, Files: []fakechat.File{{Name: name, MediaType: mediaType,
				Content: []byte(content)}}}).Text
		}
		expectContains(t, send("job.lsf", "video/x-la-asf", quotaError), quotaAnswer)
		expectContains(t, send("job.sub", "image/vnd.dvb.subtitle", quotaError), quotaAnswer)
		expectContains(t, send("job.pdf", "application/pdf", "%PDF-1.4\n"+quotaError), "I read only text")
		s.InjectFaults(func(path string) fakechat.Fault {
			if strings.Contains(path, "/files/") {
				t.Error("a large video is downloaded")
			}
			return fakechat.NoFault
		})
		expectContains(t, send("screen.mp4", "video/mp4", strings.Repeat("\x00\x01", 9<<20)), "I read only text")
	})
}

func TestSlackSignInPageIsNotReadAsLog(t *testing.T) {
	t.Parallel()
	slack := fakechat.NewSlack(t, true)
	c := startChatFixture(t, slack)
	log := fakechat.File{Name: "slurm-1.out", MediaType: "text/plain", Content: []byte("<html><body>403</body></html>\n" + quotaError)}
	expectContains(t, c.sendAndWait(message{Files: []fakechat.File{log}, MentionsBot: true}).Text, quotaAnswer)
	slack.SetScopes("chat:write")
	expectContains(t, c.sendAndWait(message{Files: []fakechat.File{log}, MentionsBot: true}).Text, "The download failed")
}

func TestSlackGroupMessageIsPrivate(t *testing.T) {
	t.Parallel()
	slack := fakechat.NewSlack(t, true)
	c := startChatFixture(t, slack)
	for ts, text := range map[string]string{"1.1": "Lunch, anyone?", "1.2": quotaError, "1.3": unknownError} {
		m := newSlackMessage(ts, object{"text": text})
		m["channel_type"] = "mpim"
		slack.DeliverEvent(m)
	}
	c.expectAnsweredThreads("1.2")
	expectNotContains(t, c.runAdminCommand("gaps"), "widget 17")
}

func TestSlackLinksAreKeptInRuleDraft(t *testing.T) {
	t.Parallel()
	slack := fakechat.NewSlack(t, true)
	c := startChatFixture(t, slack)
	thread := c.SendMessage(message{Text: unknownError})
	answer := newSlackMessage(thread+"1", object{"text": "Follow <https://example.net/mesh|this guide>, or ask in <#C9|gpu>."})
	answer["thread_ts"], answer["user"] = thread, slack.UserID(fakechat.Admin)
	slack.DeliverEvent(answer)
	c.SendMessage(message{Text: "learn", User: fakechat.Admin, Thread: thread, MentionsBot: true})
	c.waitForPost(fakechat.HelpChannel, thread, "Follow this guide, or ask in #gpu.", "https://example.net/mesh")
}

func TestSlackReadsForwardsButNoPreviews(t *testing.T) {
	t.Parallel()
	slack := fakechat.NewSlack(t, true)
	c := startChatFixture(t, slack)
	send := func(ts, text string, attachment object) {
		m := newSlackMessage(ts, object{"text": text, "attachments": []object{attachment}})
		m["user"] = slack.UserID(fakechat.Admin)
		slack.DeliverEvent(m)
	}
	upload := c.sendAndWait(message{Files: []fakechat.File{{Name: "log", Content: []byte(quotaError)}}}).Thread
	send("1.1", "<@UWHYBOT> what is this?", object{"is_share": true, "is_msg_unfurl": true, "text": quotaError})
	send("1.2", "", object{"is_share": true, "files": []object{{"name": "log", "url_private": slack.FileURL(upload + "-0")}}})
	send("1.3", "<@UWHYBOT>", object{"is_share": true, "private_channel_prompt": true, "text": unknownError})
	send("1.4", "<@UWHYBOT>", object{"is_share": true, "text": "channel mention-only"})
	send("1.5", "<@UWHYBOT> check on yggdrasil", object{"is_share": true, "text": "#!/bin/bash\n#SBATCH -t 5\n./a"})
	send("2.1", "<https://example.org/issue>", object{"text": quotaError})
	send("2.2", "<https://hpc.slack.example/archives/C/p1>", object{"is_msg_unfurl": true, "text": quotaError})
	send("2.3", "", object{"is_share": true, "private_channel_prompt": true, "text": quotaError})
	send("2.4", "", object{"is_share": true, "author_id": "UWHYBOT", "text": quotaError})
	send("2.5", "", object{"is_share": true, "text": "<@UWHYBOT> hello"})
	c.expectAnsweredThreads(upload, "1.1", "1.2", "1.3", "1.4", "1.5")
	expectContains(t, c.waitForPost(fakechat.HelpChannel, "1.5").Text, "nothing that would stop this job")
	c.waitForPost(fakechat.HelpChannel, "1.1", quotaAnswer)
	c.waitForPost(fakechat.HelpChannel, "1.3", "widget 17")
	expectNotContains(t, c.runAdminCommand("gaps"), "widget 17")
	expectContains(t, c.runAdminCommand("channel"), "is automatic")
}

func TestSlashCommandPreservesAngleBrackets(t *testing.T) {
	runOnAllPlatforms(t, func(t *testing.T, c *chatFixture) {
		const line = "<stdin>: a < b && c > d: Disk quota exceeded"
		expectContains(t, entityUnescaper.Replace(c.runSlashCommand("/whybot diagnose "+line)), line)
	})
}

func TestSlackOversizedReplyIsDelivered(t *testing.T) {
	t.Parallel()
	c := startChatFixture(t, fakechat.NewSlack(t, true))
	long := strings.Replace(widgetRule, "[widget 3 is aligned]", strings.Repeat("\n      - a <b> && <c>", 350), 1)
	expectContains(t, c.runAdminCommand("rules put\n"+long), "Saved widget")
	expectContains(t, c.runAdminCommand("rules show widget"), "too long for Slack")
	c.SendMessage(message{Text: "rules show widget", User: fakechat.Admin, Channel: fakechat.DirectChannel(fakechat.Admin)})
	c.waitUntilIdle()
	if posts := c.ListPosts(fakechat.DirectChannel(fakechat.Admin)); len(posts) != 1 ||
		!strings.Contains(posts[0].Text, "too long for Slack") {
		t.Errorf("the posts: %+v", posts)
	}
}

func TestMattermostAuthenticatesCallbacks(t *testing.T) {
	t.Parallel()
	mattermost := fakechat.NewMattermost(t)
	c := startChatFixture(t, mattermost)
	for _, token := range []string{"", "wrong"} {
		if status, _ := mattermost.RunCommandWithToken(token, "", fakechat.Admin, fakechat.HelpChannel,
			"/whybot console"); status != http.StatusUnauthorized {
			t.Errorf("token %q: %d", token, status)
		}
	}
	answer := c.sendAndWait(message{Text: quotaError})
	address, click := mattermost.BuildClickRequest(fakechat.Requester, answer, "Remove", "")
	_, solved := mattermost.BuildClickRequest(fakechat.Requester, answer, "That solved it", "")
	signature := regexp.MustCompile(`\.[\w-]{43}"`)
	for name, forged := range map[string]string{
		"another button's signature": signature.ReplaceAllString(click, signature.FindString(solved)),
		"no signature":               signature.ReplaceAllString(click, `"`),
		"another channel":            strings.Replace(click, `"channel_id":"C"`, `"channel_id":"Chidden"`, 1),
	} {
		if status, _ := fakechat.PostJSON(address, forged); status != http.StatusUnauthorized {
			t.Errorf("a click with %s: %d", name, status)
		}
	}
	c.expectAnsweredThreads(answer.Thread)
}

func TestServeAndDoctorReportRejectedToken(t *testing.T) {
	t.Parallel()
	in := newInstallation(t, slices.Concat(fakechat.NewSlack(t, true).Env(), fakechat.NewMattermost(t).Env())...)
	for _, name := range []string{"WHYBOT_SLACK_BOT_TOKEN", "WHYBOT_SLACK_APP_TOKEN", "WHYBOT_MATTERMOST_TOKEN"} {
		for _, command := range []string{"serve", "doctor"} {
			cmd := in.newCommand(command, "--listen", "127.0.0.1:0")
			cmd.Env = append(slices.Clone(cmd.Env), name+"=expired-secret")
			output, err := cmd.CombinedOutput()
			if err == nil || !strings.Contains(string(output), name) || strings.Contains(string(output), "expired-secret") {
				t.Errorf("%s with a bad %s: %v\n%s", command, name, err, output)
			}
		}
	}
}

func TestDoctorRequiresManifestScopes(t *testing.T) {
	t.Parallel()
	manifest, err := os.ReadFile("../deploy/slack-manifest.yaml")
	if err != nil {
		t.Fatal(err)
	}
	scopes := strings.Split(regexp.MustCompile(`bot: \[(.*)\]`).FindStringSubmatch(string(manifest))[1], ", ")
	for _, scope := range scopes {
		if conversationType, isHistoryScope := strings.CutSuffix(scope, ":history"); isHistoryScope {
			expectContains(t, string(manifest), "message."+conversationType)
		}
	}
	expectContains(t, string(manifest), "mpim:history")
	slack := fakechat.NewSlack(t, true)
	in := newInstallation(t, slack.Env()...)
	slack.SetScopes(scopes...)
	expectContains(t, in.runCommand("", "doctor"), "every scope", "opens a socket", "The snapshot of m100", "Nobody is an admin")
	for i, scope := range scopes {
		slack.SetScopes(slices.Concat(scopes[:i], scopes[i+1:])...)
		output, err := in.newCommand("doctor").Output()
		if expectContains(t, string(output), "FAULT slack: The bot's token lacks "+scope+"."); err == nil {
			t.Error("doctor exits with 0")
		}
	}
}

func TestDoctorWarnsBeforeMattermostTokenExpires(t *testing.T) {
	t.Parallel()
	server := fakechat.NewMattermost(t)
	in := newInstallation(t, server.Env()...)
	expectNotContains(t, in.runCommand("", "doctor"), "expir")
	for dayCount, isDue := range map[int]bool{10: true, 60: false} {
		expiresAt := time.Now().AddDate(0, 0, dayCount)
		server.SetTokenExpiry(expiresAt)
		output := in.runCommand("", "doctor")
		expectContains(t, output, "WHYBOT_MATTERMOST_TOKEN expires on "+expiresAt.Format(time.DateOnly))
		if strings.Contains(output, "with the new token") != isDue {
			t.Errorf("expiry in %d days: expected a warning: %v\n%s", dayCount, isDue, output)
		}
	}
}

func TestSlackWarningKeepsCommandAsCode(t *testing.T) {
	t.Parallel()
	c := startChatFixture(t, fakechat.NewSlack(t, true))
	c.runCommand(widgetRule, "rules", "put", "-")
	c.runAdminCommand("rules expire widget tomorrow")
	expectContains(t, c.runAdminCommand("rules disable widget"), " `/whybot rules expire widget never` ")
}

func TestRealMattermostSetupIsIdempotent(t *testing.T) {
	t.Parallel()
	in := newInstallation(t)
	var runSetup func(env []string) string
	server := fakechat.NewRealMattermost(t, func(args ...string) string {
		runSetup = func(env []string) string {
			return installation{t: t, env: slices.Concat(in.env, env)}.runCommand("", append([]string{"setup", "mattermost"}, args...)...)
		}
		return runSetup(nil)
	})
	expectContains(t, runSetup(server.Env()), server.Env()...)
	c := startChatFixture(t, server)
	expectContains(t, c.runCommand("", "doctor"), "It listens in", "~support")
	expectContains(t, c.runSlashCommand("/whybot help"), "/whynode NAME")
}
