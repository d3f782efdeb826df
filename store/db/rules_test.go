package db

import (
	"errors"
	"testing"
)

func testRuleVersions(t *testing.T, newAddress addressFactory) {
	ctx, address := t.Context(), newAddress(t)
	store := openStore(t, address)
	assertEqual(t, must(store.LoadRulesVersion(ctx)), 0)
	saved := []RuleVersion{
		{Rule: "a", YAML: "id: a", Author: "alice", Note: "new", At: baseTime},
		{Rule: "b", YAML: "id: b", At: baseTime},
		{Rule: "a", Previous: 1, Note: "removed", At: baseTime.Add(day)},
	}
	assertNoError(t, store.SaveRules(ctx, 0, saved[:2]))
	assertNoError(t, store.SaveRules(ctx, 2, saved[2:]))
	assertEqual(t, saved[2].Version, 3)
	assertEqual(t, must(store.ListLatestRules(ctx)), saved[1:])
	assertEqual(t, must(store.ListRuleVersions(ctx, "a")), []RuleVersion{saved[2], saved[0]})
	assertEqual(t, must(store.ListRuleVersions(ctx, "")), []RuleVersion{saved[2], saved[1], saved[0]})

	assertEqual(t, countConcurrentSuccesses(t, address, func(replica *DB) (bool, error) {
		err := replica.SaveRules(ctx, 3, []RuleVersion{{Rule: "c"}})
		if errors.Is(err, ErrRulesChanged) {
			return false, nil
		}
		return true, err
	}), 1)
	assertEqual(t, must(store.LoadRulesVersion(ctx)), 4)
}
