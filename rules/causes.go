package rules

import (
	"slices"
	"strings"

	"whybot/internal/textfile"
)

// causeDefaults are the values of `blames` and, for symptoms, `needs` that apply when a rule omits those keys.
type causeDefaults struct {
	blames       Blame
	symptomNeeds Need
}

// readCauses parses causes.tsv: a header row, then one row per cause with its name, its two defaults and its meaning.
func readCauses(file textfile.File) (map[string]causeDefaults, error) {
	causes := map[string]causeDefaults{}
	for i, line := range slices.Collect(strings.Lines(file.Text))[1:] {
		cells := strings.Split(line, "\t")
		if len(cells) != 4 || !slices.Contains(blames, Blame(cells[1])) || !slices.Contains(needs, Need(cells[2])) {
			return nil, file.Errorf(i+2, "expected 4 tab-separated columns: cause, one of %v, one of %v, meaning", blames, needs)
		}
		causes[cells[0]] = causeDefaults{Blame(cells[1]), Need(cells[2])}
	}
	return causes, nil
}
