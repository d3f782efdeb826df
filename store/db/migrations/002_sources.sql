-- +goose Up

-- The space-separated arguments that precede each Slurm command. A cluster without a row is not synced.
CREATE TABLE cluster_sources (
    cluster TEXT PRIMARY KEY REFERENCES clusters (name),
    prefix  TEXT NOT NULL
);
