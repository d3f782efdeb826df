package db

import (
	"context"
	"errors"
	"time"
)

// RuleVersion is one saved version of a stored rule.
type RuleVersion struct {
	// Version is a sequence number that all rules share.
	Version int64
	Rule    string
	// YAML is empty if this version removed the rule.
	YAML string
	// Previous is the version that a rollback returns to, or 0 for no stored rule.
	Previous     int64
	Author, Note string
	At           time.Time
}

var ruleVersionTable = table[RuleVersion]{"rule_versions", "version", "version, rule, yaml, previous, author, note, saved_at",
	func(v *RuleVersion) []column {
		return []column{&v.Version, &v.Rule, &v.YAML, &v.Previous, &v.Author, &v.Note, (*timestamp)(&v.At)}
	}}

// ErrRulesChanged means that a rule was saved concurrently.
var ErrRulesChanged = errors.New("the rules were changed concurrently")

const rulesVersionQuery = `SELECT COALESCE(MAX(version), 0) FROM rule_versions`

// LoadRulesVersion returns the version of the latest change to any rule.
func (db *DB) LoadRulesVersion(ctx context.Context) (int64, error) {
	return firstRow(queryRows(ctx, db, singleColumn[int64], rulesVersionQuery))
}

// SaveRules stores versions and sets their Version. It returns ErrRulesChanged unless baseVersion is the current rules version.
func (db *DB) SaveRules(ctx context.Context, baseVersion int64, versions []RuleVersion) error {
	return db.write(ctx, func(tx *transaction) {
		if tx.queryInt(rulesVersionQuery) != baseVersion {
			tx.fail(ErrRulesChanged)
		}
		for i := range versions {
			versions[i].Version = baseVersion + 1 + int64(i)
			ruleVersionTable.upsert(tx, versions[i])
		}
	})
}

// ListLatestRules returns the latest version of each rule, including removed rules, oldest first.
func (db *DB) ListLatestRules(ctx context.Context) ([]RuleVersion, error) {
	return ruleVersionTable.selectWhere(ctx, db, `version IN (SELECT MAX(version) FROM rule_versions GROUP BY rule) ORDER BY version`)
}

// ListRuleVersions returns the versions of the rule id, or of all rules if id is empty, latest first.
func (db *DB) ListRuleVersions(ctx context.Context, id string) ([]RuleVersion, error) {
	return ruleVersionTable.selectWhere(ctx, db, `rule = $1 OR $1 = '' ORDER BY version DESC`, id)
}
