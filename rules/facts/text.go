package facts

import (
	"whybot/rules/paste"
	"whybot/rules/scan"
)

// MaxHits is the maximum number of hits that one search returns.
const MaxHits = 1000

const (
	// maxLineDistance is the maximum number of lines that findNearestHit searches in each direction.
	maxLineDistance = 500
	// stepsPerLine is the cost of matching a pattern against one line.
	stepsPerLine = 20
)

// Text is one part of a paste.
type Text struct {
	facts *Facts
	part  paste.Part
}

// searchable is the log, the question, the script or the noise.
type searchable interface{ asText() *Text }

func (t *Text) asText() *Text { return t }

// findHits returns up to limit hits of pattern, and marks the first as used.
func (t *Text) findHits(pattern *scan.Pattern, limit int) []*paste.Hit {
	hits := t.facts.Search.FindHits(t.part, pattern, limit)
	if t.facts.ConsumeBudget(stepsPerLine * len(hits)); len(hits) > 0 {
		t.facts.markUsed(hits[0])
	}
	return hits
}

func findAllHits(source searchable, pattern *scan.Pattern) []*paste.Hit {
	return source.asText().findHits(pattern, MaxHits)
}

func findFirstHit(source searchable, pattern *scan.Pattern) *paste.Hit {
	if hits := source.asText().findHits(pattern, 1); len(hits) > 0 {
		return hits[0]
	}
	return nil
}

func hasHit(source searchable, pattern *scan.Pattern) bool {
	return findFirstHit(source, pattern) != nil
}

func countHits(source searchable, pattern *scan.Pattern) int {
	if first := findFirstHit(source, pattern); first != nil {
		return first.CountSimilar() + 1
	}
	return 0
}

// findNearestHit returns the hit of pattern that is nearest to origin and at most lineDistance lines from it, or nil.
func findNearestHit(source searchable, origin *paste.Hit, lineDistance int, pattern *scan.Pattern) *paste.Hit {
	text, lineDistance := source.asText(), min(lineDistance, maxLineDistance)
	if origin == nil || !text.facts.ConsumeBudget(stepsPerLine*2*max(0, lineDistance)*len(pattern.Branches())) {
		return nil
	}
	nearest := text.facts.Search.FindNearestHit(text.part, pattern, origin, lineDistance)
	text.facts.markUsed(nearest)
	return nearest
}
