package db

import (
	"context"
	"time"
)

// AuthToken is a sign-in link or a session of the console, identified by the hash of its secret.
type AuthToken struct {
	Hash      string
	Owner     TokenOwner
	ExpiresAt time.Time
}

// TokenOwner is an admin. Name is the author of their changes. Platform and UserID are empty for the command line.
type TokenOwner struct {
	Name, Platform, UserID string
}

var authTokenTable = table[AuthToken]{"auth_tokens", "hash", "hash, owner_name, platform, user_id, expires_at",
	func(t *AuthToken) []column {
		return []column{&t.Hash, &t.Owner.Name, &t.Owner.Platform, &t.Owner.UserID, (*timestamp)(&t.ExpiresAt)}
	}}

// SaveAuthToken stores token.
func (db *DB) SaveAuthToken(ctx context.Context, token AuthToken) error {
	return db.write(ctx, func(tx *transaction) { authTokenTable.upsert(tx, token) })
}

// LoadAuthToken returns the token with hash, or the zero AuthToken if it is missing or expired at now.
func (db *DB) LoadAuthToken(ctx context.Context, hash string, now time.Time) (AuthToken, error) {
	return firstRow(authTokenTable.selectWhere(ctx, db, `hash = $1 AND expires_at > $2`, hash, timestamp(now)))
}

// DeleteAuthToken deletes the token with hash. Among concurrent callers, found is true for exactly one.
func (db *DB) DeleteAuthToken(ctx context.Context, hash string) (found bool, err error) {
	err = db.write(ctx, func(tx *transaction) { found = tx.exec(`DELETE FROM auth_tokens WHERE hash = $1`, hash) > 0 })
	return found && err == nil, err
}
