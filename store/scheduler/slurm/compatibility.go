package slurm

import (
	"regexp"

	"whybot/store/job"
)

// valueFeatures are the forms of an option's value that require a feature. NewRequest accepts them all.
var valueFeatures = []struct {
	option  string
	pattern *regexp.Regexp
	feature Feature
}{
	{"nodes", regexp.MustCompile(`^\d[\d-]*[,:][\d,:-]+$`), NodeCountList},
	{"gres", regexp.MustCompile(`=`), EqualsBeforeCount},
	{"licenses", regexp.MustCompile(`=`), EqualsBeforeCount},
	{"licenses", regexp.MustCompile(`\|`), LicenseAlternatives},
	{"partition", regexp.MustCompile(`^$`), EmptyPartition},
	{"exclusive", regexp.MustCompile(`^(?i:topo)$`), ExclusiveTopology},
	{"exclusive", regexp.MustCompile(`^(?i:allocation)$`), ExclusiveAllocation},
	{"requeue", regexp.MustCompile(`^(?i:expedite)$`), RequeueMode},
	{"get-user-env", regexp.MustCompile(`.`), UserEnvMode},
	{"signal", regexp.MustCompile(`(?i:PIPE|CHLD)`), PipeAndChildSignals},
}

// FindRequiredFeature returns a feature that the value of option requires and r lacks, or "".
func (r Release) FindRequiredFeature(option job.Option) Feature {
	for _, form := range valueFeatures {
		if form.option == option.Name && !r.Has(form.feature) && form.pattern.MatchString(option.Value) {
			return form.feature
		}
	}
	return ""
}

var gpuGresPattern = regexp.MustCompile(`(?:^|,)(?:gres/)?gpu`)

// FindConflicts returns the pairs of options in request that are mutually exclusive in r but not in every release.
func (r Release) FindConflicts(request *job.Request) []job.ValidationError {
	parser := requestParser{request}
	var conflicts []job.ValidationError
	for _, pair := range []struct {
		first, second string
		isConflict    bool
	}{
		{"exclusive", "oversubscribe", !r.Has(ExclusiveWithOversubscribe)},
		{"gpus-per-node", "gres", !r.Has(GresWithGPUsPerNode) && gpuGresPattern.MatchString(parser.getValue("gres"))},
	} {
		if option, found := parser.findLast(pair.second); pair.isConflict && found && parser.isSet(pair.first) {
			conflicts = append(conflicts, job.ValidationError{Kind: job.KindConflict, Option: option, ConflictingOption: pair.first})
		}
	}
	return conflicts
}
