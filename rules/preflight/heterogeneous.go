package preflight

import (
	"slices"
	"strings"

	"whybot/store/cluster"
	"whybot/store/job"
	"whybot/store/scheduler/slurm"
)

// listComponents returns the components of request, which is the only one unless the job is heterogeneous.
// As in Slurm, each excludes the nodes that another lists in --nodelist.
func listComponents(request *job.Request) []*job.Request {
	if len(request.LaterComponents) == 0 {
		return []*job.Request{request}
	}
	originals := append([]*job.Request{request}, request.LaterComponents...)
	components := make([]*job.Request, len(originals))
	for i, original := range originals {
		components[i] = new(*original)
		for _, other := range originals {
			if other != original && len(other.NodeList) > 0 {
				components[i].Exclude = sortUnique(slices.Concat(components[i].Exclude, other.NodeList))
			}
		}
	}
	return components
}

// checkComponentOptions finds the options that the component with index of a heterogeneous job may not have.
func (s *submission) checkComponentOptions(index int) []*Problem {
	var problems []*Problem
	deny := func(option, other string) {
		problems = append(problems, &Problem{
			Kind: KindNotAllowed, Refused: true, Owner: OwnerOption, Name: "--" + option, Other: other, Options: []string{option},
		})
	}
	if s.request.ArrayTaskCount > 0 {
		deny("array", "A heterogeneous job")
	}
	if index > 0 && len(s.request.Licenses) > 0 && !s.release.Has(slurm.LicensesInLaterComponents) {
		deny("licenses", "A component after the first")
	}
	return problems
}

// checkCombinedLimits adds to pc the accounting limits that it violates together with components, which include pc.
func (pc *partitionCheck) checkCombinedLimits(components []*partitionCheck) {
	mustStart := pc.submission.release.Has(slurm.HetJobSchedulingLimits)
	for _, limit := range pc.listAccountingLimits() {
		var sharing []*partitionCheck
		switch {
		case !mustStart:
			sharing = filter(components, pc.hasSameAccount)
			limit.Refused = len(sharing) > 1 && limit.Refused
		case limit.Scope == ScopeJob || limit.Scope == ScopeNode:
			sharing, limit.Refused = []*partitionCheck{pc}, true
		default:
			sharing, limit.Refused = filter(components, func(other *partitionCheck) bool { return pc.sharesLimit(other, limit) }), true
		}
		if limit.Refused && (limit.Kind == KindOverLimit || len(sharing) == 1 && !pc.request.Incomplete) {
			limit.Requested, limit.CountsAllComponents = sumRequestedAmounts(sharing, limit), len(sharing) > 1 && limit.Resource != cluster.Time
			pc.addIfViolated(limit)
		}
	}
}

func (pc *partitionCheck) hasSameAccount(other *partitionCheck) bool {
	return strings.EqualFold(pc.submission.account, other.submission.account)
}

// sharesLimit reports whether the resources of other count against limit, which applies to pc.
func (pc *partitionCheck) sharesLimit(other *partitionCheck, limit Problem) bool {
	isSame := func(l Problem) bool {
		return l.Owner == limit.Owner && l.Name == limit.Name && l.Resource == limit.Resource && l.Scope == limit.Scope && l.Limit == limit.Limit
	}
	return (limit.Scope != ScopeAccount || pc.hasSameAccount(other)) && slices.ContainsFunc(other.listAccountingLimits(), isSame)
}

// sumRequestedAmounts returns the amount that Slurm compares with limit for components as one job, which has the time of the first.
func sumRequestedAmounts(components []*partitionCheck, limit Problem) int {
	if len(components) == 1 || limit.Resource == cluster.Time {
		return components[0].computeRequestedAmount(limit.Resource, limit.Scope)
	}
	sum := func(resource cluster.Resource) (total int) {
		for _, pc := range components {
			total += pc.computeRequestedTotal(resource)
		}
		return total
	}
	switch {
	case limit.Resource == cluster.CPUMinutes:
		return multiply(sum(cluster.CPUs), components[0].timeMinutes)
	case limit.Scope == ScopeNode:
		return sum(limit.Resource) / sum(cluster.Nodes)
	default:
		return sum(limit.Resource)
	}
}
