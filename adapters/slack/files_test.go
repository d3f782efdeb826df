package slack

import (
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"testing"

	"whybot/bot/platform"
)

// gridTransport serves a file as Enterprise Grid does, without a connection.
type gridTransport struct{}

func (gridTransport) RoundTrip(request *http.Request) (*http.Response, error) {
	recorder := httptest.NewRecorder()
	switch {
	case request.URL.Host == "files.slack.com":
		http.Redirect(recorder, request, "https://files-origin.slack.com"+request.URL.Path, http.StatusFound)
	case request.Header.Get("Authorization") == "Bearer xoxb-test":
		_, _ = recorder.WriteString("the log")
	default:
		_, _ = recorder.WriteString(`<!DOCTYPE html><link href="https://a.slack-edge.com/signin.css">`)
	}
	return recorder.Result(), nil
}

func TestDownloadFollowsEnterpriseGridRedirect(t *testing.T) {
	host := platform.Host{Connect: func(platform.Client) platform.Handler { return nil }, Log: slog.New(slog.DiscardHandler)}
	adapter, err := New(Config{BotToken: "xoxb-test", SigningSecret: "secret"}, host)
	if err != nil {
		t.Fatal(err)
	}
	adapter.httpClient.Transport, adapter.downloadClient.Transport = gridTransport{}, gridTransport{}
	attachments := convertFiles([]file{{ID: "F1", URL: "https://files.slack.com/files-pri/T1-F1/log"}})
	body, err := adapter.OpenAttachment(t.Context(), attachments[0])
	if err != nil {
		t.Fatal(err)
	}
	defer body.Close()
	if content, err := io.ReadAll(body); string(content) != "the log" {
		t.Errorf("downloaded %q, error %v", content, err)
	}
}
