package rules

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"whybot/internal/spelling"
	"whybot/internal/textfile"
	"whybot/rules/expression"
	"whybot/rules/scan"
)

// Set is an immutable collection of rules. It is safe for concurrent use.
type Set struct {
	// Added are the rules from the files passed to the WithFiles or WithValidFiles call that returned this Set.
	Added []*Rule

	// versions holds, for each id, the newest rule followed by the rules that it overrides conditionally. The most recently added
	// ids are first, so that a site's rule wins a tie in rank.
	versions  [][]*Rule
	indexByID map[string]int
	library   *library
	scanner   func() *scan.Scanner
}

// ListRules returns the newest rule of each id, regardless of status. The first call compiles every built-in rule.
func (s *Set) ListRules() []*Rule {
	rules := make([]*Rule, len(s.versions))
	for i, versions := range s.versions {
		rules[i] = versions[0].compiled()
	}
	return rules
}

// Rule returns the newest rule with id, or nil.
func (s *Set) Rule(id string) *Rule {
	if versions := s.findVersions(id); versions != nil {
		return versions[0].compiled()
	}
	return nil
}

func (s *Set) findVersions(id string) []*Rule {
	if i, known := s.indexByID[id]; known {
		return s.versions[i]
	}
	return nil
}

// WithFiles returns a Set that also contains the rules in files. A new rule overrides an existing rule with the same id.
func (s *Set) WithFiles(files ...textfile.File) (*Set, error) {
	next, loadErrors := s.WithValidFiles(files...)
	if len(loadErrors) > 0 {
		return nil, loadErrors[0].Err
	}
	return next, nil
}

// LoadError is the error for a file that was excluded from a Set.
type LoadError struct {
	File string
	Err  error
}

// WithValidFiles is like WithFiles, but skips each invalid file and returns its error.
func (s *Set) WithValidFiles(files ...textfile.File) (*Set, []LoadError) {
	var validFiles []*ruleFile
	var loadErrors []LoadError
	compiler := expression.NewCompiler(s.library.Library)
	for _, file := range files {
		if loaded, err := s.library.loadFileCached(compiler, file); err != nil {
			loadErrors = append(loadErrors, LoadError{file.Name, err})
		} else {
			validFiles = append(validFiles, loaded)
		}
	}
	for { // excluding a file can invalidate the files that refer to its rules
		next := s.withRuleFiles(validFiles)
		index, err := next.findInvalidFile(validFiles, s)
		if err == nil {
			for _, file := range validFiles {
				for _, rule := range file.rules {
					next.Added = append(next.Added, next.Rule(rule.ID))
				}
			}
			return next, loadErrors
		}
		loadErrors, validFiles = append(loadErrors, LoadError{validFiles[index].Name, err}), slices.Delete(validFiles, index, index+1)
	}
}

func (s *Set) withRuleFiles(files []*ruleFile) *Set {
	next := &Set{library: s.library, indexByID: make(map[string]int, len(s.versions))}
	add := func(versions []*Rule) {
		if _, exists := next.indexByID[versions[0].ID]; !exists {
			next.indexByID[versions[0].ID] = len(next.versions)
			next.versions = append(next.versions, versions)
		}
	}
	for _, file := range files {
		for _, rule := range file.rules {
			versions := []*Rule{s.inheritRecordCondition(s.inheritDescription(rule))}
			if !rule.overridesUnconditionally() {
				versions = append(versions, s.findVersions(rule.ID)...)
			}
			add(versions)
		}
	}
	for _, versions := range s.versions {
		add(versions)
	}
	next.scanner = sync.OnceValue(func() *scan.Scanner {
		patterns := slices.Clone(next.library.patterns)
		for _, rule := range slices.Concat(next.versions...) {
			patterns = append(patterns, rule.patterns...)
		}
		return scan.New(patterns)
	})
	return next
}

