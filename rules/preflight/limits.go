package preflight

import (
	"whybot/store/cluster"
	"whybot/store/job"
)

// ListLimits returns the limits that apply to user in the first partition of request, under its QOS and account.
// Each result has only Kind, Owner, Name, Resource, Scope and Limit set.
func ListLimits(c *cluster.Cluster, request *job.Request, user string) []Problem {
	request, user = restrictIdentity(c, request, user)
	release, _ := resolveRelease(c)
	s := newSubmission(c, release, request, user)
	partitions := s.resolvePartitions()
	if len(partitions) == 0 {
		return nil
	}
	pc := s.evaluate(partitions[:1], request.QOS).decisive
	return append(pc.listPartitionLimits(), pc.listAccountingLimits()...)
}

// ListUsableQOS returns the QOS that at least one user can use in p.
func ListUsableQOS(c *cluster.Cluster, p *cluster.Partition) []*cluster.QOS {
	release, _ := resolveRelease(c)
	s := newSubmission(c, release, &job.Request{}, "")
	return filter(c.QOS, func(qos *cluster.QOS) bool { return s.isGrantable(qos) && p.QOSAccess.Allows(qos.Name) })
}
