package clusterdir

import (
	"path"
	"regexp"
	"strings"

	"whybot/internal/textfile"
	"whybot/store/scheduler/slurm"
)

var (
	moduleLinePattern = regexp.MustCompile(`^([\w.+@-]+(?:/[\w.+@:-]+)*/?)(?: ?\(.*\)| <.*>)?$`)
	// moduleHeadingPattern matches the heading of a MODULEPATH directory, which Environment Modules may surround with hyphens.
	moduleHeadingPattern = regexp.MustCompile(`^(?:/.*:|-+ .* -+)$`)
)

// startsModuleList reports whether line can be the first that `module -t avail` or `module -t spider` prints.
// A name without a version is too ambiguous, except at the start of a file whose name says that it lists modules.
func startsModuleList(line string, allowsBareName bool) bool {
	return moduleHeadingPattern.MatchString(line) || moduleLinePattern.MatchString(line) && (allowsBareName || strings.Contains(line, "/"))
}

// separateModules splits file into its module lists and the rest, either of which may be blank. A list extends to the next
// output of a Slurm command. Both results keep the name and the line numbers of file.
func separateModules(file textfile.File) (modules, dump textfile.File) {
	var moduleText, dumpText strings.Builder
	isInList, isFirstLine := false, true
	for line := range strings.Lines(file.Text) {
		switch trimmed := strings.TrimSpace(line); {
		case trimmed == "":
		case isInList:
			isInList = moduleLinePattern.MatchString(trimmed) || moduleHeadingPattern.MatchString(trimmed) || !slurm.IsDumpLine(trimmed)
		default: // an indented line continues a value of Slurm's
			isInList = (isFirstLine || strings.HasPrefix(line, trimmed)) && !strings.Contains(trimmed, "=") &&
				startsModuleList(trimmed, isFirstLine && strings.HasPrefix(path.Base(file.Name), "module"))
			isFirstLine = false
		}
		target, other := &dumpText, &moduleText
		if isInList {
			target, other = other, target
		}
		target.WriteString(line)
		other.WriteString("\n")
	}
	return textfile.File{Name: file.Name, Text: moduleText.String()}, textfile.File{Name: file.Name, Text: dumpText.String()}
}

func isBlank(file textfile.File) bool { return strings.TrimSpace(file.Text) == "" }

// IsValidModuleList reports whether file lists at least one module and has no malformed line.
func IsValidModuleList(file textfile.File) bool {
	moduleList, dump := separateModules(file)
	modules, err := parseModules(moduleList)
	return err == nil && len(modules) > 0 && isBlank(dump)
}

func parseModules(file textfile.File) ([]string, error) {
	var modules []string
	for i, line := range strings.Split(file.Text, "\n") {
		line = strings.TrimSpace(line)
		switch match := moduleLinePattern.FindStringSubmatch(line); {
		case line == "" || moduleHeadingPattern.MatchString(line):
		case match == nil:
			return nil, file.Errorf(i+1, "%.60q is not a module name; generate the list with `module -t avail 2>&1`", line)
		case !strings.HasSuffix(match[1], "/"): // Lmod also lists each name without a version
			modules = append(modules, match[1])
		}
	}
	return modules, nil
}
