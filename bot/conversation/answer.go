package conversation

import (
	"crypto/sha256"
	"fmt"

	"whybot/bot/diagnosis"
	"whybot/bot/reply"
	"whybot/rules"
	"whybot/rules/draft"
	"whybot/rules/markup"
	"whybot/store/thread"
)

// maxCandidateCount is the number of findings that are offered before the bot refers the user to staff.
const maxCandidateCount = 2

// buildAnswer returns c updated with result, and its answer. The answer is nil if there is nothing to say without a request.
func buildAnswer(c thread.Case, result diagnosis.Diagnosis, update caseUpdate) (thread.Case, *reply.Reply) {
	remaining, attachmentError := result.ExcludeRules(c.RejectedRules), update.attachmentError
	top := remaining.TopFinding(update.wasRequested)
	if len(c.RejectedRules) >= maxCandidateCount || !update.wasRequested && !result.IsConfident() {
		top = nil
	}
	c.Cluster, c.Rule, c.Cause, c.ErrorSignature, c.ShadowedRules = result.Cluster.Name, "", "", findErrorSignature(c, result), nil
	for _, f := range result.Result.ShadowFindings {
		c.ShadowedRules = append(c.ShadowedRules, f.Rule)
	}
	var answer *reply.Reply
	switch {
	case top != nil:
		c.Rule, c.Cause, answer = top.Rule, top.Cause, remaining.BuildReply(update.wasRequested)
	case len(c.RejectedRules) > 0:
		answer = result.BuildTicketReply(c.RejectedRules)
	case attachmentError != nil:
		answer, attachmentError = &reply.Reply{Title: attachmentError.Title, Body: attachmentError.Body}, nil
	case update.wasRequested || update.confirmsFix:
		answer = result.BuildReply(true)
	default:
		return c, nil
	}
	if answer.HasQuestion {
		answer.AddNote("Reply in this thread.")
	}
	if attachmentError != nil {
		answer.Notes = append(answer.Notes, markup.Join([]markup.Text{attachmentError.Title, attachmentError.Body}, ". "))
	}
	addButtons(answer, c, remaining.HasDetails(), update.votedAt)
	c.ReplyHash = fmt.Sprintf("%.12x", sha256.Sum256([]byte(answer.String())))
	return c, answer
}

// findErrorSignature returns the signature of an error that the rules did not explain, or "".
func findErrorSignature(c thread.Case, result diagnosis.Diagnosis) string {
	var lines []rules.Quote
	switch {
	case c.State == thread.Solved:
	case !result.IsConfident() && result.Result.IndicatesFailure:
		lines = result.Result.Suspects
	case len(c.RejectedRules) > 0 && len(result.Result.Findings) > 0:
		lines = result.Result.Findings[0].Evidence
	}
	if len(lines) == 0 {
		return ""
	}
	return draft.ComputeSignature(lines[0].Text)
}
