-- +goose Up
-- Keyed hashes of the secrets that were redacted in a thread. The key is not stored.
CREATE TABLE secret_fingerprints (
    thread      TEXT NOT NULL,
    fingerprint TEXT NOT NULL,
    created_at  BIGINT NOT NULL,
    PRIMARY KEY (thread, fingerprint)
);
