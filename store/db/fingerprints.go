package db

import (
	"context"
	"time"

	"whybot/store/thread"
)

// maxFingerprintCount is the number of a thread's fingerprints that are loaded.
const maxFingerprintCount = 500

// SaveSecretFingerprints adds fingerprints to the thread key. It ignores those that the thread has.
func (db *DB) SaveSecretFingerprints(ctx context.Context, key thread.MessageKey, fingerprints []string, now time.Time) error {
	return db.write(ctx, func(tx *transaction) {
		for _, fingerprint := range fingerprints {
			tx.exec(`INSERT INTO secret_fingerprints (thread, fingerprint, created_at) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`,
				string(key), fingerprint, timestamp(now))
		}
	})
}

// LoadSecretFingerprints returns the first maxFingerprintCount fingerprints of the thread key.
func (db *DB) LoadSecretFingerprints(ctx context.Context, key thread.MessageKey) ([]string, error) {
	return queryRows(ctx, db, singleColumn[string], `SELECT fingerprint FROM secret_fingerprints WHERE thread = $1
		ORDER BY created_at, fingerprint LIMIT $2`, string(key), maxFingerprintCount)
}
