package rules

import (
	"fmt"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"whybot/internal/textfile"
	"whybot/rules/facts"
	"whybot/rules/pack"
	"whybot/rules/paste"
	"whybot/store/cluster"
	"whybot/store/clusterdir"
)

// LoadPackLazily exports loadPackLazily to the external tests.
var LoadPackLazily = loadPackLazily

// ReadPack returns the embedded pack.
func ReadPack(t testing.TB) pack.Files {
	t.Helper()
	files, err := pack.Read()
	if err != nil {
		t.Fatal(err)
	}
	return files
}

var compilePackOnce = sync.OnceValues(func() (*Set, error) {
	files, err := pack.Read()
	if err != nil {
		return nil, err
	}
	return CompilePack(files)
})

// CompileEagerSet returns the built-in rules compiled without the index, so that each is evaluated on every paste.
func CompileEagerSet(t testing.TB) *Set {
	t.Helper()
	set, err := compilePackOnce()
	if err != nil {
		t.Fatal(err)
	}
	return set
}

// newLargeCluster returns a cluster with 5,000 modules and 20,000 nodes, of which every fiftieth has an older CPU.
func newLargeCluster(t *testing.T) *cluster.Cluster {
	t.Helper()
	var nodes strings.Builder
	for i := range 20_000 {
		fmt.Fprintf(&nodes, "NodeName=n%d CoresPerSocket=18\n   CPUTot=36\n   AvailableFeatures=%s\n   RealMemory=187000 Sockets=2\n"+
			"   State=IDLE ThreadsPerCore=1\n   Partitions=batch\n\n", i, choose(i%50 == 7, "haswell", "skylake"))
	}
	files, err := clusterdir.Read(fstest.MapFS{
		"nodes":      {Data: []byte(nodes.String())},
		"partitions": {Data: []byte("PartitionName=batch\n   Default=YES MaxNodes=4096 MaxTime=12:00:00 State=UP\n   Nodes=n[0-19999]\n")},
	})
	if err != nil {
		t.Fatal(err)
	}
	c, _, err := files.BuildCluster("large")
	if err != nil {
		t.Fatal(err)
	}
	for i := range 5000 {
		c.Modules = append(c.Modules, fmt.Sprintf("tool%d/1.0", i))
	}
	return c
}

func TestBuiltinRulesUseAtMostAnEighthOfStepBudget(t *testing.T) {
	t.Parallel()
	set, large := CompileEagerSet(t), newLargeCluster(t)
	checkStepCounts := func(rules []*Rule, text string) {
		input := Input{Paste: paste.Parse(textfile.File{Text: text}), Cluster: large}
		f := set.selectActiveRules(input).buildFacts(input)
		for _, rule := range rules {
			if _, err := rule.run(f, nil); err != nil || f.StepCount() > facts.MaxSteps/8 {
				t.Errorf("%s takes %d steps (%v) on %.60q", rule.ID, f.StepCount(), err, text)
			}
		}
	}
	liveRules := set.selectActiveRules(Input{Cluster: large}).liveRules
	for _, rule := range liveRules {
		if rule.match == nil { // a rule with `match` evaluates only one hit
			checkStepCounts([]*Rule{rule}, strings.Repeat(rule.Examples[0].Paste+"\n", facts.MaxHits))
		}
	}
	var crashes, script strings.Builder
	script.WriteString("#!/bin/bash\n#SBATCH -N 5000 -t 2-0 --mem=500G --exclude=n[0-9999]\n")
	for i := range 400 {
		fmt.Fprintf(&crashes, "srun: error: n%d: task 0: Illegal instruction\n", 50*i+7)
		fmt.Fprintf(&script, "module load tool%d\nsrun ./solver %[1]d\n", i%30)
	}
	checkStepCounts(liveRules, crashes.String())
	checkStepCounts(liveRules, "srun: error: n[0-19999]: tasks 0-19999: Illegal instruction")
	checkStepCounts(liveRules, script.String())
}
