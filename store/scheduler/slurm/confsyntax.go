package slurm

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"whybot/internal/textfile"
)

var (
	// confFieldPattern captures a key and its value. Slurm allows spaces around "=", and operators such as "+=".
	confFieldPattern   = regexp.MustCompile(`([\w.]+)\s*[-*+/]?=\s*((?:"[^"]*"|\S)*)`)
	confCommentPattern = regexp.MustCompile(`(^|[^\\])#.*`)
	includePattern     = regexp.MustCompile(`(?i)^include\s+"?([^\s"]+)`)
	// secretKeyPattern matches the settings whose value is a credential, or may contain one.
	secretKeyPattern = regexp.MustCompile(`(?i)pass(?:word|wd)?$|secret|token|^JobComp(?:Loc|Params)$|StorageParameters$`)
)

// sourceMarker starts a line of the result of ResolveIncludes that has the line number and the file name of the next line.
const sourceMarker = "#source "

// confLine is a logical line of a configuration file, without comments and with its continuation lines joined.
type confLine struct {
	number int
	text   string
}

func splitConfLines(text string) (lines []confLine) {
	var joined strings.Builder
	lineNumber, firstLineNumber := 0, 0
	for line := range strings.Lines(text + "\n\n") { // the empty line ends a continuation at the end of text
		lineNumber++
		line, isContinued := strings.CutSuffix(strings.TrimRight(confCommentPattern.ReplaceAllString(line, "$1"), " \t\r\n"), `\`)
		joined.WriteString(line)
		if firstLineNumber = cmp.Or(firstLineNumber, lineNumber); isContinued {
			continue
		}
		if trimmed := strings.TrimSpace(joined.String()); trimmed != "" {
			lines = append(lines, confLine{firstLineNumber, trimmed})
		}
		joined.Reset()
		firstLineNumber = 0
	}
	return lines
}

func (line confLine) parseFields() (fields []field) {
	for _, match := range confFieldPattern.FindAllStringSubmatch(line.text, -1) {
		fields = append(fields, field{match[1], strings.TrimSpace(strings.ReplaceAll(match[2], `"`, "")), line.number})
	}
	return fields
}

// parseConfLines returns one record per logical line of text that has a setting.
func parseConfLines(text string) (records []*record) {
	for _, line := range splitConfLines(text) {
		if fields := line.parseFields(); len(fields) > 0 {
			records = append(records, &record{line: line.number, fields: fields})
		}
	}
	return records
}

// ResolveIncludes returns the slurm.conf conf with the files of fsys that it includes inserted, and without comments and
// secrets. It returns an error if an included file is missing.
func ResolveIncludes(fsys fs.FS, conf textfile.File) (resolved textfile.File, includedNames []string, err error) {
	resolver := includeResolver{fsys: fsys}
	err = resolver.appendFile(conf, []string{conf.Name})
	return textfile.File{Name: conf.Name, Text: resolver.text.String()}, resolver.includedNames, err
}

// maxIncludeCount bounds the work on files that include each other several times.
const maxIncludeCount = 10000

type includeResolver struct {
	fsys          fs.FS
	text          strings.Builder
	clusterName   string
	includedNames []string
}

// appendFile appends the settings of file to r.text. ancestors are the names of file and of the files that include it.
func (r *includeResolver) appendFile(file textfile.File, ancestors []string) error {
	for _, line := range splitConfLines(file.Text) {
		match := includePattern.FindStringSubmatch(line.text)
		if match == nil {
			r.appendSettings(file.Name, line)
			continue
		}
		name := strings.ReplaceAll(match[1], "%c", r.clusterName)
		if strings.Contains(name, "*") { // Slurm does not expand a glob, and skips the line.
			continue
		}
		included, err := r.openIncludedFile(name, ancestors)
		if err != nil {
			return file.Errorf(line.number, "Include %s: %w", name, err)
		}
		if err := r.appendFile(included, append(slices.Clone(ancestors), included.Name)); err != nil {
			return err
		}
	}
	return nil
}

func (r *includeResolver) appendSettings(fileName string, line confLine) {
	fmt.Fprintf(&r.text, "%s%d %q\n", sourceMarker, line.number, fileName)
	for _, f := range line.parseFields() {
		if strings.EqualFold(f.key, "ClusterName") {
			r.clusterName = strings.ToLower(f.value)
		}
		if !secretKeyPattern.MatchString(f.key) {
			r.text.WriteString(f.key + `="` + f.value + `" `)
		}
	}
	r.text.WriteString("\n")
}

// openIncludedFile opens the longest suffix of the path name that exists, since r.fsys may be a copy of the site's directory.
func (r *includeResolver) openIncludedFile(name string, ancestors []string) (textfile.File, error) {
	if len(r.includedNames) >= maxIncludeCount || r.text.Len() > textfile.MaxSize {
		return textfile.File{}, fmt.Errorf("the configuration exceeds %d included files or %d MiB", maxIncludeCount, textfile.MaxSize>>20)
	}
	for suffix := path.Clean(name); suffix != ""; _, suffix, _ = strings.Cut(suffix, "/") {
		if slices.Contains(ancestors, suffix) {
			return textfile.File{}, errors.New("the file includes itself")
		}
		if _, statErr := fs.Stat(r.fsys, suffix); statErr == nil {
			r.includedNames = append(r.includedNames, suffix)
			return textfile.OpenFS(r.fsys, suffix)
		}
	}
	return textfile.File{}, errors.New("the file is not in the directory; copy it there")
}

// locateConfError prefixes lineErr with its position in the file from which ResolveIncludes copied the line, or else in conf.
func locateConfError(conf textfile.File, lineErr *lineError) error {
	if lines := strings.Split(conf.Text, "\n"); lineErr.line >= 2 && lineErr.line <= len(lines) {
		source, isMarked := strings.CutPrefix(lines[lineErr.line-2], sourceMarker)
		numberText, quotedName, _ := strings.Cut(source, " ")
		lineNumber, _ := strconv.Atoi(numberText)
		if name, err := strconv.Unquote(quotedName); isMarked && err == nil {
			return textfile.File{Name: name}.Errorf(lineNumber, "%w", lineErr.err)
		}
	}
	return conf.Errorf(lineErr.line, "%w", lineErr.err)
}

var printedSettingPattern = regexp.MustCompile(`(?m)^[ \t]*(\w+) +=.*`)

// RemoveSecrets empties the lines of dump on which `scontrol show config` or `sacctmgr show config` prints a credential.
func RemoveSecrets(dump string) string {
	if !strings.Contains(dump, " =") {
		return dump
	}
	return printedSettingPattern.ReplaceAllStringFunc(dump, func(line string) string {
		if secretKeyPattern.MatchString(strings.Fields(line)[0]) {
			return ""
		}
		return line
	})
}
