-- +goose Up

-- The answer to a direct message may show the requester's private cluster data, also when a vote rebuilds it.
ALTER TABLE cases ADD COLUMN is_direct BOOLEAN NOT NULL DEFAULT FALSE;
