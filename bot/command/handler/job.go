package handler

import (
	"context"
	"errors"
	"strings"

	"whybot/bot/command"
	"whybot/bot/lookup"
)

func init() {
	register(func(s *Services) command.Command {
		return command.Command{
			Name: "job", SlashName: "/whyjob",
			Usage: command.Usage{Purpose: "Ask why a job waits or ended", Syntax: "`/whyjob ID`"},
			Parse: isLookup, Recognize: s.recognizeJobQuestion, Run: s.describeJob,
		}
	})
}

// jobQuestionPattern captures a job id, and the words after it.
var jobQuestionPattern = compileQuestion(`job #?(\d[\d_.]*\d)((?: [\w-]+){0,6})`)

// recognizeJobQuestion returns the job id and, if the question names one after it, the cluster.
func (s *Services) recognizeJobQuestion(ctx context.Context, r *command.Request) (args string, isMatch bool) {
	match := jobQuestionPattern.FindStringSubmatch(r.Paste)
	if match == nil {
		return "", false
	}
	for word := range strings.FieldsSeq(match[2]) {
		if s.Lookups.IsCluster(ctx, word) {
			return match[1] + " on " + word, true
		}
	}
	return match[1], true
}

func (s *Services) describeJob(ctx context.Context, r *command.Request) (command.Result, error) {
	if strings.TrimSpace(r.Args) == "" {
		return command.Result{}, command.ErrUsage
	}
	content, _, err := s.Lookups.DescribeJob(ctx, buildLookupQuery(r, r.Args))
	if errors.Is(err, lookup.ErrSchedulerUnavailable) {
		s.Log.Error("cannot describe a job", "error", err)
		err = nil
	}
	if err == nil {
		content.IsConfidential = true
	}
	return command.Result{Reply: content}, err
}
