package command

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"whybot/bot/sites"
)

// DefaultCommand is the name of the command that runs for a slash command that matches no other.
const DefaultCommand = "diagnose"

var (
	// pleasePattern matches a short command with "please" before or after it.
	pleasePattern = regexp.MustCompile(`^(?i)\s*(?:please,? (.*)|((?:[\w-]+ ){0,2}[\w-]+),? please[.!]?)\s*$`)
	// clusterPrefixPattern matches the cluster in front of a paste.
	clusterPrefixPattern = regexp.MustCompile(`^\s*on\s+(\S+)`)
)

// ExpandSlashCommand returns the request text for the slash command slashName with the arguments args.
// slashName may have a suffix that the site chose, as in /whynode-test.
func (g *Registry) ExpandSlashCommand(slashName, args string) string {
	slashName = "/" + strings.TrimPrefix(slashName, "/")
	for _, c := range g.commands {
		if c.SlashName != "" && strings.HasPrefix(slashName, c.SlashName) {
			return c.Name + " " + args
		}
	}
	return args
}

// Route returns the command that r asks for, and sets r.Name, r.Args and r.Paste. It tries an explicit command, then
// a paste, then a question in natural language. For a message that is no command it returns nil; for a slash command
// it never does. The caller must check r.Session.Err.
func (g *Registry) Route(ctx context.Context, r *Request) *Command {
	named := g.parseName(ctx, r)
	switch {
	case r.Message != nil && !r.Message.IsRequest:
		return nil
	case named != nil && named.Parse(r):
		return named
	case allowsQuestion(r):
		for i, c := range g.commands {
			if c.Recognize == nil {
				continue
			}
			if args, isMatch := c.Recognize(ctx, r); isMatch {
				r.Name, r.Args = c.Name, args
				return &g.commands[i]
			}
		}
	}
	if r.Message != nil {
		return nil
	}
	return g.findCommand(DefaultCommand)
}

// parseName returns the command whose name r.Text begins with, or nil.
func (g *Registry) parseName(ctx context.Context, r *Request) *Command {
	if r.Paste = r.Text; r.Message == nil {
		r.Paste = strings.TrimSpace(r.Text)
	}
	name, rest := CutWord(r.Text)
	if c := g.findCommand(name); c != nil && c.TakesPaste {
		if match := clusterPrefixPattern.FindStringSubmatch(rest); match != nil {
			if _, err := g.sites.FindSite(ctx, match[1]); err == nil || sites.ListClusterLoadErrors(err) != nil {
				r.SelectedCluster, rest = strings.ToLower(match[1]), rest[len(match[0]):]
			}
		}
		r.Name, r.Args, r.Paste = name, rest, strings.TrimSpace(rest)
		return c
	}
	text := r.Text
	if match := pleasePattern.FindStringSubmatch(text); match != nil {
		text = match[1] + match[2]
	}
	r.Name, r.Args = CutWord(text)
	if prefix, _, hasColon := strings.Cut(r.Name, ":"); hasColon {
		r.Name = prefix + ":"
		_, r.Args, _ = strings.Cut(text, ":")
	}
	if c := g.findCommand(r.Name); c != nil && !c.TakesPaste {
		return c
	}
	return nil
}

func (g *Registry) findCommand(name string) *Command {
	for i, c := range g.commands {
		if c.Name == name || slices.Contains(c.Aliases, name) {
			return &g.commands[i]
		}
	}
	return nil
}

// allowsQuestion reports whether r may be read as a question in natural language. In a thread with a failure,
// a message is about that failure unless it has been answered and the message has a question mark.
func allowsQuestion(r *Request) bool {
	result := r.Diagnose()
	if r.Message == nil {
		return !result.IsConfident() && !result.Script.Present
	}
	failure := r.LatestFailure()
	return !result.HasDiagnosticInput() && (failure == nil || failure.IsAnswered() && strings.Contains(r.Text, "?"))
}
