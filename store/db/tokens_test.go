package db

import (
	"testing"
	"time"
)

func testAuthTokens(t *testing.T, newAddress addressFactory) {
	ctx, address := t.Context(), newAddress(t)
	store := openStore(t, address)
	token := AuthToken{Hash: "hash", Owner: TokenOwner{"alice", "slack", "U1"}, ExpiresAt: baseTime.Add(time.Minute)}
	assertNoError(t, store.SaveAuthToken(ctx, token))
	assertEqual(t, must(store.LoadAuthToken(ctx, "hash", baseTime)), token)
	assertEqual(t, must(store.LoadAuthToken(ctx, "other", baseTime)), AuthToken{})
	assertEqual(t, must(store.LoadAuthToken(ctx, "hash", token.ExpiresAt)), AuthToken{})

	assertEqual(t, countConcurrentSuccesses(t, address, func(replica *DB) (bool, error) { return replica.DeleteAuthToken(ctx, "hash") }), 1)
	assertEqual(t, must(store.LoadAuthToken(ctx, "hash", baseTime)), AuthToken{})
}
