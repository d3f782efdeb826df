package expression

import (
	"iter"
	"reflect"

	"whybot/internal/yamlfile"
	"whybot/rules/facts"
	"whybot/rules/paste"
	"whybot/rules/scan"
)

// Loop determines a rule's iterations: one for each item of its `each`, or one for the first hit of its
// `match`, in the log or else in the job record. The zero Loop has one iteration.
type Loop struct {
	matcher *lineMatcher
	// list is the value of `each`, and item is the variable `it` or `hit`.
	list, item *Expr
	// recordCondition is the value of `record`. It selects the job records that the patterns of `match` cannot.
	recordCondition *Expr
}

// lineMatcher selects the lines of the log that match include and do not match exclude.
type lineMatcher struct {
	include, exclude *scan.Pattern
	// includeSources and excludeSources are the alternatives of the patterns, as written.
	includeSources, excludeSources []string
}

// CompileEach compiles `each` and declares `it`. CompileLets or DeclareLets must be called next.
func (s *Scope) CompileEach(each yamlfile.Value) *Loop {
	loop := &Loop{}
	s.defineVariable("it", each, func() *Expr {
		loop.list, loop.item = s.compile(each, each.Text()), &Expr{}
		if loop.list.nature.Kind != reflect.Slice {
			each.Failf("`each` must be a list, such as log.all(`pattern`)")
		} else {
			loop.item.nature, loop.item.patterns = loop.list.nature.Elem(&s.compiler.config.NtCache), loop.list.patterns
		}
		return loop.item
	})
	return loop
}

// CompileMatch compiles `match`, `unless` and `record`, and declares `hit`.
func (s *Scope) CompileMatch(match, unless, record yamlfile.Value) *Loop {
	// The pattern of `unless` is only matched against hits, so a separate scope keeps it out of the scan.
	matcher := &lineMatcher{exclude: s.compiler.NewScope().CompilePatterns(unless), include: s.CompilePatterns(match.Required())}
	matcher.includeSources, matcher.excludeSources = match.Texts(), unless.Texts()
	if matcher.include == nil {
		match.Failf("`match` needs a pattern")
		return &Loop{}
	}
	hit := &Expr{nature: s.compiler.config.NtCache.FromType(reflect.TypeFor[*paste.Hit]()), patterns: []*scan.Pattern{matcher.include}}
	// The condition uses none of the rule's variables, so that an override of the rule can inherit it.
	recordScope := s.compiler.NewScope()
	recordCondition := recordScope.CompileCondition(record)
	s.patterns, s.ReadsSnapshot = append(s.patterns, recordScope.patterns...), s.ReadsSnapshot || recordScope.ReadsSnapshot
	s.ReadsRecord = s.ReadsRecord || recordCondition != nil
	s.variables["hit"] = func() *Expr { return hit }
	return &Loop{matcher: matcher, item: hit, recordCondition: recordCondition}
}

// WithRecordConditionOf returns a copy of l that has the `record` of other.
func (l *Loop) WithRecordConditionOf(other *Loop) *Loop {
	copied := *l
	copied.recordCondition = other.recordCondition
	return &copied
}

// HasRecordCondition reports whether the loop has a `record`.
func (l *Loop) HasRecordCondition() bool { return l.recordCondition != nil }

// Run resets f, and calls body for each iteration.
func (l *Loop) Run(f *facts.Facts, body func()) {
	f.Reset()
	switch {
	case l.matcher != nil:
		if hit := l.findFirstHit(f); hit != nil {
			f.BeginIteration(&l.item.variable, hit)
			body()
		}
	case l.list != nil:
		for _, item := range facts.Flatten(l.list.evaluate(f)) {
			if item != nil && f.Err() == nil {
				f.BeginIteration(&l.item.variable, item)
				body()
			}
		}
	default:
		body()
	}
}

// findFirstHit returns the first hit in the log, or else the hit in the job record, or nil.
func (l *Loop) findFirstHit(f *facts.Facts) *paste.Hit {
	for hit := range l.FindMatches(f) {
		return hit
	}
	if hit := f.MatchRecord(l.matcher.include); hit != nil && !l.matcher.excludes(hit) {
		return hit
	}
	if f.Record != nil && l.recordCondition != nil && l.recordCondition.IsTrue(f) {
		return f.ResolveHit(f.Record)
	}
	return nil
}

// FindMatches yields, in order, the lines of the log that match the loop's `match` and not its `unless`.
func (l *Loop) FindMatches(f *facts.Facts) iter.Seq[*paste.Hit] {
	return func(yield func(*paste.Hit) bool) {
		for hitCount := 1; hitCount <= facts.MaxHits; hitCount++ {
			hits := f.Search.FindHits(paste.Log, l.matcher.include, hitCount)
			if len(hits) < hitCount {
				return
			}
			if hit := hits[hitCount-1]; !l.matcher.excludes(hit) && !yield(hit) {
				return
			}
		}
	}
}

func (m *lineMatcher) excludes(hit *paste.Hit) bool {
	return m.exclude != nil && m.exclude.FindLeftmostAlternative(hit.Line) != nil
}

// Pattern returns the pattern of the loop's `match`, or nil.
func (l *Loop) Pattern() *scan.Pattern {
	if l.matcher == nil {
		return nil
	}
	return l.matcher.include
}
