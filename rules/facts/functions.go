package facts

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"whybot/internal/spelling"
	"whybot/store/cluster"
	"whybot/store/cpu"
	"whybot/store/hostlist"
	"whybot/store/units"
)

// Function is a function or method that rules can call.
type Function struct {
	// Name begins with a dot for a method. The first parameter of Func is then the receiver, as in log.find(pattern).
	Name string
	// Params names the parameters for the reference, without the receiver.
	Params string
	// Func is the implementation, which has one result. If its last parameter is a *scan.Pattern, a rule passes
	// one or more string literals there, which are parsed as alternatives at compile time.
	Func Value
	// Cost is charged for the last argument before the call. If it is nil, that argument costs its size, as the others do.
	Cost CostFunc
	// SkipsScan is true if Func matches its pattern line by line, so that the scan of the paste can omit the pattern.
	SkipsScan bool
	// Doc is the description in the reference.
	Doc string
}

// Functions lists everything that rules can call, except expr's builtins, in the order of the reference.
var Functions = []Function{
	{Name: ".has", Params: "patterns…", Func: hasHit,
		Doc: "Whether one of the patterns matches"},
	{Name: ".find", Params: "patterns…", Func: findFirstHit,
		Doc: "The first hit, or `nil`"},
	{Name: ".all", Params: "patterns…", Func: findAllHits,
		Doc: "The first 1,000 hits"},
	{Name: ".count", Params: "patterns…", Func: countHits,
		Doc: "The number of matching lines. Counting stops above 10,000"},
	{Name: ".near", Params: "hit, lines, patterns…", Func: findNearestHit, SkipsScan: true,
		Doc: "The nearest hit within `lines` lines (at most 500) of `hit`, or `nil`"},

	{Name: ".loads", Params: "module", Func: (*Script).loadsModule, Cost: estimateScriptLookupCost,
		Doc: "Whether the script loads `module`"},
	{Name: ".runs", Params: "program", Func: (*Script).runsProgram, Cost: estimateScriptLookupCost,
		Doc: "Whether the script runs `program`, directly or through a launcher such as `srun` or `mpirun`"},
	{Name: ".directive", Params: "option", Func: (*Script).findDirective, Cost: estimateScriptLookupCost,
		Doc: "The directive that sets the Slurm long option `option`, or `nil`"},
	{Name: ".spell", Params: "option, value", Func: (*Script).formatOption,
		Doc: "The directive that sets the Slurm long option `option` to `value`, in the syntax of the script's scheduler"},

	{Name: ".node", Params: "name", Func: (*cluster.Cluster).FindNode,
		Doc: "The node whose name or full host name is `name`, or `nil`"},
	{Name: ".nodes_in", Params: "hostlists", Func: (*cluster.Cluster).ResolveHostLists, Cost: chargeHostLists,
		Doc: "The nodes in host lists such as `cpu[116-119]`, without duplicates"},
	{Name: ".partition", Params: "name", Func: (*cluster.Cluster).FindPartition,
		Cost: func(f *Facts, name Value) int { return MeasureSize(name) + len(f.Cluster.Partitions) },
		Doc:  "The partition named `name`, or `nil`"},
	{Name: ".has_module", Params: "name", Func: (*cluster.Cluster).HasModule,
		Cost: func(f *Facts, name Value) int { return MeasureSize(name) * (1 + len(f.Cluster.Modules)/4) },
		Doc:  "Whether `module load` would find `name`"},
	{Name: ".modules_like", Params: "name", Func: (*cluster.Cluster).FindSimilarModules,
		Cost: func(f *Facts, name Value) int { return MeasureSize(name) * (200 + 4*len(f.Cluster.Modules)) },
		Doc:  "The versions of the module that best matches `name`, oldest first"},
	{Name: ".file_system", Params: "path", Func: (*cluster.Cluster).FindFileSystem,
		Doc: "The file system that contains `path`, or `nil`"},

	{Name: ".supports", Params: "set", Func: (*cpu.CPU).Supports,
		Doc: "Whether the CPU is known to support the instruction set `set`"},
	{Name: ".lacks", Params: "other", Func: (*cpu.CPU).ListMissingSets, Cost: FixedCost(50),
		Doc: "The instruction sets that `other` supports and this CPU does not, the most likely to crash a program first"},
	{Name: ".outdoes", Params: "other", Func: (*cpu.CPU).HasMajorSetMissingFrom, Cost: FixedCost(50),
		Doc: "Whether the CPU supports a major instruction set that `other` does not"},

	{Name: ".row", Params: "key", Func: Table.findRow, Cost: FixedCost(60),
		Doc: "The row whose `code`, `name` or one of whose `words` equals `key`, ignoring case, or `nil`"},

	{Name: "amount", Params: "resource, n", Func: units.FormatAmount,
		Doc: "`n` with its unit: `amount(\"memory\", 4096)` is `4G`. The other resources are `\"time\"`, `\"nodes\"`, `\"cpus\"` and `\"gpus\"`"},
	{Name: "common_feature", Params: "kinds, others", Func: cluster.FindDistinguishingFeature, Cost: LinearCost(100),
		Doc: "A feature that selects all of `kinds` and none of `others`, or `\"\"`"},
	{Name: "common_target", Params: "cpus", Func: cpu.FindCommonTarget, Cost: LinearCost(100),
		Doc: "The compiler target whose code runs on all of `cpus`"},
	{Name: "hostlist", Params: "names", Func: hostlist.Compress, Cost: SortCost,
		Doc: "`names` as a compressed host list, such as `cpu[116-119]`"},
	{Name: "nearest", Params: "name, names", Func: findNearestName, Cost: LinearCost(200),
		Doc: "The item of `names` of which `name` is most likely a misspelling, or `\"\"`"},
	{Name: "pad", Params: "digits, width", Func: padWithZeros,
		Doc: "`digits` padded to `width` with leading zeros"},
	{Name: "string", Params: "value", Func: FormatValue,
		Doc: "A number or a list as a string, formatted as by `{{ }}`"},
}

// FindFunction returns the row of Functions with the given name, or nil.
func FindFunction(name string) *Function {
	if i := slices.IndexFunc(Functions, func(function Function) bool { return function.Name == name }); i >= 0 {
		return &Functions[i]
	}
	return nil
}

// ListMethods returns the methods that rules can call on a value of type receiver.
func ListMethods(receiver reflect.Type) []Function {
	return slices.DeleteFunc(slices.Clone(Functions), func(function Function) bool {
		return !function.IsMethod() || !receiver.AssignableTo(reflect.TypeOf(function.Func).In(0))
	})
}

// IsMethod reports whether the function is called on a receiver.
func (f Function) IsMethod() bool { return strings.HasPrefix(f.Name, ".") }

// BareName returns Name without the dot of a method.
func (f Function) BareName() string { return strings.TrimPrefix(f.Name, ".") }

// findNearestName returns "" for a long name, because the edit distance takes quadratic time.
func findNearestName(name string, candidates []string) string {
	const maxNameLength = 100
	if len(name) > maxNameLength {
		return ""
	}
	return spelling.FindNearest(name, candidates)
}

func padWithZeros(digits string, width int) string {
	const maxWidth = 20
	return fmt.Sprintf("%0*s", max(0, min(width, maxWidth)), digits)
}
