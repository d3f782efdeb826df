package demo

import (
	"context"
	"math/rand/v2"
	"strconv"
	"time"

	"whybot/bot"
	"whybot/bot/diagnosis"
	"whybot/bot/editor"
	"whybot/deploy/samples"
	"whybot/internal/textfile"
	"whybot/rules/draft"
	"whybot/store/thread"
)

const (
	sampleDays   = 30
	sampleAuthor = "sample data"
	// sampleCluster is the cluster of all generated cases.
	sampleCluster = "yggdrasil"
	// votePercent is the percentage of answers that get a vote.
	votePercent = 55
)

// seedStore fills an empty store with the sample clusters, rules and traffic.
func seedStore(ctx context.Context, b *bot.Bot, traffic []samples.Failure) error {
	for name, directory := range samples.Clusters() {
		if _, _, err := b.Sites.Import(ctx, name, directory); err != nil {
			return err
		}
	}
	edit := editor.Edit{File: textfile.File{Name: "rules.yaml", Text: samples.Rules}, Author: sampleAuthor, Note: "added as a sample"}
	if _, err := b.Editor.SaveRules(ctx, edit); err != nil {
		return err
	}
	var change thread.Change
	rng := rand.New(rand.NewPCG(1, 2))
	for _, failure := range traffic {
		files := []textfile.File{{Text: failure.Paste}}
		d, err := b.Diagnoser.Diagnose(ctx, diagnosis.Query{Files: files, Cluster: sampleCluster})
		if err != nil {
			return err
		}
		for range failure.WeeklyCount * sampleDays / 7 {
			c := generateCase(d, failure.SolvedPercent, rng)
			c.ID = thread.NewMessageKey("sample", channelID, strconv.Itoa(len(change.Cases)))
			c.Thread, c.OpenedAt = c.ID, generateTime(rng)
			change.Cases = append(change.Cases, c)
			change.Pastes = append(change.Pastes, thread.Paste{ID: c.ID, Thread: c.ID, Case: c.ID, ReceivedAt: c.OpenedAt, Files: files})
		}
	}
	return b.DB.ApplyChange(ctx, change)
}

func generateCase(d diagnosis.Diagnosis, solvedPercent int, rng *rand.Rand) thread.Case {
	c := thread.Case{Cluster: sampleCluster, State: thread.Unanswered}
	for _, f := range d.Result.ShadowFindings {
		c.ShadowedRules = append(c.ShadowedRules, f.Rule)
	}
	switch top := d.TopFinding(false); {
	case top == nil:
		if len(d.Result.Suspects) > 0 {
			c.ErrorSignature = draft.ComputeSignature(d.Result.Suspects[0].Text)
		}
	case rng.IntN(100) >= votePercent:
		c.State, c.Rule, c.Cause = thread.Answered, top.Rule, top.Cause
	case rng.IntN(100) < solvedPercent:
		c.State, c.Rule, c.Cause = thread.Solved, top.Rule, top.Cause
	default:
		c.State, c.RejectedRules = thread.Answered, []string{top.Rule}
		c.ErrorSignature = draft.ComputeSignature(top.Evidence[0].Text)
	}
	return c
}

// generateTime returns a time within the last sampleDays. A weekend day is a third as likely as a weekday.
func generateTime(rng *rand.Rand) time.Time {
	for {
		at := time.Now().UTC().Add(-time.Duration(rng.IntN(sampleDays*24*60)) * time.Minute)
		if isWeekend := at.Weekday() == time.Saturday || at.Weekday() == time.Sunday; !isWeekend || rng.IntN(3) == 0 {
			return at
		}
	}
}
