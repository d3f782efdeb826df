package autofix

import (
	"slices"
	"strings"

	"whybot/rules/preflight"
	"whybot/rules/script"
	"whybot/store/cluster"
	"whybot/store/hostlist"
)

// fixUnknownName replaces or removes problem.Name, which does not exist on c.
func fixUnknownName(c *cluster.Cluster, s *script.Script, problem *preflight.Problem) []string {
	if problem.Owner == preflight.OwnerOption {
		return fixUnknownOption(s, problem)
	}
	option := problem.Options[0]
	directive := s.FindDirective(option)
	if directive == nil {
		return nil
	}
	replaceWith := func(newName string) string {
		if problem.Owner == preflight.OwnerNode {
			return s.SetOption(option, replaceHost(directive.Value, problem.Name, newName))
		}
		return s.SetOption(option, replaceName(directive.Value, problem.Name, newName))
	}
	if problem.Suggestion != "" && (problem.Owner != preflight.OwnerQOS || !c.FindQOS(problem.Suggestion).OnRequest) {
		return []string{replaceWith(problem.Suggestion)}
	}
	var candidates []string
	switch problem.Owner {
	case preflight.OwnerNode:
		if directive.Value != problem.Name {
			candidates = append(candidates, replaceWith(""))
		}
		candidates = append(candidates, s.RemoveOption(option))
	case preflight.OwnerAccount, preflight.OwnerQOS, preflight.OwnerFeature:
		candidates = append(candidates, s.RemoveOption(option))
	}
	return candidates
}

// replaceHost replaces oldName with newName in the host list. An empty newName removes the host.
func replaceHost(list, oldName, newName string) string {
	names, _ := hostlist.Expand(list)
	names = slices.DeleteFunc(names, func(name string) bool { return name == oldName })
	if newName != "" {
		names = append(names, newName)
	}
	return hostlist.Compress(names)
}

// replaceName replaces the first case-insensitive occurrence of oldName in value with newName.
func replaceName(value, oldName, newName string) string {
	start := max(0, strings.Index(strings.ToLower(value), strings.ToLower(oldName)))
	return value[:start] + newName + value[min(start+len(oldName), len(value)):]
}

// fixUnknownOption renames a misspelled option, or removes one that the cluster's Slurm release lacks.
func fixUnknownOption(s *script.Script, problem *preflight.Problem) []string {
	directive := s.FindDirective(problem.Name)
	switch {
	case directive == nil:
		return nil
	case problem.Suggestion != "":
		return []string{s.RenameOption(directive, problem.Suggestion)}
	case problem.RequiredRelease != "":
		return []string{s.RemoveOption(problem.Name)}
	default:
		return nil
	}
}
