package lookup

import (
	"context"
	"slices"
	"strings"

	"whybot/bot/auth"
	"whybot/bot/reply"
	"whybot/bot/sites"
	"whybot/rules/markup"
	"whybot/store/cluster"
	"whybot/store/db"
	"whybot/store/hostlist"
)

// Query is the input of a look-up.
type Query struct {
	// Text is the command's arguments. A cluster that it names, with or without `on`, overrides Cluster.
	Text string
	// Cluster is a cluster's name or title, or empty to search all clusters.
	Cluster string
	Sender  auth.Sender
}

// parsedQuery is a Query with its clusters resolved. Its sites hold views, so no reply can read hidden data.
type parsedQuery struct {
	// words is Text without the cluster, filler words and surrounding punctuation.
	words []string
	// sites are those to search, and otherSites the rest.
	sites, otherSites []*sites.Site
	sender            auth.Sender
}

var fillerWords = strings.Fields("of for in on the partition queue cluster")

// parseQuery returns a *sites.NotFoundError if query selects a cluster that is not stored.
func (s *Service) parseQuery(ctx context.Context, query Query) (*parsedQuery, error) {
	all, loadErr := s.sites.ListSites(ctx)
	if db.IsStoreError(loadErr) {
		return nil, loadErr
	}
	words := splitWords(query.Text)
	q := &parsedQuery{sender: query.Sender}
	for _, site := range all {
		view := *site
		view.Cluster = site.Cluster.NewView(s.authorizer.ResolveAudience(ctx, site.Cluster, query.Sender), words...)
		q.sites = append(q.sites, &view)
	}
	clusterName := query.Cluster
	if name, rest := q.cutClusterName(words); name != "" {
		clusterName, words = name, rest
	}
	q.words = slices.DeleteFunc(words, func(word string) bool {
		return slices.Contains(fillerWords, strings.ToLower(word)) && !q.hasSubject(word)
	})
	if clusterName == "" {
		// A cluster that fails to load matters only if no other cluster has the subject.
		if names, _ := hostlist.Expand(buildHostList(q.words)); slices.ContainsFunc(names, q.hasSubject) {
			return q, nil
		}
		return q, loadErr
	}
	selected, err := s.sites.FindSiteByNameOrTitle(ctx, clusterName)
	if err != nil {
		return nil, err
	}
	q.sites, q.otherSites = nil, q.sites
	if i := slices.IndexFunc(q.otherSites, func(site *sites.Site) bool { return site.Cluster.Name == selected.Cluster.Name }); i >= 0 {
		q.sites = []*sites.Site{q.otherSites[i]}
		q.otherSites = slices.Delete(q.otherSites, i, i+1)
	}
	return q, nil
}

func splitWords(text string) []string {
	words := strings.Fields(text)
	for i, word := range words {
		words[i] = strings.Trim(word, "`'\"#?!.,:")
	}
	return reply.DeleteEmpty(words)
}

// cutClusterName finds a cluster at the end or the start of words. After `on`, an unknown name counts too, unless it is
// the only argument. Without `on`, a partition or a node takes precedence over a cluster of the same name.
func (q *parsedQuery) cutClusterName(words []string) (name string, rest []string) {
	isCluster := func(name string) bool {
		return slices.ContainsFunc(q.sites, func(site *sites.Site) bool { return site.Cluster.HasName(name) })
	}
	if i := slices.IndexFunc(words, func(word string) bool { return strings.EqualFold(word, "on") }); i >= 0 {
		name = strings.Join(words[i+1:], " ")
		if isCluster(name) || i > 0 && len(words) == i+2 && !q.hasSubject(name) {
			return name, words[:i]
		}
	}
	for i := range words {
		if name = strings.Join(words[i:], " "); isCluster(name) && !q.hasSubject(name) {
			return name, words[:i]
		}
		if name = strings.Join(words[:i+1], " "); isCluster(name) && !q.hasSubject(name) {
			return name, words[i+1:]
		}
	}
	return "", words
}

// hasSubject reports whether name is a partition or a node of one of q.sites.
func (q *parsedQuery) hasSubject(name string) bool {
	return slices.ContainsFunc(q.sites, func(site *sites.Site) bool {
		return findPartition(site.Cluster, name) != nil || site.Cluster.FindNode(name) != nil
	})
}

// findPartition returns the partition called name or else one whose name differs only in case, or nil.
func findPartition(c *cluster.Cluster, name string) *cluster.Partition {
	if p := c.FindPartition(name); p != nil {
		return p
	}
	if i := slices.IndexFunc(c.Partitions, func(p *cluster.Partition) bool { return strings.EqualFold(p.Name, name) }); i >= 0 {
		return c.Partitions[i]
	}
	return nil
}

// filterSites returns the candidates whose cluster satisfies predicate.
func filterSites(candidates []*sites.Site, predicate func(*cluster.Cluster) bool) []*sites.Site {
	return slices.DeleteFunc(slices.Clone(candidates), func(site *sites.Site) bool { return !predicate(site.Cluster) })
}

// commandName is the name of a look-up on the command line.
type commandName string

const (
	commandJob    commandName = "job"
	commandLimits commandName = "limits"
	commandNode   commandName = "node"
)

var slashCommands = map[commandName]string{commandJob: "/whyjob", commandLimits: "/whybot limits", commandNode: "/whynode"}

// formatCommand returns the command that looks up subject on c, for the sender's interface. subject may be empty, and c nil.
func (q *parsedQuery) formatCommand(name commandName, subject string, c *cluster.Cluster) string {
	command, clusterPrefix := slashCommands[name], "on"
	if q.sender.Platform == "" {
		command, clusterPrefix = "whybot "+string(name), "--cluster"
	}
	parts := []string{command, subject}
	if c != nil {
		parts = append(parts, clusterPrefix, c.Name)
	}
	return strings.Join(reply.DeleteEmpty(parts), " ")
}

// selectSite returns the only one of candidates. Otherwise it returns a reply with the command for each candidate.
func (q *parsedQuery) selectSite(candidates []*sites.Site, name commandName, subject string) (*sites.Site, *reply.Reply) {
	switch len(candidates) {
	case 0:
		return nil, reply.NewTextReply("An admin has to import a cluster first, with `whybot cluster import`")
	case 1:
		return candidates[0], nil
	}
	r := reply.NewTextReply("More than one cluster could be meant")
	q.addCommands(r, candidates, name, subject)
	return nil, r
}

// addCommands adds the command that looks up subject on each of candidates.
func (q *parsedQuery) addCommands(r *reply.Reply, candidates []*sites.Site, name commandName, subject string) {
	for _, site := range candidates {
		command := q.formatCommand(name, subject, site.Cluster)
		r.Facts = append(r.Facts, reply.Fact{Label: site.Cluster.Title, Value: markup.Format("`%s`", command)})
	}
}

// addPrivacyNotes names the clusters of q.sites on which isPrivate hides all of items, which is "nodes" or "partitions".
// The notes do not depend on the name that was looked up.
func (q *parsedQuery) addPrivacyNotes(r *reply.Reply, items string, isPrivate func(cluster.Privacy) bool) {
	for _, site := range q.sites {
		if c := site.Cluster; isPrivate(getHiddenData(c)) {
			r.AddNote("Slurm keeps the %s of %s private, so only staff can look them up, with a slash command.", items, c.Title)
		}
	}
}

// getHiddenData returns the privacy settings that apply to the audience of view.
func getHiddenData(view *cluster.Cluster) cluster.Privacy {
	if view.Audience().IsStaff {
		return cluster.Privacy{}
	}
	return view.Privacy()
}
