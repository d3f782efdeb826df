package editor

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"whybot/bot/sites"
	"whybot/rules"
)

// Origin is where a rule is defined.
type Origin string

// The origins. Each overrides the preceding ones.
const (
	BuiltIn       Origin = "built-in"
	SiteDirectory Origin = "site"
	Stored        Origin = "stored"
)

// State is the status of a rule, or the reason why that status has no effect.
type State string

// The states.
const (
	StateLive             = State(rules.Live)
	StateShadow           = State(rules.Shadow)
	StateDisabled         = State(rules.Disabled)
	StateExpired    State = "expired"
	StateOverridden State = "overridden"
	StateLoadFailed State = "set aside"
)

// Entry is a rule with its origin.
type Entry struct {
	*rules.Rule
	Origin Origin
	// Site is where the rule's examples run: the site whose directory has the rule or that the rule is scoped to, or else the
	// default site.
	Site *sites.Site
	// LoadError is set if a stored rule fails to load. Rule then has only its ID and Clusters.
	LoadError error
	// IsOverridden is true if a stored rule with the same id applies instead.
	IsOverridden bool
}

// State returns the rule's current state.
func (e Entry) State() State {
	switch {
	case e.LoadError != nil:
		return StateLoadFailed
	case e.IsOverridden:
		return StateOverridden
	case e.Expires.HasPassed(time.Now(), e.Site.Cluster.TimeZone):
		return StateExpired
	default:
		return State(e.Status)
	}
}

// Scope returns the comma-separated names of the clusters to which the rule applies, or "" for all clusters.
func (e Entry) Scope() string { return strings.Join(e.Name().Clusters, ", ") }

// Name returns the name that selects this variant of the rule.
func (e Entry) Name() RuleName {
	if len(e.Clusters) == 0 && e.Origin == SiteDirectory {
		return RuleName{e.ID, []string{e.Site.Cluster.Name}}
	}
	return RuleName{e.ID, e.Clusters}
}

// DescribeEffect returns a predicate that says where and until when the rule has which state, such as "is live on m100".
func (e Entry) DescribeEffect() string {
	status := string(e.Status)
	switch e.State() {
	case StateLoadFailed:
		return "fails to load, so it has no effect"
	case StateExpired:
		return "has expired, so it has no effect"
	case StateShadow:
		status = "in shadow mode"
	}
	effect := "is " + status + " on " + formatScope(e.Name().Clusters)
	if !e.Expires.IsZero() {
		effect += " until " + string(e.Expires)
	}
	return effect
}

// formatOverride returns the YAML of a stored rule that is equivalent to e. It scopes a site directory's rule to that cluster.
func (e Entry) formatOverride() (string, error) {
	text, err := e.YAML()
	if err != nil || e.Origin != SiteDirectory {
		return text, err
	}
	return rules.SetKey(text, "clusters", formatScopeValue([]string{e.Site.Cluster.Name}))
}

// ListRules returns the rules that contain all words, sorted by cause, including overridden ones. If clusterName is not empty,
// it omits the rules of other clusters.
func (e *Editor) ListRules(ctx context.Context, clusterName string, words ...string) ([]Entry, error) {
	s, err := e.loadSnapshot(ctx)
	if err == nil && clusterName != "" {
		_, err = e.sites.FindSite(ctx, clusterName)
	}
	if err != nil {
		return nil, err
	}
	clusterName = strings.ToLower(clusterName)
	entries := slices.DeleteFunc(s.listEntries(clusterName), func(r Entry) bool {
		searchText := strings.ToLower(strings.Join([]string{r.ID, r.Cause, r.Title, r.Location, string(r.Origin), string(r.State())}, " "))
		isOutOfScope := !rules.ScopesOverlap(r.Name().Clusters, splitClusterNames(clusterName))
		return isOutOfScope || slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(searchText, strings.ToLower(word)) })
	})
	slices.SortStableFunc(entries, func(a, b Entry) int { return cmp.Compare(a.Cause, b.Cause) })
	return entries, nil
}
