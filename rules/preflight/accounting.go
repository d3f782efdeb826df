package preflight

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"whybot/store/cluster"
	"whybot/store/scheduler/slurm"
)

// limitSource is a partition, QOS or association that sets limits.
type limitSource struct {
	owner  Owner
	name   string
	limits cluster.Limits
	// qos is nil unless the limits are those of a QOS.
	qos *cluster.QOS
}

// listLimitSources returns the sources of the job's limits in order of precedence: the first to set a limit overrides the rest,
// except that the group limits of an account and of its ancestors all apply.
func (pc *partitionCheck) listLimitSources() []limitSource {
	sources := []limitSource{{OwnerPartition, pc.partition.Name, pc.partition.Limits, nil}}
	if !isEnforced(pc.cluster, enforceLimits) {
		return sources
	}
	qosByPrecedence := []*cluster.QOS{pc.cluster.FindQOS(pc.partition.QOS), pc.qos}
	if pc.qos.HasFlag(flagOverPartQOS) {
		slices.Reverse(qosByPrecedence)
	}
	for _, qos := range qosByPrecedence {
		switch qos {
		case nil:
		case pc.qos:
			sources = append(sources, limitSource{OwnerQOS, qos.Name, qos.Limits, qos})
		default: // Users never name a partition's QOS, so its limits are attributed to the partition.
			sources = append(sources, limitSource{OwnerPartition, pc.partition.Name, qos.Limits, qos})
		}
	}
	if pc.qos == nil { // An unknown QOS might override the associations' limits.
		return sources
	}
	if associations := pc.submission.listAssociations(pc.partition); pc.submission.userKnown && len(associations) == 1 {
		sources = append(sources, limitSource{OwnerAccount, associations[0].Account, associations[0].Limits, nil})
	}
	for _, association := range pc.submission.lineage { // The users' associations repeat the other limits of the accounts.
		groupLimits := cluster.Limits{Total: association.Limits.Total, UntrackedResources: association.Limits.UntrackedResources}
		sources = append(sources, limitSource{OwnerAccount, association.Account, groupLimits, nil})
	}
	return sources
}

// limitFields maps each field of cluster.Limits to the kind and scope of its violation.
var limitFields = []struct {
	kind       Kind
	scope      Scope
	getAmounts func(cluster.Limits) cluster.Amounts
}{
	{KindOverLimit, ScopeJob, func(l cluster.Limits) cluster.Amounts { return l.PerJob }},
	{KindOverLimit, ScopeNode, func(l cluster.Limits) cluster.Amounts { return l.PerNode }},
	{KindOverLimit, ScopeUser, func(l cluster.Limits) cluster.Amounts { return l.PerUser }},
	{KindOverLimit, ScopeAccount, func(l cluster.Limits) cluster.Amounts { return l.PerAccount }},
	{KindOverLimit, ScopeTotal, func(l cluster.Limits) cluster.Amounts { return l.Total }},
	{KindUnderMinimum, ScopeJob, func(l cluster.Limits) cluster.Amounts { return l.Minimum }},
}

// listAccountingLimits returns every effective limit, with Refused set if a violation refuses the job.
// Node limits come first and time limits second, because the other amounts are derived from those two.
func (pc *partitionCheck) listAccountingLimits() []Problem {
	if pc.accountingLimits == nil {
		pc.accountingLimits = pc.collectAccountingLimits()
	}
	return pc.accountingLimits
}

func (pc *partitionCheck) collectAccountingLimits() []Problem {
	limits := []Problem{}
	sources := pc.listLimitSources()
	for _, field := range limitFields {
		isSet := map[cluster.Resource]bool{}
		for i, source := range sources {
			amounts := field.getAmounts(source.limits)
			for _, resource := range slices.Sorted(maps.Keys(amounts)) {
				if isSet[resource] {
					continue
				}
				isSet[resource] = source.owner != OwnerAccount
				limit := Problem{
					Kind: field.kind, Scope: field.scope, Owner: source.owner, Name: source.name, Resource: resource, Limit: amounts[resource],
				}
				limit.Refused = pc.isCheckedAtSubmission(limit, source, sources[:i])
				limits = append(limits, limit)
			}
		}
	}
	slices.SortStableFunc(limits, func(a, b Problem) int {
		return cmp.Or(
			compareBool(b.Resource == cluster.Nodes, a.Resource == cluster.Nodes),
			compareBool(b.Resource == cluster.Time, a.Resource == cluster.Time),
		)
	})
	return limits
}

