// Package preflight predicts whether Slurm refuses a job, leaves it pending indefinitely, or can run it.
// It reports only what follows from the imported cluster data, and lists what it could not check.
package preflight

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"whybot/store/cluster"
	"whybot/store/job"
	"whybot/store/scheduler/slurm"
)

// Verdict is the result of checking a job request against a cluster.
type Verdict struct {
	// Problems lists the refusals first.
	Problems []*Problem `expr:"problems"`
	// Component is the index of the component of a heterogeneous job that the other fields describe, and otherwise zero.
	Component int `expr:"component"`
	// Partition and QOS are those in which the job was checked. Each is nil if unknown.
	Partition *cluster.Partition `expr:"partition"`
	QOS       *cluster.QOS       `expr:"qos"`
	// AlternativeQOS and AlternativePartitions accept the job with no other change.
	AlternativeQOS        []*cluster.QOS       `expr:"other_qos"`
	AlternativePartitions []*cluster.Partition `expr:"other_partitions"`
	// UserKnown is true if the user's own associations were checked.
	UserKnown bool `expr:"user_known"`
	// Maintenance is a reservation that starts before the job could finish, and so delays the job until it ends.
	Maintenance             *cluster.Reservation `expr:"maintenance"`
	MinutesUntilMaintenance int                  `expr:"minutes_left"`
	// SaferCPUsPerTask is a replacement for --cpus-per-task if Slurm may fail to allocate that count with GPUs, else zero.
	SaferCPUsPerTask int `expr:"safer_cpus_per_task"`
	// IsFitUncertain is true if Slurm may fail to find nodes for the job's combination of options.
	IsFitUncertain bool
	// HasJobLimit is true if the QOS or the account limits the number of submitted jobs.
	HasJobLimit bool
	// Unchecked describes the conditions that could not be checked, for display.
	Unchecked []string `expr:"unchecked"`
}

// IsRefused reports whether sbatch rejects the job.
func (v *Verdict) IsRefused() bool { return containsRefusal(v.Problems) }

// Check predicts the result of submitting request to c at the time now.
// If user has no association on c, it reports only the problems that apply to every user.
// If c is a view, the outcome follows from its source, and the verdict holds nothing that c omits.
func Check(c *cluster.Cluster, request *job.Request, user string, now time.Time) *Verdict {
	if c != c.Source() {
		return checkInView(c, request, user, now)
	}
	return checkRequest(c, request, user, now)
}

func checkRequest(c *cluster.Cluster, request *job.Request, user string, now time.Time) *Verdict {
	if len(request.Clusters) > 1 || len(request.Clusters) == 1 && !strings.EqualFold(request.Clusters[0], cmp.Or(c.Config.Name, c.Name)) {
		return &Verdict{Unchecked: []string{"the whole request, because --clusters may send the job to another cluster"}}
	}
	release, isKnown := resolveRelease(c)
	if !c.RunsSlurm() {
		return checkInAnyQueue(c, release, request, user, now)
	}
	verdict := checkInRelease(c, release, request, user, now)
	for _, other := range fallbackReleases {
		if isKnown || !verdict.IsRefused() {
			break
		}
		if lenient := checkInRelease(c, other, request, user, now); !lenient.IsRefused() {
			lenient.Unchecked = append(lenient.Unchecked, "Slurm's release: "+other.String()+" accepts the job, and "+release.String()+" does not")
			return lenient
		}
	}
	return verdict
}

// checkInRelease returns the verdict of the first component of request with the most severe outcome.
func checkInRelease(c *cluster.Cluster, release slurm.Release, request *job.Request, user string, now time.Time) *Verdict {
	components := listComponents(request)
	submissions, evaluations := make([]*submission, len(components)), make([]evaluation, len(components))
	var decisiveChecks []*partitionCheck
	for i, component := range components {
		submissions[i] = newSubmission(c, release, component, user)
		submissions[i].now = now
		if partitions := submissions[i].resolvePartitions(); len(partitions) > 0 {
			evaluations[i] = submissions[i].evaluate(partitions, component.QOS)
			decisiveChecks = append(decisiveChecks, evaluations[i].decisive)
		}
	}
	verdicts := make([]*Verdict, len(components))
	unchecked := []string{}
	for i, s := range submissions {
		problems := slices.Concat(s.checkOptions(), s.checkClusterWide(), s.shape.problems)
		if len(components) > 1 {
			problems = append(problems, s.checkComponentOptions(i)...)
			if evaluations[i].decisive != nil && (len(evaluations[i].checks) == 1 || !release.Has(slurm.HetJobSchedulingLimits)) {
				evaluations[i].decisive.checkCombinedLimits(decisiveChecks)
			}
		}
		verdicts[i] = s.buildVerdict(problems, evaluations[i].decisive)
		verdicts[i].Component = i
		unchecked = s.appendUnchecked(unchecked, evaluations[i].checks)
	}
	verdict := slices.MaxFunc(verdicts, func(a, b *Verdict) int {
		return cmp.Or(compareBool(a.IsRefused(), b.IsRefused()), compareBool(len(a.Problems) > 0, len(b.Problems) > 0))
	})
	verdict.Unchecked, verdict.IsFitUncertain = unchecked, slices.ContainsFunc(decisiveChecks, (*partitionCheck).isFitUncertain)
	return verdict
}

// hasExcessiveMinTime reports whether --time-min exceeds the job's time limit. decisive may be nil.
func (s *submission) hasExcessiveMinTime(decisive *partitionCheck) bool {
	minutes := s.request.Time
	if decisive != nil && !s.request.Incomplete {
		minutes = cmp.Or(minutes, decisive.partitions[0].DefaultTime)
	}
	return minutes > 0 && s.request.MinTime > minutes && (decisive == nil || !decisive.mayHaveQOSFlag(flagPartitionTimeLimit))
}

// buildVerdict combines problems with the result of decisive, which is nil if the job's partition is unknown.
func (s *submission) buildVerdict(problems []*Problem, decisive *partitionCheck) *Verdict {
	verdict := &Verdict{UserKnown: s.userKnown, Problems: problems}
	if s.hasExcessiveMinTime(decisive) {
		verdict.Problems = append(verdict.Problems, newContradiction("time-min", "time"))
	}
	if decisive != nil {
		verdict.Problems = append(verdict.Problems, decisive.problems...)
		verdict.Partition, verdict.QOS = decisive.partition, decisive.qos
		// An alternative is checked for one component alone, so it may not satisfy a limit on their sum.
		if len(decisive.problems) > 0 && !slices.ContainsFunc(decisive.problems, func(p *Problem) bool { return p.CountsAllComponents }) {
			verdict.AlternativeQOS, verdict.AlternativePartitions = s.findAlternativeQOS(decisive), s.findAlternativePartitions(decisive)
		}
		verdict.SaferCPUsPerTask, verdict.HasJobLimit = decisive.suggestCPUsPerTask(), decisive.hasJobLimit()
		verdict.Maintenance, verdict.MinutesUntilMaintenance = decisive.findMaintenance()
	}
	slices.SortStableFunc(verdict.Problems, func(a, b *Problem) int {
		return cmp.Or(compareBool(b.Refused, a.Refused), compareBool(b.PartitionLacksGPUs, a.PartitionLacksGPUs))
	})
	return verdict
}
