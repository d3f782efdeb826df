package thread

import "time"

// Report is one user's latest failure of one cause, on a node or with a service.
type Report struct {
	// Subject is a node's name or, for a fault of the whole cluster, the cause.
	Cluster, Subject string
	Requester        UserKey
	Case             MessageKey
	Cause            string
	// JobID is empty unless the paste names the job that failed.
	JobID string
	// IsSubjectFault means that the subject caused the failure, and not the job.
	IsSubjectFault bool
	IsPrivate      bool
	ReportedAt     time.Time
}

// MaxReportCount is the maximum number of reports that are read for one subject.
const MaxReportCount = 50

// IsAboutNode reports whether r.Subject is a node.
func (r Report) IsAboutNode() bool { return r.Subject != r.Cause }
