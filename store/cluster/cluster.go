// Package cluster is the model of one cluster: its nodes, partitions, limits and site facts.
//
// A Cluster is a snapshot that is immutable once built. Any part of it may be absent, and an
// absent number is zero. Rules can read the fields that have an expr tag.
package cluster

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"whybot/internal/spelling"
	"whybot/store/cpu"
	"whybot/store/hostlist"
)

// Cluster holds the imported data of one cluster. The zero value is an unknown cluster.
type Cluster struct {
	Name         string         `expr:"name"`
	Title        string         `expr:"title"`
	Contact      string         `expr:"contact"`
	LoginCPU     *cpu.CPU       `expr:"login_cpu"`
	Nodes        []*Node        `expr:"nodes"`
	Kinds        []*Kind        `expr:"kinds"`
	Partitions   []*Partition   `expr:"partitions"`
	QOS          []*QOS         `expr:"qos"`
	Reservations []*Reservation `expr:"reservations"`

	Config Config
	// HasSlurmData is false if everything comes from site.yaml.
	HasSlurmData bool
	// DatabasePrivacy is the PrivateData of slurmdbd.conf, or nil if that was not imported.
	DatabasePrivacy *Privacy
	// HasReservationData distinguishes an empty list of Reservations from one that was not imported.
	HasReservationData bool
	// Scheduler is "slurm", unless site.yaml names "pbs", "sge" or "lsf".
	Scheduler string `expr:"scheduler"`
	// Modules lists the environment modules, each with its version.
	Modules      []string      `expr:"modules"`
	FileSystems  []*FileSystem `expr:"file_systems"`
	QuotaCommand string        `expr:"quota_command"`
	// ExtraOptions are the options that the site's plugins add to sbatch.
	ExtraOptions []string
	// TimeZone is the time zone of the scheduler's timestamps.
	TimeZone *time.Location
	Logins   LoginMapping
	// Associations have a User. AccountAssociations have none; their limits apply to all users of the account combined.
	Associations, AccountAssociations []*Association
	// DefaultAccounts is keyed by user.
	DefaultAccounts map[string]string
	// Operators are the users with the AdminLevel Operator or Administrator.
	Operators []string
	// DocsURLs maps a cause, a cause family or "default" to the URL of the site's documentation.
	DocsURLs map[string]string
	// SkippedRecords are the records of the last sync that did not parse.
	SkippedRecords []SkippedRecord

	nodesByName map[string]*Node
	// listedNodes caches the nodes of the views that include no unlisted partition. It is nil if there are no nodes.
	listedNodes *nodeViewCache
	// source and audience are set only in a view.
	source   *Cluster
	audience Audience
}

// SkippedRecord identifies a record of the scheduler that did not parse. Context is a second field, which depends on Kind.
type SkippedRecord struct{ Kind, Name, Context, Error string }

// ListSkippedRecords returns a warning for each of c.SkippedRecords.
func (c *Cluster) ListSkippedRecords() (warnings []string) {
	for _, r := range c.SkippedRecords {
		warnings = append(warnings, fmt.Sprintf("skipped %s %q and the checks that depend on it: %s", r.Kind, cmp.Or(r.Name, r.Context), r.Error))
	}
	return warnings
}

// Reservation reserves nodes from Start to End.
type Reservation struct {
	// Name is empty in a view whose audience may know only the times of a maintenance.
	Name  string    `expr:"name"`
	Start time.Time `expr:"start"`
	End   time.Time `expr:"end"`
	Flags []string  `expr:"flags"`
	Nodes []string  `expr:"nodes"` // sorted
	// Partition is the default partition of jobs that use the reservation.
	Partition string
	// Users, Groups and Accounts may use the reservation. A name with the prefix "-" is excluded.
	Users, Groups, Accounts []string
}

// ContainsAny reports whether the reservation includes any of nodes.
func (r *Reservation) ContainsAny(nodes []*Node) bool {
	return slices.ContainsFunc(nodes, func(n *Node) bool { _, found := slices.BinarySearch(r.Nodes, n.Name); return found })
}

// HasName reports whether name is c.Name or c.Title, ignoring case.
func (c *Cluster) HasName(name string) bool {
	return strings.EqualFold(name, c.Name) || strings.EqualFold(name, c.Title)
}