// isCheckedAtSubmission reports whether a violation of limit, which source sets, refuses the job. earlier take precedence over source.
func (pc *partitionCheck) isCheckedAtSubmission(limit Problem, source limitSource, earlier []limitSource) bool {
	c, resource := pc.cluster, limit.Resource
	isShadowed := func(other limitSource) bool {
		_, hasUserLimit := other.limits.PerUser[resource]
		_, hasAccountLimit := other.limits.PerAccount[resource]
		_, hasGroupLimit := other.limits.Total[resource]
		if resource == cluster.Jobs { // A QOS's MaxSubmitJobsPerAccount overrides an association's MaxSubmitJobs.
			return source.owner == OwnerAccount && limit.Scope == ScopeUser && hasAccountLimit
		}
		return source.qos != nil && (limit.Scope == ScopeUser || limit.Scope == ScopeTotal) && (hasUserLimit || hasGroupLimit) &&
			!pc.submission.release.Has(slurm.IndependentGroupLimits)
	}
	switch {
	case resource == cluster.RunningJobs:
		return false
	case !c.RunsSlurm():
		return true
	case !c.Config.IsImported || pc.qos != pc.primaryQOS || slices.ContainsFunc(earlier, isShadowed):
		return false
	default:
		return resource == cluster.Jobs || pc.qos.HasFlag(flagDenyOnLimit) || c.FindQOS(pc.partition.QOS).HasFlag(flagDenyOnLimit)
	}
}

// checkAccountingLimits checks the request against the limits of the QOS and the associations.
func (pc *partitionCheck) checkAccountingLimits() {
	for _, limit := range pc.listAccountingLimits() {
		if limit.Kind != KindUnderMinimum || !pc.request.Incomplete {
			pc.checkAccountingLimit(limit)
		}
	}
}

func (pc *partitionCheck) checkAccountingLimit(limit Problem) {
	limit.Requested = pc.computeRequestedAmount(limit.Resource, limit.Scope)
	if (limit.Resource == cluster.Time || limit.Resource == cluster.RunningJobs) && limit.Requested > limit.Limit {
		pc.isHeldByAccounting = true
	}
	if limit.Resource == cluster.Time {
		limit.Requested = pc.computeRequestedTime(limit.Refused)
	}
	if pc.addIfViolated(limit) {
		pc.refusesJob = pc.refusesJob || limit.Refused
		return
	}
	// Slurm applies a CPU limit to the request at submission, and again to the allocation at scheduling.
	if limit.Resource == cluster.CPUs && limit.Kind == KindOverLimit && limit.Scope != ScopeNode {
		limit.Requested, limit.Refused, limit.CountsAllocation = pc.computeAllocatedCPUs(), false, true
		pc.addIfViolated(limit)
	}
}

// computeMaxAccountingTime returns the minutes that the QOS and the account allow, or zero if they set no limit.
// Slurm assigns that time to a job without --time in a partition without DefaultTime.
func (pc *partitionCheck) computeMaxAccountingTime() int {
	maxMinutes := 0
	for _, limit := range pc.listAccountingLimits() {
		if limit.Resource == cluster.CPUMinutes && limit.Refused {
			limit.Resource, limit.Limit = cluster.Time, limit.Limit/pc.shape.cpuCount
		}
		if limit.Resource == cluster.Time {
			maxMinutes = min(cmp.Or(maxMinutes, limit.Limit), limit.Limit)
		}
	}
	return maxMinutes
}

// computeMaxAccountingNodes returns the node count to which the accounting limits restrict node selection, or math.MaxInt32.
// Slurm ignores an association's MaxTRES under a QOS with a node limit, and the ancestors of the first account with a tighter GrpTRES.
func (pc *partitionCheck) computeMaxAccountingNodes() int {
	maxNodes, hasQOSLimit := math.MaxInt32, false
	var associationLimits []Problem
	for _, limit := range pc.listAccountingLimits() {
		switch {
		case limit.Resource != cluster.Nodes || limit.Kind != KindOverLimit || limit.Scope == ScopeNode:
		case limit.Owner == OwnerAccount:
			associationLimits = append(associationLimits, limit)
		default:
			maxNodes, hasQOSLimit = min(maxNodes, limit.Limit), hasQOSLimit || limit.Scope != ScopeTotal
		}
	}
	for _, limit := range associationLimits {
		if limit.Scope == ScopeTotal && limit.Limit < maxNodes {
			return limit.Limit
		}
		if !hasQOSLimit {
			maxNodes = min(maxNodes, limit.Limit)
		}
	}
	return maxNodes
}
