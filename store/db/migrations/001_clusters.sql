-- +goose Up

-- A cluster is stored as the files that it was imported from, so that a later release can parse more
-- of them. Its revision increases with every import.
CREATE TABLE clusters (
    name        TEXT PRIMARY KEY,
    revision    BIGINT NOT NULL,
    imported_at BIGINT NOT NULL -- seconds since 1970
);

CREATE TABLE cluster_files (
    cluster TEXT NOT NULL REFERENCES clusters (name),
    name    TEXT NOT NULL,
    content BYTEA NOT NULL,
    PRIMARY KEY (cluster, name)
);

-- A row reserves one chat message for one process.
CREATE TABLE claims (
    platform   TEXT NOT NULL,
    channel    TEXT NOT NULL,
    message    TEXT NOT NULL,
    claimed_at BIGINT NOT NULL,
    PRIMARY KEY (platform, channel, message)
);

CREATE INDEX claims_by_age ON claims (claimed_at);
