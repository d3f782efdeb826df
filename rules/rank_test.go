package rules_test

import (
	"testing"
	"time"

	"whybot/internal/textfile"
	"whybot/rules"
	"whybot/rules/paste"
)

func TestRefusalOutranksWaitsAndNotices(t *testing.T) {
	t.Parallel()
	yggdrasil, beforeMaintenance := readSampleSites(t)["yggdrasil"].cluster, time.Date(2030, 3, 2, 8, 0, 0, 0, time.UTC)
	const longJob = "#SBATCH -t 3-0\n#SBATCH -p public-cpu\n./a\n"
	for text, expected := range map[string]string{
		longJob:                                 "time-runs-into-maintenance",
		"#SBATCH -t 3-0\n#SBATCH -p shared-cpu": "request-over-limit",
		"#SBATCH -t 3-0 -p shared-cpu\nset -e\n#SBATCH -J x":                                   "request-over-limit",
		"#SBATCH -t 1:00:00\nset -e\n#SBATCH -p shared-cpu":                                    "directive-ignored",
		longJob + "sbatch: error: Batch job submission failed: Requested power is not offered": "submit-refused",
		longJob + "srun: error: cpu007: task 0: Segmentation fault":                            "segmentation-fault",
		"#SBATCH -t 3-0\n#SBATCH -p public-cpu\n#SBATCH -w cpu116":                             "request-not-allowed",
		"#SBATCH -w cpu077\n#SBATCH -p shared-cpu\n#SBATCH -L nosuch":                          "name-not-on-cluster",
		"#SBATCH --mem=16\n#SBATCH -p shared-cpu\nsbatch: error: Jobs here need a project":     "submit-command-failed",
	} {
		input := rules.Input{Paste: paste.Parse(textfile.File{Text: "#!/bin/bash\n" + text}), Cluster: yggdrasil, Now: beforeMaintenance}
		if top := loadBuiltin(t).Diagnose(input).Findings[0]; top.Rule != expected {
			t.Errorf("%q: the top finding is %s, expected %s", text, top.Rule, expected)
		}
	}
}
