// Package scan is a multi-pattern regular expression prefilter. One pass over a text yields, for each pattern, candidate
// offsets: a superset of its matches, which the caller verifies line by line.
//
//   - Parse splits a pattern into branches (its top-level alternations) and extracts the required literals of each (literals.go).
//   - Scan searches for one literal set per branch with a lazily built Aho-Corasick DFA (ahocorasick.go, dfa.go).
//   - Literals and text are compared in normalized form (normalize.go), so case, white space, escape sequences,
//     quote markers and line breaks do not hide a candidate.
//   - For a large text, a sample selects the literal set of each branch that is rarest in that text (sample.go).
//   - A branch with no literals, or only frequent ones, falls back to a pass of its own regexp DFA (matcher.go).
//     That pass runs in batches, only as far as the caller iterates (candidates.go).
//   - Branch.Match verifies a candidate line with a regexp DFA, and uses package regexp only for non-ASCII text.
package scan

import (
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
	"sync"
)

// Pattern is a regular expression in RE2's syntax.
type Pattern struct {
	// Source identifies the pattern: its alternatives, joined by NUL.
	Source string
	// Groups holds the names of the capturing groups, with "" for an unnamed group.
	Groups []string

	branches []*Branch
	// literalFreeBranches holds a Candidate at offset 0 for each branch that has no required literals.
	literalFreeBranches []Candidate
}

// Parse returns a pattern that matches any of alternatives. It parses each separately, because regexp/syntax would factor
// out their common prefixes.
func Parse(alternatives ...string) (*Pattern, error) {
	p := &Pattern{Source: joinAlternatives(alternatives)}
	for _, source := range alternatives {
		tree, err := syntax.Parse(source, syntax.Perl)
		if err != nil {
			return nil, err
		}
		p.Groups = append(p.Groups, tree.CapNames()...)
		parent := &alternative{source: source}
		for _, branchTree := range splitBranches(tree) {
			p.addBranch(parent, containsAnchor(branchTree), extractRequiredLiterals(branchTree))
		}
	}
	return p, nil
}

func joinAlternatives(alternatives []string) string { return strings.Join(alternatives, "\x00") }

func (p *Pattern) addBranch(parent *alternative, anchored bool, required []literalSet) {
	if len(required) == 0 {
		p.literalFreeBranches = append(p.literalFreeBranches, Candidate{BranchIndex: int32(len(p.branches))})
	}
	p.branches = append(p.branches, &Branch{Anchored: anchored, parent: parent, index: parent.branchCount, requiredSets: required})
	parent.branchCount++
}

// Branches returns the pattern's branches, which candidates refer to by index.
func (p *Pattern) Branches() []*Branch { return p.branches }

// AlternativesWithoutLiterals returns the alternatives that have a branch without selective literals. Each such branch may
// cost an additional pass over a large log.
func (p *Pattern) AlternativesWithoutLiterals() []string {
	var sources []string
	for _, b := range p.branches {
		if !b.HasSelectiveLiterals() {
			sources = append(sources, b.parent.source)
		}
	}
	return slices.Compact(sources)
}

// FindLeftmostAlternative returns the compiled alternative whose match starts first in text, or nil if none matches. It uses
// no prefilter pass, so text should be short.
func (p *Pattern) FindLeftmostAlternative(text string) *regexp.Regexp {
	var matching []*regexp.Regexp
	normalized := NormalizeText(text)
	for _, b := range p.branches {
		if b.MayMatch(normalized) && b.Match(text) {
			matching = append(matching, b.parent.compileOnce())
		}
	}
	if matching == nil {
		return nil
	}
	return slices.MinFunc(slices.Compact(matching), func(a, b *regexp.Regexp) int {
		return a.FindStringIndex(text)[0] - b.FindStringIndex(text)[0]
	})
}

// alternative is one argument of Parse. It is compiled on first use, and most alternatives are never used.
type alternative struct {
	source      string
	branchCount int
	once        sync.Once
	compiled    *regexp.Regexp
}

func (a *alternative) compileOnce() *regexp.Regexp {
	a.once.Do(func() { a.compiled = regexp.MustCompile(a.source) })
	return a.compiled
}
