package rules

import (
	"slices"
	"sync"

	"whybot/internal/textfile"
	"whybot/internal/yamlfile"
	"whybot/rules/expression"
	"whybot/rules/facts"
	"whybot/rules/pack"
	"whybot/rules/paste"
)

// lazyRule is the state of a stub: a built-in Rule that has only the id and the patterns from the index.
// Stubs are never returned from this package.
type lazyRule struct {
	indexed *pack.IndexedRule
	compile func() *Rule
	// compileCondition compiles only `each`, `when` and the values that they use. It returns nil on an error.
	compileCondition func() *Rule
}

// lazyFile compiles the rules of a built-in file on demand. It parses the file once.
type lazyFile struct {
	library *library
	file    *ruleFile

	// mutex guards items, because compiling a rule records errors on the shared YAML document.
	mutex sync.Mutex
	items []yamlfile.Value
}

// newStubFile returns a ruleFile with a stub for each rule in indexed, which must be the current section for file.
func (l *library) newStubFile(file textfile.File, indexed *pack.IndexedFile) *ruleFile {
	lazy := &lazyFile{library: l, file: newRuleFile(file)}
	for i, indexedRule := range indexed.Rules {
		lazy.file.rules = append(lazy.file.rules, lazy.newStub(i, indexedRule))
	}
	return lazy.file
}

func (f *lazyFile) newStub(itemIndex int, indexed *pack.IndexedRule) *Rule {
	stub := &Rule{ID: indexed.ID, Location: f.file.Name, Status: Live, match: indexed.Match}
	stub.patterns = slices.Concat(indexed.Triggers, indexed.Searches)
	if indexed.Match != nil {
		stub.patterns = append(stub.patterns, indexed.Match)
	}
	if indexed.Hide != nil {
		stub.Role, stub.mask = Noise, &paste.Mask{From: indexed.Hide, To: indexed.Until}
		stub.patterns = append(stub.patterns, indexed.Hide)
	}
	stub.lazy = &lazyRule{
		indexed: indexed,
		compile: sync.OnceValue(func() *Rule {
			rule, err := f.compileItem(itemIndex, func(compiler *expression.Compiler, item yamlfile.Value) *Rule {
				return loadRule(compiler, f.file, item)
			})
			if err != nil { // only this rule fails, as with a run-time error
				return &Rule{ID: indexed.ID, Location: f.file.Name, Status: Live, compileErr: err}
			}
			return rule
		}),
		compileCondition: sync.OnceValue(func() *Rule {
			rule, _ := f.compileItem(itemIndex, func(compiler *expression.Compiler, item yamlfile.Value) *Rule {
				return loadCondition(compiler.NewScope(), item.Fields(ruleKeys...))
			})
			return rule
		}),
	}
	return stub
}

// compileItem calls load on the file's item at itemIndex. The rule is nil if there is an error.
func (f *lazyFile) compileItem(itemIndex int, load func(*expression.Compiler, yamlfile.Value) *Rule) (*Rule, error) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if f.items == nil {
		root := yamlfile.Parse(f.file.File)
		if root.Err() != nil {
			return nil, root.Err()
		}
		f.items = root.List()
	}
	item := f.items[itemIndex]
	rule := load(expression.NewCompiler(f.library.Library), item)
	if item.Err() != nil {
		f.items = nil // the document keeps its first error, so the other rules need a new one
		return nil, item.Err()
	}
	return rule, nil
}

// loadCondition returns a Rule that has only loop and when. It compiles only the `let` values that those use.
func loadCondition(scope *expression.Scope, fields map[string]yamlfile.Value) *Rule {
	loop := loadLoop(scope, fields)
	scope.DeclareLets(fields["let"])
	return &Rule{loop: loop, when: scope.CompileCondition(fields["when"])}
}

// mayFire is a cheap check that is false for most rules that do not fire on facts.
func (r *Rule) mayFire(facts *facts.Facts) bool {
	switch search := facts.Search; {
	case r.match != nil:
		return search.MayMatch(r.match) && len(search.FindHits(paste.Log, r.match, 1)) > 0 ||
			facts.Record != nil && r.mayFireOnRecord(facts)
	case r.lazy != nil:
		return r.lazy.isTriggered(facts) && r.lazy.evaluateCondition(facts)
	default:
		return true
	}
}

// mayFireOnRecord is the part of mayFire for a rule with `match` on the job record.
func (r *Rule) mayFireOnRecord(f *facts.Facts) bool {
	return r.lazy == nil || f.MatchRecord(r.match) != nil || r.lazy.indexed.ReadsRecord && r.lazy.evaluateCondition(f)
}

// isTriggered reports whether facts can provide evidence for the rule, which every built-in finding must have: a hit of
// one of the rule's triggers, a line of the script, or the job record. A rule that reads none of them is always triggered.
func (l *lazyRule) isTriggered(facts *facts.Facts) bool {
	if !l.indexed.ReadsScript && !l.indexed.ReadsRecord && len(l.indexed.Triggers) == 0 {
		return true
	}
	return l.indexed.ReadsScript && facts.Script.Present || l.indexed.ReadsRecord && facts.Record != nil ||
		slices.ContainsFunc(l.indexed.Triggers, facts.Search.MayMatch)
}

// evaluateCondition reports whether the rule's condition is true. It is also true on an error, so that the full rule reports it.
func (l *lazyRule) evaluateCondition(facts *facts.Facts) (isTrue bool) {
	rule := l.compileCondition()
	if rule == nil {
		return true
	}
	rule.loop.Run(facts, func() { isTrue = isTrue || rule.when.IsTrue(facts) })
	return isTrue || facts.Err() != nil
}

// compiled returns the compiled rule if r is a stub, and otherwise r.
func (r *Rule) compiled() *Rule {
	if r.lazy == nil {
		return r
	}
	return r.lazy.compile()
}
