package facts

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"
)

// Value is the result of an expression. Its type is known when the rule is compiled, but not to Go.
type Value = any

// Flatten returns the items of value, and of the lists nested in it. A value that is not a list is its only item.
func Flatten(value Value) []Value { return appendFlattened(nil, value) }

func appendFlattened(items []Value, value Value) []Value {
	list := reflect.ValueOf(value)
	if list.Kind() != reflect.Slice {
		return append(items, value)
	}
	for i := range list.Len() {
		items = appendFlattened(items, list.Index(i).Interface())
	}
	return items
}

// FlattenStrings returns the items of Flatten(value) that are strings.
func FlattenStrings(value Value) []string {
	var texts []string
	for _, item := range Flatten(value) {
		if text, isString := item.(string); isString {
			texts = append(texts, text)
		}
	}
	return texts
}

// IsScalarKind reports whether kind is that of a string, a number or a boolean.
func IsScalarKind(kind reflect.Kind) bool {
	return slices.Contains([]reflect.Kind{reflect.String, reflect.Int, reflect.Int64, reflect.Float64, reflect.Bool}, kind)
}

// IsPrintable reports whether value is a scalar or a time.
func IsPrintable(value Value) bool {
	_, isTime := value.(time.Time)
	return isTime || IsScalarKind(reflect.ValueOf(value).Kind())
}

// FormatValue formats the printable items of value as "a, b and c", and omits the others.
func FormatValue(value Value) string {
	var texts []string
	for _, item := range Flatten(value) {
		if IsPrintable(item) {
			texts = append(texts, fmt.Sprint(item))
		}
	}
	if last := len(texts) - 1; last > 0 {
		return strings.Join(texts[:last], ", ") + " and " + texts[last]
	}
	return strings.Join(texts, "")
}

func isNilPointer(value Value) bool {
	v := reflect.ValueOf(value)
	return v.Kind() == reflect.Pointer && v.IsNil()
}
