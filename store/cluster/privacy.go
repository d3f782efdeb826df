package cluster

import (
	"slices"
	"strings"
)

// Privacy says which of the scheduler's data is hidden from regular users.
type Privacy struct {
	// Accounts covers the accounts and associations of other users.
	Accounts bool
	// Reservations covers the reservations that a user cannot use.
	Reservations bool
	// Partitions and Nodes cover all partitions and all nodes.
	Partitions, Nodes bool
	// Jobs covers the jobs of other users, and EndedJobs those of them that are in the accounting database only.
	Jobs, EndedJobs bool
}

// ParsePrivacy converts a value of PrivateData. Like Slurm, it looks for the singular of each keyword, ignoring case.
// `events` hides nothing that whybot reads.
func ParsePrivacy(privateData string) Privacy {
	has := func(keyword string) bool { return strings.Contains(strings.ToLower(privateData), keyword) }
	return Privacy{
		Accounts:     has("account") || has("user") || has("usage"),
		Reservations: has("reservation"), Partitions: has("partition"), Nodes: has("node"), Jobs: has("job"), EndedJobs: has("job"),
	}
}

// Privacy combines the PrivateData of slurm.conf and of slurmdbd.conf. If a configuration was not imported, the data about
// users that it could hide is private. Nodes and partitions that an admin imports without a configuration are public.
func (c *Cluster) Privacy() Privacy {
	if !c.Config.IsImported {
		return Privacy{Accounts: c.HasSlurmData, Reservations: c.HasSlurmData, Jobs: true, EndedJobs: true}
	}
	privacy := c.Config.Privacy
	if database := c.DatabasePrivacy; database != nil {
		privacy.Accounts, privacy.EndedJobs = privacy.Accounts || database.Accounts, privacy.EndedJobs || database.EndedJobs
	} else if c.LacksDatabaseConfig() {
		privacy.Accounts, privacy.EndedJobs = true, true
	}
	return privacy
}

// LacksDatabaseConfig reports whether c has an accounting database whose configuration was not imported.
func (c *Cluster) LacksDatabaseConfig() bool {
	return c.DatabasePrivacy == nil && (c.Config.HasDatabase || len(c.Associations) > 0)
}

// HasPrivateData reports whether a view of c can differ from c.
func (c *Cluster) HasPrivateData() bool {
	privacy := c.Privacy()
	return privacy.Accounts || privacy.Reservations || privacy.Partitions || privacy.Nodes ||
		slices.ContainsFunc(c.Partitions, (*Partition).IsUnlisted)
}

// IsUnlisted reports whether sinfo omits p for some users, unless they ask for it by name.
// The groups of a user are unknown, so AllowGroups counts for everyone.
func (p *Partition) IsUnlisted() bool { return p.IsHidden || !p.GroupAccess.IsUnrestricted() }

// isUsableBy reports whether r is known to admit user, who has associations. That is unknown for a reservation that is
// defined by groups, by a parent account, or by exclusion, as in Users=-bob.
func (r *Reservation) isUsableBy(user string, associations []*Association) bool {
	hasAccount := slices.ContainsFunc(associations, func(a *Association) bool { return AccessList{Allow: r.Accounts}.Allows(a.Account) })
	return user != "" && len(r.Groups) == 0 && len(r.Users)+len(r.Accounts) > 0 &&
		(len(r.Users) == 0 || slices.Contains(r.Users, user)) && (len(r.Accounts) == 0 || hasAccount)
}

// IsMaintenance reports whether r has the flag MAINT.
func (r *Reservation) IsMaintenance() bool { return slices.Contains(r.Flags, "MAINT") }
