package preflight

import (
	"slices"
	"strings"

	"whybot/store/cluster"
)

// checkAccess checks that the user may combine the partition, the account and the QOS.
func (pc *partitionCheck) checkAccess() {
	s, p := pc.submission, pc.partition
	associations := s.listAssociations(p)
	deny := func(refused bool, owner Owner, name, other string, choices []string) {
		pc.accessDenied = true
		pc.addProblem(Problem{
			Kind: KindNotAllowed, Refused: refused, Owner: owner, Name: name, Other: other, Choices: choices,
			Options: []string{"partition", strings.ToLower(owner)},
		})
	}
	partitionLabel := "partition " + p.Name
	denyInPartition := func(owner Owner, name string, choices []string) {
		deny(enforcesPartitionLimits(pc.cluster), owner, name, partitionLabel, choices)
		pc.isExcludedByPartition = true
	}
	if p.RootOnly {
		deny(true, OwnerPartition, p.Name, "staff", nil)
	} else if p.RequiresReservation && pc.request.Reservation == "" {
		deny(true, OwnerPartition, p.Name, "jobs in a reservation", nil)
	}
	if s.userKnown && len(associations) == 0 && isEnforced(pc.cluster, enforceAssociations) {
		deny(pc.cluster.Config.IsImported, OwnerAccount, s.account, partitionLabel, nil)
	}
	lacksQOS := pc.qos != nil && len(associations) > 0 && !containsQOS(associations, pc.qos) && pc.qos != s.grantedQOS
	if lacksQOS && isEnforced(pc.cluster, enforceQOS) && (s.userKnown || s.account != "") {
		withQOS := filter(s.userAssociations, func(a *cluster.Association) bool { return s.userKnown && slices.Contains(a.QOS, pc.qos.Name) })
		deny(pc.cluster.Config.IsImported, OwnerQOS, pc.qos.Name, "account "+s.account, listAccountNames(withQOS))
	}
	if pc.qos.HasFlag(flagRequiresReservation) && pc.request.Reservation == "" && !pc.request.Incomplete {
		deny(true, OwnerQOS, pc.qos.Name, "users without a reservation", nil)
	}
	if pc.qos.HasFlag(flagRelative) && isPartitionQOS(pc.cluster, pc.qos) {
		deny(true, OwnerQOS, pc.qos.Name, "any account", nil)
	}
	pc.refusesJob = containsRefusal(pc.problems)

	if isAllowed, _ := s.allowsAccount(p, s.account); s.account != "" && !isAllowed {
		var allowedAccounts []string
		if s.userKnown {
			allowedAccounts = filter(listAccountNames(s.userAssociations), func(account string) bool { return s.admitsAccount(p, account) })
		}
		denyInPartition(OwnerAccount, s.account, allowedAccounts)
	}
	if pc.qos != nil && !p.QOSAccess.Allows(pc.qos.Name) {
		denyInPartition(OwnerQOS, pc.qos.Name, nil)
	}
	// Unless QOS are enforced, an unknown name leaves the job without any QOS.
	if pc.qos == nil && pc.request.QOS != "" && len(pc.cluster.QOS) > 0 && !isEnforced(pc.cluster, enforceQOS) && len(p.QOSAccess.Allow) > 0 {
		denyInPartition(OwnerQOS, pc.request.QOS, nil)
	}
}

// isPartitionQOS reports whether qos holds the limits of a partition of c.
func isPartitionQOS(c *cluster.Cluster, qos *cluster.QOS) bool {
	return slices.ContainsFunc(c.Partitions, func(p *cluster.Partition) bool { return p.QOS == qos.Name })
}
