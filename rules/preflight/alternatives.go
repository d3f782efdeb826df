package preflight

import (
	"cmp"
	"slices"

	"whybot/store/cluster"
)

// findAlternativeQOS lists the QOS that accept the job in the partitions of failed.
// Those granted on request come last, and within each group the defaults come first.
func (s *submission) findAlternativeQOS(failed *partitionCheck) []*cluster.QOS {
	alternatives := filter(s.cluster.QOS, func(qos *cluster.QOS) bool {
		if qos == failed.qos || !s.isGrantable(qos) {
			return false
		}
		withGrant := *s
		withGrant.grantedQOS = qos
		return len(withGrant.evaluate(failed.partitions, qos.Name).decisive.problems) == 0
	})
	defaults := s.listDefaultQOS(failed.partition)
	slices.SortStableFunc(alternatives, func(a, b *cluster.QOS) int {
		return cmp.Or(compareBool(a.OnRequest, b.OnRequest), compareBool(slices.Contains(defaults, b), slices.Contains(defaults, a)))
	})
	return alternatives
}

// findAlternativePartitions lists the accessible partitions that accept the job. A job that requests no GPU is not moved
// into a GPU-only partition unless it is in one already.
func (s *submission) findAlternativePartitions(failed *partitionCheck) []*cluster.Partition {
	allowsGPUOnly := s.request.UsesGPUs || isGPUOnly(failed.partition)
	// A job that names a GPU-only partition needs a GPU node, even if it omits the GPU request.
	requiresGPUOnly := !s.request.UsesGPUs && isGPUOnly(failed.partition) && len(s.request.Partitions) > 0
	return filter(s.cluster.Partitions, func(p *cluster.Partition) bool {
		return p != failed.partition && s.request.Reservation == "" && s.hasConfirmedAccess(p) &&
			(allowsGPUOnly || !isGPUOnly(p)) && (!requiresGPUOnly || isGPUOnly(p)) &&
			len(s.evaluate([]*cluster.Partition{p}, s.request.QOS).decisive.problems) == 0
	})
}

// isGPUOnly reports whether every node of p has GPUs.
func isGPUOnly(p *cluster.Partition) bool {
	return !slices.ContainsFunc(p.Kinds, func(kind *cluster.Kind) bool { return !kind.HasGPUs() })
}

// hasConfirmedAccess reports whether p is up and is known to admit the user.
func (s *submission) hasConfirmedAccess(p *cluster.Partition) bool {
	isAccountAllowed := p.AccountAccess.IsUnrestricted() || s.account != "" && s.admitsAccount(p, s.account)
	return p.State == stateUp && p.GroupAccess.IsUnrestricted() && isAccountAllowed
}

// admitsAccount reports whether p is known to admit account.
func (s *submission) admitsAccount(p *cluster.Partition, account string) bool {
	isAllowed, isCertain := s.allowsAccount(p, account)
	return isAllowed && isCertain
}
