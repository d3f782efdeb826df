package editor

import (
	"cmp"
	"context"
	"math"

	"whybot/bot/auth"
	"whybot/bot/diagnosis"
	"whybot/bot/redact"
	"whybot/rules"
	"whybot/rules/paste"
	"whybot/store/cluster"
)

// InputBuilder builds the input of the rules with the view of c that the readers of a reply to sender may see.
type InputBuilder interface {
	BuildInput(ctx context.Context, c *cluster.Cluster, p *paste.Paste, sender auth.Sender) rules.Input
}

// ExplainRule traces why a rule fires on q.Files or does not, and why it has its rank. A cluster in ruleName overrides q.Cluster.
func (e *Editor) ExplainRule(ctx context.Context, ruleName string, q diagnosis.Query) (rules.Explanation, error) {
	// The trace may quote any line, truncated at any position, so files of any size are redacted in full.
	files, _ := cmp.Or(q.Redactor, new(redact.Redactor)).RedactFiles(q.Files, math.MaxInt)
	p := paste.Parse(files...)
	name := ParseRuleName(ruleName)
	if len(name.Clusters) > 0 {
		q.Cluster = name.Clusters[0]
	}
	site, _, err := e.sites.ResolveSite(ctx, q.Cluster, p)
	if err == nil {
		err = site.FindLoadError(name.ID)
	}
	if err != nil {
		return rules.Explanation{}, err
	}
	return site.Rules.Explain(name.ID, e.inputs.BuildInput(ctx, site.Cluster, p, q.Sender))
}
