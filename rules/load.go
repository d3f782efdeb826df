package rules

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"

	"whybot/internal/textfile"
	"whybot/internal/yamlfile"
	"whybot/rules/expression"
	"whybot/rules/paste"
)

var (
	idSyntax    = regexp.MustCompile(`^[A-Za-z0-9][\w.-]{0,79}$`)
	causeSyntax = regexp.MustCompile(`^[a-z][\w-]*(\.[\w-]+)*$`)
)

// MaxRuleSize is the maximum size of one rule in bytes, including its examples and expanded aliases.
const MaxRuleSize = 64 << 10

// maxBranchCount limits the alternatives in a rule's patterns. In the worst case each needs its own pass over the paste.
const maxBranchCount = 100

// ruleFile is a compiled YAML file that contains one rule or a list of rules.
type ruleFile struct {
	textfile.File
	rules   []*Rule
	sources func() ([]Source, error)
}

func newRuleFile(file textfile.File) *ruleFile {
	return &ruleFile{File: file, sources: sync.OnceValues(func() ([]Source, error) { return SplitFile(file) })}
}

func loadFile(compiler *expression.Compiler, file textfile.File) (*ruleFile, error) {
	root, loaded := yamlfile.Parse(file), newRuleFile(file)
	for _, item := range root.List() {
		if loaded.rules = append(loaded.rules, loadRule(compiler, loaded, item)); root.Err() != nil {
			break
		}
	}
	return loaded, root.Err()
}

var ruleKeys = strings.Fields(`id status clusters expires cause role confidence doubt refuses beats needs blames nodes
	match unless record each let when evidence title explain fixes docs hide until examples`)

func loadID(item yamlfile.Value) string {
	id := item.Fields(ruleKeys...)["id"].Required()
	if !idSyntax.MatchString(id.Text()) {
		id.Failf("`id` must be up to 80 letters, digits and dashes, as in port-in-use")
	}
	return id.Text()
}

func loadRule(compiler *expression.Compiler, file *ruleFile, item yamlfile.Value) *Rule {
	rule, fields := &Rule{ID: loadID(item), Location: item.Location(), file: file}, item.Fields(ruleKeys...)
	if item.Size() > MaxRuleSize {
		item.Failf("the rule is larger than the limit of %d KiB; shorten its examples, or split it", MaxRuleSize>>10)
		return rule
	}
	rule.loadScope(fields)
	hasBody := slices.ContainsFunc(ruleKeys, func(key string) bool { return fields[key].IsPresent() && !slices.Contains(scopeKeys, key) })
	if rule.IsDisableOnly = rule.Status == Disabled && !hasBody; rule.IsDisableOnly {
		return rule
	}
	scope := compiler.NewScope()
	if fields["hide"].IsPresent() {
		item.Fields(append([]string{"hide", "until", "examples"}, scopeKeys...)...)
		rule.Role = Noise
		rule.mask = &paste.Mask{From: scope.CompilePatterns(fields["hide"]), To: compiler.NewScope().CompilePatterns(fields["until"])}
		if rule.mask.From == nil {
			fields["hide"].Failf("`hide` needs a pattern")
		}
	} else {
		rule.loadFinding(scope, fields)
	}
	rule.scope, rule.readsSnapshot = scope, scope.ReadsSnapshot
	rule.Examples, rule.patterns = loadExamples(fields["examples"]), scope.Patterns()
	branchCount := 0
	for _, pattern := range rule.patterns {
		branchCount += len(pattern.Branches())
	}
	if branchCount > maxBranchCount {
		item.Failf("the rule's patterns have more alternatives than the limit of %d; split it", maxBranchCount)
	}
	return rule
}

func loadLoop(scope *expression.Scope, fields map[string]yamlfile.Value) *expression.Loop {
	switch {
	case fields["until"].IsPresent():
		fields["until"].Failf("`until` needs a `hide`")
	case fields["record"].IsPresent() && !fields["match"].IsPresent():
		fields["record"].Failf("`record` needs a `match`; without one, write the condition under `when`")
	case fields["match"].IsPresent() && fields["each"].IsPresent():
		fields["each"].Failf("a rule can have `match` or `each`, not both")
	case fields["match"].IsPresent() || fields["unless"].IsPresent():
		return scope.CompileMatch(fields["match"], fields["unless"], fields["record"])
	case fields["each"].IsPresent():
		return scope.CompileEach(fields["each"])
	default:
		fields["when"].Required()
	}
	return &expression.Loop{}
}

