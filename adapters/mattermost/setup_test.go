package mattermost_test

import (
	"encoding/json"
	"fmt"
	"io"
	"math"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/mattermost/mattermost-server/v6/model"

	"whybot/adapters/mattermost"
)

// fakeSetupServer implements the endpoints that Setup calls, for one team.
type fakeSetupServer struct {
	allowsBotCreation    bool
	botCount, tokenCount int
	// maxTokenDayCount is the maximum token lifetime, or 0. tokenCreatedAt and tokenExpiresAt describe the latest token.
	maxTokenDayCount               int
	tokenCreatedAt, tokenExpiresAt time.Time
	commands                       []model.Command
}

func (s *fakeSetupServer) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var command model.Command
	var token struct {
		ExpiresAt int64 `json:"expires_at"`
	}
	body, _ := io.ReadAll(r.Body)
	_, _ = json.Unmarshal(body, &command), json.Unmarshal(body, &token)
	lifetime := time.Until(time.UnixMilli(token.ExpiresAt))
	isLifetimeAllowed := s.maxTokenDayCount == 0 || lifetime > 0 && lifetime <= time.Duration(s.maxTokenDayCount)*24*time.Hour
	encode := func() { _ = json.NewEncoder(w).Encode(command) } //nolint:errchkjson // the test fails without it
	switch call := r.Method + " " + strings.TrimPrefix(r.URL.Path, "/api/v4"); {
	case call == "GET /users/me" && strings.HasSuffix(r.Header.Get("Authorization"), " admin"):
		fmt.Fprint(w, `{"id": "admin", "roles": "system_admin"}`)
	case call == "GET /users/me", call == "GET /users/username/whybot" && s.botCount > 0:
		fmt.Fprint(w, `{"id": "bot", "username": "whybot", "is_bot": true}`)
	case call == "GET /teams":
		fmt.Fprint(w, `[{"id": "team"}]`)
	case call == "POST /bots" && !s.allowsBotCreation:
		http.Error(w, "{}", http.StatusForbidden)
	case call == "POST /bots":
		s.botCount++
		fmt.Fprint(w, `{"user_id": "bot"}`)
	case call == "GET /config/client":
		fmt.Fprintf(w, `{"MaximumPersonalAccessTokenLifetimeDays": "%d"}`, s.maxTokenDayCount)
	case call == "GET /users/bot/sessions":
		fmt.Fprintf(w, `[{"create_at": %d, "expires_at": %d, "props": {"type": "UserAccessToken"}}]`,
			s.tokenCreatedAt.UnixMilli(), s.tokenExpiresAt.UnixMilli())
	case call == "POST /users/bot/tokens" && !isLifetimeAllowed:
		http.Error(w, "{}", http.StatusBadRequest)
	case call == "POST /users/bot/tokens":
		s.tokenCreatedAt, s.tokenExpiresAt = time.Now(), time.UnixMilli(token.ExpiresAt)
		s.tokenCount++
		fmt.Fprintf(w, `{"token": "token%d"}`, s.tokenCount)
	case call == "POST /teams/team/members":
		fmt.Fprint(w, `{}`)
	case call == "GET /commands":
		_ = json.NewEncoder(w).Encode(s.commands) //nolint:errchkjson // the test fails without it
	case call == "POST /commands":
		command.Id, command.Token = command.Trigger, model.NewId()
		s.commands = append(s.commands, command)
		encode()
	case call == "PUT /commands/"+command.Id:
		s.commands[slices.IndexFunc(s.commands, func(c model.Command) bool { return c.Id == command.Id })] = command
		encode()
	default:
		http.Error(w, "{}", http.StatusNotFound)
	}
}

func TestSetupRenewsExpiringToken(t *testing.T) {
	s := &fakeSetupServer{allowsBotCreation: true, maxTokenDayCount: 30}
	server := httptest.NewServer(s)
	defer server.Close()
	setup := mattermost.Setup{Config: mattermost.Config{URL: server.URL}, AdminToken: "admin", Username: "whybot"}
	for _, step := range []struct {
		elapsedDayCount  int
		expectedToken    string
		expectedDayCount float64
	}{{0, "token1", 30}, {10, "token1", 20}, {10, "token2", 30}} {
		elapsed := time.Duration(step.elapsedDayCount) * 24 * time.Hour
		s.tokenCreatedAt, s.tokenExpiresAt = s.tokenCreatedAt.Add(-elapsed), s.tokenExpiresAt.Add(-elapsed)
		result, err := setup.Run()
		dayCount := math.Round(time.Until(result.TokenExpiresAt).Hours() / 24)
		if err != nil || result.Config.Token != step.expectedToken || dayCount != step.expectedDayCount {
			t.Fatalf("%+v: actual %s for %v days, error %v", step, result.Config.Token, dayCount, err)
		}
		setup.Config = result.Config
	}
}

func TestSetupIsIdempotent(t *testing.T) {
	s := &fakeSetupServer{}
	server := httptest.NewServer(s)
	defer server.Close()
	setup := mattermost.Setup{Config: mattermost.Config{URL: server.URL}, AdminToken: "user", Username: "whybot", PublicURL: "http://old"}
	for _, expected := range []string{"not a system admin", "Bot Accounts"} {
		if _, err := setup.Run(); err == nil || !strings.Contains(err.Error(), expected) {
			t.Errorf("expected %q, actual %v", expected, err)
		}
		setup.AdminToken = "admin"
	}

	s.allowsBotCreation = true
	first, err := setup.Run()
	if err != nil {
		t.Fatal(err)
	}
	setup.Config, setup.PublicURL = first.Config, "http://new"
	second, err := setup.Run()
	if err != nil || second.Config.Token != "token1" || !slices.Equal(first.Config.CommandTokens, second.Config.CommandTokens) {
		t.Errorf("first %+v, then %+v: %v", first, second, err)
	}
	if s.botCount != 1 || len(s.commands) != 3 || s.commands[2].URL != "http://new/mattermost/commands" {
		t.Errorf("the server has %+v", s)
	}
}
