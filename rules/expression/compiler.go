package expression

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/expr-lang/expr"
	"github.com/expr-lang/expr/compiler"
	"github.com/expr-lang/expr/conf"
	"github.com/expr-lang/expr/parser"

	"whybot/internal/yamlfile"
	"whybot/rules/facts"
)

// Compiler compiles rules, and is not safe for concurrent use. It reports an error to the YAML value that
// contains the expression.
type Compiler struct {
	config  *conf.Config
	library *Library
}

// The functions that rewritten expressions call. Their names are not identifiers, so rules cannot call them.
const (
	loadVariableFunction = "<let>"
	coalesceFunction     = "<coalesce>"
	chargeCostFunction   = "<charge>"
)

// NewCompiler returns a compiler for rules that can use library.
func NewCompiler(library *Library) *Compiler {
	config := conf.New(&facts.Facts{})
	config.MaxNodes = maxNodeCount
	for _, function := range facts.Functions {
		declareFunction(config, function.Name, function.Func)
	}
	declareFunction(config, loadVariableFunction, (*Expr).evaluateMemoized)
	expr.Function(chargeCostFunction, chargeCost)(config)
	expr.Function(coalesceFunction, coalesce)(config)
	return &Compiler{config, library}
}

// declareFunction makes the Go function implementation callable as name. expr's builtins return untyped lists,
// so each list parameter accepts those too.
func declareFunction(config *conf.Config, name string, implementation facts.Value) {
	function := reflect.ValueOf(implementation)
	params, results := slices.Collect(function.Type().Ins()), slices.Collect(function.Type().Outs())
	untypedParams := slices.Clone(params)
	for i, param := range params {
		if param.Kind() == reflect.Slice {
			untypedParams[i] = reflect.TypeFor[[]facts.Value]()
		}
	}
	signatures := []facts.Value{implementation}
	if !slices.Equal(params, untypedParams) {
		signatures = append(signatures, reflect.New(reflect.FuncOf(untypedParams, results, false)).Interface())
	}
	expr.Function(name, func(args ...facts.Value) (facts.Value, error) {
		converted := make([]reflect.Value, len(args))
		for i, arg := range args {
			converted[i] = convertArgument(arg, params[i])
		}
		return function.Call(converted)[0].Interface(), nil
	}, signatures...)(config)
}

// convertArgument converts nil or an untyped list to paramType. An item of the wrong type causes a panic,
// which expr reports as the rule's error.
func convertArgument(value facts.Value, paramType reflect.Type) reflect.Value {
	if value == nil {
		return reflect.Zero(paramType)
	}
	items, isUntypedList := value.([]facts.Value)
	if !isUntypedList || paramType.Kind() != reflect.Slice {
		return reflect.ValueOf(value)
	}
	list := reflect.MakeSlice(paramType, len(items), len(items))
	for i, item := range items {
		list.Index(i).Set(convertArgument(item, paramType.Elem()))
	}
	return list
}

// compile compiles source, which is all or part of the text of value, and reports an error to value.
func (s *Scope) compile(value yamlfile.Value, source string) *Expr {
	e := &Expr{location: value.Location(), source: source}
	if err := s.buildProgram(e); err != nil {
		value.FailAtf(sliceFromError(err, source), "%s", formatCompileError(err, source))
	}
	return e
}

// buildProgram parses, rewrites, checks, meters and compiles e.source.
func (s *Scope) buildProgram(e *Expr) error {
	tree, err := parser.ParseWithConfig(e.source, s.compiler.config)
	if err != nil {
		return err
	}
	r := &rewriter{scope: s, expr: e}
	if walk(&tree.Node, r.rewriteNode); r.err != nil {
		return r.err
	}
	err = s.compiler.checkTypes(tree)
	r.isTypeChecked = err == nil
	if r.checkNames(&tree.Node); r.err != nil || err != nil {
		return cmp.Or(r.err, err)
	}
	if walk(&tree.Node, r.checkLimits); r.err != nil {
		return r.err
	}
	e.nature, e.baseCost = *tree.Node.Nature(), estimateBaseCost(tree.Node)
	walk(&tree.Node, guardNilAccess)
	walk(&tree.Node, meterNode)
	e.program, err = compiler.Compile(tree, s.compiler.config)
	return err
}
