-- +goose Up

ALTER TABLE reports ADD COLUMN job TEXT NOT NULL DEFAULT ''; -- empty where the paste names none

-- Both are empty for a token from the command line.
ALTER TABLE passes ADD COLUMN platform TEXT NOT NULL DEFAULT '';
ALTER TABLE passes ADD COLUMN user_id TEXT NOT NULL DEFAULT '';
