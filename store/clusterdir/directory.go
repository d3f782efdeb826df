// Package clusterdir reads the files that describe a cluster and builds a cluster.Cluster from them.
package clusterdir

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"time"

	"whybot/internal/textfile"
	"whybot/store/cluster"
	"whybot/store/cpu"
	"whybot/store/scheduler/dialects"
	"whybot/store/scheduler/slurm"
)

const rulesDirectory = "rules"

// Directory holds the files of one cluster: Slurm's dumps, site.yaml and rules/*.yaml, sorted by name.
type Directory []textfile.File

func isRuleFile(file textfile.File) bool { return path.Dir(file.Name) == rulesDirectory }

func isSiteFile(file textfile.File) bool {
	return strings.EqualFold(file.Name, "site.yaml") || strings.EqualFold(file.Name, "site.yml")
}

// RuleFiles returns the files in the rules subdirectory.
func (d Directory) RuleFiles() []textfile.File {
	return slices.DeleteFunc(slices.Clone(d), func(file textfile.File) bool { return !isRuleFile(file) })
}

// BuildCluster parses the files into a cluster called name. warnings lists the entries of site.yaml that have no effect.
func (d Directory) BuildCluster(name string) (c *cluster.Cluster, warnings []string, err error) {
	c = &cluster.Cluster{Name: name, Title: name, Scheduler: dialects.Default.Name(), TimeZone: time.Local}
	for _, file := range d {
		if isRuleFile(file) || isSiteFile(file) {
			continue
		}
		moduleList, dump := separateModules(file)
		modules, err := parseModules(moduleList)
		if err == nil && (isBlank(moduleList) || !isBlank(dump)) {
			err = slurm.AddDump(c, dump)
		}
		if err != nil {
			return nil, nil, err
		}
		c.Modules = append(c.Modules, modules...)
	}
	c.Modules = slices.Compact(slices.Sorted(slices.Values(c.Modules)))
	slurm.ApplySkippedRecords(c)
	filterAssociations(c)
	identifyCPUs(c.Nodes)
	for _, file := range d {
		if isSiteFile(file) {
			if warnings, err = applySiteFile(c, file); err != nil {
				return nil, nil, err
			}
		}
	}
	for _, r := range c.Reservations { // Slurm prints timestamps without a time zone
		r.Start, r.End = reinterpretInZone(r.Start, c.TimeZone), reinterpretInZone(r.End, c.TimeZone)
	}
	c.ResolveRelativeLimits()
	c.Kinds = cluster.GroupByHardware(c.Nodes)
	for _, p := range c.Partitions {
		p.Kinds = cluster.GroupByHardware(p.Nodes)
	}
	return c, warnings, nil
}

func reinterpretInZone(t time.Time, zone *time.Location) time.Time {
	return time.Date(t.Year(), t.Month(), t.Day(), t.Hour(), t.Minute(), t.Second(), 0, zone)
}

// filterAssociations removes the associations of other clusters in the same accounting database,
// and moves those without a user to c.AccountAssociations.
func filterAssociations(c *cluster.Cluster) {
	isLocal := func(a *cluster.Association) bool { return strings.EqualFold(a.Cluster, cmp.Or(c.Config.Name, c.Name)) }
	if slices.ContainsFunc(c.Associations, isLocal) {
		c.Associations = slices.DeleteFunc(c.Associations, func(a *cluster.Association) bool { return !isLocal(a) })
	}
	c.AccountAssociations = slices.DeleteFunc(slices.Clone(c.Associations), func(a *cluster.Association) bool { return a.User != "" })
	c.Associations = slices.DeleteFunc(c.Associations, func(a *cluster.Association) bool { return a.User == "" })
}

func identifyCPUs(nodes []*cluster.Node) {
	byFeatures := map[string]*cpu.CPU{}
	for _, node := range nodes {
		features := strings.Join(node.Features, ",")
		if _, seen := byFeatures[features]; !seen {
			byFeatures[features] = cpu.FromFeatures(node.Features)
		}
		node.CPU = byFeatures[features]
	}
}