// inheritDescription returns r, or for a disable-only rule a copy with the cause, title, role and confidence of the overridden
// rule, for display in rule lists.
func (s *Set) inheritDescription(r *Rule) *Rule {
	if !r.IsDisableOnly || s.Rule(r.ID) == nil {
		return r
	}
	described, overridden := *r, s.Rule(r.ID)
	described.Cause, described.Title = overridden.Cause, overridden.Title
	described.Role, described.Confidence = overridden.Role, overridden.Confidence
	return &described
}

// inheritRecordCondition returns r, or for an override that has `match` and no `record` a copy with the `record` of the
// overridden rule. Otherwise rewording a rule would stop it from explaining job records.
func (s *Set) inheritRecordCondition(r *Rule) *Rule {
	if r.match == nil || r.loop == nil || r.loop.HasRecordCondition() { // loop is nil for a stub
		return r
	}
	overridden := s.Rule(r.ID)
	if overridden == nil || overridden.match == nil || !overridden.loop.HasRecordCondition() {
		return r
	}
	inheriting := *r
	inheriting.loop, inheriting.patterns = r.loop.WithRecordConditionOf(overridden.loop), slices.Concat(r.patterns, overridden.patterns)
	return &inheriting
}

// findDuplicateID returns the index of the first file that repeats a rule id, and an error. The error is nil if all ids are
// unique.
func findDuplicateID(files []*ruleFile) (index int, err error) {
	locationByID := map[string]string{}
	for index, file := range files {
		for _, rule := range file.rules {
			if location, exists := locationByID[rule.ID]; exists {
				return index, fmt.Errorf("%s: %w", rule.Location, newDuplicateIDError(rule.ID, location))
			}
			locationByID[rule.ID] = rule.Location
		}
	}
	return 0, nil
}

// findInvalidFile returns the index of a file in added that repeats an id, or else of the last one that disables a rule that base
// lacks or has an invalid `beats`. The error is nil if there is none.
func (s *Set) findInvalidFile(added []*ruleFile, base *Set) (index int, err error) {
	if index, err := findDuplicateID(added); err != nil {
		return index, err
	}
	for index, file := range slices.Backward(added) {
		for _, rule := range file.rules {
			if rule.IsDisableOnly && base.Rule(rule.ID) == nil {
				return index, fmt.Errorf("%s: there is no rule %s to disable; %s", rule.Location, rule.ID, base.suggestID(rule.ID))
			}
			if err := s.checkBeats(rule); err != nil {
				return index, fmt.Errorf("%s: %w", rule.Location, err)
			}
		}
	}
	return 0, nil
}

// suggestID returns a message that suggests a replacement for an unknown id.
func (s *Set) suggestID(id string) string {
	return "did you mean " + cmp.Or(spelling.FindNearest(id, slices.Sorted(maps.Keys(s.indexByID))), "one from `whybot rules list`") + "?"
}

// checkBeats returns an error if the `beats` of rule names an unknown rule or is part of a cycle.
func (s *Set) checkBeats(rule *Rule) error {
	for _, id := range rule.beats {
		if s.findVersions(id) == nil {
			return fmt.Errorf("`beats` names the unknown rule %s; %s", id, s.suggestID(id))
		}
	}
	if cycle := s.findBeatsPath(rule, rule.ID, map[string]bool{}); cycle != nil {
		return fmt.Errorf("`beats` has a cycle: %s; remove one of these entries", strings.Join(cycle, " beats "))
	}
	return nil
}

// findBeatsPath returns a path of ids that starts at from and ends at targetID, in which each rule beats the next, or nil.
func (s *Set) findBeatsPath(from *Rule, targetID string, visited map[string]bool) []string {
	for _, id := range from.beats {
		if id == targetID {
			return []string{from.ID, targetID}
		}
		if visited[id] {
			continue
		}
		visited[id] = true
		for _, beaten := range s.findVersions(id) {
			if rest := s.findBeatsPath(beaten.compiled(), targetID, visited); rest != nil {
				return append([]string{from.ID}, rest...)
			}
		}
	}
	return nil
}
