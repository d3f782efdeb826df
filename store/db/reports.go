package db

import (
	"context"
	"time"

	"whybot/store/thread"
)

var reportTable = table[thread.Report]{"reports", "cluster, subject, requester, cause",
	"cluster, subject, requester, case_id, cause, job_id, is_subject_fault, is_private, reported_at",
	func(r *thread.Report) []column {
		return []column{
			&r.Cluster, &r.Subject, (*string)(&r.Requester), (*string)(&r.Case), &r.Cause, &r.JobID,
			&r.IsSubjectFault, &r.IsPrivate, (*timestamp)(&r.ReportedAt),
		}
	}}

// ListReports returns at most thread.MaxReportCount reports on subject after since, latest first.
func (db *DB) ListReports(ctx context.Context, cluster, subject string, since time.Time) ([]thread.Report, error) {
	return reportTable.selectWhere(ctx, db, `cluster = $1 AND subject = $2 AND reported_at > $3 ORDER BY reported_at DESC LIMIT $4`,
		cluster, subject, timestamp(since), thread.MaxReportCount)
}

// RaiseAlert records an occurrence of the alert name. If the previous one was at least quietPeriod ago, isNew is true
// and tasks are enqueued.
func (db *DB) RaiseAlert(ctx context.Context, name string, now time.Time, quietPeriod time.Duration, tasks ...Task,
) (isNew bool, err error) {
	err = db.write(ctx, func(tx *transaction) {
		if isNew = tx.isCheckpointBefore(name, now.Add(-quietPeriod)); isNew {
			for _, task := range tasks {
				tx.insertTask(task, now)
			}
		}
		tx.setCheckpoint(name, now)
	})
	return isNew && err == nil, err
}
