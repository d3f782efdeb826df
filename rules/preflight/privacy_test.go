package preflight_test

import (
	"os"
	"strings"
	"testing"

	"whybot/rules/script"
	"whybot/store/cluster"
)

func TestViewReportsUncheckedParentAccounts(t *testing.T) {
	c := loadCluster(t, os.DirFS("testdata/releases/heron-25.05"), "heron") // its associations lack ParentName
	for user, directives := range map[string]string{"bob": "-p nobio", "alice": "-p cpu -n 600"} {
		view := c.NewView(cluster.Audience{User: user})
		verdict := checkScript(view, user, script.ParseFile("#!/bin/bash\n#SBATCH "+directives+"\n./solver\n"))
		if unchecked := strings.Join(verdict.Unchecked, "; "); !strings.Contains(unchecked, "parent accounts") {
			t.Errorf("%s, %s: unchecked %q, problems %+v", user, directives, unchecked, verdict.Problems)
		}
	}
}
