package auth_test

import (
	"context"
	"errors"
	"log/slog"
	"path/filepath"
	"testing"
	"testing/synctest"

	"whybot/bot/auth"
	"whybot/store/cluster"
	"whybot/store/db"
)

// failingDirectory fails its next failureCount calls, and every look-up of the group "broken". Each user is in every other group.
type failingDirectory struct{ failureCount int }

var errProxy = errors.New("unexpected HTTP status 403")

func (d *failingDirectory) LookUpPerson(_ context.Context, userID string) (cluster.Identity, error) {
	if d.failureCount--; d.failureCount >= 0 {
		return cluster.Identity{}, errProxy
	}
	return cluster.Identity{ID: userID, VerifiedEmail: "alice@example.org"}, nil
}

func (d *failingDirectory) IsGroupMember(_ context.Context, _, groupID string) (bool, error) {
	if d.failureCount--; d.failureCount >= 0 || groupID == "broken" {
		return false, errProxy
	}
	return true, nil
}

var sender = auth.Sender{Platform: "test", UserID: "U1"}

func newAuthorizer(directory *failingDirectory, adminIDs ...string) *auth.Authorizer {
	authorizer := auth.NewAuthorizer(slog.New(slog.DiscardHandler))
	authorizer.AddDirectory(sender.Platform, directory)
	authorizer.AdminIDs = adminIDs
	return authorizer
}

func TestBrokenGroupDoesNotHideMembershipOfAnother(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		isAdmin, err := newAuthorizer(&failingDirectory{}, "broken", "admins").HasRole(t.Context(), sender, auth.RoleAdmin)
		if !isAdmin || err != nil {
			t.Errorf("HasRole = %v, %v; expected true", isAdmin, err)
		}
	})
}

func TestFailedUserLookupIsRetried(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		site := &cluster.Cluster{}
		site.Logins.EmailDomain = "example.org"
		if login := newAuthorizer(&failingDirectory{failureCount: 1}).ResolveLogin(t.Context(), site, sender); login != "alice" {
			t.Errorf("login: expected alice, actual %q", login)
		}
	})
}

func TestFailedGroupLookupDoesNotEndSession(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		store, err := db.Open(t.Context(), filepath.Join(t.TempDir(), "whybot.db"))
		if err != nil {
			t.Fatal(err)
		}
		defer store.Close()
		directory := &failingDirectory{}
		sessions := auth.NewSessions(store, newAuthorizer(directory, "admins"))
		link, _ := sessions.CreateLink(t.Context(), "", db.TokenOwner{Name: "alice", Platform: sender.Platform, UserID: sender.UserID})
		session, err := sessions.RedeemLink(t.Context(), link[len(auth.SignInPath+"?pass="):])
		if err != nil {
			t.Fatal(err)
		}
		directory.failureCount = 100
		if _, err := sessions.VerifySession(t.Context(), session); !errors.As(err, new(*auth.GroupLookupError)) {
			t.Errorf("expected a GroupLookupError, actual %v", err)
		}
		directory.failureCount = 0
		if name, err := sessions.VerifySession(t.Context(), session); name != "alice" {
			t.Errorf("owner: expected alice, actual %q, error %v", name, err)
		}
	})
}
