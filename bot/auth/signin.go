package auth

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"time"

	"whybot/store/db"
)

// The lifetimes of the two kinds of token.
const (
	LinkLifetime    = 10 * time.Minute
	SessionLifetime = 12 * time.Hour
)

// SignInPath is the path of a sign-in link. The query parameter `pass` holds its secret.
const SignInPath = "/console/sign-in"

// ErrInvalidToken rejects a link or a session.
var ErrInvalidToken = errors.New("this sign-in has expired, or has been used")

// TokenStore stores the hashes of tokens.
type TokenStore interface {
	SaveAuthToken(ctx context.Context, token db.AuthToken) error
	LoadAuthToken(ctx context.Context, hash string, now time.Time) (db.AuthToken, error)
	DeleteAuthToken(ctx context.Context, hash string) (found bool, err error)
}

// Sessions signs admins in to the console without a password: a single-use link is exchanged for a session.
type Sessions struct {
	store      TokenStore
	authorizer *Authorizer
}

// NewSessions returns the sessions in store.
func NewSessions(store TokenStore, authorizer *Authorizer) *Sessions {
	return &Sessions{store, authorizer}
}

// tokenKind is part of a token's hash, so that a link's secret is not valid as a session's.
type tokenKind string

const (
	linkToken    tokenKind = "link"
	sessionToken tokenKind = "session"
)

func hashToken(kind tokenKind, secret string) string {
	return fmt.Sprintf("%x", sha256.Sum256([]byte(string(kind)+" "+secret)))
}

func (s *Sessions) issueToken(ctx context.Context, kind tokenKind, owner db.TokenOwner, lifetime time.Duration) (string, error) {
	secret := rand.Text()
	return secret, s.store.SaveAuthToken(ctx, db.AuthToken{Hash: hashToken(kind, secret), Owner: owner, ExpiresAt: time.Now().Add(lifetime)})
}

// verifyToken also rejects a token whose owner is no longer an admin.
func (s *Sessions) verifyToken(ctx context.Context, kind tokenKind, secret string) (db.TokenOwner, error) {
	token, err := s.store.LoadAuthToken(ctx, hashToken(kind, secret), time.Now())
	if err != nil {
		return db.TokenOwner{}, err
	}
	if token.Hash == "" {
		return db.TokenOwner{}, ErrInvalidToken
	}
	if sender := (Sender{Platform: token.Owner.Platform, UserID: token.Owner.UserID}); sender.Platform != "" {
		if isAdmin, err := s.authorizer.HasRole(ctx, sender, RoleAdmin); !isAdmin {
			return db.TokenOwner{}, cmp.Or(err, ErrInvalidToken)
		}
	}
	return token.Owner, nil
}

// CreateLink returns a URL under publicURL that signs in owner once.
func (s *Sessions) CreateLink(ctx context.Context, publicURL string, owner db.TokenOwner) (string, error) {
	secret, err := s.issueToken(ctx, linkToken, owner, LinkLifetime)
	return publicURL + SignInPath + "?pass=" + secret, err
}

// RedeemLink invalidates a link's secret, and returns the secret of a new session.
func (s *Sessions) RedeemLink(ctx context.Context, secret string) (session string, err error) {
	owner, err := s.verifyToken(ctx, linkToken, secret)
	if err != nil {
		return "", err
	}
	found, err := s.store.DeleteAuthToken(ctx, hashToken(linkToken, secret))
	if err != nil {
		return "", err
	}
	if !found {
		return "", ErrInvalidToken
	}
	return s.issueToken(ctx, sessionToken, owner, SessionLifetime)
}

// VerifySession returns the name of the admin who owns session.
func (s *Sessions) VerifySession(ctx context.Context, session string) (ownerName string, err error) {
	owner, err := s.verifyToken(ctx, sessionToken, session)
	return owner.Name, err
}

// EndSession signs out.
func (s *Sessions) EndSession(ctx context.Context, session string) error {
	_, err := s.store.DeleteAuthToken(ctx, hashToken(sessionToken, session))
	return err
}
