package facts_test

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"whybot/internal/textfile"
	"whybot/internal/yamlfile"
	"whybot/rules/expression"
	"whybot/rules/facts"
	"whybot/rules/pack"
	"whybot/rules/scan"
)

var update = flag.Bool("update", false, "regenerate docs/reference.md")

const referenceHeader = "# Reference\n\n" +
	"Everything that a [rule's](rules.md) expressions can read and call. Times are in minutes and memory is in MB; zero means\n" +
	"unspecified or unlimited. `go test ./rules/facts -update` generates this page from `functions.go` and `fields.yaml` in `rules/facts`.\n"

// referenceWriter generates the reference, with one section for each type that rules can reach.
type referenceWriter struct {
	t    *testing.T
	page strings.Builder
	// fieldDocs holds the sections of fields.yaml by type name.
	fieldDocs map[string]yamlfile.Value
	// linkedTypes are the structs that formatType has linked to, each of which needs a section.
	linkedTypes []reflect.Type
}

func (w *referenceWriter) formatType(t reflect.Type) string {
	switch {
	case t == reflect.TypeFor[time.Time]():
		return "[time](https://expr-lang.org/docs/language-definition#date-functions)"
	case t == reflect.TypeFor[*scan.Pattern]():
		return "patterns"
	case t.Kind() == reflect.Pointer:
		return w.formatType(t.Elem())
	case t.Kind() == reflect.Slice:
		return "list of " + w.formatType(t.Elem())
	case t.Kind() == reflect.Map:
		return "map of " + w.formatType(t.Elem())
	case t.Kind() == reflect.Struct:
		if !slices.Contains(w.linkedTypes, t) {
			w.linkedTypes = append(w.linkedTypes, t)
		}
		return fmt.Sprintf("[%s](#%s)", t.Name(), strings.ToLower(t.Name()))
	case t.Kind() == reflect.Interface:
		return "any"
	default:
		return t.Kind().String()
	}
}

func (w *referenceWriter) writeHeading(title, note string) {
	fmt.Fprintf(&w.page, "\n## %s\n\n%s| Name | Type | Description |\n|---|---|---|\n", title, note)
}

func (w *referenceWriter) writeRow(name, typeName, doc string) {
	if doc == "" {
		w.t.Errorf("%s has no description", name)
	}
	fmt.Fprintf(&w.page, "| `%s` | %s | %s |\n", name, typeName, strings.ReplaceAll(doc, "|", `\|`))
}

func (w *referenceWriter) writeFunction(function facts.Function) {
	signature := reflect.TypeOf(function.Func)
	var paramTypes []string
	for param := range signature.Ins() {
		paramTypes = append(paramTypes, w.formatType(param))
	}
	if function.IsMethod() {
		paramTypes = paramTypes[1:]
	}
	if nameCount := len(strings.FieldsFunc(function.Params, func(r rune) bool { return r == ',' })); nameCount != len(paramTypes) {
		w.t.Errorf("%s: Params names %d parameters, but Func takes %d", function.Name, nameCount, len(paramTypes))
	}
	w.writeRow(function.BareName()+"("+function.Params+")", strings.Join(paramTypes, ", ")+" → "+w.formatType(signature.Out(0)), function.Doc)
}

// writeFields writes the fields of t in the order of fields.yaml, which must describe exactly those.
func (w *referenceWriter) writeFields(t reflect.Type) {
	typeNames := map[string]string{}
	for _, field := range facts.ListFields(t) {
		typeNames[field.Name] = w.formatType(field.Type)
	}
	if section, exists := w.fieldDocs[t.Name()]; exists {
		for name, doc := range section.Entries() {
			if typeNames[name] == "" {
				w.t.Errorf("fields.yaml: %s has no field %s", t.Name(), name)
			}
			w.writeRow(name, typeNames[name], doc.Text())
			delete(typeNames, name)
		}
	}
	if len(typeNames) > 0 {
		w.t.Errorf("fields.yaml: %s does not describe %v", t.Name(), slices.Sorted(maps.Keys(typeNames)))
	}
}

