package console

import (
	"regexp"
	"strconv"
	"strings"
)

// diagnostic is an error or a warning about a rule. Line is 0 if it has no location.
type diagnostic struct {
	Line    int
	Message string
}

var locationPattern = regexp.MustCompile(`^[\w .-]+:(\d+): `)

// parseDiagnostics splits messages of the form `file:line: text`, where text may have several lines.
func parseDiagnostics(messages ...string) (diagnostics []diagnostic) {
	for _, message := range messages {
		for i, line := range strings.Split(message, "\n") {
			switch match := locationPattern.FindStringSubmatch(line); {
			case match != nil:
				lineNumber, _ := strconv.Atoi(match[1])
				diagnostics = append(diagnostics, diagnostic{lineNumber, line[len(match[0]):]})
			case i == 0:
				diagnostics = append(diagnostics, diagnostic{Message: line})
			default:
				diagnostics[len(diagnostics)-1].Message += "\n" + line
			}
		}
	}
	return diagnostics
}
