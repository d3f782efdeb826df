package analytics

import (
	"cmp"
	"context"
	"slices"

	"whybot/bot/diagnosis"
	"whybot/store/thread"
)

// Gap is a pasted error that the rules did not explain.
type Gap struct {
	ErrorSignature string
	// Count includes private pastes, and RejectedCount is the number that got a "Not it".
	Count, RejectedCount int
	// LatestCase is the latest case that was not private.
	LatestCase thread.Case
}

// ListGaps returns the most frequent gaps, up to limit. It omits those that the current rules explain, and those with only
// private cases.
func (s *Service) ListGaps(ctx context.Context, limit int) ([]Gap, error) {
	cases, err := s.store.ListUnexplainedCases(ctx)
	if err != nil {
		return nil, err
	}
	var allGaps []*Gap
	gapBySignature := map[string]*Gap{}
	for _, c := range cases {
		gap := gapBySignature[c.ErrorSignature]
		if gap == nil {
			gap = &Gap{ErrorSignature: c.ErrorSignature}
			allGaps, gapBySignature[c.ErrorSignature] = append(allGaps, gap), gap
		}
		gap.Count, gap.RejectedCount = gap.Count+1, gap.RejectedCount+min(1, len(c.RejectedRules))
		if gap.LatestCase.ID == "" && !c.IsPrivate {
			gap.LatestCase = c
		}
	}
	slices.SortStableFunc(allGaps, func(a, b *Gap) int { return cmp.Compare(b.Count, a.Count) })
	var openGaps []Gap
	for _, gap := range allGaps {
		if gap.LatestCase.ID == "" || len(openGaps) == limit {
			continue
		}
		isExplained, err := s.isExplained(ctx, gap.LatestCase)
		if err != nil {
			return nil, err
		}
		if !isExplained {
			openGaps = append(openGaps, *gap)
		}
	}
	return openGaps, nil
}

// isExplained reports whether the current rules answer c with a rule that was not rejected.
func (s *Service) isExplained(ctx context.Context, c thread.Case) (bool, error) {
	_, pastes, err := s.store.LoadCase(ctx, c.ID)
	if err != nil {
		return false, err
	}
	d, err := s.diagnoser.Diagnose(ctx, diagnosis.Query{Files: thread.CollectFiles(pastes), Cluster: c.Cluster})
	return err == nil && d.IsConfident() && !slices.Contains(c.RejectedRules, d.Result.Findings[0].Rule), err
}
