package lookup

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"whybot/bot/reply"
	"whybot/bot/sites"
	"whybot/rules/markup"
	"whybot/rules/preflight"
	"whybot/store/cluster"
	"whybot/store/hostlist"
	"whybot/store/thread"
)

// DescribeNodes describes the nodes of a host list, a partition or a whole cluster.
func (s *Service) DescribeNodes(ctx context.Context, query Query) (r *reply.Reply, found bool, err error) {
	q, err := s.parseQuery(ctx, query)
	if err != nil {
		return nil, false, err
	}
	hostList := buildHostList(q.words)
	names, err := hostlist.Expand(hostList)
	if err != nil {
		return reply.NewTextReply("The %s", err.Error()), false, nil
	}
	matchingSites := filterSites(q.sites, func(c *cluster.Cluster) bool { return len(resolveNodes(c, hostList, names)) > 0 })
	if len(matchingSites) == 0 {
		return q.buildUnknownNodeReply(cmp.Or(hostList, query.Text), names), false, nil
	}
	site, r := q.selectSite(matchingSites, commandNode, hostList)
	if site == nil {
		return r, false, nil
	}
	c := site.Cluster
	nodes := resolveNodes(c, hostList, names)
	r = buildNodeReply(site, nodes)
	missing := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return c.FindNode(name) != nil })
	if len(missing) < len(names) { // Otherwise hostList is a partition, or a range without brackets.
		r.AddFact("Unknown", hostlist.Compress(missing))
	}
	if getHiddenData(c).Reservations && !query.Sender.IsOnlyReader {
		r.AddNote("Reservations are private on %s. `%s` shows yours, only to you.", c.Title, q.formatCommand(commandNode, hostList, c))
	}
	return r, true, s.addRecentDiagnoses(ctx, r, c, nodes)
}

const digits = "0123456789"

// buildHostList joins words with commas. A number or a range gets the prefix of the preceding name, as in "cpu 116 117".
func buildHostList(words []string) string {
	var items []string
	prefix := ""
	for _, word := range words {
		if strings.Trim(word, digits+"[]-,") != "" || prefix == "" {
			items, prefix = append(items, word), strings.TrimRight(word, digits+"[],")
			continue
		}
		if items[len(items)-1] == prefix {
			items = items[:len(items)-1]
		}
		if strings.ContainsAny(word, "-,") && !strings.HasPrefix(word, "[") {
			word = "[" + word + "]"
		}
		items = append(items, prefix+word)
	}
	return strings.Join(items, ",")
}

// unbracketedRangePattern matches a range such as cpu116-119, and captures its prefix and its numbers.
var unbracketedRangePattern = regexp.MustCompile(`^(.*\D)(\d+-\d+)$`)

// resolveNodes returns the nodes of c that hostList, which expands to names, refers to. A node's name takes precedence over
// a partition's, and over a range without brackets. An empty hostList refers to all nodes.
func resolveNodes(c *cluster.Cluster, hostList string, names []string) []*cluster.Node {
	if hostList == "" {
		return c.Nodes
	}
	if nodes := c.ResolveHostLists(names); len(nodes) > 0 {
		return nodes
	}
	if p := findPartition(c, hostList); p != nil {
		return p.Nodes
	}
	if match := unbracketedRangePattern.FindStringSubmatch(hostList); match != nil {
		return c.ResolveHostLists([]string{match[1] + "[" + match[2] + "]"})
	}
	return nil
}

// addRecentDiagnoses adds the causes that were diagnosed in public channels in the last week, for the first maxNodeCount nodes.
func (s *Service) addRecentDiagnoses(ctx context.Context, r *reply.Reply, c *cluster.Cluster, nodes []*cluster.Node) error {
	const reportWindow, maxNodeCount = 7 * 24 * time.Hour, 16
	var diagnoses []string
	for _, node := range nodes[:min(len(nodes), maxNodeCount)] {
		reports, err := s.reports.ListReports(ctx, c.Name, node.Name, time.Now().Add(-reportWindow))
		if err != nil {
			return err
		}
		reports = slices.DeleteFunc(reports, func(report thread.Report) bool { return report.IsPrivate })
		for len(reports) > 0 {
			latest, reportCount := reports[0], len(reports)
			reports = slices.DeleteFunc(reports, func(report thread.Report) bool { return report.Cause == latest.Cause })
			reporters, location := "1 person", ""
			if userCount := reportCount - len(reports); userCount > 1 {
				reporters = fmt.Sprint(userCount, " people")
			}
			if len(nodes) > 1 {
				location = " on " + node.Name
			}
			diagnoses = append(diagnoses, fmt.Sprintf("%s%s (%s, last on %s)", latest.Cause, location,
				reporters, latest.ReportedAt.In(c.TimeZone).Format("2006-01-02 15:04")))
		}
	}
	r.AddFact("Recent diagnoses", diagnoses...)
	return nil
}

