-- +goose Up

-- Every time here is in microseconds since 1970.

DROP TABLE claims;

-- The received versions of messages, so that none is processed twice or out of order.
CREATE TABLE heard (
    id       TEXT NOT NULL,
    version  BIGINT NOT NULL,
    sender   TEXT NOT NULL,
    sent_at  BIGINT NOT NULL,
    heard_at BIGINT NOT NULL,
    PRIMARY KEY (id, version)
);

CREATE INDEX heard_by_sender ON heard (sender, sent_at);

-- The task queue. While a task is leased, due_at is the expiry of its lease.
CREATE TABLE jobs (
    seq       BIGINT PRIMARY KEY,
    platform  TEXT NOT NULL,
    thread    TEXT NOT NULL,
    payload   TEXT NOT NULL,
    recent    BIGINT NOT NULL,
    queued_at BIGINT NOT NULL,
    due_at    BIGINT NOT NULL,
    tries     BIGINT NOT NULL,
    lease     TEXT NOT NULL
);

CREATE INDEX jobs_by_thread ON jobs (thread, seq);
CREATE INDEX jobs_by_due ON jobs (due_at, seq);

-- Redacted excerpts of messages and attachments.
CREATE TABLE pastes (
    id       TEXT PRIMARY KEY,
    thread   TEXT NOT NULL,
    case_id  TEXT NOT NULL, -- empty for a message that is not part of a diagnosis
    sender   TEXT NOT NULL,
    staff    BOOLEAN NOT NULL,
    asked    BOOLEAN NOT NULL,
    heard_at BIGINT NOT NULL,
    files    TEXT NOT NULL -- JSON: [{"Name", "Text"}]
);

CREATE INDEX pastes_by_thread ON pastes (thread);
CREATE INDEX pastes_by_case ON pastes (case_id);

-- One failure in a thread, and its diagnosis. Only the column shape derives from pasted text.
CREATE TABLE cases (
    id           TEXT PRIMARY KEY,
    thread       TEXT NOT NULL,
    asker        TEXT NOT NULL,
    private      BOOLEAN NOT NULL,
    opened_at    BIGINT NOT NULL,
    cluster      TEXT NOT NULL,
    rule         TEXT NOT NULL,
    cause        TEXT NOT NULL,
    shape        TEXT NOT NULL,
    shadowed     TEXT NOT NULL, -- JSON: rule ids
    rejected     TEXT NOT NULL, -- JSON: rule ids
    state        TEXT NOT NULL,
    digest       TEXT NOT NULL,
    post_channel TEXT NOT NULL,
    post         TEXT NOT NULL
);

CREATE INDEX cases_by_thread ON cases (thread);
CREATE INDEX cases_by_age ON cases (opened_at);

-- Each user's latest failure of each cause on a node, or with a service.
CREATE TABLE reports (
    cluster     TEXT NOT NULL,
    subject     TEXT NOT NULL,
    asker       TEXT NOT NULL,
    case_id     TEXT NOT NULL,
    cause       TEXT NOT NULL,
    blamed      BOOLEAN NOT NULL,
    private     BOOLEAN NOT NULL,
    reported_at BIGINT NOT NULL,
    PRIMARY KEY (cluster, subject, asker, cause)
);

CREATE INDEX reports_by_subject ON reports (cluster, subject, reported_at);
CREATE INDEX reports_by_case ON reports (case_id);

-- The settings of channels and users.
CREATE TABLE settings (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL
);

-- Named timestamps, such as the last run of each timer.
CREATE TABLE marks (
    name      TEXT PRIMARY KEY,
    marked_at BIGINT NOT NULL
);
