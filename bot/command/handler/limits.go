package handler

import (
	"context"
	"slices"
	"strings"

	"whybot/bot/command"
	"whybot/bot/reply"
)

func init() {
	register(func(s *Services) command.Command {
		return command.Command{
			Name:  "limits",
			Usage: command.Usage{Purpose: "Look up limits", Syntax: "`/whybot limits`, or `/whybot limits PARTITION`"},
			Parse: isLookupOrShortCommand, Recognize: s.recognizeLimitsQuestion, Run: s.describeLimits,
		}
	})
}

// limitsQuestionPattern captures the word before "limits", and the prepositions and names after it.
var limitsQuestionPattern = compileQuestion(`(?:([\w-]+)(?:['’]s| partition| cluster)? )?limits` +
	`(?: (of|for|in|on) ` + questionNamePattern + `(?: (?:of|in|on) ` + questionNamePattern + `)?)?`)

const questionNamePattern = `(?:the )?(?:partition |cluster )?([\w-]+)(?: partition| cluster)?`

// recognizeLimitsQuestion returns the partition and the cluster that the question names. It does not match
// "limits for python", unless a partition or a cluster has that name.
func (s *Services) recognizeLimitsQuestion(ctx context.Context, r *command.Request) (args string, isMatch bool) {
	match := limitsQuestionPattern.FindStringSubmatch(r.Paste)
	if match == nil {
		return "", false
	}
	preposition, object := strings.ToLower(match[2]), match[3]
	var clusterName, partition string
	names := reply.DeleteEmpty([]string{match[1], object, match[4]})
	if i := slices.IndexFunc(names, func(name string) bool { return s.Lookups.IsCluster(ctx, name) }); i >= 0 {
		clusterName, args = names[i], " on "+names[i]
	}
	for _, name := range names {
		if name != clusterName && s.Lookups.IsPartition(ctx, buildLookupQuery(r, name+args)) {
			partition = name
		}
	}
	return partition + args, preposition == "on" || slices.Contains([]string{"", clusterName, partition}, object)
}

func (s *Services) describeLimits(ctx context.Context, r *command.Request) (command.Result, error) {
	content, _, err := s.Lookups.DescribeLimits(ctx, buildLookupQuery(r, r.Args))
	return command.Result{Reply: content}, err
}
