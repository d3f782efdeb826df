package expression

import (
	"maps"
	"reflect"
	"regexp"
	"slices"

	"whybot/internal/yamlfile"
	"whybot/rules/facts"
	"whybot/rules/scan"
)

// Scope compiles the expressions of one rule.
type Scope struct {
	// ReadsSnapshot is true if an expression reads the cluster snapshot.
	ReadsSnapshot bool
	// ReadsRecord is true if an expression reads the job record.
	ReadsRecord bool

	compiler *Compiler
	// variables holds a function for each variable, which compiles its definition on first use.
	variables map[string]func() *Expr
	patterns  []*scan.Pattern
}

var variableNameSyntax = regexp.MustCompile(`^[a-z][a-z0-9_]*$`)

// NewScope returns an empty scope for one rule.
func (c *Compiler) NewScope() *Scope {
	return &Scope{compiler: c, variables: map[string]func() *Expr{}}
}

// CompileLets compiles the variables of `let`, which can refer to each other in any order.
func (s *Scope) CompileLets(lets yamlfile.Value) {
	s.DeclareLets(lets)
	for _, name := range slices.Sorted(maps.Keys(s.variables)) {
		s.variables[name]()
	}
}

// DeclareLets is like CompileLets, but compiles a variable only when an expression refers to it.
func (s *Scope) DeclareLets(lets yamlfile.Value) {
	for name, definition := range lets.Entries() {
		if !variableNameSyntax.MatchString(name) || s.variables[name] != nil || slices.Contains(globalNames, name) {
			definition.Failf("invalid `let` name %q; choose an unused name, in lower case with underscores", name)
		}
		s.defineVariable(name, definition, func() *Expr { return s.compile(definition, definition.Required().Text()) })
	}
	if compileLoopItem := s.variables["it"]; compileLoopItem != nil { // The list of `each` is needed even if `it` is not.
		compileLoopItem()
	}
}

// defineVariable registers compile to be called once, on the first use of name. A cycle is reported to definition.
func (s *Scope) defineVariable(name string, definition yamlfile.Value, compile func() *Expr) {
	s.variables[name] = func() *Expr {
		s.variables[name] = func() *Expr {
			definition.Failf("%s has a circular definition", name)
			return &Expr{}
		}
		compiled := compile()
		s.variables[name] = func() *Expr { return compiled }
		return compiled
	}
}

// Patterns returns the patterns that the scan of a paste must include for this rule.
func (s *Scope) Patterns() []*scan.Pattern { return s.patterns }

// CompileCondition compiles a boolean expression. It returns nil if value is absent.
func (s *Scope) CompileCondition(value yamlfile.Value) *Expr {
	if !value.IsPresent() {
		return nil
	}
	e := s.compile(value, value.Text())
	if e.nature.Kind != reflect.Bool {
		value.Failf("%s must be true or false; compare the value, as in `hit != nil` or `len(hits) > 0`", value.Name())
	}
	return e
}

// CompileStrings compiles an expression whose value is a string or a list of strings. It returns nil if value is absent.
func (s *Scope) CompileStrings(value yamlfile.Value) *Expr {
	if !value.IsPresent() {
		return nil
	}
	e := s.compile(value, value.Text())
	if itemType := s.inferItemType(e); itemType != nil && itemType.Kind() != reflect.String {
		value.Failf("%s must be a string or a list of strings, as in `hit.host`", value.Name())
	}
	return e
}

// CompileEvidence compiles an expression whose value is evidence, or a list of evidence. It returns nil if value is absent.
func (s *Scope) CompileEvidence(value yamlfile.Value) *Expr {
	if !value.IsPresent() {
		return nil
	}
	e := s.compile(value, value.Text())
	if itemType := s.inferItemType(e); itemType != nil && !facts.IsEvidenceType(itemType) {
		value.Failf("`evidence` must be a hit, a directive, a command, a module or `record`, or a list of them")
	}
	return e
}

// inferItemType returns the type of e or, for a list, of its innermost items. It returns nil if that is unknown.
func (s *Scope) inferItemType(e *Expr) reflect.Type {
	item, cache := e.nature, &s.compiler.config.NtCache
	for item.Kind == reflect.Slice {
		item = item.Elem(cache)
	}
	if item.IsUnknown(cache) {
		return nil
	}
	return item.Type
}