// maxNodeTypeCount is the number of hardware types that are listed for a host list.
const maxNodeTypeCount = 10

func buildNodeReply(site *sites.Site, nodes []*cluster.Node) *reply.Reply {
	c := site.Cluster
	r := &reply.Reply{Title: markup.Format("%s on %s", hostlist.Compress(cluster.ListNodeNames(nodes)), c.Title)}
	addStates(r, nodes)
	kinds := cluster.GroupByHardware(nodes)
	if len(kinds) == 1 {
		addHardware(r, kinds[0].Hardware)
		r.Body = describeDifferences(c, nodes[0])
	} else {
		for _, kind := range kinds[:min(len(kinds), maxNodeTypeCount)] {
			r.AddFact(markup.Truncate(hostlist.Compress(kind.Names), 60), summarizeHardware(kind.Hardware)...)
		}
	}
	var partitions []string
	for _, node := range nodes {
		partitions = append(partitions, node.Partitions...)
	}
	r.AddFact("Partitions", slices.Compact(slices.Sorted(slices.Values(partitions)))...)
	addReservations(r, c, nodes)
	r.Notes = []markup.Text{formatSnapshotTime(site)}
	return r
}

func addStates(r *reply.Reply, nodes []*cluster.Node) {
	if len(nodes) == 1 {
		r.AddFact("State", formatState(nodes[0].State))
		r.AddFact("Reason", nodes[0].Reason)
		return
	}
	byState := map[string][]string{}
	for _, node := range nodes {
		state := strings.TrimSuffix(formatState(node.State)+": "+node.Reason, ": ")
		byState[state] = append(byState[state], node.Name)
	}
	var states []string
	for _, state := range slices.Sorted(maps.Keys(byState)) {
		states = append(states, strings.TrimSuffix(hostlist.Compress(byState[state])+" ("+state+")", " ()"))
	}
	r.AddFact("State", states...)
}

func addHardware(r *reply.Reply, h cluster.Hardware) {
	if h.CPU != nil {
		r.AddFact("CPU", h.CPU.Model)
		r.AddFact("Compile with", h.CPU.Flag)
	}
	if h.ThreadsPerCore > 1 {
		r.AddFact("Cores", fmt.Sprintf("%d with %d threads each, which count as %d CPUs", h.Cores, h.ThreadsPerCore, h.CPUs))
	} else if h.CPUs > 0 {
		r.AddFact("Cores", strconv.Itoa(h.CPUs))
	}
	r.AddFact("Memory", formatAmount(cluster.Memory, h.Memory))
	r.AddFact("GPUs", formatGPUs(h))
	r.AddFact("Features", h.Features...)
}

func summarizeHardware(h cluster.Hardware) []string {
	parts := []string{formatAmount(preflight.ResourceCores, h.Cores), formatAmount(cluster.Memory, h.Memory), formatGPUs(h)}
	if h.CPU != nil {
		parts = slices.Insert(parts, 0, h.CPU.Model)
	}
	return parts
}

func formatGPUs(h cluster.Hardware) string {
	var gpus []string
	for _, gres := range h.Gres {
		if gres.Name == "gpu" {
			gpus = append(gpus, strings.TrimSuffix(fmt.Sprintf("%d × %s", gres.Count, gres.Type), " × "))
		}
	}
	return strings.Join(gpus, " and ")
}

func addReservations(r *reply.Reply, c *cluster.Cluster, nodes []*cluster.Node) {
	const layout, maxCount = "2006-01-02 15:04", 3
	var upcoming []string
	byStart := func(a, b *cluster.Reservation) int { return a.Start.Compare(b.Start) }
	for _, reservation := range slices.SortedFunc(slices.Values(c.Reservations), byStart) {
		if len(upcoming) < maxCount && reservation.End.After(time.Now()) && reservation.ContainsAny(nodes) {
			upcoming = append(upcoming, fmt.Sprintf("%s from %s to %s",
				cmp.Or(reservation.Name, "maintenance"), reservation.Start.Format(layout), reservation.End.Format(layout)))
		}
	}
	r.AddFact("Reserved", upcoming...)
}
