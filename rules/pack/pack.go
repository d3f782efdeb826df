// Package pack embeds the built-in rules: one directory per family, and one file per topic. It also embeds
// the lookup tables (tables/), the values that all rules share (common.yaml), the list of causes (causes.tsv),
// the patterns of likely error lines (suspects.yaml), and the generated index of the rules (index.txt).
package pack

//go:generate go run ../internal/generate

import (
	"embed"
	"io/fs"
	"path"
	"strings"

	"whybot/internal/textfile"
)

//go:embed causes.tsv *.yaml */*.yaml
var embedded embed.FS

//go:embed index.txt
var indexText string

// Files are the source files of the pack, and its index.
type Files struct {
	Rules []textfile.File
	// Tables maps a table's name to its file.
	Tables                          map[string]textfile.File
	Common, Causes, Suspects, Index textfile.File
}

// Read returns the embedded files. Their names are relative to the root of the repository.
func Read() (Files, error) {
	const directory = "rules/pack/"
	files := Files{Tables: map[string]textfile.File{}, Index: textfile.File{Name: directory + "index.txt", Text: indexText}}
	err := fs.WalkDir(embedded, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := fs.ReadFile(embedded, name)
		switch file := (textfile.File{Name: directory + name, Text: string(text)}); {
		case name == "common.yaml":
			files.Common = file
		case name == "causes.tsv":
			files.Causes = file
		case name == "suspects.yaml":
			files.Suspects = file
		case path.Dir(name) == "tables":
			files.Tables[strings.TrimSuffix(entry.Name(), ".yaml")] = file
		default:
			files.Rules = append(files.Rules, file)
		}
		return err
	})
	return files, err
}
