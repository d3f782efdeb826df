package slurm

import (
	"cmp"
	"slices"
	"strings"
)

// The options that sbatch has in any release since OldestRelease, as name or name/letter.
const (
	optionsWithValue = `
	account/A acctg-freq array/a autocomplete batch bb bbf begin/b chdir/D cluster cluster-constraint
	clusters/M comment constraint/C container container-id container-type context core-spec/S cores-per-socket
	cpu-freq cpus-per-gpu cpus-per-task/c deadline delay-boot dependency/d distribution/m error/e exclude/x
	export export-file extra extra-node-info/B gid gpu-bind gpu-freq gpus/G gpus-per-node gpus-per-socket
	gpus-per-task gres gres-flags hint input/i job-name/J kill-on-invalid-dep kv layout licenses/L
	mail-type mail-user max-pids mcs-label mem mem-bind mem-per-cpu mem-per-gpu mem-update mincpus network
	nodefile/F nodelist/w nodes/N ntasks/n ntasks-per-core ntasks-per-gpu ntasks-per-node ntasks-per-socket
	ntasks-per-tres open-mode output/o partition/p power prefer priority profile qos/q relay-io reservation
	resources runtime segment signal sockets-per-node switches tasks-per-node thread-spec threads-per-core time/t time-min tmp
	tres-bind tres-per-task uid user wait-all-nodes wckey wrap`
	optionsWithOptionalValue = `
	exclusive get-user-env nice no-kill/k oom-kill-step propagate requeue resv-ports`
	optionsWithoutValue = `
	consolidate-segments contiguous external help/h hold/H ignore-pbs no-requeue overcommit/O oversubscribe/s
	parsable quiet/Q reboot spread-job spread-segments stepmgr test-only usage use-min-nodes verbose/v
	version/V wait/W`
)

// aliases maps an option to its canonical name.
var aliases = map[string]string{"tasks-per-node": "ntasks-per-node", "ntasks-per-tres": "ntasks-per-gpu", "cluster": "clusters"}

type valueKind int

const (
	noValue valueKind = iota
	// optionalValue is parsed only in the inline form, as in --exclusive=user.
	optionalValue
	requiredValue
)

// optionSpec describes one sbatch option. The zero value is an unknown option.
type optionSpec struct {
	name, letter string
	value        valueKind
}

func (s optionSpec) canonicalName() string { return cmp.Or(aliases[s.name], s.name) }

var optionSpecs = slices.Concat(
	parseSpecs(optionsWithValue, requiredValue), parseSpecs(optionsWithOptionalValue, optionalValue), parseSpecs(optionsWithoutValue, noValue))

func parseSpecs(table string, value valueKind) []optionSpec {
	var specs []optionSpec
	for entry := range strings.FieldsSeq(table) {
		name, letter, _ := strings.Cut(entry, "/")
		specs = append(specs, optionSpec{name, letter, value})
	}
	return specs
}

func findSpec(predicate func(optionSpec) bool) optionSpec {
	if i := slices.IndexFunc(optionSpecs, predicate); i >= 0 {
		return optionSpecs[i]
	}
	return optionSpec{}
}

func findShortOption(letter string) optionSpec {
	return findSpec(func(s optionSpec) bool { return s.letter == letter })
}

func findSpecByName(name string) optionSpec {
	return findSpec(func(s optionSpec) bool { return s.name == name })
}

// findLongOption returns the option whose name is prefix, or for which prefix is unambiguous in some release, the newest first.
func findLongOption(prefix string) optionSpec {
	if spec := findSpecByName(prefix); spec.name != "" {
		return spec
	}
	for _, change := range slices.Backward(changes) {
		if names := change.release.MatchOptions(prefix); len(names) == 1 {
			return findSpecByName(names[0])
		}
	}
	if names := OldestRelease.MatchOptions(prefix); len(names) == 1 {
		return findSpecByName(names[0])
	}
	return optionSpec{}
}

// MatchOptions returns the long options that prefix abbreviates in r, or only the exact match.
// sbatch accepts prefix if there is exactly one result.
func (r Release) MatchOptions(prefix string) []string {
	var names []string
	for _, spec := range optionSpecs {
		if !strings.HasPrefix(spec.name, prefix) || !r.Has(Feature("--"+spec.name)) {
			continue
		}
		if spec.name == prefix {
			return []string{prefix}
		}
		names = append(names, spec.name)
	}
	return names
}