func (r *Rule) loadFinding(scope *expression.Scope, fields map[string]yamlfile.Value) {
	r.loop = loadLoop(scope, fields)
	r.match = r.loop.Pattern()
	scope.CompileLets(fields["let"])
	r.Cause = fields["cause"].Text()
	r.Role = yamlfile.OneOf(fields["role"], roles)
	r.Confidence = yamlfile.OneOf(fields["confidence"], confidences)
	r.refuses = fields["refuses"].Bool()
	r.beats = fields["beats"].Texts()
	r.when = scope.CompileCondition(fields["when"])
	r.doubt = scope.CompileCondition(fields["doubt"])
	r.evidence = scope.CompileEvidence(fields["evidence"])
	r.nodes = scope.CompileStrings(fields["nodes"])
	r.loadNeeds(scope, fields["needs"])
	r.blames = loadOptionalChoice(fields["blames"], blames)
	r.cause = scope.CompileTemplate(fields["cause"].Required())
	r.titles = loadConditionalTexts(scope, fields["title"].Required())
	r.explanation = loadConditionalTexts(scope, fields["explain"])
	r.fixes = loadConditionalTexts(scope, fields["fixes"])
	r.docs = loadDocs(scope, fields["docs"])

	if !strings.Contains(r.Cause, "{{") && !causeSyntax.MatchString(r.Cause) {
		fields["cause"].Failf("`cause` must have the form family.name, as in storage.quota")
	}
	if i := slices.IndexFunc(r.titles, func(p conditionalText) bool { return p.when == nil }); i >= 0 {
		r.Title = r.titles[i].source
	} else {
		fields["title"].Failf("the last title must have no `when`, because it is the default")
	}
}

func (r *Rule) loadNeeds(scope *expression.Scope, need yamlfile.Value) {
	if need.IsMap() {
		fields := need.Fields("ask", "when")
		need, r.needsWhen = fields["ask"].Required(), scope.CompileCondition(fields["when"])
	}
	r.needs = loadOptionalChoice(need, needs)
}

// loadOptionalChoice returns the element of choices that value names, or "" if value is absent.
func loadOptionalChoice[T ~string](value yamlfile.Value, choices []T) T {
	if !value.IsPresent() {
		return ""
	}
	return yamlfile.OneOf(value, choices)
}

func loadConditionalTexts(scope *expression.Scope, list yamlfile.Value) []conditionalText {
	var texts []conditionalText
	for _, item := range list.SentenceList() {
		if !item.IsMap() {
			texts = append(texts, conditionalText{template: scope.CompileTemplate(item.Required()), source: item.Text()})
			continue
		}
		fields := item.FieldsOfMapOrText("when", "say")
		when := scope.CompileCondition(fields["when"])
		texts = append(texts, conditionalText{when, scope.CompileTemplate(fields["say"].Required()), fields["say"].Text()})
	}
	return texts
}

func loadDocs(scope *expression.Scope, list yamlfile.Value) []conditionalLink {
	var docs []conditionalLink
	for _, item := range list.List() {
		if !item.IsMap() {
			docs = append(docs, conditionalLink{link: newLink("", item.URL())})
			continue
		}
		fields := item.Fields("url", "title", "when")
		link := newLink("", fields["url"].Required().URL())
		link.Title = cmp.Or(fields["title"].Text(), link.Title)
		docs = append(docs, conditionalLink{scope.CompileCondition(fields["when"]), link})
	}
	return docs
}

func loadExamples(all yamlfile.Value) []Example {
	var examples []Example
	kinds := all.Fields("fires", "quiet")
	for _, kind := range []string{"fires", "quiet"} {
		items := kinds[kind].List()
		if len(items) == 0 {
			kinds[kind].Failf("a rule needs examples, at least one of each kind: `examples: {fires: [...], quiet: [...]}`")
		}
		for _, item := range items {
			examples = append(examples, loadExample(item, kind == "fires"))
		}
	}
	return examples
}

func loadExample(item yamlfile.Value, mustFire bool) Example {
	example := Example{Location: item.Location(), MustFire: mustFire}
	if !item.IsMap() {
		example.Paste = item.Required().Text()
		return example
	}
	fields := item.FieldsOfMapOrText("paste", "file", "record", "cluster", "user", "now", "says")
	example.Paste, example.File, example.Record = fields["paste"].Text(), fields["file"].Text(), fields["record"].Text()
	example.Cluster, example.User, example.ExpectedTexts = fields["cluster"].Text(), fields["user"].Text(), fields["says"].Texts()
	if example.File+example.Record == "" {
		fields["paste"].Required()
	}
	if now := fields["now"]; now.IsPresent() && example.Now.UnmarshalText([]byte(now.Text())) != nil {
		now.Failf("`now` must be a time like 2030-03-04T08:00:00Z")
	}
	return example
}
