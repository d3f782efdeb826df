package expression

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"whybot/rules/facts"
	"whybot/rules/paste"
	"whybot/rules/scan"
)

// maxTracedItems is the maximum number of lines, iterations or list items that a trace shows of each kind.
const maxTracedItems = 3

// TraceLoop traces the `match` or `each` of l, and calls traceBody for the first iterations. findNoiseRule
// returns the id of the rule that hides a line.
func (t *Tracer) TraceLoop(l *Loop, findNoiseRule func(*paste.Hit) string, traceBody func() []Trace) []Trace {
	var traces []Trace
	switch {
	case l.matcher != nil:
		traces = append(traces, t.traceMatch(l, findNoiseRule))
	case l.list != nil:
		traces = append(traces, t.TraceKey("each", l.list))
	}
	iterationCount := 0
	l.Run(t.facts, func() {
		clear(t.isExpanded)
		if iterationCount++; l.list == nil {
			traces = append(traces, traceBody()...)
		} else if iterationCount <= maxTracedItems {
			traces = append(traces, Trace{"it", summarizeValue(l.item.evaluateMemoized(t.facts)), traceBody()})
		}
	})
	return traces
}

// traceMatch shows the hit of l or, if there is none, why each matching line does not count.
func (t *Tracer) traceMatch(l *Loop, findNoiseRule func(*paste.Hit) string) Trace {
	trace, m, search := Trace{Text: "match", Value: "no line"}, l.matcher, t.facts.Search
	addLine := func(hit *paste.Hit, outcome string) {
		matchesHit := func(source string) bool {
			return search.FindNearestHit(hit.Part, parseAlternative(source), hit, 0) != nil
		}
		source := m.includeSources[max(0, slices.IndexFunc(m.includeSources, matchesHit))]
		trace.Parts = append(trace.Parts, Trace{truncateForTrace(source), summarizeValue(hit), []Trace{{Text: outcome}}})
	}
	for _, hit := range search.FindHits(paste.Log, m.include, maxTracedItems) {
		matchesLine := func(source string) bool { return parseAlternative(source).FindLeftmostAlternative(hit.Line) != nil }
		if i := slices.IndexFunc(m.excludeSources, matchesLine); i >= 0 {
			addLine(hit, "excluded by the `unless` pattern "+truncateForTrace(m.excludeSources[i]))
		}
	}
	for hit := range l.FindMatches(t.facts) {
		trace.Value = summarizeValue(hit)
		addLine(hit, "it is the hit"+formatGroups(hit))
		return trace
	}
	if hit := l.findFirstHit(t.facts); hit != nil {
		trace.Value = summarizeValue(hit)
		return trace
	}
	for _, hit := range search.FindHits(paste.Noise, m.include, maxTracedItems) {
		addLine(hit, "the rule "+findNoiseRule(hit)+" hides it")
	}
	for _, hit := range search.FindHits(paste.Script, m.include, 1) {
		addLine(hit, "it is in the script, and `match` searches only the log")
	}
	if hits := search.FindHits(paste.Question, m.include, 1); len(hits) > 0 && trace.Parts == nil {
		addLine(hits[0], "it is classified as the sender's own words, and `match` searches only the log")
	}
	if trace.Parts == nil {
		trace.Parts = t.traceNearestMiss(m.includeSources)
	}
	return trace
}

// parseAlternative parses one alternative of a `match` or `unless` that has already compiled.
func parseAlternative(source string) *scan.Pattern {
	pattern, _ := new(Library).parsePattern("i", []string{source})
	return pattern
}

func formatGroups(hit *paste.Hit) string {
	var groups []string
	for name, value := range hit.Groups {
		groups = append(groups, fmt.Sprintf(", %s is %q", name, truncateForTrace(value)))
	}
	slices.Sort(groups)
	return strings.Join(groups, "")
}

// wordOrSyntax captures the literal words of a pattern, and skips escapes, character classes and group names.
var wordOrSyntax = regexp.MustCompile(`\\.|\[[^\]]*\]|\(\?P?<\w+>|([A-Za-z]{3,})`)

// traceNearestMiss finds the line of the log that shares the most literal text with one of sources, and shows
// the longest prefix of that source that matches it.
func (t *Tracer) traceNearestMiss(sources []string) []Trace {
	const maxLinesPerPattern = 100
	var best []Trace
	bestScore := 0
	for _, source := range sources {
		var words []string
		for _, match := range wordOrSyntax.FindAllStringSubmatch(strings.ToLower(source), -1) {
			if match[1] != "" {
				words = append(words, match[1])
			}
		}
		if len(words) == 0 {
			continue
		}
		for _, hit := range t.facts.Search.FindHits(paste.Log, parseAlternative(strings.Join(words, "|")), maxLinesPerPattern) {
			isMissing := func(word string) bool { return !strings.Contains(strings.ToLower(hit.Line), word) }
			if score := len(strings.Join(slices.DeleteFunc(slices.Clone(words), isMissing), "")); score > bestScore {
				length := measureMatchingPrefix(source, hit.Line)
				parts := []Trace{{Text: "the pattern matches up to the ▸", Value: truncateForTrace(source[:length] + "▸" + source[length:])}}
				bestScore, best = score, []Trace{{"nearest miss", summarizeValue(hit), parts}}
			}
		}
	}
	return best
}

// measureMatchingPrefix returns the length of the longest prefix of the pattern source that matches in line.
func measureMatchingPrefix(source, line string) int {
	length := 0
	for end := range source {
		if prefix, err := regexp.Compile("(?i)" + source[:end]); err == nil && !strings.HasSuffix(source[:end], "|") {
			if prefix.MatchString(line) {
				length = end
			} else if strings.IndexByte("?*{", source[end]) < 0 { // The element that failed is not optional.
				break
			}
		}
	}
	return length
}

// TraceHiddenLines traces the first lines that mask hides.
func TraceHiddenLines(f *facts.Facts, mask paste.Mask) []Trace {
	var traces []Trace
	for _, hit := range f.Search.FindHits(paste.Noise, mask.From, maxTracedItems) {
		traces = append(traces, Trace{Text: "hide", Value: summarizeValue(hit)})
	}
	return traces
}
