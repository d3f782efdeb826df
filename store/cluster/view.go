package cluster

import (
	"cmp"
	"slices"
	"strings"
	"sync"
)

// Audience is the set of people who can read a reply. The zero value is everyone.
type Audience struct {
	// User is the login of the only reader. It is empty if there are several readers, or if the login is unknown.
	User string
	// IsStaff means that the only reader is staff, from whom nothing is hidden.
	IsStaff bool
}

// NewView returns c without the data that Slurm hides from audience. Everything that a reply shows must come from a view.
// The result is c itself if nothing is hidden.
//
// namedPartitions are those that the user wrote. As with `sinfo -p`, the view includes them even if they are unlisted.
// Likewise, FindNode finds a node that belongs only to unlisted partitions, although Nodes omits it.
//
// The view keeps Associations, from which a check derives the QOS that holds for every user. Rules cannot read them, and
// other code must show only those that CanSeeAccounts permits.
func (c *Cluster) NewView(audience Audience, namedPartitions ...string) *Cluster {
	source := c.Source()
	if audience.IsStaff || !source.HasPrivateData() {
		return source
	}
	view, privacy := *source, source.Privacy()
	view.source, view.audience = source, audience
	view.Partitions = filter(source.Partitions, func(p *Partition) bool {
		return !privacy.Partitions && (!p.IsUnlisted() || slices.Contains(namedPartitions, p.Name))
	})
	if privacy.Nodes || len(view.Partitions) < len(source.Partitions) {
		view.restrictNodesCached(privacy)
		view.QOS = filter(source.QOS, func(qos *QOS) bool { return !view.belongsToOmittedPartition(qos) })
	}
	view.restrictReservations(privacy)
	if privacy.Accounts {
		view.AccountAssociations = view.listOwnAccountAssociations()
	}
	return &view
}

// Source returns the complete cluster of which c is a view, or c itself if it is not a view.
func (c *Cluster) Source() *Cluster { return cmp.Or(c.source, c) }

// Audience returns the audience of the view c. A cluster that is not a view hides nothing, as for staff.
func (c *Cluster) Audience() Audience {
	if c.source == nil {
		return Audience{IsStaff: true}
	}
	return c.audience
}

// CanSeeAccounts reports whether the audience of c may see the accounts and the associations of user.
func (c *Cluster) CanSeeAccounts(user string) bool {
	return c.source == nil || !c.Privacy().Accounts || user != "" && user == c.audience.User
}

// nodeViewCache holds the result of restrictNodes, which copies every node.
type nodeViewCache struct {
	once        sync.Once
	nodes       []*Node
	nodesByName map[string]*Node
	kinds       []*Kind
	partitions  []*Partition
}

// restrictNodesCached is restrictNodes, computed once for all views that include no unlisted partition.
func (c *Cluster) restrictNodesCached(privacy Privacy) {
	cache := c.listedNodes
	if cache == nil || slices.ContainsFunc(c.Partitions, (*Partition).IsUnlisted) {
		c.restrictNodes(privacy)
		return
	}
	cache.once.Do(func() {
		c.restrictNodes(privacy)
		cache.nodes, cache.nodesByName, cache.kinds, cache.partitions = c.Nodes, c.nodesByName, c.Kinds, c.Partitions
	})
	c.Nodes, c.nodesByName, c.Kinds, c.Partitions = cache.nodes, cache.nodesByName, cache.kinds, cache.partitions
}

// restrictNodes replaces the nodes and partitions of the view c with copies that refer to no omitted partition or node.
func (c *Cluster) restrictNodes(privacy Privacy) {
	isIncluded := map[string]bool{}
	for _, p := range c.Partitions {
		isIncluded[p.Name] = true
	}
	c.Nodes, c.nodesByName = nil, map[string]*Node{}
	if !privacy.Nodes {
		for _, original := range c.source.Nodes {
			node := *original
			node.Partitions = filter(original.Partitions, func(name string) bool { return isIncluded[name] })
			c.nodesByName[strings.ToLower(node.Name)] = &node
			if len(node.Partitions) > 0 || len(original.Partitions) == 0 ||
				slices.ContainsFunc(original.Partitions, func(name string) bool { return !c.source.FindPartition(name).IsUnlisted() }) {
				c.Nodes = append(c.Nodes, &node)
			}
		}
	}
	if len(c.Nodes) < len(c.source.Nodes) {
		c.Kinds = GroupByHardware(c.Nodes)
	}
	for i, original := range c.Partitions {
		p := *original
		if p.Nodes = nil; privacy.Nodes {
			p.Kinds = nil
		} else {
			for _, node := range original.Nodes {
				p.Nodes = append(p.Nodes, c.FindNode(node.Name))
			}
		}
		c.Partitions[i] = &p
	}
}

// belongsToOmittedPartition reports whether qos exists only to hold the limits of partitions that the view c omits.
// Sites often give such a QOS the name of its partition.
func (c *Cluster) belongsToOmittedPartition(qos *QOS) bool {
	usesQOS := func(p *Partition) bool { return strings.EqualFold(p.QOS, qos.Name) }
	return slices.ContainsFunc(c.source.Partitions, usesQOS) && !slices.ContainsFunc(c.Partitions, usesQOS) &&
		!slices.ContainsFunc(c.Associations, func(a *Association) bool { return slices.Contains(a.QOS, qos.Name) })
}

// restrictReservations keeps the reservations that the audience of the view c may see. Of another maintenance
// reservation it keeps the times and the nodes, because they delay everyone's jobs.
func (c *Cluster) restrictReservations(privacy Privacy) {
	associations := c.listOwnAssociations()
	isListed := map[string]bool{}
	omitsNodes := len(c.Nodes) < len(c.source.Nodes)
	if omitsNodes {
		for _, node := range c.Nodes {
			isListed[node.Name] = true
		}
	}
	c.Reservations = nil
	for _, original := range c.source.Reservations {
		r := *original
		if privacy.Reservations && !original.isUsableBy(c.audience.User, associations) {
			if !original.IsMaintenance() {
				continue
			}
			r = Reservation{Start: r.Start, End: r.End, Flags: []string{"MAINT"}, Nodes: r.Nodes}
		}
		if omitsNodes {
			r.Nodes = filter(r.Nodes, func(name string) bool { return isListed[name] })
		}
		c.Reservations = append(c.Reservations, &r)
	}
}

func (c *Cluster) listOwnAssociations() []*Association {
	return filter(c.Associations, func(a *Association) bool { return a.User == c.audience.User })
}

// listOwnAccountAssociations returns those of the audience's accounts, and that of root, which marks a complete dump.
func (c *Cluster) listOwnAccountAssociations() []*Association {
	own := c.listOwnAssociations()
	return filter(c.AccountAssociations, func(account *Association) bool {
		return account.Account == "root" || slices.ContainsFunc(own, func(a *Association) bool { return a.Account == account.Account })
	})
}

// filter returns a new slice with the items for which predicate is true.
func filter[T any](items []T, predicate func(T) bool) []T {
	var selected []T
	for _, item := range items {
		if predicate(item) {
			selected = append(selected, item)
		}
	}
	return selected
}
