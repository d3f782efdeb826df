// Package incident detects that several users have the same failure on one node, or with one service.
package incident

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"time"

	"whybot/bot/diagnosis"
	"whybot/bot/reply"
	"whybot/rules"
	"whybot/rules/markup"
	"whybot/store/thread"
)

const (
	// minIncidentUserCount users make an incident: on one node within nodeWindow, or with one cause within causeWindow.
	minIncidentUserCount = 3
	nodeWindow           = 24 * time.Hour
	causeWindow          = time.Hour
	// A common cause needs one more user for every baselineReportsPerUser earlier reports within baselineWindow.
	baselineWindow         = 7 * 24 * time.Hour
	baselineReportsPerUser = 10
	// maxNodeCount is the number of nodes that are reported for one job.
	maxNodeCount = 4
	// maxListedReports is the number of reports in an alert.
	maxListedReports = 8
)

// BuildReports returns what f, which may be nil, says about nodes and services. c is on the platform platformName.
func BuildReports(platformName string, c thread.Case, f *rules.Finding) (reports []thread.Report) {
	if f == nil || !f.IsConfident() {
		return nil
	}
	report := thread.Report{
		Cluster: c.Cluster, Requester: thread.NewUserKey(platformName, c.RequesterID), Case: c.ID,
		Cause: f.Cause, JobID: diagnosis.FindJobID(f), IsPrivate: c.IsPrivate, ReportedAt: c.OpenedAt,
	}
	if f.Blames == rules.BlamesCluster {
		report.Subject, report.IsSubjectFault = f.Cause, true
		reports = append(reports, report)
	}
	for _, node := range f.Nodes[:min(len(f.Nodes), maxNodeCount)] {
		report.Subject, report.IsSubjectFault = node, f.Blames == rules.BlamesNode
		reports = append(reports, report)
	}
	return reports
}

// Store reads earlier reports.
type Store interface {
	ListReports(ctx context.Context, cluster, subject string, since time.Time) ([]thread.Report, error)
}

// Incident is a report together with those of other users on the same subject.
type Incident struct {
	Report thread.Report
	// Others has one report per user and job.
	Others []thread.Report
}

// Detect returns the incidents that reports are part of.
func Detect(ctx context.Context, store Store, reports []thread.Report) (incidents []Incident, err error) {
	for _, report := range reports {
		if !report.IsSubjectFault {
			continue
		}
		history, err := store.ListReports(ctx, report.Cluster, report.Subject, time.Now().Add(-baselineWindow))
		if err != nil {
			return nil, err
		}
		if incident, isIncident := groupReports(report, history, time.Now()); isIncident {
			incidents = append(incidents, incident)
		}
	}
	return incidents, nil
}

func groupReports(report thread.Report, history []thread.Report, now time.Time) (incident Incident, isIncident bool) {
	incident.Report = report
	baselineCount := 0
	for _, other := range history {
		isDuplicate := func(r thread.Report) bool {
			return r.Requester == other.Requester || r.JobID != "" && r.JobID == other.JobID
		}
		switch {
		case !other.IsSubjectFault || isDuplicate(report) || slices.ContainsFunc(incident.Others, isDuplicate):
		case now.Sub(other.ReportedAt) <= incident.Window():
			incident.Others = append(incident.Others, other)
		case !report.IsAboutNode():
			baselineCount++
		}
	}
	return incident, 1+len(incident.Others) >= minIncidentUserCount+baselineCount/baselineReportsPerUser
}

// Window returns the period in which reports count towards the incident.
func (i Incident) Window() time.Duration {
	if i.Report.IsAboutNode() {
		return nodeWindow
	}
	return causeWindow
}

// AddNote puts a note first in r if reports are part of an incident.
func AddNote(ctx context.Context, store Store, r *reply.Reply, reports []thread.Report) error {
	incidents, err := Detect(ctx, store, reports)
	if len(incidents) == 0 {
		return err
	}
	problem := "this failure in the last hour"
	if report := incidents[0].Report; report.IsAboutNode() {
		problem = "trouble with " + report.Subject + " in the last 24 hours"
	}
	r.Notes = slices.Insert(r.Notes, 0, markup.Format(
		"You are not alone: %s others have had %s, so it is most likely not your job's fault.", formatCount(incidents[0].Others), problem))
	return nil
}

// BuildAlert returns the message for the staff channel. It links to the public pastes and quotes none, so it shows
// nothing private and may outlive their deletion. findPermalink returns "" for a message that it cannot link.
func (i Incident) BuildAlert(findPermalink func(thread.MessageKey) string) *reply.Reply {
	reports, clusterName := append(slices.Clone(i.Others), i.Report), cmp.Or(i.Report.Cluster, "an unknown cluster")
	alert := reply.NewTextReply("%s people have hit `%s` on %s within an hour", formatCount(reports), i.Report.Cause, clusterName)
	if i.Report.IsAboutNode() {
		alert = reply.NewTextReply("%s on %s may be bad: %s people have had trouble with it within 24 hours",
			i.Report.Subject, clusterName, formatCount(reports))
	}
	slices.SortFunc(reports, func(a, b thread.Report) int { return a.ReportedAt.Compare(b.ReportedAt) })
	for index, report := range reports[:min(len(reports), maxListedReports)] {
		suffix := ""
		if report.IsPrivate {
			suffix = ", in private"
		} else if url := findPermalink(report.Case); url != "" {
			alert.Links = append(alert.Links, rules.Link{Title: "Paste " + strconv.Itoa(index+1), URL: url})
		}
		alert.Steps = append(alert.Steps, markup.Format("`%s` at %s%s", report.Cause, report.ReportedAt.Format("2006-01-02 15:04 MST"), suffix))
	}
	return alert
}

func formatCount(reports []thread.Report) string {
	if len(reports) >= thread.MaxReportCount-1 {
		return "at least " + strconv.Itoa(len(reports))
	}
	return strconv.Itoa(len(reports))
}
