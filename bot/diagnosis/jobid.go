package diagnosis

import (
	"cmp"
	"regexp"

	"whybot/rules"
)

// jobIDPattern requires the dot of a step id, to exclude the step numbers of a simulation.
var jobIDPattern = regexp.MustCompile(`(?i)\bjob(?: ?id)?[ =:]+(\d{3,})|\bstep(?:id)?[ =](\d{3,})\.\w`)

// FindJobID returns the id of the first job that the findings' evidence names, or "".
func FindJobID(findings ...*rules.Finding) string {
	for _, f := range findings {
		for _, quote := range f.Evidence {
			if match := jobIDPattern.FindStringSubmatch(quote.Text); match != nil {
				return cmp.Or(match[1], match[2])
			}
		}
	}
	return ""
}
