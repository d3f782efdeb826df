package job_test

import (
	"testing"

	"whybot/store/job"
)

func TestParseID(t *testing.T) {
	for text, expected := range map[string]struct {
		withoutStep string
		hasStep     bool
	}{
		"4212": {"4212", false}, "4212_7": {"4212_7", false}, "4212+1": {"4212+1", false},
		"4212.0": {"4212", true}, "4212_7.batch": {"4212_7", true},
		"": {}, "0": {}, "1;id": {}, "4212\n": {}, "4212_[1-9]": {}, "-4212": {},
	} {
		id, ok := job.ParseID(text)
		if ok != (expected.withoutStep != "") || id.WithoutStep().String() != expected.withoutStep || id.HasStep() != expected.hasStep {
			t.Errorf("ParseID(%q) = %q, %v; expected %+v", text, id, ok, expected)
		}
	}
}
