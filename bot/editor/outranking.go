package editor

import (
	"fmt"
	"maps"
	"slices"
	"time"

	"whybot/bot/sites"
	"whybot/rules"
)

// listOutrankingWarnings reports submitted rules that match too much. A backtest cannot detect them while few pastes are stored.
func (p *Proposal) listOutrankingWarnings() (warnings []string) {
	idsBySite := map[*sites.Site][]string{}
	for _, entry := range p.ListSubmitted() {
		if entry.State() == StateLive {
			idsBySite[entry.Site] = append(idsBySite[entry.Site], entry.ID)
		}
	}
	for site, ids := range idsBySite {
		outranked := findOutrankedBuiltins(site, ids, p.base.listBuiltins())
		for _, id := range slices.Sorted(maps.Keys(outranked)) {
			warnings = append(warnings, fmt.Sprintf("%s outranks %d of the built-in rules, such as %s; "+
				"if that is not intended, make it more specific", id, len(outranked[id]), outranked[id][0]))
		}
	}
	return warnings
}

// findOutrankedBuiltins returns, for each of ids, the builtins whose first example it answers on site. It omits those that have
// the same cause or are listed in its `beats`, because outranking them is intended, and those that the overridden rule
// outranks too.
func findOutrankedBuiltins(site *sites.Site, ids []string, builtins []*rules.Rule) map[string][]string {
	var candidates []*rules.Rule
	for _, id := range ids {
		candidates = append(candidates, site.Rules.Rule(id))
	}
	outranked, mayFire := map[string][]string{}, rules.NewPrefilter(candidates)
	for _, builtin := range builtins {
		i := slices.IndexFunc(builtin.Examples, func(e rules.Example) bool { return e.MustFire && e.Paste != "" })
		if i < 0 || builtin.Role != rules.Cause {
			continue
		}
		input := builtin.Examples[i].BuildInput(site.Cluster, time.Now())
		if !mayFire(input.Paste) || !site.Rules.IsAffectedByRules(input, ids) {
			continue
		}
		top := findAnswer(site.Rules, input)
		if top == nil || !slices.Contains(ids, top.Rule) || top.Rule == builtin.ID || top.Cause == builtin.Cause ||
			site.Rules.Rule(top.Rule).Beats(builtin.ID) {
			continue
		}
		if original := site.WithoutStoredRules().Rules; original.Rule(top.Rule) == nil || formatRuleID(findAnswer(original, input)) != top.Rule {
			outranked[top.Rule] = append(outranked[top.Rule], builtin.ID)
		}
	}
	return outranked
}
