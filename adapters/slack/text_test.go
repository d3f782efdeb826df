package slack

import (
	"strings"
	"testing"

	"github.com/slack-go/slack"
	"pgregory.net/rapid"

	"whybot/internal/testing/proptest"
)

var authenticatedAdapter = &Adapter{self: &slack.AuthTestResponse{UserID: "UBOT"}}

func TestMrkdwnIsDecodedOnce(t *testing.T) {
	pieces := rapid.SampledFrom([]string{"&", "<", ">", "&amp;", "&lt;", "|", "<@UBOT>", "run.sh", " ", "\n", "```"})
	proptest.Check(t, func(t *rapid.T) {
		typed := strings.Join(rapid.SliceOf(pieces).Draw(t, "typed"), "")
		sent := strings.ReplaceAll(escapeText(typed), "run.sh", "<http://run.sh|run.sh>")
		if actual, mentioned := authenticatedAdapter.decodeMrkdwn(sent); actual != typed || mentioned {
			t.Fatalf("decodeMrkdwn(%q) = %q, %v", sent, actual, mentioned)
		}
	})
}

func TestLinksAndMentionsAreDecoded(t *testing.T) {
	for _, c := range []struct{ mrkdwn, rich, expected string }{
		{"<https://example.org/a|guide>", `"link","url":"https://example.org/a","text":"guide"`, "[guide](https://example.org/a)"},
		{"<https://a.org/b|on a.org>", `"link","url":"https://a.org/b","text":"on a.org"`, "[on a.org](https://a.org/b)"},
		{"<https://a.org/b/c|a.org/…/c>", `"link","url":"https://a.org/b/c","text":"a.org/…/c"`, "https://a.org/b/c"},
		{"<https://a.org/?b&amp;c>", `"link","url":"https://a.org/?b&c"`, "https://a.org/?b&c"},
		{"<http://run.sh:12|Run.sh:12>", `"link","url":"http://run.sh:12","text":"Run.sh:12"`, "Run.sh:12"},
		{"<mailto:a@b.org|a@b.org>", `"link","url":"mailto:a@b.org","text":"a@b.org"`, "a@b.org"},
		{"<tel:4212001|421-2001>", `"link","url":"tel:4212001","text":"421-2001"`, "421-2001"},
		{"```\nlog\n```", `"rich_text_preformatted","elements":[{"type":"link","url":"https://a.org","text":"log"}]`, "```\nlog\n```"},
		{"<@U77>", `"user","user_id":"U77"`, "@U77"},
		{"<@UBOT>", `"user","user_id":"UBOT"`, ""},
		{"<#C9|gpu-help>", `"channel","channel_id":"C9"`, "#gpu-help"},
		{"<#C9|>", `"channel","channel_id":"C9"`, "#C9"},
		{"<!subteam^S1|@staff>", `"usergroup","usergroup_id":"S1"`, "@staff"},
		{"<!here>", `"broadcast","range":"here"`, "@here"},
	} {
		var blocks []element
		if err := decodeLeniently([]byte(`[{"type":`+c.rich+`}]`), &blocks); err != nil {
			t.Fatal(err)
		}
		rich, _ := authenticatedAdapter.decodeMessageText(c.mrkdwn, blocks)
		if plain, _ := authenticatedAdapter.decodeMessageText(c.mrkdwn, nil); plain != c.expected || rich != c.expected {
			t.Errorf("%s decodes to %q from mrkdwn, and to %q from rich text", c.mrkdwn, plain, rich)
		}
	}
}

func TestCommandTextIsDecodedRawOrEscaped(t *testing.T) {
	for _, typed := range []string{
		"unit 5, file <stdin>", "a < b && c > d", "run.sh <in >out 2>&1", "<!DOCTYPE html>", "std::vector<std::string>",
		"a &amp; b & c", "run.sh",
	} {
		for _, sent := range []string{typed, strings.ReplaceAll(escapeText(typed), "run.sh", "<http://run.sh|run.sh>")} {
			if actual := authenticatedAdapter.decodeCommandText(sent); actual != typed {
				t.Errorf("decodeCommandText(%q) = %q", sent, actual)
			}
		}
	}
}

func FuzzEvent(f *testing.F) {
	f.Add(`{"type":"message","user":"U1","ts":"1.2","text":"<@UBOT> a","files":[{"id":"F"}],"blocks":[{"type":"rich_text","elements":[]}]}`)
	f.Add(`{"type":"message","subtype":"message_changed","ts":"1.3","message":{"user":"U1","ts":"1.2","text":"b"},"previous_message":{}}`)
	f.Add(`{"type":"message","subtype":"message_deleted","deleted_ts":"1.2"}`)
	f.Fuzz(func(t *testing.T, body string) {
		var e event
		if decodeLeniently([]byte(body), &e) != nil {
			return
		}
		for _, m := range authenticatedAdapter.convertEvent(e) {
			if !m.IsDeleted && (m.User.ID == "" || m.User.ID == "UBOT") || m.IsDirect && !m.IsPrivate {
				t.Errorf("unexpected message: %+v", m)
			}
		}
	})
}
