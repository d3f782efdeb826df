package diagnosis

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"

	"whybot/bot/reply"
	"whybot/bot/sites"
	"whybot/rules"
	"whybot/rules/markup"
	"whybot/rules/paste"
)

// maxSecondaryFindings is the number of findings that follow the first, in one line each.
const maxSecondaryFindings = 2

// StaleSnapshotAge is the age of a cluster snapshot from which a reply mentions it.
const StaleSnapshotAge = 48 * time.Hour

// BuildReply returns the reply to the diagnosed input. Hints are shown only if isRequested.
func (d Diagnosis) BuildReply(isRequested bool) *reply.Reply {
	// A verdict with problems but no confident finding means that the paste shows that the job was accepted.
	if !d.IsConfident() && !d.Result.IndicatesFailure && d.Script.IsJob() && len(d.Result.Verdict.Problems) == 0 {
		r := d.BuildCheckReply()
		if question := d.buildQuestion(""); question != nil {
			r.Facts, r.Notes, r.HasQuestion = nil, question, true
		}
		return r
	}
	return d.buildFindingsReply(isRequested)
}

// buildFindingsReply returns the top finding in full, or the likely error lines if there is no finding.
func (d Diagnosis) buildFindingsReply(isRequested bool) *reply.Reply {
	findings := d.listVisibleFindings(isRequested)
	if len(findings) == 0 {
		return d.buildNoFindingReply()
	}
	top := findings[0]
	r := BuildFindingReply(top)
	r.Quotes = convertQuotes(top.Evidence)
	for _, other := range findings[1:min(len(findings), 1+maxSecondaryFindings)] {
		r.Notes = append(r.Notes, prefixTitle("Also:", other))
	}
	if top.IsInScript() {
		d.addFix(r)
	}
	if top.Confidence == rules.Hint {
		r.Title = prefixTitle("A guess:", top)
		r.Notes = append(r.Notes, d.buildContactAdvice("If that is not it,"))
	}
	if top.FromSnapshot {
		r.Notes = append(r.Notes, d.buildSnapshotAgeNote()...)
	}
	question := d.buildQuestion(top.Needs)
	r.Notes, r.HasQuestion = append(r.Notes, question...), question != nil
	return r
}

// BuildFindingReply returns the reply for f alone, without its quotes.
func BuildFindingReply(f *rules.Finding) *reply.Reply {
	return &reply.Reply{Title: f.Title, Body: f.Explain, Steps: f.Fixes, Links: f.Links}
}

// BuildUnchangedReply answers a repeated request. It quotes nothing.
func (d Diagnosis) BuildUnchangedReply() *reply.Reply {
	r := reply.NewTextReply("I have nothing to add to what I have said")
	r.Body = d.buildContactAdvice("If it does not help,")
	return r
}

func (d Diagnosis) buildNoFindingReply() *reply.Reply {
	r := reply.NewTextReply("I see nothing here that I can explain")
	r.Body = d.buildContactAdvice("If something is wrong, paste its error as text. Or")
	if len(d.Result.Suspects) > 0 {
		r.Title = markup.Format("I do not know the cause, but this is where I would look")
		r.Quotes, r.Body = convertQuotes(d.Result.Suspects), d.buildContactAdvice("If that does not help,")
	}
	r.Notes = d.buildQuestion("")
	r.HasQuestion = r.Notes != nil
	return r
}

func prefixTitle(prefix string, f *rules.Finding) markup.Text {
	return markup.Join([]markup.Text{markup.Format(prefix), f.Title}, " ")
}

// buildQuestion returns a note that asks for the one missing fact, or nil.
func (d Diagnosis) buildQuestion(need rules.Need) []markup.Text {
	switch {
	case d.dependsOnCluster():
		names := reply.JoinFunc(d.CandidateSites, " or ", func(site *sites.Site) string { return site.Cluster.Name })
		return []markup.Text{markup.Format("Which cluster is this, %s? The answer depends on it.", names)}
	case need == rules.NeedsFirstError:
		return []markup.Text{markup.Format("Can you send the job's first error? It is further up, or in its other output file.")}
	case need == rules.NeedsScript:
		return []markup.Text{markup.Format("Can you send the batch script too? Then I can say what to change in it.")}
	default:
		return nil
	}
}

func (d Diagnosis) buildSnapshotAgeNote() []markup.Text {
	if d.Cluster.Name == "" || d.snapshotAge < StaleSnapshotAge {
		return nil
	}
	return []markup.Text{markup.Format("What I know of %s is %s days old.", d.Cluster.Title, strconv.Itoa(int(d.snapshotAge.Hours()/24)))}
}

func convertQuotes(lines []rules.Quote) (quotes []reply.Quote) {
	for _, line := range lines {
		quotes = append(quotes, reply.Quote{Text: line.Text, Note: formatQuoteNote(line)})
	}
	return quotes
}

func formatQuoteNote(quote rules.Quote) string {
	var parts []string
	if quote.Host != "" {
		parts = append(parts, markup.Truncate(quote.Host, 60))
	}
	if quote.Rank != "" {
		parts = append(parts, "rank "+markup.Truncate(quote.Rank, 30))
	}
	if quote.More >= paste.MaxSimilarCount {
		parts = append(parts, "and many thousands like it")
	} else if quote.More > 0 {
		parts = append(parts, fmt.Sprintf("and %d more like it", quote.More))
	}
	return strings.Join(parts, ", ")
}

func (d Diagnosis) supportContact() string { return cmp.Or(d.Cluster.Contact, "your support staff") }

func (d Diagnosis) buildContactAdvice(condition string) markup.Text {
	return markup.Format(condition+" send %s the job id, the batch script and the job's first error.", d.supportContact())
}
