package facts

import (
	"reflect"
	"slices"

	"whybot/rules/paste"
	"whybot/rules/preflight"
	"whybot/rules/script"
	"whybot/store/cluster"
	"whybot/store/job"
)

// Field is a struct field that rules can read.
type Field struct {
	// Name is the field's `expr` tag.
	Name  string
	Type  reflect.Type
	Index []int
}

// ListFields returns the fields that rules can read of t, a struct or a pointer to one. Other types have none.
func ListFields(t reflect.Type) []Field {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if t.Kind() != reflect.Struct {
		return nil
	}
	var fields []Field
	for _, field := range reflect.VisibleFields(t) {
		if name := field.Tag.Get("expr"); name != "" {
			fields = append(fields, Field{name, field.Type, field.Index})
		}
	}
	return fields
}

var snapshotTypes = []reflect.Type{
	reflect.TypeFor[*cluster.Node](), reflect.TypeFor[*cluster.Kind](), reflect.TypeFor[*cluster.Partition](),
	reflect.TypeFor[*preflight.Verdict](),
}

var evidenceTypes = []reflect.Type{
	reflect.TypeFor[*paste.Hit](), reflect.TypeFor[*job.Record](),
	reflect.TypeFor[*script.Directive](), reflect.TypeFor[*script.Command](), reflect.TypeFor[*script.Module](),
}

// IsEvidenceType reports whether Facts.ResolveHit accepts values of type t.
func IsEvidenceType(t reflect.Type) bool { return slices.Contains(evidenceTypes, t) }

// IsSnapshotType reports whether the fields of t come from the cluster snapshot, which can be out of date.
func IsSnapshotType(t reflect.Type) bool { return slices.Contains(snapshotTypes, t) }
