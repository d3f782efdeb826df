package rules

import (
	"cmp"
	"net/url"
	"path"
	"slices"
	"strings"

	"whybot/rules/markup"
	"whybot/rules/paste"
	"whybot/rules/preflight"
)

// Finding is the result of one rule that fired on a paste.
type Finding struct {
	Rule       string        `json:"rule"`
	Cause      string        `json:"cause"`
	Role       Role          `json:"role"`
	Confidence Confidence    `json:"confidence"`
	Title      markup.Text   `json:"title"`
	Evidence   []Quote       `json:"evidence"`
	Explain    markup.Text   `json:"explain"`
	Fixes      []markup.Text `json:"fixes"`
	Links      []Link        `json:"links"`
	// Refuses is true for a site's rule that mirrors its submit filter.
	Refuses bool `json:"refuses,omitempty"`
	// Needs is the missing input that would confirm the diagnosis, if any.
	Needs Need `json:"needs,omitempty"`
	// Blames is empty if only the job is responsible for the failure.
	Blames Blame `json:"blames,omitempty"`
	// Nodes are the short names of up to maxNodeCount nodes that the evidence refers to.
	Nodes []string `json:"nodes,omitempty"`
	// FromSnapshot is true if the rule reads the cluster snapshot, which can be out of date.
	FromSnapshot bool `json:"-"`
	// ExplainedBy is the rule id of a higher-ranked finding that accounts for this one.
	ExplainedBy string `json:"explained_by,omitempty"`

	beats []string
	hits  []*paste.Hit
	// problem is the preflight problem that the finding describes, or nil.
	problem *preflight.Problem
	// demotion ranks the finding below the confident findings with a lower value. See demoteBelowRefusals.
	demotion severity
}

// IsConfident reports whether the finding permits an unsolicited reply: it is neither advice nor a hint.
func (f *Finding) IsConfident() bool {
	return f.Role != Advice && f.Confidence != Hint
}

// IsInScript reports whether all of the finding's evidence is in the script, rather than in the job's output.
func (f *Finding) IsInScript() bool {
	return !slices.ContainsFunc(f.hits, func(hit *paste.Hit) bool { return hit.Part != paste.Script })
}

// Quote is a line of the paste that is evidence for a finding.
type Quote struct {
	Text string `json:"text"`
	File string `json:"file,omitempty"`
	Line int    `json:"line"`
	Host string `json:"host,omitempty"`
	Rank string `json:"rank,omitempty"`
	// More is the number of other lines that are similar to this one.
	More int `json:"more"`
}

const maxQuoteCount = 3

// deduplicateHits returns up to maxQuoteCount hits in paste order: the first of each pattern, and at most one per line. Hits in
// the sender's question are kept only if there are no others.
func deduplicateHits(hits []*paste.Hit) []*paste.Hit {
	isQuestion := func(hit *paste.Hit) bool { return hit.Part == paste.Question }
	isQuestionOnly := !slices.ContainsFunc(hits, func(hit *paste.Hit) bool { return !isQuestion(hit) })
	var kept []*paste.Hit
	for _, hit := range hits {
		if len(kept) < maxQuoteCount && (isQuestionOnly || !isQuestion(hit)) && !slices.ContainsFunc(kept, hit.IsSimilarTo) {
			kept = append(kept, hit)
		}
	}
	slices.SortFunc(kept, (*paste.Hit).Compare)
	return kept
}

func newQuote(hit *paste.Hit) Quote {
	return Quote{
		Text: markup.ReplaceControlChars(hit.Line), File: hit.File, Line: hit.LineNumber,
		Host: markup.ReplaceControlChars(hit.Host), Rank: markup.ReplaceControlChars(hit.Rank),
	}
}

func newQuotes(hits []*paste.Hit) []Quote {
	all := make([]Quote, len(hits))
	for i, hit := range hits {
		if all[i] = newQuote(hit); hit.Part != paste.Script { // similar script lines are not repetitions
			all[i].More = hit.CountSimilar()
		}
	}
	return all
}

// Link is a link to documentation.
type Link struct {
	Title string `json:"title"`
	URL   string `json:"url"`
}

// newLink returns a Link whose title is owner (by default the host of rawURL) and a topic from the URL's fragment or last path
// element.
func newLink(owner, rawURL string) Link {
	parsed, err := url.Parse(rawURL)
	if err != nil {
		return Link{rawURL, rawURL}
	}
	page := strings.TrimSuffix(path.Base(parsed.Path), path.Ext(parsed.Path))
	topic := strings.Join(strings.FieldsFunc(cmp.Or(parsed.Fragment, page), func(r rune) bool {
		return strings.ContainsRune("-_/.", r)
	}), " ")
	if topic == "" || topic == "index" || strings.EqualFold(topic, owner) || strings.HasSuffix(parsed.Path, "/") && parsed.Fragment == "" {
		topic = "documentation"
	}
	return Link{Title: cmp.Or(owner, parsed.Host) + ": " + topic, URL: rawURL}
}
