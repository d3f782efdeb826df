package db

import (
	"context"
	"time"

	"whybot/store/thread"
)

// CaseCount is the number of cases in one group. The fields that the query does not select are zero.
type CaseCount struct {
	State                        thread.State
	Rule, Cause                  string
	ShadowedRules, RejectedRules []string
	// Period is the zero-based index of the period, for CountCasesByPeriod.
	Period int
	Count  int
}

// CountCasesByPeriod groups the failures opened from since by period and state, and by whether they have a rule and a rejected rule.
func (db *DB) CountCasesByPeriod(ctx context.Context, since time.Time, period time.Duration) ([]CaseCount, error) {
	fields := func(c *CaseCount) []column {
		return []column{&c.Period, (*string)(&c.State), &c.Rule, jsonList[string]{&c.RejectedRules}, &c.Count}
	}
	return queryRows(ctx, db, fields, `SELECT (opened_at - $1) / $2, state, MAX(rule), MAX(rejected_rules), COUNT(*) FROM cases
		WHERE opened_at >= $1 AND `+isFailureCondition+` GROUP BY 1, state, rule = '', rejected_rules LIKE '["%'`,
		timestamp(since), period.Microseconds())
}

// CountCasesByRule groups the failures opened from since by state, cause and rules.
func (db *DB) CountCasesByRule(ctx context.Context, since time.Time) ([]CaseCount, error) {
	fields := func(c *CaseCount) []column {
		return []column{&c.Rule, (*string)(&c.State), &c.Cause, jsonList[string]{&c.RejectedRules}, jsonList[string]{&c.ShadowedRules}, &c.Count}
	}
	return queryRows(ctx, db, fields, `SELECT rule, state, cause, rejected_rules, shadowed_rules, COUNT(*) FROM cases
		WHERE opened_at >= $1 AND `+isFailureCondition+` GROUP BY rule, state, cause, rejected_rules, shadowed_rules`, timestamp(since))
}

// ApplyChange stores change without a task, as for sample data.
func (db *DB) ApplyChange(ctx context.Context, change thread.Change) error {
	return db.write(ctx, func(tx *transaction) { tx.applyChange(change) })
}
