package diagnosis

import (
	"slices"
	"strconv"
	"strings"

	"whybot/bot/redact"
	"whybot/bot/reply"
	"whybot/rules/markup"
)

// DescribeFix states what the fix changes in the request and how to submit it, or why there is none. It may return nil.
func (d Diagnosis) DescribeFix() markup.Text {
	fix := d.Result.Fix
	var sentences []markup.Text
	addSentence := func(prefix string, text markup.Text, suffix string) {
		sentences = append(sentences, markup.Join([]markup.Text{markup.Format(prefix), text}, " "))
		sentences[len(sentences)-1] = append(sentences[len(sentences)-1], markup.Format(suffix)...)
	}
	if fix.Obstacle != nil {
		addSentence("I offer no fixed script:", fix.Obstacle, "")
	}
	if len(fix.Changes) > 0 {
		addSentence("The fix", markup.Join(fix.Changes, ", and "), ".")
	}
	if plan := fix.ArrayPlan; plan != nil {
		if fix.Source != d.Script.Source {
			sentences = append(sentences, markup.Format("Edit the script as in the diff."))
		}
		sentences = append(sentences, markup.Format("To run every task of the array, submit it with the commands below."))
		if plan.IsSequential {
			sentences = append(sentences,
				markup.Format("Each of its %s parts waits for the one before, so run them in `tmux` or `screen`, while you have no other jobs.",
					strconv.Itoa(plan.PartCount)))
		}
	}
	return markup.Join(sentences, " ")
}

// DiffFix returns the lines that the fix changes, or "".
func (d Diagnosis) DiffFix() string {
	if d.Result.Fix.Source == "" {
		return ""
	}
	original := strings.ReplaceAll(d.Script.Source, "\r\n", "\n") // DescribeFix states that change, which affects every line.
	return reply.DiffLines(original+"\n", d.Result.Fix.Source+"\n")
}

// FormatArrayCommands returns the commands that submit an oversized array in parts, or "".
func (d Diagnosis) FormatArrayCommands() string {
	if d.Result.Fix.ArrayPlan == nil {
		return ""
	}
	return d.Result.Fix.ArrayPlan.Commands
}

// addFix adds the fix to r: its description, which precedes the steps, then its diff and its commands.
func (d Diagnosis) addFix(r *reply.Reply) {
	r.Body = markup.Join(slices.DeleteFunc([]markup.Text{r.Body, d.DescribeFix()}, func(text markup.Text) bool { return len(text) == 0 }), " ")
	r.Diff, r.Listing = d.DiffFix(), d.FormatArrayCommands()
	var notes []markup.Text
	for _, f := range d.Result.FindingsAfterFix { // These explain the lines of the diff that no finding covers.
		notes = append(notes, prefixTitle("Also fixed:", f))
	}
	r.Notes = append(notes, r.Notes...)
}

// AddFixedScript adds the whole fixed script to r if r shows its diff, or else a note on why it cannot.
// maxListingLength is in bytes.
func (d Diagnosis) AddFixedScript(r *reply.Reply, maxListingLength int) {
	switch fixedScript := d.Result.FixedScript; {
	case r.Diff == "" || d.Result.Fix.ArrayPlan != nil:
	case fixedScript == "":
		r.AddNote("I cannot tell which lines are the script, so I show only the changes. Attach it as a file to get all of it back.")
	case len(fixedScript) > maxListingLength:
		r.AddNote("The fixed script is too long for a message, so these are its changes.")
	default:
		if r.Listing = fixedScript; strings.Contains(fixedScript, redact.Placeholder) {
			r.AddNote("Put your secrets back where it says `%s`.", redact.Placeholder)
		}
	}
}
