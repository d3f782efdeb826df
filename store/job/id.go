package job

import (
	"regexp"
	"strings"
)

// ID is a validated job id with an optional array index or heterogeneous component, and an optional step.
// It contains no shell metacharacters. The zero value identifies no job.
type ID struct{ text string }

var idPattern = regexp.MustCompile(`^[1-9]\d{0,9}(?:[_+]\d{1,9})?(?:\.(?:\d{1,9}|batch|extern|interactive))?$`)

// ParseID validates text, such as "4212", "4212_7" or "4212.0". It is the only constructor of ID.
func ParseID(text string) (id ID, ok bool) {
	if !idPattern.MatchString(text) {
		return ID{}, false
	}
	return ID{text}, true
}

func (id ID) String() string { return id.text }

// HasStep reports whether id identifies one step of a job.
func (id ID) HasStep() bool { return strings.Contains(id.text, ".") }

// WithoutStep returns the id of the job or array task that id belongs to.
func (id ID) WithoutStep() ID {
	text, _, _ := strings.Cut(id.text, ".")
	return ID{text}
}
