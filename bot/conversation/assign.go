package conversation

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"whybot/bot/diagnosis"
	"whybot/rules"
	"whybot/store/thread"
)

const (
	// logContinuationWindow is the time after a case's last message in which a paste may be the rest of its log.
	logContinuationWindow = 2 * time.Minute
	// followUpWindow is the time after a case's last message in which a paste may still be about it.
	followUpWindow = 15 * time.Minute
)

// findCaseOfEdit returns the case of previous, the stored version of the message, or nil.
// A comment that was edited into a paste leaves its case, and is assigned again.
func (d *decider) findCaseOfEdit(previous thread.Paste, hasInput bool) *thread.Case {
	c := d.thread.FindCase(previous.Case)
	if c == nil || c.ID == previous.ID || !hasInput || d.diagnosePastes(c, []thread.Paste{previous}, "").HasDiagnosticInput() {
		return c
	}
	d.deletePaste(previous.ID)
	return nil
}

// assignCase returns the case that p continues or opens, or nil if it belongs to none.
func (d *decider) assignCase(p thread.Paste, e MessageReceived, clusterName string) *thread.Case {
	if d.isStaffReply(p) && !p.IsRequest {
		return nil
	}
	if c := d.findContinuedCase(p, e); c != nil {
		return c
	}
	hasInput, channelCluster := e.HasDiagnosticInput(), d.input.Settings.Cluster
	unassigned := slices.DeleteFunc(slices.Clone(d.thread.Pastes), func(other thread.Paste) bool {
		isRelated := other.SenderID == p.SenderID || p.IsRequest && !hasInput
		return other.Case != "" || other.ID == p.ID || len(other.Files) == 0 || d.isStaffReply(other) || !isRelated ||
			e.Diagnosis.Script.Present && d.diagnoseOwnPaste(other).Script.Present // an earlier version, which was checked
	})
	// Some input counts only in combination, such as the listing of a pending job and the question why it is pending.
	if !hasInput && !p.IsRequest && (len(unassigned) == 0 ||
		!d.input.Diagnose(thread.CollectFiles(append(unassigned, p)), channelCluster, p.SenderID).HasDiagnosticInput()) {
		return nil
	}
	c := d.openCase(openedAsFailure)
	c.Cluster = cmp.Or(clusterName, channelCluster)
	for _, other := range unassigned {
		other.Case = c.ID
		d.savePaste(other)
	}
	return c
}

// findContinuedCase returns the existing case that p adds to, or nil.
func (d *decider) findContinuedCase(p thread.Paste, e MessageReceived) *thread.Case {
	hasInput := e.HasDiagnosticInput()
	latest := d.thread.FindLatestCase(func(c *thread.Case) bool { return c.IsFailure() && c.RequesterID == p.SenderID })
	if latest == nil && p.IsRequest && (!hasInput || p.FromStaff) { // anyone may ask about another user's paste, and staff may add to it
		latest = d.thread.FindLatestCase((*thread.Case).IsFailure)
	}
	if latest != nil && hasInput && (latest.IsClosed() || !d.isSameFailure(latest, d.diagnoseCase(latest), e.Diagnosis)) {
		return nil
	}
	return latest
}

func (d *decider) diagnoseOwnPaste(p thread.Paste) diagnosis.Diagnosis {
	return d.input.Diagnose(p.Files, d.input.Settings.Cluster, p.SenderID)
}

// isFixOfReportedScript reports whether result, the diagnosis of the message that opens c, is a job without errors, and the
// bot has reported an error in the sender's previous script.
func (d *decider) isFixOfReportedScript(c *thread.Case, result diagnosis.Diagnosis) bool {
	if c.ID != d.message.Key || !result.Script.IsJob() || result.IsConfident() || result.Result.IndicatesFailure {
		return false
	}
	for _, p := range slices.Backward(d.thread.Pastes) {
		earlierCase := d.thread.FindCase(cmp.Or(p.Case, p.ID)) // a checked script has the id of its command
		if p.SenderID != d.message.SenderID || earlierCase == nil || earlierCase == c {
			continue
		}
		if earlier := d.diagnosePastes(earlierCase, []thread.Paste{p}, c.Cluster); earlier.Script.Present {
			wasReported := earlierCase.IsAnswered() || !earlierCase.IsFailure()
			return wasReported && earlier.IsConfident() && earlier.Result.Findings[0].IsInScript() && (p.IsRequest || d.allowsAutoReply(c))
		}
	}
	return false
}

// isRecent reports whether the last message of c is within window, and no staff have replied since c was opened.
func (d *decider) isRecent(c *thread.Case, window time.Duration) bool {
	lastMessageAt := c.OpenedAt
	for _, p := range d.thread.Pastes {
		if p.Case == c.ID {
			lastMessageAt = p.ReceivedAt
		} else if p.ReceivedAt.After(c.OpenedAt) && d.isStaffReply(p) {
			return false
		}
	}
	return d.message.ReceivedAt.Sub(lastMessageAt) < window
}

// isSameFailure reports whether a paste with the diagnosis later adds to c, whose diagnosis is earlier.
func (d *decider) isSameFailure(c *thread.Case, earlier, later diagnosis.Diagnosis) bool {
	switch {
	case earlier.Script.Present && later.Script.Present: // a new attempt
		return false
	case !hasErrorLog(later), !earlier.Result.IndicatesFailure: // a script or a question, and its log
		return true
	case !earlier.IsConfident():
		return d.isRecent(c, followUpWindow)
	case !later.IsConfident(): // an unknown failure must not be attributed to the one that was answered
		return later.Script.Present
	}
	first, second := earlier.Result.Findings[0], later.Result.Findings[0]
	switch {
	case isSameAnswer(first, second), first.Needs == rules.NeedsFirstError && second.Needs != rules.NeedsFirstError:
		return true
	case !hasErrorLog(earlier): // a script that would be refused has been changed since, unless this log is its refusal
		return d.isRecent(c, followUpWindow) && (len(earlier.Result.Verdict.Problems) == 0 || causeFamily(first) == causeFamily(second))
	default:
		return second.Role != rules.Cause && !d.message.IsRequest && d.isRecent(c, logContinuationWindow)
	}
}

func hasErrorLog(d diagnosis.Diagnosis) bool {
	return d.Result.IndicatesFailure && (!d.IsConfident() || !d.Result.Findings[0].IsInScript())
}

func causeFamily(f *rules.Finding) string {
	family, _, _ := strings.Cut(f.Cause, ".")
	return family
}

// isSameAnswer compares the titles too, because one rule can report different things, such as two missing packages.
func isSameAnswer(a, b *rules.Finding) bool {
	return a.Rule == b.Rule && a.Title.String() == b.Title.String()
}
