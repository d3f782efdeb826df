package slurm

import (
	"slices"
	"strings"

	"whybot/store/scheduler"
)

// ParseArgument parses the sbatch option at the start of tokens, which must not be empty, and returns the remaining tokens.
// For a token that is not an option, both Name and RawName are empty.
func ParseArgument(tokens []scheduler.Token) (scheduler.Argument, []scheduler.Token) {
	token, rest := tokens[0], tokens[1:]
	arg := scheduler.Argument{Scheduler: Name, Start: token.Start, ValueStart: token.End, End: token.End}
	var spec optionSpec
	hasInlineValue := false
	switch {
	case len(token.Text) > 2 && strings.HasPrefix(token.Text, "--"):
		arg.RawName, arg.Value, hasInlineValue = strings.Cut(token.Text, "=")
		if spec = findLongOption(arg.RawName[2:]); hasInlineValue {
			arg.ValueStart = token.Start + len(arg.RawName) + 1
		}
	case len(token.Text) > 1 && token.Text[0] == '-':
		arg.RawName, arg.Value, hasInlineValue = token.Text[:2], token.Text[2:], len(token.Text) > 2
		spec, arg.ValueStart = findShortOption(token.Text[1:2]), token.Start+2
		if spec.name != "" && spec.value == noValue && hasInlineValue { // -HN2 is -H -N2
			rest = append([]scheduler.Token{{Text: "-" + arg.Value, Start: token.Start + 1, End: token.End}}, rest...)
			arg.Value = ""
		}
	default:
		arg.Value, arg.ValueStart = token.Text, token.Start
		return arg, rest
	}
	// The token after an unknown option is assumed to be its value, unless it is another option.
	consumesNext := len(rest) > 0 && (spec.value == requiredValue || spec.name == "" && !strings.HasPrefix(rest[0].Text, "-"))
	if consumesNext && !hasInlineValue {
		arg.Value, arg.ValueStart, arg.End, rest = rest[0].Text, rest[0].Start, rest[0].End, rest[1:]
	}
	arg.Name, arg.ValueStart = spec.canonicalName(), min(arg.ValueStart, arg.End)
	return arg, rest
}

// FindIntendedLongOption returns the long option that arg spells with a single hyphen, or "".
// For example, sbatch parses -mem=4G as -m with the value "em=4G", and the result is "mem".
func FindIntendedLongOption(arg scheduler.Argument) string {
	if len(arg.RawName) != 2 || arg.ValueStart != arg.Start+2 || arg.Value == "" {
		return ""
	}
	name, _, _ := strings.Cut(arg.RawName[1:]+arg.Value, "=")
	if !slices.Contains(NewestRelease.MatchOptions(name), name) {
		return ""
	}
	return name
}
