-- +goose Up

-- Every version of every stored rule. All rules share one sequence, so its maximum detects any change.
CREATE TABLE rule_versions (
    version  BIGINT PRIMARY KEY,
    rule     TEXT NOT NULL,
    yaml     TEXT NOT NULL, -- empty where the rule was removed
    previous BIGINT NOT NULL, -- the version that a rollback returns to, or 0 for no stored rule
    author   TEXT NOT NULL,
    note     TEXT NOT NULL,
    saved_at BIGINT NOT NULL -- microseconds since 1970
);

CREATE INDEX rule_versions_by_rule ON rule_versions (rule, version);

-- The console's sign-in links and sessions, each by the hash of its secret.
CREATE TABLE passes (
    hash       TEXT PRIMARY KEY,
    holder     TEXT NOT NULL,
    expires_at BIGINT NOT NULL
);
