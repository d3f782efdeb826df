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

// submission is a job request together with the accounting data of the user who submits it.
type submission struct {
	cluster *cluster.Cluster
	request *job.Request
	release slurm.Release
	shape   jobShape
	// now is the time of the submission. It is zero where only limits matter.
	now time.Time

	userKnown  bool
	isOperator bool
	account    string
	// lineage holds the associations of account and its ancestors, and possibleAncestors those of accounts that may be ancestors.
	lineage, possibleAncestors []*cluster.Association
	// userAssociations are the user's associations, or those of all users if the user is unknown.
	userAssociations []*cluster.Association
	// jobAssociations is the subset of userAssociations under which the job might run.
	jobAssociations []*cluster.Association
	// grantedQOS is treated as available to the user, whatever the associations list.
	grantedQOS *cluster.QOS
}

func newSubmission(c *cluster.Cluster, release slurm.Release, request *job.Request, user string) *submission {
	s := &submission{
		cluster: c, request: request, release: release, shape: newJobShape(request, release),
		isOperator: slices.Contains(c.Operators, user), account: request.Account, userAssociations: c.Associations,
	}
	if associations := filter(c.Associations, func(a *cluster.Association) bool { return a.User == user }); len(associations) > 0 {
		s.userAssociations, s.userKnown, s.account = associations, true, cmp.Or(request.Account, c.DefaultAccounts[user])
	} else if !slices.ContainsFunc(c.AccountAssociations, func(a *cluster.Association) bool { return a.Account == cluster.RootAccount }) {
		s.userAssociations = nil // A dump without the root account shows only part of the associations.
	}
	s.jobAssociations = filter(s.userAssociations, func(a *cluster.Association) bool { return strings.EqualFold(a.Account, s.account) })
	if len(s.jobAssociations) == 0 {
		s.jobAssociations = s.userAssociations
		if s.userKnown && !isEnforced(c, enforceAssociations) { // Slurm silently falls back to the default account.
			s.account = c.DefaultAccounts[user]
		}
	}
	s.lineage, s.possibleAncestors = c.ListLineage(s.account)
	return s
}

// splitQOSNames returns the names in the value list of --qos.
func (s *submission) splitQOSNames(list string) []string {
	if !s.release.Has(slurm.QOSList) {
		return []string{list}
	}
	return strings.Split(list, ",")
}

// resolveQOS returns the QOS in the value list of --qos, the highest priority first. It returns one nil if any is unknown.
func (s *submission) resolveQOS(list string) []*cluster.QOS {
	var qosList []*cluster.QOS
	for _, name := range s.splitQOSNames(list) {
		qos := s.cluster.FindQOS(name)
		if qos == nil {
			return []*cluster.QOS{nil}
		}
		if !slices.Contains(qosList, qos) {
			qosList = append(qosList, qos)
		}
	}
	slices.SortStableFunc(qosList, func(a, b *cluster.QOS) int { return b.Priority - a.Priority })
	return qosList
}

// allowsAccount reports whether AllowAccounts and DenyAccounts of p admit account. If its ancestors are unknown, isCertain
// is false where they could change the result, which is then true.
func (s *submission) allowsAccount(p *cluster.Partition, account string) (isAllowed, isCertain bool) {
	access := p.AccountAccess
	if access.IsUnrestricted() || !s.release.Has(slurm.AccountHierarchy) {
		return access.Allows(account), true
	}
	if !isEnforced(s.cluster, enforceAssociations) {
		return true, true
	}
	lineage, possibleAncestors := s.cluster.ListLineage(account)
	isAllowed = access.Allows(account, listAccountNames(lineage)...)
	isCertain = isAllowed == access.Allows(account, listAccountNames(slices.Concat(lineage, possibleAncestors))...)
	if len(lineage) == 0 || lineage[len(lineage)-1].Account != cluster.RootAccount { // Any account might be an ancestor.
		isCertain = isAllowed == (len(access.Allow) > 0)
	}
	return isAllowed || !isCertain, isCertain
}

// resolvePartitions returns the partitions to which Slurm submits the job, the highest tier first, or nil if they cannot be determined.
func (s *submission) resolvePartitions() []*cluster.Partition {
	var partitions []*cluster.Partition
	for _, name := range s.request.Partitions {
		partitions = append(partitions, s.cluster.FindPartition(name))
	}
	if len(partitions) == 0 && !s.request.Incomplete && !s.cluster.Config.HasSubmitFilter {
		partitions = append(partitions, cmp.Or(s.cluster.FindPartition(s.findReservationPartition()), s.cluster.DefaultPartition()))
	}
	if slices.Contains(partitions, nil) {
		return nil
	}
	slices.SortStableFunc(partitions, func(a, b *cluster.Partition) int { return b.PriorityTier - a.PriorityTier })
	for i, p := range partitions {
		if alternate := s.cluster.FindPartition(p.Alternate); !acceptsSubmissions(p) && alternate != nil {
			partitions[i] = alternate
		}
	}
	if accepting := filter(partitions, acceptsSubmissions); len(accepting) > 0 { // Slurm drops the closed partitions from a list.
		return accepting
	}
	return partitions
}

// findReservationPartition returns the partition name of the requested reservation, or "".
func (s *submission) findReservationPartition() string {
	for _, reservation := range s.cluster.Reservations {
		if reservation.Name == s.request.Reservation {
			return reservation.Partition
		}
	}
	return ""
}

// listAssociations returns the job's associations that apply in p. For a known user, those specific to p take precedence.
func (s *submission) listAssociations(p *cluster.Partition) []*cluster.Association {
	specific := filter(s.jobAssociations, func(a *cluster.Association) bool { return a.Partition == p.Name })
	if len(specific) > 0 && s.userKnown {
		return specific
	}
	return filter(s.jobAssociations, func(a *cluster.Association) bool { return a.Partition == "" || a.Partition == p.Name })
}

// listDefaultQOS returns every QOS that a job without --qos might get in p.
func (s *submission) listDefaultQOS(p *cluster.Partition) []*cluster.QOS {
	if len(s.jobAssociations) == 0 {
		return s.cluster.QOS
	}
	isDefault := map[string]bool{}
	for _, association := range s.listAssociations(p) {
		if len(association.QOS) == 1 {
			isDefault[cmp.Or(association.DefaultQOS, association.QOS[0])] = true
		} else {
			isDefault[cmp.Or(association.DefaultQOS, "normal")] = true
		}
	}
	return filter(s.cluster.QOS, func(qos *cluster.QOS) bool { return isDefault[qos.Name] })
}

// isGrantable reports whether the user has qos or can request it from staff.
// Without association data, that is assumed of every QOS except those that hold a partition's limits.
func (s *submission) isGrantable(qos *cluster.QOS) bool {
	if len(s.jobAssociations) > 0 {
		return containsQOS(s.jobAssociations, qos) || qos.OnRequest
	}
	return !isPartitionQOS(s.cluster, qos)
}

func containsQOS(associations []*cluster.Association, qos *cluster.QOS) bool {
	return slices.ContainsFunc(associations, func(a *cluster.Association) bool { return slices.Contains(a.QOS, qos.Name) })
}

func listAccountNames(associations []*cluster.Association) []string {
	return sortUnique(collectNames(associations, func(a *cluster.Association) string { return a.Account }))
}
