// Package reply defines the bot's platform-neutral reply, and renders it as text.
package reply

import (
	"cmp"
	"slices"
	"strings"

	"whybot/rules"
	"whybot/rules/markup"
)

// Reply is an answer without any platform's formatting. Its parts are shown in this order, and all but Title may be empty.
// Any part may contain user input, which adapters must escape.
//
// Queued replies are stored as JSON, so the keys in this file are part of the store's format.
type Reply struct {
	Title  markup.Text `json:"Title"`
	Quotes []Quote     `json:"Quotes"`
	Body   markup.Text `json:"Body"`
	// Steps are numbered, the most likely fix first.
	Steps []markup.Text `json:"Steps"`
	// Diff holds the changed lines of a fixed script, each prefixed with - or +.
	Diff string `json:"Diff"`
	// Table has its headings in the first row.
	Table [][]string `json:"Table"`
	// Listing is text to copy, such as a script. It is truncated to MaxListingLength characters.
	Listing string        `json:"Listing"`
	Facts   []Fact        `json:"Facts"`
	Notes   []markup.Text `json:"Notes"`
	Links   []rules.Link  `json:"Links"`
	Buttons []Button      `json:"Buttons"`

	// HasQuestion means that the last note is a question.
	HasQuestion bool `json:"Asks"`
	// IsConfidential means that only the requester may see the reply.
	IsConfidential bool `json:"Confidential"`
	// IsRefusal means that the request was rejected, so that a dialog stays open.
	IsRefusal bool `json:"Refused"`
	// Form is opened in place of the reply, where the platform can do so.
	Form *Form `json:"Form"`
}

// MaxListingLength is the upper bound of platform.Capabilities.MaxListingLength.
const MaxListingLength = 9000

// Quote is a line of the paste, with a note on its origin.
type Quote struct {
	Text string `json:"Text"`
	Note string `json:"Note"`
}

// Fact is a labelled value.
type Fact struct {
	Label string      `json:"Label"`
	Value markup.Text `json:"Value"`
}

// Button is shown under a reply. Action consists of letters and selects the handler, and Object is its argument.
// Posted buttons outlive an upgrade, so neither may change its format.
type Button struct {
	Label  string `json:"Label"`
	Action string `json:"Action"`
	Object string `json:"Object"`
}

// Form is a dialog with one text field. Submitting it is a click on Submit.
type Form struct {
	Title  string `json:"Title"`
	Text   string `json:"Text"`
	Submit Button `json:"Submit"`
}

// NewTextReply returns a reply that has only a title. See markup.Format for the arguments.
func NewTextReply(format string, values ...string) *Reply {
	return &Reply{Title: markup.Format(format, values...)}
}

// NewRefusal is NewTextReply for a rejected request.
func NewRefusal(format string, values ...string) *Reply {
	return &Reply{Title: markup.Format(format, values...), IsRefusal: true}
}

// AddFact adds a fact with the non-empty values, if there are any.
func (r *Reply) AddFact(label string, values ...string) {
	if values = DeleteEmpty(slices.Clone(values)); len(values) > 0 {
		r.Facts = append(r.Facts, Fact{label, markup.Format("%s", strings.Join(values, ", "))})
	}
}

// AddNote appends a note. See markup.Format for the arguments.
func (r *Reply) AddNote(format string, values ...string) {
	r.Notes = append(r.Notes, markup.Format(format, values...))
}

// RefusalReason returns the reason of a refusal as plain text.
func (r *Reply) RefusalReason() string { return cmp.Or(r.PrintableListing(), r.Title.String()) }

// String returns the line followed by its note.
func (q Quote) String() string {
	if q.Note == "" {
		return q.Text
	}
	return q.Text + "   (" + q.Note + ")"
}
