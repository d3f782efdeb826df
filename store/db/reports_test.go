package db

import (
	"fmt"
	"testing"
	"time"

	"whybot/store/thread"
)

func newReport(requester, caseID string, at time.Time) thread.Report {
	return thread.Report{
		Cluster: "lab", Subject: "n1", Requester: thread.UserKey(requester), Case: thread.MessageKey(caseID),
		Cause: "node.fault", JobID: "4212", IsSubjectFault: true, ReportedAt: at,
	}
}

func testReports(t *testing.T, newAddress addressFactory) {
	store := openStore(t, newAddress(t))
	since := func(at time.Time) []thread.Report { return must(store.ListReports(t.Context(), "lab", "n1", at)) }
	first, again := newReport("alice", "1", baseTime), newReport("alice", "2", baseTime.Add(2*time.Hour))
	other, elsewhere := newReport("bob", "3", baseTime.Add(time.Hour)), newReport("bob", "4", baseTime)
	elsewhere.Subject = "n2"
	commitChange(t, store, thread.Change{Reports: []thread.Report{first, again, other, elsewhere}})
	assertEqual(t, since(time.Time{}), []thread.Report{again, other})
	assertEqual(t, since(other.ReportedAt), []thread.Report{again})

	commitChange(t, store, thread.Change{Cases: []thread.Case{{ID: "2"}}, DeletedCases: []thread.MessageKey{"3"}})
	assertEqual(t, since(time.Time{}), nil)

	var many thread.Change
	for i := range thread.MaxReportCount + 1 {
		many.Reports = append(many.Reports, newReport(fmt.Sprint(i), "", baseTime))
	}
	commitChange(t, store, many)
	assertEqual(t, len(since(time.Time{})), thread.MaxReportCount)
}

func testAlertIsRaisedOnce(t *testing.T, newAddress addressFactory) {
	address := newAddress(t)
	countAlerts := func(after time.Duration) int {
		return countConcurrentSuccesses(t, address, func(store *DB) (bool, error) {
			return store.RaiseAlert(t.Context(), "lab/n1", baseTime.Add(after), time.Hour, newEvent(after.String(), "staff").Task)
		})
	}
	assertEqual(t, countAlerts(0), 1)
	assertEqual(t, countAlerts(50*time.Minute), 0)
	assertEqual(t, countAlerts(100*time.Minute), 0) // the previous occurrence restarted the quiet period
	assertEqual(t, countAlerts(3*time.Hour), 1)
	assertEqual(t, sortPayloads(drainQueue(t, openStore(t, address), baseTime.Add(day))), []string{"0s", "3h0m0s"})
}
