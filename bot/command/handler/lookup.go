package handler

import (
	"regexp"
	"strings"

	"whybot/bot/command"
	"whybot/bot/lookup"
)

var (
	// lookupArgsPattern matches the arguments of a look-up: optional names, and an optional `on CLUSTER`.
	// Each name after the first must end in a digit, as a node's does.
	lookupArgsPattern = regexp.MustCompile(`^(?:\s+\S+(?:\s+[a-zA-Z]\S*\d\]?)*?)??(?:\s+on\s+\S+)?\s*$`)
	// splitNodeNamePattern matches a node's name with a space before its numbers, as in "cpu 116".
	splitNodeNamePattern = regexp.MustCompile(`^\s+[a-zA-Z][\w-]*(?:\s+\[?\d[\d,-]*\]?)+(?:\s+on\s+\S+)?\??\s*$`)
)

// maxLookupWordCount is the number of words up to which any arguments of a slash command are a look-up.
const maxLookupWordCount = 4

// isLookup is the Parse function of a look-up. In a message, a log that begins with the command's name wins.
func isLookup(r *command.Request) bool { return matchesLookup(r, lookupArgsPattern) }

func matchesLookup(r *command.Request, argsPattern *regexp.Regexp) bool {
	return argsPattern.MatchString(r.Args) && (r.Message == nil || !r.Diagnose().HasDiagnosticInput())
}

// isLookupOrShortCommand also accepts a slash command with a few words that are not a log, as in `/whybot limits m100 debug`.
func isLookupOrShortCommand(r *command.Request) bool {
	return isLookup(r) || r.Message == nil && len(strings.Fields(r.Args)) <= maxLookupWordCount && !r.Diagnose().HasDiagnosticInput()
}

func buildLookupQuery(r *command.Request, text string) lookup.Query {
	return lookup.Query{Text: strings.TrimSpace(text), Cluster: r.Cluster(), Sender: r.Origin.Sender}
}

// compileQuestion returns a pattern that finds phrase in a short text of one line.
func compileQuestion(phrase string) *regexp.Regexp {
	return regexp.MustCompile(`^\s*.{0,80}?\b(?i:` + phrase + `)\b.{0,80}\s*$`)
}
