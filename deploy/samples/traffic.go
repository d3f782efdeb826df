package samples

import (
	_ "embed"
	"strconv"

	"whybot/internal/textfile"
	"whybot/internal/yamlfile"
)

// Rules is the demo's initial stored rules. The errors that they match are fictional.
//
//go:embed rules.yaml
var Rules string

//go:embed traffic.yaml
var traffic string

// Failure is a paste in the demo's generated traffic.
type Failure struct {
	Paste string
	// WeeklyCount is the number of pastes per week. SolvedPercent is the share of "That solved it" votes, or 0 if no rule answers.
	WeeklyCount, SolvedPercent int
}

// LoadTraffic returns the failures of a typical week.
func LoadTraffic() ([]Failure, error) {
	var failures []Failure
	root := yamlfile.Parse(textfile.File{Name: "traffic.yaml", Text: traffic})
	for _, item := range root.List() {
		fields := item.Fields("paste", "weekly", "solved")
		weekly, _ := strconv.Atoi(fields["weekly"].Text())
		solved, _ := strconv.Atoi(fields["solved"].Text())
		failures = append(failures, Failure{fields["paste"].Text(), weekly, solved})
	}
	return failures, root.Err()
}
