package mattermost_test

import (
	"context"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"whybot/adapters/mattermost"
	"whybot/bot/platform"
	"whybot/bot/reply"
)

// releasedButtonContext was signed by the release with store format 5, with the token "bot-token". It expires in 2200.
const releasedButtonContext = `{"grant": "` +
	"eyJBY3Rpb24iOiJzb2x2ZWQiLCJPYmplY3QiOiJtYXR0ZXJtb3N0L2NoYW5uZWwxL3Bvc3QxIDAiLCJDaGFubmVsIjoiY2hhbm5lbDEiLCJVc2VyIjoiIiwi" +
	"RXhwaXJlcyI6NzI1ODExODQwMX0.FNjS_GNDmql4p9O--0kEB8-jKOklUTcVeles7DahA50" + `"}`

type interactionRecorder struct {
	platform.Handler
	received platform.Interaction
}

func (r *interactionRecorder) HandleInteraction(_ context.Context, interaction platform.Interaction) *reply.Reply {
	r.received = interaction
	return nil
}

func TestButtonPostedByReleasedVersionVerifies(t *testing.T) {
	recorder := &interactionRecorder{}
	adapter, err := mattermost.New(mattermost.Config{URL: "https://chat.example.org", Token: "bot-token"}, platform.Host{
		Connect: func(platform.Client) platform.Handler { return recorder }, Log: slog.New(slog.DiscardHandler),
	})
	if err != nil {
		t.Fatal(err)
	}
	mux, response := http.NewServeMux(), httptest.NewRecorder()
	adapter.RegisterRoutes(mux)
	body := strings.NewReader(`{"user_id": "user1", "channel_id": "channel1", "context": ` + releasedButtonContext + `}`)
	mux.ServeHTTP(response, httptest.NewRequestWithContext(t.Context(), http.MethodPost, "/mattermost/buttons", body))

	expected := platform.Interaction{
		Channel: "channel1", User: platform.User{ID: "user1"}, Action: "solved", Object: "mattermost/channel1/post1 0",
	}
	if response.Code != http.StatusOK || recorder.received != expected {
		t.Errorf("status %d, interaction %+v; expected 200, %+v", response.Code, recorder.received, expected)
	}
}
