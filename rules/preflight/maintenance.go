package preflight

import (
	"cmp"
	"slices"

	"whybot/store/cluster"
	"whybot/store/job"
)

// startsBeforeJobEnds reports whether r, which is not the job's own, overlaps the job if that starts immediately.
func (pc *partitionCheck) startsBeforeJobEnds(r *cluster.Reservation) bool {
	now, timeMinutes := pc.submission.now, cmp.Or(pc.computeRequestedTime(false), pc.partition.MaxTime, job.UnlimitedTime)
	return (r.Name == "" || r.Name != pc.request.Reservation) && !r.End.Before(now) && int(r.Start.Sub(now).Minutes()) < timeMinutes
}

// findMaintenance returns a MAINT reservation that starts before the job could finish and leaves too few of the partition's
// nodes for it, with the minutes from now until its start. It returns nil if there is none.
func (pc *partitionCheck) findMaintenance() (*cluster.Reservation, int) {
	isInPartition := func(node *cluster.Node) bool { return slices.Contains(node.Partitions, pc.partition.Name) }
	for _, r := range pc.cluster.Reservations {
		if !r.IsMaintenance() || !pc.startsBeforeJobEnds(r) {
			continue
		}
		reservedCount := len(filter(pc.cluster.ResolveHostLists(r.Nodes), isInPartition))
		if reservedCount > 0 && len(pc.partition.Nodes)-reservedCount < pc.nodeCount {
			return r, max(int(r.Start.Sub(pc.submission.now).Minutes()), 0)
		}
	}
	return nil, 0
}
