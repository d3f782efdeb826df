package yamlfile

import (
	"maps"
	"slices"

	"github.com/goccy/go-yaml/ast"
)

// equalValues reports whether a and b have the same content, regardless of layout.
func equalValues(a, b Value) bool {
	switch {
	case a.IsMap() || b.IsMap():
		return a.IsMap() && b.IsMap() && maps.EqualFunc(maps.Collect(a.Entries()), maps.Collect(b.Entries()), equalValues)
	case a.isList() || b.isList():
		return a.isList() && b.isList() && slices.EqualFunc(a.List(), b.List(), equalValues)
	default:
		return a.IsPresent() == b.IsPresent() && a.Text() == b.Text()
	}
}

// equalExceptKey reports whether the maps a and b are equal, ignoring key.
func equalExceptKey(key string, a, b Value) bool {
	first, second := maps.Collect(a.Entries()), maps.Collect(b.Entries())
	delete(first, key)
	delete(second, key)
	return maps.EqualFunc(first, second, equalValues)
}

func (v Value) lookupKey(key string) Value { return maps.Collect(v.Entries())[key] }

func (v Value) isList() bool {
	_, isList := v.node.(*ast.SequenceNode)
	return isList
}
