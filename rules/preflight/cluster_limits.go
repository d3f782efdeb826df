package preflight

import (
	"maps"
	"slices"

	"whybot/store/cluster"
	"whybot/store/scheduler/slurm"
)

// gpuTrackingOptions are the options that Slurm accepts only if cluster.Config.TracksGPUs is true.
var gpuTrackingOptions = []string{"gpus", "gpus-per-task", "gpus-per-socket", "cpus-per-gpu", "mem-per-gpu"}

// checkClusterWide finds the problems that the controller reports in every partition.
func (s *submission) checkClusterWide() []*Problem {
	return append(s.checkNames(), s.checkClusterLimits()...)
}

// checkClusterLimits checks the request against MaxArraySize, the license counts and the options that the select plugin supports.
func (s *submission) checkClusterLimits() []*Problem {
	config, request := &s.cluster.Config, s.request
	if !config.IsImported {
		return nil
	}
	var problems []*Problem
	addOverLimit := func(resource cluster.Resource, option string, requested, limit int) {
		problems = append(problems, &Problem{
			Kind: KindOverLimit, Refused: true, Owner: OwnerCluster, Name: s.cluster.Title, Resource: resource, Scope: ScopeJob,
			Requested: requested, Limit: limit, Options: []string{option},
		})
	}
	if request.ArrayTaskCount > 0 && request.MaxArrayIndex >= config.MaxArraySize {
		addOverLimit(ResourceArrayIndex, "array", request.MaxArrayIndex, config.MaxArraySize-1)
	}
	for _, name := range slices.Sorted(maps.Keys(request.Licenses)) {
		total, exists := config.Licenses[name]
		if exists && request.Licenses[name] > total && !hasParameter(s.cluster, parameterAllowZeroLicenses) {
			addOverLimit(name+" licences", "licenses", request.Licenses[name], total)
		}
	}
	for _, option := range request.Options {
		isIgnored := s.release.Has(slurm.GPUOptionsUnderLinear) && option.Name != "gpus-per-task"
		if !config.TracksGPUs && slices.Contains(gpuTrackingOptions, option.Name) && !isIgnored {
			problems = append(problems, &Problem{
				Kind: KindNotAllowed, Refused: true, Owner: OwnerOption, Name: option.RawName, Other: s.cluster.Title, Options: []string{option.Name},
			})
		}
	}
	return problems
}
