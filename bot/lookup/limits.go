package lookup

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"whybot/bot/reply"
	"whybot/bot/sites"
	"whybot/rules/markup"
	"whybot/rules/preflight"
	"whybot/store/cluster"
	"whybot/store/job"
	"whybot/store/units"
)

// DescribeLimits tabulates the limits of a partition under each QOS. Given a QOS, a node or nothing, it tabulates the
// limits of each partition that allows the QOS, that has the node, or that exists.
func (s *Service) DescribeLimits(ctx context.Context, query Query) (r *reply.Reply, found bool, err error) {
	q, err := s.parseQuery(ctx, query)
	if err != nil {
		return nil, false, err
	}
	name := strings.Join(q.words, " ")
	matchingSites := filterSites(q.sites, func(c *cluster.Cluster) bool { return name == "" || findPartition(c, name) != nil })
	if len(matchingSites) == 0 {
		matchingSites = filterSites(q.sites, func(c *cluster.Cluster) bool { return len(selectPartitions(c, name)) > 0 })
	}
	if len(matchingSites) == 0 && len(q.sites) > 0 {
		return q.buildUnknownPartitionReply(name), false, nil
	}
	site, r := q.selectSite(matchingSites, commandLimits, name)
	if site == nil {
		return r, false, nil
	}
	c := site.Cluster
	if hidesPartitions(getHiddenData(c)) {
		r = reply.NewTextReply("I cannot show you the limits on %s", c.Title)
		q.addPrivacyNotes(r, "partitions", hidesPartitions)
		return r, false, nil
	}
	if p := findPartition(c, name); p != nil {
		r = buildQOSLimitsReply(c, p)
	} else {
		r = buildPartitionLimitsReply(c, selectPartitions(c, name), c.FindQOS(name))
		r.AddNote("`%s` shows all limits of one partition.", q.formatCommand(commandLimits, "PARTITION", nil))
	}
	r.Notes = append(r.Notes, formatSnapshotTime(site))
	return r, true, nil
}

func hidesPartitions(privacy cluster.Privacy) bool { return privacy.Partitions }

// selectPartitions returns the partitions that allow the QOS name, or else those of the node name. An empty name selects all.
func selectPartitions(c *cluster.Cluster, name string) []*cluster.Partition {
	qos, node := c.FindQOS(name), c.FindNode(name)
	return slices.DeleteFunc(slices.Clone(c.Partitions), func(p *cluster.Partition) bool {
		if qos != nil {
			return !slices.Contains(preflight.ListUsableQOS(c, p), qos)
		}
		return name != "" && (node == nil || !slices.Contains(node.Partitions, p.Name))
	})
}

// buildPartitionLimitsReply tabulates partitions under qos or, if that is nil, under the default QOS.
func buildPartitionLimitsReply(c *cluster.Cluster, partitions []*cluster.Partition, qos *cluster.QOS) *reply.Reply {
	qosName, qosLabel := "", "the default QOS"
	if qos != nil {
		qosName, qosLabel = qos.Name, "QOS "+qos.Name
	}
	r := &reply.Reply{
		Title: markup.Format("Limits on %s", c.Title),
		Body:  markup.Format("Maximum time and nodes per job with %s. CPUs, memory and GPUs are those of the largest node.", qosLabel),
		Table: [][]string{{"Partition", "Time", "Nodes", "CPUs", "Memory", "GPUs"}},
	}
	for _, p := range partitions {
		limits := preflight.ListLimits(c, &job.Request{Partitions: []string{p.Name}, QOS: qosName}, "")
		row := []string{p.Name, formatTightestLimit(limits, cluster.Time), formatTightestLimit(limits, cluster.Nodes)}
		r.Table = append(r.Table, append(row, formatLargestNode(p)...))
	}
	return r
}

// formatLargestNode returns the highest CPU count, memory and GPU count in p, or dashes if its hardware is unknown or private.
func formatLargestNode(p *cluster.Partition) []string {
	var cpuCount, memory, gpuCount int
	for _, kind := range p.Kinds {
		cpuCount, memory, gpuCount = max(cpuCount, kind.CPUs), max(memory, kind.Memory), max(gpuCount, kind.CountGres("gpu", ""))
	}
	if cpuCount == 0 {
		return []string{"-", "-", "-"}
	}
	return []string{strconv.Itoa(cpuCount), units.FormatMemory(memory), strconv.Itoa(gpuCount)}
}

func buildQOSLimitsReply(c *cluster.Cluster, p *cluster.Partition) *reply.Reply {
	r := &reply.Reply{
		Title: markup.Format("Limits in %s on %s", p.Name, c.Title), Body: markup.Format("%s", p.Note),
		Table: [][]string{{"QOS", "Time", "Nodes", "Other limits"}},
	}
	usableQOS := preflight.ListUsableQOS(c, p)
	if len(usableQOS) == 0 {
		usableQOS = []*cluster.QOS{{}}
	}
	for _, qos := range usableQOS {
		limits := preflight.ListLimits(c, &job.Request{Partitions: []string{p.Name}, QOS: qos.Name}, "")
		var otherLimits []string
		for _, limit := range limits {
			if limit.Kind == preflight.KindUnderMinimum || limit.Resource != cluster.Time && limit.Resource != cluster.Nodes {
				otherLimits = append(otherLimits, formatLimit(limit, units.FormatAmount))
			}
		}
		if qos.OnRequest {
			otherLimits = append(otherLimits, "on request")
		}
		r.Table = append(r.Table, []string{
			cmp.Or(qos.Name, "any"), formatTightestLimit(limits, cluster.Time), formatTightestLimit(limits, cluster.Nodes),
			strings.Join(otherLimits, ", "),
		})
	}
	return r
}

// formatTightestLimit returns the lowest upper limit on resource, or "-".
func formatTightestLimit(limits []preflight.Problem, resource cluster.Resource) string {
	limits = slices.DeleteFunc(slices.Clone(limits), func(l preflight.Problem) bool {
		return l.Resource != resource || l.Kind != preflight.KindOverLimit
	})
	if len(limits) == 0 {
		return "-"
	}
	lowest := slices.MinFunc(limits, func(a, b preflight.Problem) int { return a.Limit - b.Limit }).Limit
	if resource == cluster.Time {
		return units.FormatTime(lowest)
	}
	return strconv.Itoa(lowest)
}

var scopeSuffixes = map[string]string{
	"job": " per job", "node": " per node", "user": " per user", "account": " per account", "total": " in total",
}

// formatLimit formats limit with formatAmount, which determines the notation of sizes and times.
func formatLimit(limit preflight.Problem, formatAmount func(cluster.Resource, int) string) string {
	if limit.Kind == preflight.KindUnderMinimum {
		return "at least " + formatAmount(limit.Resource, limit.Limit)
	}
	return formatAmount(limit.Resource, limit.Limit) + scopeSuffixes[limit.Scope]
}

// IsPartition reports whether query names a partition that its sender may look up.
func (s *Service) IsPartition(ctx context.Context, query Query) bool {
	q, err := s.parseQuery(ctx, query)
	return err == nil && slices.ContainsFunc(q.sites, func(site *sites.Site) bool {
		return findPartition(site.Cluster, strings.Join(q.words, " ")) != nil
	})
}
