package analytics

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"whybot/rules"
	"whybot/store/db"
	"whybot/store/thread"
)

// Outcomes counts cases by their result.
type Outcomes struct {
	// Rejected cases got a "Not it" or a "Remove" click. Unvoted cases got an answer and no click.
	Solved, Rejected, Unvoted, Unanswered int
}

// VoteCount returns the number of answers with a vote.
func (o Outcomes) VoteCount() int { return o.Solved + o.Rejected }

// AnswerCount returns the number of cases that a rule answered.
func (o Outcomes) AnswerCount() int { return o.VoteCount() + o.Unvoted }

// CaseCount returns the number of all cases.
func (o Outcomes) CaseCount() int { return o.AnswerCount() + o.Unanswered }

// Interval is a range of proportions between 0 and 1.
type Interval struct{ Low, High float64 }

// SolvedInterval returns the 95% Wilson score interval of the solved rate.
func (o Outcomes) SolvedInterval() Interval {
	if o.VoteCount() == 0 {
		return Interval{0, 1}
	}
	const z = 1.96
	voteCount, solved := float64(o.VoteCount()), float64(o.Solved)
	center, margin := solved+z*z/2, z*math.Sqrt(solved*(voteCount-solved)/voteCount+z*z/4)
	return Interval{max(0, (center-margin)/(voteCount+z*z)), min(1, (center+margin)/(voteCount+z*z))}
}

func (o *Outcomes) addCount(count db.CaseCount) {
	switch {
	case count.State == thread.Solved:
		o.Solved += count.Count
	case count.State == thread.Removed && count.Rule != "" || len(count.RejectedRules) > 0:
		o.Rejected += count.Count
	case count.State == thread.Answered && count.Rule != "":
		o.Unvoted += count.Count
	default:
		o.Unanswered += count.Count
	}
}

// Period holds the outcomes of a day or a week.
type Period struct {
	Start    time.Time
	Outcomes Outcomes
}

// NamedOutcomes holds the outcomes of a rule or a cause.
type NamedOutcomes struct {
	Name     string
	Outcomes Outcomes
}

type outcomesByName map[string]*NamedOutcomes

func (r outcomesByName) getOrCreate(name string) *NamedOutcomes {
	if r[name] == nil {
		r[name] = &NamedOutcomes{Name: name}
	}
	return r[name]
}

func (r outcomesByName) sortByCaseCount() []*NamedOutcomes {
	return slices.SortedFunc(maps.Values(r), func(a, b *NamedOutcomes) int {
		return cmp.Or(cmp.Compare(b.Outcomes.CaseCount(), a.Outcomes.CaseCount()), strings.Compare(a.Name, b.Name))
	})
}

// Stats summarizes the outcomes of cases. It contains no pasted text, so it includes private cases.
type Stats struct {
	Outcomes Outcomes
	Periods  []Period
	// Causes and Rules are those of the answers, and ShadowRules the rules whose status is shadow. Each is sorted by case count,
	// descending.
	Causes, Rules, ShadowRules []*NamedOutcomes
}

// ComputeStats counts the cases of periodCount periods of daysPerPeriod days in UTC. The last period ends with today.
func (s *Service) ComputeStats(ctx context.Context, periodCount, daysPerPeriod int) (Stats, error) {
	const day = 24 * time.Hour
	periodLength := time.Duration(daysPerPeriod) * day
	since := time.Now().UTC().Truncate(day).AddDate(0, 0, 1-periodCount*daysPerPeriod)
	var stats Stats
	var group errgroup.Group
	group.Go(func() error { return s.countPeriods(ctx, &stats, since, periodCount, periodLength) })
	group.Go(func() error { return s.countRules(ctx, &stats, since) })
	err := group.Wait()
	return stats, err
}

func (s *Service) countPeriods(ctx context.Context, stats *Stats, since time.Time, periodCount int, periodLength time.Duration) error {
	for i := range periodCount {
		stats.Periods = append(stats.Periods, Period{Start: since.Add(time.Duration(i) * periodLength)})
	}
	counts, err := s.store.CountCasesByPeriod(ctx, since, periodLength)
	for _, count := range counts {
		stats.Outcomes.addCount(count)
		stats.Periods[min(count.Period, periodCount-1)].Outcomes.addCount(count) // another machine's clock may be ahead
	}
	return err
}

func (s *Service) countRules(ctx context.Context, stats *Stats, since time.Time) error {
	allSites, err := s.sites.ListSitesWithDefault(ctx)
	if err != nil {
		return err
	}
	byCause, byRule, byShadowRule := outcomesByName{}, outcomesByName{}, outcomesByName{}
	for _, site := range allSites {
		for _, rule := range slices.Concat(site.DirectoryRules, site.Rules.Added) {
			if rule.Status == rules.Shadow {
				byShadowRule.getOrCreate(rule.ID)
			}
		}
	}
	counts, err := s.store.CountCasesByRule(ctx, since)
	for _, count := range counts {
		for _, id := range count.ShadowedRules {
			if shadow := byShadowRule[id]; shadow != nil {
				shadow.Outcomes.addCount(count)
			}
		}
		for _, id := range count.RejectedRules {
			byRule.getOrCreate(id).Outcomes.Rejected += count.Count
		}
		if count.RejectedRules = nil; count.Rule != "" && count.State != thread.Unanswered { // the rejections apply to earlier answers
			byRule.getOrCreate(count.Rule).Outcomes.addCount(count)
			byCause.getOrCreate(count.Cause).Outcomes.addCount(count)
		}
	}
	stats.Causes, stats.Rules, stats.ShadowRules = byCause.sortByCaseCount(), byRule.sortByCaseCount(), byShadowRule.sortByCaseCount()
	return err
}
