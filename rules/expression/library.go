package expression

import (
	"sync"

	"whybot/internal/textfile"
	"whybot/internal/yamlfile"
	"whybot/rules/facts"
	"whybot/rules/scan"
)

// Library holds what all rules share: tables.NAME and common.NAME.
type Library struct {
	// Patterns are those that the common values search for.
	Patterns []*scan.Pattern

	// tables holds a function for each table, which parses it on first use.
	tables map[string]func() (facts.Table, error)
	common map[string]*Expr
	// parsedPatterns maps a source to the pattern instance that all rules with that source share. It is read-only.
	parsedPatterns map[string]*scan.Pattern
}

// NewLibrary compiles the file of common values, which has the syntax of a rule's `let`.
func NewLibrary(tables map[string]textfile.File, common textfile.File, parsedPatterns map[string]*scan.Pattern) (*Library, error) {
	library := &Library{tables: map[string]func() (facts.Table, error){}, common: map[string]*Expr{}, parsedPatterns: parsedPatterns}
	for name, file := range tables {
		library.tables[name] = sync.OnceValues(func() (facts.Table, error) { return facts.ParseTable(file) })
	}
	root := yamlfile.Parse(common)
	scope := NewCompiler(library).NewScope()
	scope.CompileLets(root)
	for name, compile := range scope.variables {
		library.common[name] = compile()
		library.common[name].variable.IsCommon = true
	}
	library.Patterns = scope.patterns
	return library, root.Err()
}

// Common returns the expression of common.NAME, or nil.
func (l *Library) Common(name string) *Expr { return l.common[name] }
