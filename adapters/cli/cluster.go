package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"whybot/bot"
	"whybot/bot/sites"
	"whybot/rules/markup"
	"whybot/store/cluster"
	"whybot/store/hostlist"
)

type clusterCommands struct {
	Import importCommand        `cmd:"" help:"Import a directory with Slurm's output, site.yaml and site rules."`
	Sync   syncCommand          `cmd:"" help:"Fetch a cluster from Slurm. The server repeats this periodically."`
	List   listClustersCommand  `cmd:"" help:"List the stored clusters."`
	Show   showClusterCommand   `cmd:"" help:"Show a cluster's CPUs and limits."`
	Remove removeClusterCommand `cmd:"" help:"Delete a cluster, with its site.yaml and its imported rules."`
}

type importCommand struct {
	Name    string `arg:"" help:"The cluster's name."`
	Dir     string `arg:"" help:"The directory." type:"existingdir"`
	Replace bool   `help:"Delete the stored parts of the cluster that the directory lacks."`
}

func (c *importCommand) Run(ctx context.Context, b *bot.Bot) error {
	importDirectory := b.Sites.Import
	if c.Replace {
		importDirectory = b.Sites.Replace
	}
	site, report, err := importDirectory(ctx, c.Name, os.DirFS(c.Dir))
	if err != nil {
		return fmt.Errorf("nothing was imported: %w", err)
	}
	printWarnings(report.Warnings)
	fmt.Printf("Imported %s: %s.\n", site.Cluster.Name, summarizeSite(site))
	if len(report.Kept) > 0 {
		fmt.Printf("Kept what the directory lacks: %s. Use --replace to delete that.\n", strings.Join(report.Kept, ", "))
	}
	return nil
}

type removeClusterCommand struct {
	Name string `arg:"" help:"The cluster."`
}

func (c *removeClusterCommand) Run(ctx context.Context, b *bot.Bot) error {
	warnings, err := b.Sites.Remove(ctx, c.Name)
	if err != nil {
		return err
	}
	printWarnings(warnings)
	fmt.Printf("Removed %s. Its channels now infer the cluster from each paste.\n", c.Name)
	return nil
}

type syncCommand struct {
	Name string  `arg:"" help:"The cluster (default: all that have been synced before)." optional:""`
	Via  *string `help:"The prefix of each command, such as 'ssh login1'. It is stored." placeholder:"PREFIX"`
}

func (c *syncCommand) Run(ctx context.Context, b *bot.Bot) error {
	var failures error
	clusterCount := 0
	report := func(name string, site *sites.Site, err error) {
		if clusterCount++; err != nil {
			failures = errors.Join(failures, fmt.Errorf("%s is unchanged: %w", name, err))
		} else {
			printWarnings(site.Cluster.ListSkippedRecords())
			fmt.Printf("Synced %s: %s.\n", site.Cluster.Name, summarizeSite(site))
		}
	}
	if c.Name == "" {
		if err := b.Sites.SyncAll(ctx, report); err != nil || clusterCount == 0 {
			return cmp.Or(err, errors.New("no cluster has been synced yet; name one"))
		}
		return failures
	}
	commandPrefix, _, err := b.Sites.LoadCommandPrefix(ctx, c.Name)
	if err != nil {
		return err
	}
	if c.Via != nil {
		commandPrefix = strings.Fields(*c.Via)
	}
	site, err := b.Sites.Sync(ctx, c.Name, commandPrefix)
	report(c.Name, site, err)
	return failures
}

func summarizeSite(site *sites.Site) string {
	c := site.Cluster
	return fmt.Sprintf("%s, %s, %d QOS, %s, %s, %s",
		formatCount(len(c.Nodes), "node"), formatCount(len(c.Partitions), "partition"), len(c.QOS),
		formatCount(len(c.Associations), "association"), formatCount(len(c.Reservations), "reservation"),
		formatCount(len(site.DirectoryRules), "site rule"))
}

type listClustersCommand struct{}

func (listClustersCommand) Run(ctx context.Context, b *bot.Bot) error {
	all, err := b.Sites.ListSites(ctx)
	if len(all) == 0 && err == nil {
		fmt.Println("No cluster is stored. Add one with: whybot cluster import NAME DIR")
		return nil
	}
	rows := [][]string{{"NAME", "TITLE", "NODES", "IMPORTED"}}
	for _, site := range all {
		c := site.Cluster
		rows = append(rows, []string{c.Name, c.Title, strconv.Itoa(len(c.Nodes)), site.ImportedAt.Format(time.DateTime)})
	}
	printTable(rows)
	return err
}

type showClusterCommand struct {
	Name string `arg:"" help:"The cluster."`
}

func (c *showClusterCommand) Run(ctx context.Context, b *bot.Bot) error {
	site, err := b.Sites.FindSite(ctx, c.Name)
	if err != nil {
		return err
	}
	fmt.Printf("%s: %s.\n\n", site.Cluster.Title, summarizeSite(site))
	printTable(buildCPUTable(site.Cluster))
	limits, _, err := b.Lookups.DescribeLimits(ctx, buildLookupQuery(c.Name))
	if err == nil {
		fmt.Println()
		printTable(limits.Table)
	}
	return err
}

// buildCPUTable groups the nodes by CPU model, which shows an admin the nodes that site.yaml must describe.
func buildCPUTable(c *cluster.Cluster) [][]string {
	nodesByModel := map[string][]string{}
	for _, node := range c.Nodes {
		model := "unknown"
		if node.CPU != nil {
			model = node.CPU.Model
		}
		nodesByModel[model] = append(nodesByModel[model], node.Name)
	}
	rows := [][]string{{"CPU", "NODES"}}
	for _, model := range slices.Sorted(maps.Keys(nodesByModel)) {
		rows = append(rows, []string{model, markup.Truncate(hostlist.Compress(nodesByModel[model]), 100)})
	}
	return rows
}
