package chat

import (
	"context"
	"strings"
	"time"

	"whybot/bot/conversation"
	"whybot/bot/incident"
	"whybot/bot/outbox"
	"whybot/bot/platform"
	"whybot/bot/reply"
	"whybot/store/db"
	"whybot/store/thread"
)

// ruleAlertInterval is how long a rule must run without an error before its next error is reported again.
const ruleAlertInterval = 24 * time.Hour

// publishDecision performs the side effects that must wait for the commit: metrics, erasing deleted text, and alerts.
func (p *Pipeline) publishDecision(ctx context.Context, a *attempt, decision conversation.Decision) {
	counters := p.config.Metrics
	if m := a.payload.Message; m != nil {
		counters.Messages.WithLabelValues(p.platformName, string(decision.Outcome)).Inc()
		if m.IsDeleted || len(a.redactor.Kinds()) > 0 { // a secret may have been stored before it was identified
			p.config.Store.TruncateWAL(ctx)
		}
	}
	if decision.CountedVote != "" {
		counters.Feedback.WithLabelValues(string(decision.CountedVote)).Inc()
	}
	for _, cause := range decision.AnsweredCauses {
		counters.Answers.WithLabelValues(cause).Inc()
	}
	if err := p.alertStaff(ctx, a.thread.Settings.StaffChannelID, decision); err != nil {
		p.config.Log.Warn("cannot alert the staff channel", "error", err)
	}
}

// alertStaff reports each incident and each failing rule once.
func (p *Pipeline) alertStaff(ctx context.Context, staffChannelID string, decision conversation.Decision) error {
	incidents, err := incident.Detect(ctx, p.config.Store, decision.Change.Reports)
	if err != nil {
		return err
	}
	for _, found := range incidents {
		report := found.Report
		alert := found.BuildAlert(p.findPermalink)
		if err := p.raiseAlert(ctx, staffChannelID, alert, found.Window(), "incident", report.Cluster, report.Subject); err != nil {
			return err
		}
		// This name has no platform and no channel, so that an incident is counted once however many channels are alerted.
		isNew, err := p.config.Store.RaiseAlert(ctx, "incident-count/"+report.Cluster+"/"+report.Subject, time.Now(), found.Window())
		if err != nil {
			return err
		}
		if isNew {
			p.config.Log.Warn("incident detected", "cluster", report.Cluster, "cause", report.Cause, "users", len(found.Others)+1)
			p.config.Metrics.Incidents.WithLabelValues(report.Cluster).Inc()
		}
	}
	for _, ruleError := range decision.RuleErrors {
		alert := reply.NewTextReply("The rule `%s` failed on a paste, and was left out of its answer", ruleError.RuleID)
		alert.Listing = ruleError.Err.Error()
		if err := p.raiseAlert(ctx, staffChannelID, alert, ruleAlertInterval, "fault", ruleError.RuleID); err != nil {
			return err
		}
	}
	return nil
}

// raiseAlert queues alert unless one of that kind and subject was raised within quietPeriod. The stored name
// includes staffChannelID, so that a channel which is set later is told of an incident that continues.
func (p *Pipeline) raiseAlert(ctx context.Context, staffChannelID string, alert *reply.Reply, quietPeriod time.Duration,
	kind string, subject ...string,
) error {
	var tasks []db.Task
	if staffChannelID != "" {
		deliveries := []outbox.Delivery{outbox.NewPost(platform.Destination{Channel: staffChannelID}, alert)}
		tasks = append(tasks, newTask(p.platformName, thread.NewChannelKey(p.platformName, staffChannelID), payload{Deliveries: deliveries}))
	}
	name := strings.Join([]string{kind, p.platformName, strings.Join(subject, "/"), staffChannelID}, "/")
	_, err := p.config.Store.RaiseAlert(ctx, name, time.Now(), quietPeriod, tasks...)
	return err
}