// RunsSlurm reports whether c.Scheduler is Slurm or unknown.
func (c *Cluster) RunsSlurm() bool { return c.Scheduler == "" || c.Scheduler == "slurm" }

// FindNode returns the node whose name or fully qualified name is host, ignoring case, or nil.
func (c *Cluster) FindNode(host string) *Node {
	host = strings.ToLower(host)
	short, _, _ := strings.Cut(host, ".")
	return cmp.Or(c.nodesByName[host], c.nodesByName[short])
}

// ResolveHostLists returns the nodes that lists name, without duplicates. It skips unknown names.
func (c *Cluster) ResolveHostLists(lists []string) []*Node {
	var nodes []*Node
	seen := map[*Node]bool{nil: true}
	for _, list := range lists {
		names, _ := hostlist.Expand(list)
		for _, name := range names {
			if node := c.FindNode(name); !seen[node] {
				nodes, seen[node] = append(nodes, node), true
			}
		}
	}
	return nodes
}

// ExpandHostList expands list. It returns an error if adding the names to c would exceed hostlist.MaxHostCount nodes.
func (c *Cluster) ExpandHostList(list string) ([]string, error) {
	names, err := hostlist.Expand(list)
	nodeCount := len(c.Nodes)
	for _, name := range names {
		if c.nodesByName[strings.ToLower(name)] == nil {
			nodeCount++
		}
	}
	if nodeCount > hostlist.MaxHostCount {
		return nil, fmt.Errorf("host list %.60q makes the node count exceed the limit of %d", list, hostlist.MaxHostCount)
	}
	return names, err
}

// EnsureNode returns the node called name, and adds it to c if it is absent.
func (c *Cluster) EnsureNode(name string) *Node {
	key := strings.ToLower(name)
	if c.nodesByName == nil {
		c.nodesByName, c.listedNodes = map[string]*Node{}, &nodeViewCache{}
	}
	if c.nodesByName[key] == nil {
		c.nodesByName[key] = &Node{Name: name}
		c.Nodes = append(c.Nodes, c.nodesByName[key])
	}
	return c.nodesByName[key]
}

// SuggestNodeName returns the node name nearest to misspelled, or "". It considers only names with the same numeric suffix,
// since another number identifies another node.
func (c *Cluster) SuggestNodeName(misspelled string) string {
	parseSuffix := func(name string) string {
		return strings.TrimLeft(name[len(strings.TrimRight(name, "0123456789")):], "0")
	}
	expectedSuffix := parseSuffix(misspelled)
	candidates := slices.DeleteFunc(ListNodeNames(c.Nodes), func(name string) bool { return parseSuffix(name) != expectedSuffix })
	return spelling.FindNearest(misspelled, candidates)
}

// FindPartition returns the partition called name, which is case-sensitive, or nil.
func (c *Cluster) FindPartition(name string) *Partition {
	return findFirst(c.Partitions, func(p *Partition) bool { return p.Name == name })
}

// EnsurePartition returns the partition called name, and adds it to c if it is absent.
func (c *Cluster) EnsurePartition(name string) *Partition {
	if c.FindPartition(name) == nil {
		c.Partitions = append(c.Partitions, &Partition{Name: name})
	}
	return c.FindPartition(name)
}

// DefaultPartition returns the partition of jobs that do not specify one, or nil.
func (c *Cluster) DefaultPartition() *Partition {
	return findFirst(c.Partitions, func(p *Partition) bool { return p.Default })
}

// FindQOS returns the QOS called name, ignoring case, or nil.
func (c *Cluster) FindQOS(name string) *QOS {
	return findFirst(c.QOS, func(q *QOS) bool { return strings.EqualFold(q.Name, name) })
}

// FindDocsURL returns the site's URL for cause, falling back to that of its family and then to the default.
func (c *Cluster) FindDocsURL(cause string) string {
	family, _, _ := strings.Cut(cause, ".")
	return cmp.Or(c.DocsURLs[cause], c.DocsURLs[family], c.DocsURLs["default"])
}

func findFirst[T any](items []*T, predicate func(*T) bool) *T {
	if i := slices.IndexFunc(items, predicate); i >= 0 {
		return items[i]
	}
	return nil
}
