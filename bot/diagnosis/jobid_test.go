package diagnosis_test

import (
	"testing"

	"whybot/bot/diagnosis"
	"whybot/rules"
)

func TestFindJobID(t *testing.T) {
	for line, expected := range map[string]string{
		"*** JOB 4212 ON cpu077 CANCELLED":            "4212",
		"*** STEP 4212.0 ON cpu077 CANCELLED":         "4212",
		"1 oom_kill event in StepId=4212.batch.":      "4212",
		"JobId=4212 JobState=NODE_FAIL":               "4212",
		"Step 25000: constraints cannot be satisfied": "",
		"the loss is NaN at step 1200.":               "",
	} {
		if actual := diagnosis.FindJobID(&rules.Finding{Evidence: []rules.Quote{{Text: line}}}); actual != expected {
			t.Errorf("%s: got %q, expected %q", line, actual, expected)
		}
	}
}
