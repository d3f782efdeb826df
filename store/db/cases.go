package db

import (
	"context"
	"time"

	"whybot/internal/textfile"
	"whybot/store/thread"
)

var pasteTable = table[thread.Paste]{
	"pastes", "id", "id, thread, case_id, sender_id, from_staff, is_request, received_at, files",
	func(p *thread.Paste) []column {
		return []column{
			(*string)(&p.ID), (*string)(&p.Thread), (*string)(&p.Case), &p.SenderID, &p.FromStaff, &p.IsRequest,
			(*timestamp)(&p.ReceivedAt), jsonList[textfile.File]{&p.Files},
		}
	},
}

var caseTable = table[thread.Case]{
	"cases", "id", "id, thread, requester_id, is_private, opened_at, state, cluster, rule, cause, error_signature, " +
		"shadowed_rules, rejected_rules, reply_hash, post_channel, post_id, is_direct",
	func(c *thread.Case) []column {
		return []column{
			(*string)(&c.ID), (*string)(&c.Thread), &c.RequesterID, &c.IsPrivate, (*timestamp)(&c.OpenedAt), (*string)(&c.State),
			&c.Cluster, &c.Rule, &c.Cause, &c.ErrorSignature, jsonList[string]{&c.ShadowedRules}, jsonList[string]{&c.RejectedRules},
			&c.ReplyHash, &c.Post.Channel, &c.Post.ID, &c.IsDirect,
		}
	},
}

// isFailureCondition is the SQL condition for thread.Case.IsFailure.
const isFailureCondition = `state NOT IN ('` + string(thread.CommandAnswered) + `', '` + string(thread.CommandExecuted) + `')`

// LoadThread returns the stored pastes and cases of the thread key.
func (db *DB) LoadThread(ctx context.Context, key thread.MessageKey) (t thread.Thread, err error) {
	t.Key = key
	if t.Pastes, err = pasteTable.selectWhere(ctx, db, `thread = $1 ORDER BY received_at, id`, string(key)); err != nil {
		return t, err
	}
	rows, err := caseTable.selectWhere(ctx, db, `thread = $1 ORDER BY opened_at, id`, string(key))
	for i := range rows {
		t.Cases = append(t.Cases, &rows[i])
	}
	return t, err
}

// LoadCase returns the case id and its pastes, or the zero Case if none is stored.
func (db *DB) LoadCase(ctx context.Context, id thread.MessageKey) (thread.Case, []thread.Paste, error) {
	c, err := firstRow(caseTable.selectWhere(ctx, db, `id = $1`, string(id)))
	if c.ID == "" {
		return c, nil, err
	}
	rows, err := pasteTable.selectWhere(ctx, db, `case_id = $1 ORDER BY received_at, id`, string(id))
	return c, rows, err
}

// ListUnexplainedCases returns the cases that have an ErrorSignature, latest first.
func (db *DB) ListUnexplainedCases(ctx context.Context) ([]thread.Case, error) {
	return caseTable.selectWhere(ctx, db, `error_signature <> '' ORDER BY opened_at DESC, id`)
}

// ListCasesWithPastes returns the ids of the failures whose pastes are still stored, latest first.
func (db *DB) ListCasesWithPastes(ctx context.Context) ([]thread.MessageKey, error) {
	return queryRows(ctx, db, singleColumn[thread.MessageKey], `SELECT id FROM cases
		WHERE `+isFailureCondition+` AND id IN (SELECT case_id FROM pastes) ORDER BY opened_at DESC, id`)
}

func (tx *transaction) applyChange(c thread.Change) {
	for _, id := range c.DeletedPastes {
		tx.exec(`DELETE FROM pastes WHERE id = $1`, string(id))
	}
	for _, id := range c.DeletedCases {
		tx.exec(`DELETE FROM cases WHERE id = $1`, string(id))
		tx.exec(`DELETE FROM reports WHERE case_id = $1`, string(id))
	}
	for _, p := range c.Pastes {
		pasteTable.upsert(tx, p)
	}
	for _, changed := range c.Cases {
		caseTable.upsert(tx, changed)
		tx.exec(`DELETE FROM reports WHERE case_id = $1`, string(changed.ID))
	}
	for _, r := range c.Reports {
		reportTable.upsert(tx, r)
	}
	for id, post := range c.CreatedPosts {
		tx.exec(`UPDATE cases SET post_channel = $2, post_id = $3 WHERE id = $1`, string(id), post.Channel, post.ID)
	}
}

const (
	// eventRetention exceeds every platform's redelivery period; Slack's is one day.
	eventRetention = 7 * 24 * time.Hour
	// unassignedTextRetention is how long a paste's text is stored while its thread has no case. Its other columns stay longer.
	unassignedTextRetention = 24 * time.Hour
	// CaseRetention is how long a case is stored for the statistics, without its text.
	CaseRetention = 400 * 24 * time.Hour
)

// DeleteExpired deletes everything that derives from text older than retention, and all other expired rows.
func (db *DB) DeleteExpired(ctx context.Context, now time.Time, retention time.Duration) error {
	defer db.TruncateWAL(ctx)
	before := func(age time.Duration) timestamp { return timestamp(now.Add(-age)) }
	return db.write(ctx, func(tx *transaction) {
		tx.exec(`DELETE FROM pastes WHERE received_at < $1`, before(retention))
		tx.exec(`UPDATE pastes SET files = 'null' WHERE received_at < $1 AND files <> 'null' AND thread NOT IN (SELECT thread FROM cases)`,
			before(unassignedTextRetention))
		tx.exec(`DELETE FROM reports WHERE reported_at < $1`, before(retention))
		tx.exec(`DELETE FROM secret_fingerprints WHERE created_at < $1`, before(retention))
		tx.exec(`DELETE FROM tasks WHERE queued_at < $1`, before(retention))
		tx.exec(`UPDATE cases SET error_signature = '' WHERE opened_at < $1 AND error_signature <> ''`, before(retention))
		tx.exec(`DELETE FROM cases WHERE opened_at < $1`, before(max(retention, CaseRetention)))
		tx.exec(`DELETE FROM received_events WHERE received_at < $1`, before(eventRetention))
		tx.exec(`DELETE FROM auth_tokens WHERE expires_at < $1`, before(0))
	})
}
