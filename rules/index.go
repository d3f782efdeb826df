package rules

import (
	"regexp"
	"slices"

	"whybot/internal/yamlfile"
	"whybot/rules/expression"
	"whybot/rules/pack"
	"whybot/rules/scan"
)

// BuildIndex returns the index of a Set that CompilePack returned. It omits each file that has a rule that a stub cannot
// represent; such a file is compiled at start-up.
func (s *Set) BuildIndex() pack.Index {
	index := pack.Index{LibraryPatterns: selectNewPatterns(s.library.patterns, nil), Files: map[string]*pack.IndexedFile{}}
	compiler := expression.NewCompiler(s.library.Library)
	for _, rule := range s.Added {
		file := rule.file
		if index.Files[file.Name] != nil || slices.ContainsFunc(file.rules, (*Rule).needsEagerCompilation) {
			continue
		}
		indexed := &pack.IndexedFile{Checksum: pack.ComputeChecksum(file.File)}
		for i, item := range yamlfile.Parse(file.File).List() {
			indexed.Rules = append(indexed.Rules, indexRule(compiler, file.rules[i], item))
		}
		index.Files[file.Name] = indexed
	}
	return index
}

// needsEagerCompilation reports whether r sets a key that is read before any rule runs, and that the index does not store.
func (r *Rule) needsEagerCompilation() bool {
	return r.Status != Live || len(r.Clusters) > 0 || !r.Expires.IsZero() || r.refuses
}

// indexRule returns the index entry of rule, which was compiled from item.
func indexRule(compiler *expression.Compiler, rule *Rule, item yamlfile.Value) *pack.IndexedRule {
	indexed := &pack.IndexedRule{ID: rule.ID, Match: rule.match}
	switch {
	case rule.mask != nil:
		indexed.Hide, indexed.Until = rule.mask.From, rule.mask.To
	case rule.match != nil:
		indexed.Searches = selectNewPatterns(rule.patterns, []*scan.Pattern{rule.match})
		indexed.ReadsRecord = rule.loop.HasRecordCondition()
	default:
		scope, fields := compiler.NewScope(), item.Fields(ruleKeys...)
		loadCondition(scope, fields)
		scope.CompileEvidence(fields["evidence"])
		indexed.Triggers, indexed.ReadsScript = selectNewPatterns(scope.Patterns(), nil), readsScript(fields)
		indexed.Searches = selectNewPatterns(rule.patterns, indexed.Triggers)
		indexed.ReadsRecord = scope.ReadsRecord
	}
	return indexed
}

var scriptAccess = regexp.MustCompile(`\bscript\s*(?:\?\.|\.|\[)`)

// readsScript reports whether the condition or the evidence in fields accesses a member of `script`.
func readsScript(fields map[string]yamlfile.Value) bool {
	expressions := []string{fields["each"].Text(), fields["when"].Text(), fields["evidence"].Text()}
	for _, value := range fields["let"].Entries() {
		expressions = append(expressions, value.Text())
	}
	return slices.ContainsFunc(expressions, scriptAccess.MatchString)
}

// selectNewPatterns returns patterns without duplicates, and without those whose source is in excluded.
func selectNewPatterns(patterns, excluded []*scan.Pattern) []*scan.Pattern {
	var selected []*scan.Pattern
	for _, pattern := range patterns {
		hasSameSource := func(other *scan.Pattern) bool { return other.Source == pattern.Source }
		if !slices.ContainsFunc(selected, hasSameSource) && !slices.ContainsFunc(excluded, hasSameSource) {
			selected = append(selected, pattern)
		}
	}
	return selected
}
