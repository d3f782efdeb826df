package preflight

import (
	"maps"
	"slices"
	"strings"

	"whybot/internal/spelling"
	"whybot/store/cluster"
	"whybot/store/scheduler/slurm"
)

// checkNames finds the requested names that do not exist on the cluster. It skips each type of name whose list was not imported.
func (s *submission) checkNames() []*Problem {
	c, request := s.cluster, s.request
	var problems []*Problem
	checkExists := func(owner Owner, option string, names []string, exists func(string) bool, choices []string) {
		i := slices.IndexFunc(names, func(name string) bool { return name != "" && !exists(name) })
		if i < 0 {
			return
		}
		problem := &Problem{Kind: KindUnknown, Refused: true, Owner: owner, Name: names[i], Options: []string{option}, Choices: choices}
		switch owner {
		case OwnerNode:
			problem.Suggestion = c.SuggestNodeName(names[i])
		case OwnerPartition:
			problem.Suggestion = spelling.FindUnambiguous(names[i], choices)
		default:
			problem.Suggestion = spelling.FindNearest(names[i], choices)
		}
		problems = append(problems, problem)
	}
	checkChoices := func(owner Owner, option string, names, choices []string) {
		checkExists(owner, option, names, func(name string) bool { return slices.Contains(choices, name) }, choices)
	}

	if slices.ContainsFunc(c.Partitions, hasPartitionData) {
		partitionNames := collectNames(c.Partitions, func(p *cluster.Partition) string { return p.Name })
		checkChoices(OwnerPartition, "partition", request.Partitions, partitionNames)
	}
	// checkOptionValue reports a list that the release does not accept.
	isList := strings.Contains(request.QOS, ",")
	if len(c.QOS) > 0 && (isList && s.release.Has(slurm.QOSList) || !isList && isEnforced(c, enforceQOS)) {
		qosNames := collectNames(c.QOS, func(qos *cluster.QOS) string { return qos.Name })
		checkChoices(OwnerQOS, "qos", s.splitQOSNames(strings.ToLower(request.QOS)), qosNames)
	}
	if len(s.userAssociations) > 0 && isEnforced(c, enforceAssociations) {
		checkChoices(OwnerAccount, "account", []string{strings.ToLower(request.Account)}, listAccountNames(s.userAssociations))
	}
	if hasHardwareData(c.Kinds) {
		isNodeName := func(name string) bool { node := c.FindNode(name); return node != nil && node.Name == name }
		checkExists(OwnerNode, "nodelist", request.NodeList, isNodeName, nil)
		checkExists(OwnerNode, "exclude", request.Exclude, isNodeName, nil)
		checkChoices(OwnerFeature, "constraint", listConstraintFeatures(request.Constraint), listClusterFeatures(c))
		checkChoices(OwnerFeature, "prefer", listConstraintFeatures(request.PreferredFeatures), listClusterFeatures(c))
	}
	if c.HasReservationData {
		reservationNames := collectNames(c.Reservations, func(r *cluster.Reservation) string { return r.Name })
		reservationNames = filter(reservationNames, func(name string) bool { return name != "" })
		checkChoices(OwnerReservation, "reservation", strings.Split(request.Reservation, ","), reservationNames)
	}
	if c.Config.IsImported {
		for _, gres := range request.GresRequests {
			checkChoices(OwnerGres, "gres", []string{gres.Name}, c.Config.GresTypes)
		}
		localLicenses := filter(slices.Sorted(maps.Keys(request.Licenses)), func(name string) bool { return !s.mayBeRemoteLicense(name) })
		checkChoices(OwnerLicense, "licenses", localLicenses, slices.Sorted(maps.Keys(c.Config.Licenses)))
	}
	return problems
}

// mayBeRemoteLicense reports whether name may identify a license in the accounting database, which the snapshot does not list.
func (s *submission) mayBeRemoteLicense(name string) bool {
	_, isLocal := s.cluster.Config.Licenses[name]
	return !isLocal && (strings.Contains(name, "@") || hasParameter(s.cluster, parameterRemoteLicenseMatch))
}

func listClusterFeatures(c *cluster.Cluster) []string {
	var features []string
	for _, kind := range c.Kinds {
		features = append(features, kind.Features...)
	}
	return sortUnique(features)
}
