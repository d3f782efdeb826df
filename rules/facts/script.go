package facts

import (
	"whybot/rules/paste"
	"whybot/rules/script"
)

// Script is the paste's batch script. It has the fields of script.Script, and can be searched like a Text.
type Script struct {
	script.Script
	FirstCRLFLine *paste.Hit `expr:"dos_line_end"`
	FirstNBSPLine *paste.Hit `expr:"no_break_space"`

	text Text
}

func (s *Script) asText() *Text { return &s.text }

func (s *Script) loadsModule(module string) bool {
	return markEvidence(s, s.FindModule(module)) != nil
}

func (s *Script) runsProgram(program string) bool {
	return markEvidence(s, s.FindCommand(program)) != nil
}

func (s *Script) findDirective(option string) *script.Directive {
	return markEvidence(s, s.FindDirective(option))
}

func (s *Script) formatOption(option, value string) string { return s.FormatOption(option, value) }

// markEvidence adds the line of element, if it is not nil, to the rule's used hits, and returns element.
func markEvidence[T script.Module | script.Command | script.Directive](s *Script, element *T) *T {
	f := s.text.facts
	f.markUsed(f.ResolveHit(element))
	return element
}
