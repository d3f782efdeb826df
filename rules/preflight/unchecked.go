package preflight

import (
	"maps"
	"slices"
	"strings"

	"whybot/store/cluster"
	"whybot/store/job"
	"whybot/store/scheduler/slurm"
)

const parentAccounts = "the rules for parent accounts, because the list of associations has no column ParentName"

// appendUnchecked appends to descriptions the conditions that were not checked, and so could stop a job that has no problems.
func (s *submission) appendUnchecked(descriptions []string, checks []*partitionCheck) []string {
	c, request := s.cluster, s.request
	addIf := func(condition bool, description string) {
		if condition && !slices.Contains(descriptions, description) {
			descriptions = append(descriptions, description)
		}
	}
	const qosLimits = "the limits of the QOS"
	isSlurm := c.RunsSlurm()
	addIf(c.Config.HasSubmitFilter, "the site's submit filter (JobSubmitPlugins)")
	addIf(request.Incomplete, "options that are not in the paste, or that whybot cannot parse")
	addIf(len(checks) == 0 || !hasPartitionData(checks[0].partition), "the partition's limits")
	addIf(isSlurm && !c.Config.IsImported, "Slurm's configuration")
	addIf(isSlurm && isEnforced(c, enforceLimits) && len(c.QOS) == 0, qosLimits)
	addIf(isSlurm && isEnforced(c, enforceAssociations) && !s.userKnown, "whether the user has the account and the QOS, and their limits")
	addIf(!isSlurm && c.Name != "", "scheduler policies other than the declared queue limits")
	addIf(!s.release.IsKnown(), "what changed in Slurm after "+slurm.NewestRelease.String())
	addIf(slices.ContainsFunc(slices.Collect(maps.Keys(request.Licenses)), s.mayBeRemoteLicense), "licences from a remote server")
	addIf(s.requestsSeveralGPUsOfShards(checks), "whether the shards may span several GPUs of a node")
	addIf(slices.ContainsFunc(request.Options, func(o job.Option) bool { return o.Name == "deadline" }), "whether the job can meet --deadline")
	hasGroupLimit := func(a *cluster.Association) bool { return len(a.Limits.Total) > 0 }
	addIf(isEnforced(c, enforceLimits) && slices.ContainsFunc(s.possibleAncestors, hasGroupLimit), parentAccounts)
	addIf(request.Dependency != "", "the job's dependencies")
	addIf(request.Reservation != "", "access to the reservation, and its nodes")
	addIf(strings.Contains(request.Constraint, "*"), "the node counts in --constraint")
	for _, pc := range checks {
		p := pc.partition
		addIf(!p.GroupAccess.IsUnrestricted(), "whether the user is in one of the groups of "+p.Name+" (AllowGroups)")
		_, isAccessCertain := s.allowsAccount(p, s.account)
		addIf(s.userKnown && !isAccessCertain, parentAccounts)
		addIf(p.QOS != "" && c.FindQOS(p.QOS) == nil, qosLimits)
		addIf(pc.suggestCPUsPerTask() > 0, "whether Slurm accepts GPUs with a --cpus-per-task that is not a whole number of cores")
		addIf(pc.isFitUncertain(), "whether Slurm finds nodes for this combination of options")
		addIf(!hasHardwareData(p.Kinds), "the hardware of the nodes")
		for _, source := range pc.listLimitSources() {
			for _, resource := range source.limits.UntrackedResources {
				addIf(true, "the limit of "+source.owner+" "+source.name+" on "+resource)
			}
		}
		addIf(pc.hasJobLimit(), "the jobs that are already in the queue")
	}
	return descriptions
}

// requestsSeveralGPUsOfShards reports whether the job needs more shards on a node than one GPU has. Slurm then decides by the
// node's GPU topology, which the snapshot does not show.
func (s *submission) requestsSeveralGPUsOfShards(checks []*partitionCheck) bool {
	shardCount := s.request.Gres[gresShard]
	return shardCount > 0 && slices.ContainsFunc(checks, func(pc *partitionCheck) bool {
		return !slices.ContainsFunc(pc.partition.Kinds, func(kind *cluster.Kind) bool {
			return kind.CountGres(gresShard, "") >= multiply(shardCount, max(kind.CountGres(gresGPU, ""), 1))
		})
	})
}

func (pc *partitionCheck) hasJobLimit() bool {
	return slices.ContainsFunc(pc.listAccountingLimits(), func(limit Problem) bool { return limit.Resource == cluster.Jobs })
}