func (w *referenceWriter) writeStruct(t reflect.Type) {
	methods, note := append(facts.ListMethods(t), facts.ListMethods(reflect.PointerTo(t))...), ""
	if t == reflect.TypeFor[facts.Script]() {
		note = "A script also has the methods of [Text](#text).\n\n"
		methods = slices.DeleteFunc(methods, func(method facts.Function) bool {
			return reflect.TypeFor[*facts.Text]().AssignableTo(reflect.TypeOf(method.Func).In(0))
		})
	}
	w.writeHeading(t.Name(), note)
	w.writeFields(t)
	for _, method := range methods {
		w.writeFunction(method)
	}
}

var commentedKey = regexp.MustCompile(`(?m)^# (.*)\.\n(\w+):`)

// writeLibrary describes each common value and table by its comment in the pack.
func (w *referenceWriter) writeLibrary() {
	files, err := pack.Read()
	if err != nil {
		w.t.Fatal(err)
	}
	library, err := expression.NewLibrary(nil, files.Common, nil)
	if err != nil {
		w.t.Fatal(err)
	}
	w.writeHeading("Common values and tables", "These are defined in `rules/pack`.\n\n")
	docs := map[string]string{}
	for _, match := range commentedKey.FindAllStringSubmatch(files.Common.Text, -1) {
		docs[match[2]] = match[1]
	}
	for _, name := range slices.Sorted(maps.Keys(maps.Collect(yamlfile.Parse(files.Common).Entries()))) {
		w.writeRow("common."+name, w.formatType(library.Common(name).Type()), docs[name])
	}
	for _, name := range slices.Sorted(maps.Keys(files.Tables)) {
		comment, _, _ := strings.Cut(files.Tables[name].Text, "\n")
		firstSentence, _, _ := strings.Cut(strings.TrimPrefix(comment, "# ")+" ", ". ")
		w.writeRow("tables."+name, w.formatType(reflect.TypeFor[facts.Table]()), firstSentence)
	}
}

func (w *referenceWriter) writeGlobalFunctions() {
	w.writeHeading("Functions", "Rules can also call these [builtins of expr](https://expr-lang.org/docs/language-definition): `"+
		strings.Join(expression.AllowedBuiltins, "`, `")+"`.\n\n")
	for _, function := range facts.Functions {
		if !function.IsMethod() {
			w.writeFunction(function)
		}
	}
}

func TestReferenceIsUpToDate(t *testing.T) {
	const path = "../../docs/reference.md"
	fieldsFile, err := textfile.Open("fields.yaml")
	if err != nil {
		t.Fatal(err)
	}
	root := yamlfile.Parse(fieldsFile)
	w := &referenceWriter{t: t, fieldDocs: maps.Collect(root.Entries())}
	w.page.WriteString(referenceHeader)
	w.writeStruct(reflect.TypeFor[facts.Facts]())
	w.writeLibrary()
	w.writeGlobalFunctions()
	for i := 0; i < len(w.linkedTypes); i++ { // writeStruct appends to linkedTypes.
		w.writeStruct(w.linkedTypes[i])
	}
	if err := root.Err(); err != nil {
		t.Fatal(err)
	}
	if *update {
		if err := os.WriteFile(path, []byte(w.page.String()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if actual, err := os.ReadFile(path); err != nil || string(actual) != w.page.String() {
		t.Errorf("%s is out of date (read error: %v); run go test ./rules/facts -update", path, err)
	}
}

func TestFunctionNamesAreUnique(t *testing.T) {
	for i, function := range facts.Functions {
		if facts.FindFunction(function.Name) != &facts.Functions[i] {
			t.Errorf("%s has more than one row in Functions", function.Name)
		}
	}
}
