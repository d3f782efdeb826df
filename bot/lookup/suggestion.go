package lookup

import (
	"slices"
	"strings"

	"whybot/bot/reply"
	"whybot/bot/sites"
	"whybot/internal/spelling"
	"whybot/rules/markup"
	"whybot/store/cluster"
	"whybot/store/hostlist"
	"whybot/store/job"
)

// maxSuggestionCount is the number of names that a reply suggests.
const maxSuggestionCount = 3

// buildUnknownNodeReply answers a query whose hostList, which expands to names, matches no node.
func (q *parsedQuery) buildUnknownNodeReply(hostList string, names []string) *reply.Reply {
	r := reply.NewTextReply("I know no node called `%s`", hostList)
	otherSites := filterSites(q.otherSites, func(c *cluster.Cluster) bool { return len(resolveNodes(c, hostList, names)) > 0 })
	var suggestions []string
	for _, site := range q.sites {
		suggestions = append(suggestions, suggestNodes(site.Cluster, names)...)
	}
	if len(suggestions) == 0 {
		suggestions = reply.DeleteEmpty([]string{spelling.FindNearest(hostList, listPartitionNames(q.sites))})
	}
	_, isJobID := job.ParseID(hostList)
	switch {
	case len(q.sites) == 0:
		r.Body = markup.Format("An admin has to import a cluster first, with `whybot cluster import`.")
	case len(otherSites) > 0:
		r.Body = markup.Format("Another cluster has it.")
		q.addCommands(r, otherSites, commandNode, hostList)
	case len(suggestions) > 0:
		r.Body = formatSuggestions(suggestions)
	case isJobID:
		r.Body = markup.Format("For a job, use `%s`.", q.formatCommand(commandJob, hostList, nil))
	default:
		for _, site := range filterSites(q.sites, func(c *cluster.Cluster) bool { return len(c.Nodes) > 0 }) {
			r.AddFact("Nodes of "+site.Cluster.Title, hostlist.Compress(cluster.ListNodeNames(site.Cluster.Nodes)))
		}
	}
	q.addPrivacyNotes(r, "nodes", func(privacy cluster.Privacy) bool { return privacy.Nodes })
	return r
}

// suggestNodes returns the host lists on c that names most likely stands for.
func suggestNodes(c *cluster.Cluster, names []string) []string {
	const maxNameCount, maxNameLength = 16, 64
	if len(names) == 0 || len(names) > maxNameCount || len(names[0]) > maxNameLength {
		return nil
	}
	corrected := make([]string, len(names))
	for i, name := range names {
		corrected[i] = c.SuggestNodeName(name)
	}
	if !slices.Contains(corrected, "") {
		return []string{hostlist.Compress(corrected)}
	}
	if len(names) > 1 {
		return nil
	}
	name := strings.ToLower(names[0])
	return slices.DeleteFunc(cluster.ListNodeNames(c.Nodes), func(candidate string) bool {
		candidate = strings.ToLower(candidate)
		number := candidate[len(strings.TrimRight(candidate, digits)):]
		hasSameNumber := number != "" && strings.TrimLeft(number, "0") == strings.TrimLeft(name, "0")
		return !hasSameNumber && !hasOneExtraCharacter(name, candidate)
	})
}

// hasOneExtraCharacter reports whether deleting one byte of name gives candidate. A name with a replaced digit is not
// corrected, because most of a cluster's nodes are equally near to it.
func hasOneExtraCharacter(name, candidate string) bool {
	if len(name) != len(candidate)+1 {
		return false
	}
	prefixLength := 0
	for prefixLength < len(candidate) && name[prefixLength] == candidate[prefixLength] {
		prefixLength++
	}
	return name[prefixLength+1:] == candidate[prefixLength:]
}

// buildUnknownPartitionReply answers a query for the limits of name, which is nothing that q.sites have.
func (q *parsedQuery) buildUnknownPartitionReply(name string) *reply.Reply {
	r := reply.NewTextReply("I know no partition called `%s`", name)
	otherSites := filterSites(q.otherSites, func(c *cluster.Cluster) bool { return findPartition(c, name) != nil })
	candidates := listPartitionNames(q.sites)
	for _, site := range slices.Concat(q.sites, q.otherSites) {
		candidates = append(candidates, site.Cluster.Name, site.Cluster.Title)
	}
	switch nearest := spelling.FindNearest(name, candidates); {
	case len(otherSites) > 0:
		r.Body = markup.Format("Another cluster has it.")
		q.addCommands(r, otherSites, commandLimits, name)
	case nearest != "":
		r.Body = formatSuggestions([]string{nearest})
	default:
		for i, site := range q.sites {
			r.AddFact("Partitions of "+site.Cluster.Title, listPartitionNames(q.sites[i:i+1])...)
		}
	}
	q.addPrivacyNotes(r, "partitions", hidesPartitions)
	return r
}

func listPartitionNames(candidates []*sites.Site) (names []string) {
	for _, site := range candidates {
		for _, p := range site.Cluster.Partitions {
			names = append(names, p.Name)
		}
	}
	return names
}

func formatSuggestions(names []string) markup.Text {
	names = slices.Compact(slices.Sorted(slices.Values(names)))
	names = names[:min(len(names), maxSuggestionCount)]
	return markup.Format("Did you mean "+strings.Join(slices.Repeat([]string{"`%s`"}, len(names)), " or ")+"?", names...)
}
