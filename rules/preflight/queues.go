package preflight

import (
	"path"
	"slices"
	"time"

	"whybot/store/cluster"
	"whybot/store/job"
	"whybot/store/scheduler/slurm"
)

// checkInAnyQueue returns the verdict for a scheduler other than Slurm, which accepts a job if one of its queues does.
// If none does, it returns the verdict of the first queue with the fewest problems.
func checkInAnyQueue(c *cluster.Cluster, release slurm.Release, request *job.Request, user string, now time.Time) *Verdict {
	queues, isComplete := expandQueues(c, request)
	if !isComplete {
		return checkInRelease(c, release, request, user, now)
	}
	verdicts := make([]*Verdict, len(queues))
	for i, queue := range queues {
		inQueue := *request
		inQueue.Partitions = []string{queue}
		verdicts[i] = checkInRelease(c, release, &inQueue, user, now)
	}
	best := slices.MinFunc(verdicts, func(a, b *Verdict) int { return len(a.Problems) - len(b.Problems) })
	if len(best.Problems) == 0 || !request.SpansPartitions || request.Tasks < 2 {
		return best
	}
	// A parallel job can combine the nodes of all queues that accept one of its tasks.
	var pooled *Verdict
	slotsByNode, queueCount := map[string]int{}, 0
	for _, queue := range queues {
		oneTask := *request
		oneTask.Partitions, oneTask.Tasks = []string{queue}, 1
		if verdict := checkInRelease(c, release, &oneTask, user, now); len(verdict.Problems) == 0 {
			addSlots(slotsByNode, c.FindPartition(queue), request)
			pooled, queueCount = verdict, queueCount+1
		}
	}
	slotCount := 0
	for _, count := range slotsByNode {
		slotCount += count
	}
	if queueCount < 2 || slotCount < request.Tasks {
		return best
	}
	pooled.Unchecked = append(pooled.Unchecked, "the limits of a job that spans several queues")
	return pooled
}

// addSlots records how many single-CPU tasks of request fit on each node of p.
func addSlots(slotsByNode map[string]int, p *cluster.Partition, request *job.Request) {
	for _, kind := range p.Kinds {
		slotCount := kind.CPUs
		if request.MemoryPerCPU > 0 {
			slotCount = min(slotCount, kind.Memory/request.MemoryPerCPU)
		}
		for _, name := range kind.Names {
			slotsByNode[name] = slotCount
		}
	}
}

// expandQueues returns the queues that the names and globs of request select. Where any queue is allowed, the default one is first.
// isComplete is false if there are none, or if a name or a glob matches no queue.
func expandQueues(c *cluster.Cluster, request *job.Request) (queues []string, isComplete bool) {
	patterns := request.Partitions
	if request.AllowsAnyPartition {
		for _, p := range filter(c.Partitions, func(p *cluster.Partition) bool { return p.Default }) {
			queues = append(queues, p.Name)
		}
		patterns = []string{"*"}
	}
	for _, pattern := range patterns {
		matches := filter(c.Partitions, func(p *cluster.Partition) bool {
			isMatch, _ := path.Match(pattern, p.Name) // a malformed glob matches nothing
			return isMatch
		})
		if len(matches) == 0 {
			return nil, false
		}
		for _, p := range matches {
			if !slices.Contains(queues, p.Name) {
				queues = append(queues, p.Name)
			}
		}
	}
	return queues, len(queues) > 0
}
