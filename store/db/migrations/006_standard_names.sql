-- +goose Up

-- The state "executed" replaces the marker "obeyed" in the reply hash of a command that has had its side effect.
UPDATE cases SET state = 'executed', digest = '' WHERE state = 'commanded' AND digest = 'obeyed';

ALTER TABLE heard RENAME TO received_events;
ALTER TABLE received_events RENAME COLUMN heard_at TO received_at;

ALTER TABLE jobs RENAME TO tasks;
ALTER TABLE tasks RENAME COLUMN seq TO id;
ALTER TABLE tasks RENAME COLUMN thread TO ordering_key;
ALTER TABLE tasks RENAME COLUMN recent TO recent_event_count;
ALTER TABLE tasks RENAME COLUMN tries TO attempt_count;
ALTER TABLE tasks RENAME COLUMN lease TO lease_token;

ALTER TABLE marks RENAME TO checkpoints;
ALTER TABLE checkpoints RENAME COLUMN marked_at TO checkpoint_at;

ALTER TABLE passes RENAME TO auth_tokens;
ALTER TABLE auth_tokens RENAME COLUMN holder TO owner_name;

ALTER TABLE pastes RENAME COLUMN sender TO sender_id;
ALTER TABLE pastes RENAME COLUMN staff TO from_staff;
ALTER TABLE pastes RENAME COLUMN asked TO is_request;
ALTER TABLE pastes RENAME COLUMN heard_at TO received_at;

ALTER TABLE cases RENAME COLUMN asker TO requester_id;
ALTER TABLE cases RENAME COLUMN private TO is_private;
ALTER TABLE cases RENAME COLUMN shape TO error_signature;
ALTER TABLE cases RENAME COLUMN shadowed TO shadowed_rules;
ALTER TABLE cases RENAME COLUMN rejected TO rejected_rules;
ALTER TABLE cases RENAME COLUMN digest TO reply_hash;
ALTER TABLE cases RENAME COLUMN post TO post_id;

ALTER TABLE reports RENAME COLUMN asker TO requester;
ALTER TABLE reports RENAME COLUMN job TO job_id;
ALTER TABLE reports RENAME COLUMN blamed TO is_subject_fault;
ALTER TABLE reports RENAME COLUMN private TO is_private;

ALTER TABLE cluster_sources RENAME COLUMN prefix TO command_prefix;

-- SQLite cannot rename an index.
DROP INDEX heard_by_sender;
DROP INDEX jobs_by_thread;
DROP INDEX jobs_by_due;
CREATE INDEX received_events_by_sender ON received_events (sender, sent_at);
CREATE INDEX tasks_by_ordering_key ON tasks (ordering_key, id);
CREATE INDEX tasks_by_due ON tasks (due_at, id);
