package diagnosis

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"whybot/bot/reply"
	"whybot/rules"
	"whybot/rules/markup"
)

// HasDetails reports whether BuildDetailsReply would add to BuildReply.
func (d Diagnosis) HasDetails() bool { return len(d.Result.Findings) > 1 || d.Result.FixedScript != "" }

// BuildDetailsReply returns the findings after the first, and the fixed script if it has at most maxListingLength bytes.
func (d Diagnosis) BuildDetailsReply(maxListingLength int) *reply.Reply {
	top := d.TopFinding(true)
	others := slices.DeleteFunc(slices.Clone(d.Result.Findings), func(f *rules.Finding) bool { return f == top })
	r := &reply.Reply{Title: markup.Format("What else I found"), Steps: summarizeFindings(others)}
	d.addFix(r)
	d.AddFixedScript(r, maxListingLength)
	switch isListed := r.Listing != "" && d.Result.FixedScript != ""; {
	case isListed && len(others) > 0:
		r.Title, r.Diff = markup.Format("What else I found, and the fixed script"), ""
	case isListed:
		r.Title, r.Diff = markup.Format("The fixed script"), ""
	case len(others) == 0 && r.Diff == "" && r.Listing == "":
		r.Title = markup.Format("I found nothing else")
	}
	return r
}

// BuildTicketReply returns a summary that the user can send to support, after rejectedRules turned out to be wrong.
func (d Diagnosis) BuildTicketReply(rejectedRules []string) *reply.Reply {
	var errorLines, rejectedTitles, directives []string
	for _, f := range d.Result.Findings {
		if slices.Contains(rejectedRules, f.Rule) {
			rejectedTitles = append(rejectedTitles, f.Title.String())
		}
		for _, quote := range f.Evidence {
			if len(errorLines) < maxListedFindings && !slices.Contains(errorLines, quote.Text) {
				errorLines = append(errorLines, quote.Text)
			}
		}
	}
	for _, directive := range d.Script.Directives {
		directives = append(directives, strings.TrimSpace(directive.RawName+" "+directive.Value))
	}
	var ticket strings.Builder
	for _, section := range []struct {
		heading string
		lines   []string
	}{
		{"Cluster", []string{cmp.Or(d.Cluster.Title, "(add it)")}},
		{"Job id", []string{cmp.Or(FindJobID(d.Result.Findings...), "(add it)")}},
		{"Output", errorLines},
		{"Request", []string{markup.Truncate(strings.Join(directives, " "), markup.MaxValueLength)}},
		{"Not the cause", rejectedTitles},
	} {
		if text := strings.Join(section.lines, "\n  "); text != "" {
			fmt.Fprintf(&ticket, "%s:\n  %s\n", section.heading, text)
		}
	}
	return &reply.Reply{
		Title:   markup.Format("I am out of ideas, so this needs a person"),
		Body:    markup.Format("Send this to %s, with the batch script and the whole output.", d.supportContact()),
		Listing: ticket.String(),
	}
}
