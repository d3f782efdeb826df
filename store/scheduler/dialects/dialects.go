// Package dialects is the registry of scheduler dialects.
package dialects

import (
	"strings"

	"whybot/store/scheduler"
	"whybot/store/scheduler/lsf"
	"whybot/store/scheduler/pbs"
	"whybot/store/scheduler/sge"
	"whybot/store/scheduler/slurm"
)

// Default is the dialect of a cluster or a script that names no scheduler.
var Default scheduler.Dialect = slurm.Dialect{}

var registry = []scheduler.Dialect{Default, pbs.Dialect, sge.Dialect, lsf.Dialect}

// ListNames returns the names of all dialects, starting with that of Default.
func ListNames() []string {
	names := make([]string, len(registry))
	for i, dialect := range registry {
		names[i] = dialect.Name()
	}
	return names
}

// Resolve returns the dialect called name, or Default if there is none.
func Resolve(name string) scheduler.Dialect {
	for _, dialect := range registry {
		if dialect.Name() == name {
			return dialect
		}
	}
	return Default
}

// MatchPrefix returns the dialect whose directive prefix starts line, after any indentation, and the text after that prefix.
// dialect is nil if no prefix matches.
func MatchPrefix(line string) (dialect scheduler.Dialect, rest string) {
	if line = strings.TrimLeft(line, " \t"); !strings.HasPrefix(line, "#") {
		return nil, ""
	}
	for _, dialect := range registry {
		for _, prefix := range dialect.Syntax().Prefixes {
			if rest, found := strings.CutPrefix(line, prefix); found {
				return dialect, rest
			}
		}
	}
	return nil, ""
}
