package db

import (
	"cmp"
	"fmt"
	"slices"
	"testing"

	"whybot/store/thread"
)

func testCaseCounts(t *testing.T, newAddress addressFactory) {
	ctx, store := t.Context(), openStore(t, newAddress(t))
	solved := thread.Case{OpenedAt: baseTime, State: thread.Solved, Rule: "quota", Cause: "storage.quota"}
	rejected := thread.Case{
		OpenedAt: baseTime.Add(day), State: thread.Answered, RejectedRules: []string{"quota"}, ShadowedRules: []string{"new"},
	}
	all := []thread.Case{
		solved, solved, rejected, {OpenedAt: baseTime, State: thread.CommandAnswered}, {OpenedAt: baseTime.Add(-day), State: thread.Solved},
	}
	for i := range all {
		all[i].ID = thread.MessageKey(fmt.Sprint(i))
	}
	assertNoError(t, store.ApplyChange(ctx, thread.Change{Cases: all}))
	sortByCount := func(counts []CaseCount) []CaseCount {
		slices.SortFunc(counts, func(a, b CaseCount) int { return cmp.Compare(b.Count, a.Count) })
		return counts
	}

	assertEqual(t, sortByCount(must(store.CountCasesByPeriod(ctx, baseTime, day))), []CaseCount{
		{State: thread.Solved, Rule: "quota", Count: 2}, {State: thread.Answered, RejectedRules: rejected.RejectedRules, Period: 1, Count: 1},
	})
	assertEqual(t, sortByCount(must(store.CountCasesByRule(ctx, baseTime))), []CaseCount{
		{State: thread.Solved, Rule: "quota", Cause: "storage.quota", Count: 2},
		{State: thread.Answered, RejectedRules: rejected.RejectedRules, ShadowedRules: rejected.ShadowedRules, Count: 1},
	})
}
