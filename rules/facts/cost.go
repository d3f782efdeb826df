package facts

import (
	"reflect"
	"strings"

	"whybot/store/hostlist"
)

// BytesPerStep is the length of text that counts as one step.
const BytesPerStep = 8

// CostFunc returns the number of steps that an operation takes for one operand.
type CostFunc func(f *Facts, operand Value) int

// FixedCost returns a cost of stepCount for any operand.
func FixedCost(stepCount int) CostFunc { return func(*Facts, Value) int { return stepCount } }

// LinearCost returns a cost of factor times the operand's size.
func LinearCost(factor int) CostFunc {
	return func(_ *Facts, operand Value) int { return factor * MeasureSize(operand) }
}

// SortCost is the cost of sorting an operand, which visits each item about eight times.
var SortCost = LinearCost(8)

// MeasureSize returns the number of steps that a traversal of value takes. It stops counting above MaxSteps,
// because nested lists that share their items can be exponentially larger than their memory.
func MeasureSize(value Value) int {
	switch v := value.(type) {
	case nil, bool, int:
		return 1
	case string:
		return 1 + len(v)/BytesPerStep
	default:
		return measureSizeUpTo(reflect.ValueOf(value), MaxSteps)
	}
}

func measureSizeUpTo(v reflect.Value, limit int) int {
	size := 1
	switch v.Kind() {
	case reflect.Interface:
		return measureSizeUpTo(v.Elem(), limit)
	case reflect.String:
		size += v.Len() / BytesPerStep
	case reflect.Slice:
		for i := 0; i < v.Len() && size <= limit; i++ {
			size += measureSizeUpTo(v.Index(i), limit-size)
		}
	case reflect.Map:
		for entries := v.MapRange(); size <= limit && entries.Next(); {
			size += measureSizeUpTo(entries.Key(), limit-size) + measureSizeUpTo(entries.Value(), limit-size)
		}
	}
	return size
}

func estimateScriptLookupCost(f *Facts, name Value) int {
	return MeasureSize(name) + (len(f.Script.Commands)+len(f.Script.Directives)+len(f.Script.Modules))/2
}

// chargeHostLists consumes the budget itself and returns 0, because the cost of hostLists is known only
// once they are expanded.
func chargeHostLists(f *Facts, hostLists Value) int {
	if !f.ConsumeBudget(MeasureSize(hostLists)) {
		return 0
	}
	for _, hostList := range FlattenStrings(hostLists) {
		f.ExpandHostList(hostList)
	}
	return 0
}

// ExpandHostList returns the names in hostList, and charges them to the rule's budget.
func (f *Facts) ExpandHostList(hostList string) []string {
	const stepsPerHost = 4
	if f.StepCount() > MaxSteps {
		return nil
	}
	hosts, err := hostlist.Expand(hostList)
	f.ConsumeBudget(stepsPerHost * len(hosts))
	if err != nil && strings.Contains(hostList, "]") { // The expansion may have reached the limit before it failed.
		f.ConsumeBudget(stepsPerHost * hostlist.MaxHostCount)
	}
	return hosts
}
