package autofix

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"whybot/rules/preflight"
	"whybot/rules/script"
)

var unitPattern = regexp.MustCompile(`(?i)^([KMGT]i?B?|h|hours?|min|minutes?|days?)$`)

// removableOptions do not affect the resources that the job is allocated.
var removableOptions = []string{"mail-type", "distribution", "hint", "nice", "open-mode"}

// findWithNeighbors returns the first effective directive with option and value, and the adjacent directives on its line.
// Each result is nil if there is none.
func findWithNeighbors(s *script.Script, option, value string) (previous, directive, next *script.Directive) {
	index := slices.IndexFunc(s.Directives, func(d *script.Directive) bool { return !d.Ignored && d.Option == option && d.Value == value })
	if index < 0 {
		return nil, nil, nil
	}
	getOnSameLine := func(i int) *script.Directive {
		if i < 0 || i >= len(s.Directives) || s.Directives[i].Line != s.Directives[index].Line {
			return nil
		}
		return s.Directives[i]
	}
	return getOnSameLine(index - 1), s.Directives[index], getOnSameLine(index + 1)
}

// fixUnexpectedArgument merges the argument problem.Value into the preceding option, or turns it into an option.
func fixUnexpectedArgument(s *script.Script, problem *preflight.Problem) []string {
	previous, argument, _ := findWithNeighbors(s, "", problem.Value)
	switch {
	case argument == nil:
		return nil
	case previous == nil || previous.Option == "":
		return []string{s.ReplaceDirectives(argument, argument, "--"+strings.TrimLeft(argument.Value, "-"))}
	}
	mergeAs := func(value string) string {
		return s.ReplaceDirectives(previous, argument, "--"+previous.Option+"="+value)
	}
	switch {
	case previous.Value == "" || previous.Value == "=":
		return []string{mergeAs(argument.Value)}
	case previous.Option == "job-name":
		return []string{mergeAs(strings.ReplaceAll(previous.Value+" "+argument.Value, " ", "_"))}
	case previous.Option == "comment":
		return []string{mergeAs(strconv.Quote(previous.Value + " " + argument.Value))}
	case strings.Contains(argument.Value, "@") && previous.Option != "mail-user":
		return []string{s.ReplaceDirectives(argument, argument, "--mail-user="+argument.Value)}
	case strings.HasSuffix(previous.Value, ",") || unitPattern.MatchString(argument.Value):
		return []string{mergeAs(previous.Value + argument.Value)}
	default:
		return nil
	}
}

// fixInvalidValue rewrites problem.Value in sbatch's syntax if its meaning is unambiguous,
// or removes the directive if it is removable or a later one overrides it.
func fixInvalidValue(s *script.Script, problem *preflight.Problem) []string {
	_, directive, next := findWithNeighbors(s, problem.Name, problem.Value)
	if directive == nil {
		return nil
	}
	if problem.Value == "=" && next != nil { // --nodes = 2
		return []string{s.ReplaceDirectives(directive, next, "--"+problem.Name+"="+next.Value)}
	}
	var candidates []string
	if value := normalizeValue(problem.Name, strings.TrimPrefix(problem.Value, "=")); value != "" {
		candidates = append(candidates, s.SetValue(directive, value))
	}
	if slices.Contains(removableOptions, problem.Name) || directive != s.FindDirective(problem.Name) {
		candidates = append(candidates, s.ReplaceDirectives(directive, directive, ""))
	}
	return candidates
}
