package paste

import (
	"cmp"
	"regexp"
	"strings"
	"unicode"
)

// logPrefixPattern matches the ranks and timestamps that launchers and loggers put before each output line.
var logPrefixPattern = regexp.MustCompile(`^(?:(?:\d+: |\[rank\d+\]:|\[\d+,\d+\]<std(?:out|err)>:|\[\d+\] |` +
	`\[?\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d[\d.,Z]*\]?)\s*)+`)

// isLogPrefix is a cheap heuristic for whether word, the first of a line, is a rank or a date.
func isLogPrefix(word string) bool {
	rest := strings.TrimLeftFunc(word, unicode.IsDigit)
	return len(rest) < len(word) && rest == ":" || len(word)-len(rest) == len("2026") && strings.HasPrefix(rest, "-")
}

func trimLogPrefixes(line string) string {
	if line == "" || line[0] != '[' && (line[0] < '0' || line[0] > '9') {
		return line
	}
	return line[len(logPrefixPattern.FindString(line)):]
}

const hostGroup = `(?P<host>[A-Za-z][\w-]*(?:\.[\w-]+)*)`

// originFormats are the formats in which a line names its host or rank, the most reliable first.
var originFormats = []struct {
	// literal occurs in every match of pattern, and serves as its prefilter.
	literal string
	pattern *regexp.Regexp
}{
	{"srun: error: ", regexp.MustCompile(`srun: error: (?P<host>\S+): tasks? (?P<rank>[\d,-]+):`)},
	{"mpi_rank_", regexp.MustCompile(`\[` + hostGroup + `:mpi_rank_(?P<rank>\d+)\]`)},
	{" with PID ", regexp.MustCompile(`rank (?P<rank>\d+) with PID \d+ on node ` + hostGroup)},
	{" RUNNING AT ", regexp.MustCompile(`(?:RANK (?P<rank>\d+) )?PID \d+ RUNNING AT ` + hostGroup)},
	{" ON ", regexp.MustCompile(`(?:JOB|STEP) [\w.+]+ ON ` + hostGroup)},
	{"slurmstepd-", regexp.MustCompile(`slurmstepd-` + hostGroup + `:`)},
	{": rank ", regexp.MustCompile(`^` + hostGroup + `: rank (?P<rank>\d+) `)},
	{"@", regexp.MustCompile(`\[(?:mpiexec|proxy:[\d:]+)@` + hostGroup + `\]`)},
	{" [", regexp.MustCompile(hostGroup + `:\d+:\d+ \[\d+\] `)},
	// Loggers write [module:line] in the format of Open MPI's and UCX's [host:pid], so the host name must contain a digit.
	{"[", regexp.MustCompile(`\[(?P<host>[A-Za-z][\w-]*\d[\w-]*(?:(?:\.[\w-]+)*\.[\w-]{3,}|(?:\.[\w-]+){2,})?):\d{3,} *[:\]]`)},
	{": ", regexp.MustCompile(`^(?P<rank>\d+): `)},
	{"[rank", regexp.MustCompile(`\[rank(?P<rank>\d+)\]:`)},
	{"]<std", regexp.MustCompile(`\[\d+,(?P<rank>\d+)\]<std`)},
}

// parseOrigin returns the host and the rank that printed line. Each is "" if line does not name it.
func parseOrigin(line string) (host, rank string) {
	for _, format := range originFormats {
		if strings.Contains(line, format.literal) {
			groups := collectNamedGroups(format.pattern, format.pattern.FindStringSubmatch(line))
			host, rank = cmp.Or(host, groups["host"]), cmp.Or(rank, groups["rank"])
		}
	}
	return host, rank
}

// collectNamedGroups maps the group names of re to their values in match. Of several groups with one name, the first
// non-empty one wins.
func collectNamedGroups(re *regexp.Regexp, match []string) map[string]string {
	if match == nil {
		return nil
	}
	groups := map[string]string{}
	for i, name := range re.SubexpNames() {
		if name != "" {
			groups[name] = cmp.Or(groups[name], match[i])
		}
	}
	return groups
}
