package console

import (
	"math"
	"net/http"
	"slices"

	"whybot/bot/analytics"
	"whybot/rules"
)

// timeRange is a selectable time range.
type timeRange struct {
	Name, Label                string
	PeriodCount, DaysPerPeriod int
}

var timeRanges = []timeRange{
	{"week", "7 days", 7, 1}, {"month", "30 days", 30, 1}, {"quarter", "90 days", 90, 1}, {"year", "52 weeks", 52, 7},
}

const (
	defaultRangeIndex = 1
	maxCauseCount     = 10
)

type overviewPage struct {
	Stats      analytics.Stats
	Range      timeRange
	Ranges     []timeRange
	Chart      chart
	LoadErrors []rules.LoadError
}

func (c *console) showOverview(rc *requestContext) (err error) {
	page := overviewPage{Range: timeRanges[defaultRangeIndex], Ranges: timeRanges}
	if i := slices.IndexFunc(timeRanges, func(s timeRange) bool { return s.Name == rc.request.FormValue("range") }); i >= 0 {
		page.Range = timeRanges[i]
	}
	if page.Stats, err = c.analytics.ComputeStats(rc.request.Context(), page.Range.PeriodCount, page.Range.DaysPerPeriod); err != nil {
		return err
	}
	if page.LoadErrors, err = c.sites.ListLoadErrors(rc.request.Context()); err != nil {
		return err
	}
	page.Stats.Causes = page.Stats.Causes[:min(len(page.Stats.Causes), maxCauseCount)]
	page.Chart = buildChart(page.Stats.Periods)
	return c.renderPage(rc, http.StatusOK, "Overview", "overview.html", page)
}

// chart is a stacked column chart. Coordinates are percentages, so that it scales to any width with a constant font size.
type chart struct {
	Columns   []column
	GridLines []gridLine
	Width     float64
}

type column struct {
	Period     analytics.Period
	X, CenterX float64
	HasLabel   bool
	Segments   []segment
}

type segment struct {
	Outcome   string
	Y, Height float64
}

type gridLine struct {
	Count int
	Y     float64
}

func buildChart(periods []analytics.Period) chart {
	const gridLineCount, labelCount, fillRatio = 4, 5, 0.76
	maxCaseCount := 0
	for _, p := range periods {
		maxCaseCount = max(maxCaseCount, p.Outcomes.CaseCount())
	}
	step := roundStep(float64(maxCaseCount) / gridLineCount)
	stepCount := max(1, (maxCaseCount+step-1)/step)
	caseHeight, slotWidth := 100/float64(stepCount*step), 100/float64(len(periods))

	c := chart{Width: slotWidth * fillRatio}
	for i := range stepCount + 1 {
		c.GridLines = append(c.GridLines, gridLine{i * step, 100 - float64(i*step)*caseHeight})
	}
	for i, p := range periods {
		centerX := (float64(i) + 0.5) * slotWidth
		col := column{Period: p, X: centerX - c.Width/2, CenterX: centerX, HasLabel: (len(periods)-1-i)%(len(periods)/labelCount+1) == 0}
		top := 100.0
		addSegment := func(outcome string, caseCount int) {
			top -= float64(caseCount) * caseHeight
			col.Segments = append(col.Segments, segment{outcome, top, float64(caseCount) * caseHeight})
		}
		addSegment("solved", p.Outcomes.Solved)
		addSegment("unvoted", p.Outcomes.Unvoted)
		addSegment("rejected", p.Outcomes.Rejected)
		addSegment("unanswered", p.Outcomes.Unanswered)
		c.Columns = append(c.Columns, col)
	}
	return c
}

// roundStep returns the smallest of 1, 2, 5, 10, 20 and so on that is at minimum minimum.
func roundStep(minimum float64) int {
	for power := 0; ; power++ {
		for _, digit := range []float64{1, 2, 5} {
			if step := digit * math.Pow10(power); step >= minimum {
				return int(step)
			}
		}
	}
}
