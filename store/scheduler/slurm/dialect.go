package slurm

import (
	"slices"

	"whybot/store/job"
	"whybot/store/scheduler"
)

// Name identifies Slurm in site.yaml and in rules.
const Name = "slurm"

// Dialect implements scheduler.Dialect for #SBATCH directives.
type Dialect struct{}

var (
	directivePrefixes = []string{"#SBATCH", "#SLURM"}
	// compatibleSchedulers are those whose directives sbatch also parses, unless --ignore-pbs is set.
	compatibleSchedulers = []string{"pbs", "lsf"}
)

// inheritedOptions are the options that affect a verdict and carry over to the next component of a heterogeneous job.
var inheritedOptions = []string{"account", "clusters", "exclude", "hold", "mem", "prefer", "qos", "reservation", "time", "time-min"}

// IsInherited reports whether the canonical option applies to the later components of a heterogeneous job, unless they override it.
func IsInherited(option string) bool { return slices.Contains(inheritedOptions, option) }

// Name implements scheduler.Dialect.
func (Dialect) Name() string { return Name }

// Syntax implements scheduler.Dialect.
func (Dialect) Syntax() scheduler.Syntax {
	return scheduler.Syntax{Prefixes: directivePrefixes, IsStrict: true}
}

// ParseArguments implements scheduler.Dialect.
func (Dialect) ParseArguments(tokens []scheduler.Token) []scheduler.Argument {
	var arguments []scheduler.Argument
	for len(tokens) > 0 {
		var arg scheduler.Argument
		arg, tokens = ParseArgument(tokens)
		arguments = append(arguments, arg)
	}
	return arguments
}

// BuildRequest implements scheduler.Dialect. #SBATCH options override #PBS and #BSUB options regardless of their order.
func (Dialect) BuildRequest(arguments []scheduler.Argument) *job.Request {
	var compatible, native []job.Option
	for _, arg := range arguments {
		switch {
		case arg.Scheduler == Name:
			native = append(native, arg.Option)
		case arg.Name != "" && slices.Contains(compatibleSchedulers, arg.Scheduler):
			compatible = append(compatible, arg.Option)
		}
	}
	if slices.ContainsFunc(native, func(option job.Option) bool { return option.Name == "ignore-pbs" }) {
		return NewRequest(native)
	}
	return NewRequest(append(compatible, native...))
}

// FormatDirective implements scheduler.Dialect. It supports every option.
func (Dialect) FormatDirective(option, value string) (line string, ok bool) {
	return "#SBATCH --" + option + "=" + value, true
}
