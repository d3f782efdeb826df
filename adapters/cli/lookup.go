package cli

import (
	"context"
	"strings"

	"whybot/bot"
	"whybot/bot/auth"
	"whybot/bot/lookup"
	"whybot/bot/reply"
)

// printLookup prints the result of a look-up, and returns errNegativeResult unless found.
func printLookup(content *reply.Reply, found bool, err error) error {
	if err != nil {
		return err
	}
	if printReply(content); !found {
		return errNegativeResult
	}
	return nil
}

func buildLookupQuery(clusterName string, args ...string) lookup.Query {
	return lookup.Query{Text: strings.Join(args, " "), Cluster: clusterName, Sender: auth.NewLocalSender("")}
}

type nodeCommand struct {
	Cluster string   `help:"The cluster (default: the one that has the node)." placeholder:"NAME"`
	Names   []string `help:"Node names, full host names or ranges; or a partition." arg:"" name:"name"`
}

func (c *nodeCommand) Run(ctx context.Context, b *bot.Bot) error {
	return printLookup(b.Lookups.DescribeNodes(ctx, buildLookupQuery(c.Cluster, c.Names...)))
}

type jobCommand struct {
	Cluster string `help:"The cluster (default: the only one)." placeholder:"NAME"`
	ID      string `help:"The id of a job, an array task or a step." arg:""`
}

func (c *jobCommand) Run(ctx context.Context, b *bot.Bot) error {
	return printLookup(b.Lookups.DescribeJob(ctx, buildLookupQuery(c.Cluster, c.ID)))
}

type limitsCommand struct {
	Cluster string   `help:"The cluster (default: the only one)." placeholder:"NAME"`
	Names   []string `help:"A partition, to show all its limits; or a cluster, a QOS or a node." arg:"" optional:"" name:"partition"`
}

func (c *limitsCommand) Run(ctx context.Context, b *bot.Bot) error {
	return printLookup(b.Lookups.DescribeLimits(ctx, buildLookupQuery(c.Cluster, c.Names...)))
}
