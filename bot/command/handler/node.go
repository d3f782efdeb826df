package handler

import (
	"context"
	"strings"

	"whybot/bot/command"
)

func init() {
	register(func(s *Services) command.Command {
		return command.Command{
			Name: "node", SlashName: "/whynode",
			Usage: command.Usage{Purpose: "Look up a node", Syntax: "`/whynode NAME`"},
			Parse: isNodeLookup, Run: s.describeNodes,
		}
	})
}

func isNodeLookup(r *command.Request) bool {
	return isLookupOrShortCommand(r) || matchesLookup(r, splitNodeNamePattern)
}

func (s *Services) describeNodes(ctx context.Context, r *command.Request) (command.Result, error) {
	if strings.TrimSpace(r.Args) == "" {
		return command.Result{}, command.ErrUsage
	}
	content, _, err := s.Lookups.DescribeNodes(ctx, buildLookupQuery(r, r.Args))
	return command.Result{Reply: content}, err
}
