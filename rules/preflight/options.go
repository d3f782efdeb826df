package preflight

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"whybot/internal/spelling"
	"whybot/store/job"
	"whybot/store/scheduler/slurm"
)

// checkOptions finds the errors that sbatch reports before it contacts the controller.
func (s *submission) checkOptions() []*Problem {
	var problems []*Problem
	for _, invalid := range slices.Concat(s.request.ValidationErrors, s.release.FindConflicts(s.request)) {
		// sbatch accepts CR line endings, but the job cannot execute its interpreter.
		isRefused := invalid.Kind != job.KindNotAScript || invalid.Option.Value != job.DefectCR
		problems = append(problems, &Problem{
			Kind: invalid.Kind, Refused: isRefused, Owner: OwnerOption, Name: invalid.Option.Name, Value: invalid.Option.Value,
			Other: invalid.ConflictingOption, Options: []string{invalid.Option.Name, invalid.ConflictingOption},
		})
	}
	for _, option := range s.request.Options {
		if problem := cmp.Or(s.checkOptionName(option), s.checkOptionValue(option), s.checkOptionPermission(option)); problem != nil {
			problems = append(problems, problem)
		}
	}
	return problems
}

// checkOptionValue returns a problem if the value of option has a form that the cluster does not accept, else nil.
func (s *submission) checkOptionValue(option job.Option) *Problem {
	feature := s.release.FindRequiredFeature(option)
	isEmptyName := option.Value == "" && s.cluster.Config.IsImported &&
		(option.Name == "account" && isEnforced(s.cluster, enforceAssociations) || option.Name == "qos" && isEnforced(s.cluster, enforceQOS))
	if option.Name == "qos" && strings.Contains(option.Value, ",") && !s.release.Has(slurm.QOSList) && isEnforced(s.cluster, enforceQOS) {
		feature = slurm.QOSList
	}
	isReported := slices.ContainsFunc(s.request.ValidationErrors, func(e job.ValidationError) bool { return e.Option == option })
	if feature == "" && !isEmptyName || isReported {
		return nil
	}
	return &Problem{
		Kind: job.KindInvalidValue, Refused: true, Owner: OwnerOption, Name: option.Name, Value: option.Value,
		RequiredRelease: s.formatRequiredRelease(feature), Options: []string{option.Name},
	}
}

// formatRequiredRelease returns the next release that has feature, or "" if there is none.
func (s *submission) formatRequiredRelease(feature slurm.Feature) string {
	if next, ok := s.release.FindNextRelease(feature); ok {
		return next.String()
	}
	return ""
}

// checkOptionPermission returns a problem if the user's privileges or the cluster's configuration rule out option, else nil.
func (s *submission) checkOptionPermission(option job.Option) *Problem {
	c, value := s.cluster, strings.ToLower(option.Value)
	isOrdinaryUser := s.userKnown && !s.isOperator && c.DefaultAccounts != nil
	problem := &Problem{Kind: KindNotAllowed, Refused: true, Owner: OwnerOption, Other: c.Title, Options: []string{option.Name}}
	if problem.Name = "--" + option.Name; option.Value != "" {
		problem.Name += "=" + option.Value
	}
	isPrivileged := slices.Contains([]string{"uid", "gid", "reboot"}, option.Name) || option.Name == "nice" && strings.HasPrefix(value, "-")
	switch {
	case isOrdinaryUser && isPrivileged:
		problem.Other = "staff"
	case !c.Config.IsImported:
		return nil
	case option.Name == "signal" && reservationSignalPattern.MatchString(value) && !c.Config.HasPreemption &&
		!s.release.Has(slurm.ReservationSignalWithoutPreemption):
	case option.Name == "requeue" && value == "expedite" && !hasParameter(c, parameterExpeditedRequeue):
	default:
		return nil
	}
	return problem
}

var reservationSignalPattern = regexp.MustCompile(`^b?rb?:`)

// optionCorrections maps other schedulers' option names, and common guesses that edit distance cannot correct, to sbatch's names.
var optionCorrections = map[string]string{
	"walltime": "time", "time-limit": "time", "timelimit": "time", "memory": "mem", "name": "job-name", "jobname": "job-name",
	"queue": "partition", "node": "nodes", "nnodes": "nodes", "ntask": "ntasks", "tasks": "ntasks", "cpu": "cpus-per-task",
	"cpus": "cpus-per-task", "cores": "cpus-per-task", "gpu": "gpus", "workdir": "chdir", "out": "output", "err": "error",
	"email": "mail-user", "mail": "mail-user", "project": "account",
}

// checkOptionName returns a problem if option is unknown or ambiguous in the cluster's release, else nil.
func (s *submission) checkOptionName(option job.Option) *Problem {
	isReleaseAssumed := s.cluster.Config.Version == ""
	name, isLong := strings.CutPrefix(option.RawName, "--")
	matches := s.release.MatchOptions(name)
	if option.RawName == "" || slices.Contains(s.cluster.ExtraOptions, name) ||
		option.Name != "" && (!isLong || len(matches) == 1 || isReleaseAssumed) {
		return nil
	}
	problem := &Problem{Kind: KindUnknown, Refused: true, Owner: OwnerOption, Name: option.RawName, Value: option.Value}
	if !isLong {
		return problem
	}
	if len(matches) > 1 {
		problem.Choices = matches
	}
	hyphenatedName := strings.ReplaceAll(name, "_", "-")
	feature := slurm.Feature("--" + option.Name)
	if problem.RequiredRelease = s.formatRequiredRelease(feature); problem.RequiredRelease == "" {
		problem.Suggestion = optionCorrections[name]
	}
	if problem.Suggestion == "" && s.release.Has(feature) { // An option of another release is not a misspelling.
		validNames := slices.Concat(s.release.MatchOptions(""), s.cluster.ExtraOptions)
		problem.Suggestion = spelling.FindNearest(hyphenatedName, validNames)
	}
	// The option may exist in a release after slurm.NewestRelease, or in a plugin of a site whose configuration was not imported.
	problem.IsReleaseUnknown = !s.release.IsKnown() && len(matches) == 0
	mayExist := (isReleaseAssumed || problem.IsReleaseUnknown) &&
		optionCorrections[name] == "" && !spelling.IsTypoOf(hyphenatedName, problem.Suggestion)
	if mayExist && len(matches) == 0 {
		return nil
	}
	return problem
}
