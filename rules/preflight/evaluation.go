package preflight

import (
	"cmp"
	"slices"

	"whybot/store/cluster"
	"whybot/store/scheduler/slurm"
)

// evaluation is the result of checking a job in every combination of its partitions and its QOS.
type evaluation struct {
	checks []*partitionCheck
	// decisive is the check whose problems explain the outcome.
	decisive *partitionCheck
}

// evaluate checks the job in partitions, which must not be empty, under the value qosNames of --qos.
// If qosNames is empty, it tries every possible default QOS and returns the least severe result.
func (s *submission) evaluate(partitions []*cluster.Partition, qosNames string) evaluation {
	qosLists := [][]*cluster.QOS{s.resolveQOS(qosNames)}
	if defaults := s.listDefaultQOS(partitions[0]); qosNames == "" && len(defaults) > 0 {
		qosLists = slices.Collect(slices.Chunk(defaults, 1))
	}
	var evaluations []evaluation
	for _, qosList := range qosLists {
		var checks []*partitionCheck
		for _, p := range partitions {
			for _, qos := range qosList {
				pc := &partitionCheck{
					submission: s, cluster: s.cluster, request: s.request, shape: s.shape,
					partition: p, partitions: partitions, qos: qos, primaryQOS: qosList[0],
				}
				pc.runStages()
				checks = append(checks, pc)
			}
		}
		evaluations = append(evaluations, evaluation{checks, s.selectDecisiveCheck(checks)})
	}
	return slices.MinFunc(evaluations, func(a, b evaluation) int { return compareSeverity(a.decisive, b.decisive) })
}

// compareSeverity orders checks by refusal, then by denied access, then by problem count.
func compareSeverity(a, b *partitionCheck) int {
	return cmp.Or(
		compareBool(containsRefusal(a.problems), containsRefusal(b.problems)),
		compareBool(a.accessDenied, b.accessDenied),
		len(a.problems)-len(b.problems),
	)
}

// selectDecisiveCheck returns the check that determines the verdict, with the Refused fields of its problems set to the outcome.
func (s *submission) selectDecisiveCheck(checks []*partitionCheck) *partitionCheck {
	if i := slices.IndexFunc(checks, func(pc *partitionCheck) bool { return pc.refusesJob }); i >= 0 {
		return checks[i]
	}
	if !s.cluster.Config.IsImported {
		return slices.MinFunc(checks, compareSeverity)
	}
	causes := s.findPartitionRefusals(checks)
	if len(causes) == 0 {
		causes = s.findSelectionRefusals(checks)
	}
	isRefused := len(causes) > 0
	if !isRefused {
		causes = checks
	}
	decisive := slices.MinFunc(causes, compareSeverity)
	if containsRefusal(decisive.problems) != isRefused {
		for _, problem := range decisive.problems {
			problem.Refused = isRefused
		}
	}
	return decisive
}

// findPartitionRefusals returns the checks for which EnforcePartLimits refuses the job before node selection.
func (s *submission) findPartitionRefusals(checks []*partitionCheck) []*partitionCheck {
	if !enforcesPartitionLimits(s.cluster) {
		return nil
	}
	failed := filter(checks, func(pc *partitionCheck) bool { return pc.failsPartitionCheck })
	hasPassingPartition := slices.ContainsFunc(checks, func(pc *partitionCheck) bool {
		return !slices.ContainsFunc(failed, func(other *partitionCheck) bool { return other.partition == pc.partition })
	})
	if len(failed) > 0 && (s.cluster.Config.EnforcePartLimits == enforceInAllPartitions || !hasPassingPartition) {
		return failed
	}
	// A partition that is down passes that check, but the job must still be within the widest limits of its partitions.
	for _, resource := range checks[0].violatedResources {
		if !slices.ContainsFunc(checks, func(pc *partitionCheck) bool { return !slices.Contains(pc.violatedResources, resource) }) {
			return checks
		}
	}
	return nil
}

// findSelectionRefusals returns the checks for which node selection refuses the job. Like Slurm, it visits the checks in order.
// One that queues the job outweighs the others, except that EnforcePartLimits=ALL refuses at the first violated limit.
func (s *submission) findSelectionRefusals(checks []*partitionCheck) []*partitionCheck {
	isEnforced, requiresAll := enforcesPartitionLimits(s.cluster), s.cluster.Config.EnforcePartLimits == enforceInAllPartitions
	isList := len(checks) > 1 || len(s.request.Partitions) > 1 || s.release.Has(slurm.UniformNodeSelection)
	result, isQueued := selectionExceedsPartition, false
	for _, pc := range checks {
		isDown := pc.limitStatus == limitPartitionDown
		switch {
		case pc.limitStatus == limitsMet, isDown && !isList:
			result = pc.selection
		case !isList, isEnforced && !requiresAll:
			continue
		case requiresAll && !isDown:
			return []*partitionCheck{pc}
		case s.selectsNodesDespite(pc.limitStatus):
			result = pc.selection
		}
		if requiresAll && result == selectionExceedsPartition {
			return []*partitionCheck{pc}
		}
		isQueued = isQueued || result == selectionQueued || isDown && isList && requiresAll
	}
	isQueued = isQueued || isList && checks[len(checks)-1].limitStatus == limitPartitionDown
	if isQueued || result == selectionExceedsPartition && !isEnforced {
		return nil
	}
	return filter(checks, func(pc *partitionCheck) bool { return len(pc.problems) > 0 })
}

// selectsNodesDespite reports whether Slurm tests the nodes for a job with status under EnforcePartLimits=NO.
func (s *submission) selectsNodesDespite(status limitStatus) bool {
	return (status != limitAccessDenied || s.release.Has(slurm.SelectionDespiteAccess)) &&
		(status != limitNodeCount || s.release.Has(slurm.SelectionDespiteNodeLimit))
}
