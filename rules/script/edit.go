package script

import (
	"regexp"
	"slices"
	"strings"

	"whybot/store/scheduler/dialects"
	"whybot/store/scheduler/slurm"
)

// The editing methods return the modified source and do not modify the Script. They preserve all other text,
// and return Source unchanged for a directive that is not editable (see isEditable).

var needsQuotesPattern = regexp.MustCompile(`[\s#'"\\]`)

func (s *Script) quoteValue(value string) string {
	if needsQuotesPattern.MatchString(value) || s.Submitter != "" && strings.ContainsAny(value, "&|()[]*") {
		return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(value) + `"`
	}
	return value
}

// SetOption sets option to value in its effective directive, or in a new directive if there is none.
func (s *Script) SetOption(option, value string) string {
	if d := s.FindDirective(option); d != nil {
		return s.SetValue(d, value)
	}
	argument := "--" + option + "=" + s.quoteValue(value)
	if s.Submitter != "" {
		return s.Submitter + " " + argument + s.Source[len(s.Submitter):]
	}
	return s.InsertAfterDirectives("#SBATCH " + argument)
}

// InsertAfterDirectives inserts line below the last effective directive, or below the first line if there is none.
func (s *Script) InsertAfterDirectives(line string) string {
	insertIndex := 1
	for _, d := range s.Directives {
		if !d.Ignored {
			insertIndex = max(insertIndex, d.Line)
		}
	}
	return strings.Join(slices.Insert(strings.Split(s.Source, "\n"), insertIndex, line), "\n")
}

// SetValue replaces the value of d.
func (s *Script) SetValue(d *Directive, value string) string {
	if d.argument.ValueStart == d.argument.End && d.Value == "" {
		return s.ReplaceDirectives(d, d, "--"+d.Option+"="+s.quoteValue(value))
	}
	return s.splice(d, d.argument.ValueStart, d.argument.End, s.quoteValue(value))
}

// RenameOption replaces the option name of d and keeps its value.
func (s *Script) RenameOption(d *Directive, option string) string {
	return s.splice(d, d.argument.Start, min(d.argument.Start+len(d.RawName), d.argument.End), "--"+option)
}

// ReplaceDirectives replaces the directives from first to last, which are on one line, with text.
func (s *Script) ReplaceDirectives(first, last *Directive, text string) string {
	return s.splice(first, first.argument.Start, last.argument.End, text)
}

// RemoveOption removes every effective directive for option.
func (s *Script) RemoveOption(option string) string {
	for s.FindDirective(option) != nil {
		text := s.removeOptionOnePass(option)
		if text == s.Source {
			break
		}
		s = s.Reparse(text)
	}
	return s.Source
}

// removeOptionOnePass removes directives in reverse order, so that the offsets of earlier ones stay valid. It skips a directive
// that shares a token with one already removed, and stops at one that is not editable.
func (s *Script) removeOptionOnePass(option string) string {
	lines := strings.Split(s.Source, "\n")
	var previousRemoved *Directive
	for _, d := range slices.Backward(s.Directives) {
		if !d.setsOption(option) || previousRemoved != nil && previousRemoved.Line == d.Line && previousRemoved.argument.Start < d.argument.End {
			continue
		}
		if !d.isEditable(lines, d.argument.End) {
			break
		}
		lines, previousRemoved = spliceLine(lines, d.Line, d.argument.Start, d.argument.End, ""), d
	}
	return strings.Join(lines, "\n")
}

var emptyDirectivePattern = regexp.MustCompile(`^#SBATCH\s*(#.*)?$`)

// isEditable reports whether d is a Slurm option within lines, and its line is at least endOffset bytes long.
func (d *Directive) isEditable(lines []string, endOffset int) bool {
	return d.Line > 0 && d.Line <= len(lines) && d.Scheduler == slurm.Name && endOffset <= len(lines[d.Line-1])
}

func (s *Script) splice(d *Directive, from, to int, text string) string {
	lines := strings.Split(s.Source, "\n")
	if !d.isEditable(lines, to) {
		return s.Source
	}
	return strings.Join(spliceLine(lines, d.Line, from, to, text), "\n")
}

func spliceLine(lines []string, lineNumber, from, to int, text string) []string {
	line := lines[lineNumber-1]
	before := line[:from]
	if text == "" {
		before = strings.TrimSuffix(before, " ")
	}
	if lines[lineNumber-1] = before + text + line[to:]; emptyDirectivePattern.MatchString(lines[lineNumber-1]) {
		return slices.Delete(lines, lineNumber-1, lineNumber)
	}
	return lines
}

// Normalize removes CRLF line endings and a byte order mark, and fixes typographic punctuation and single-hyphen long options
// in the directives before the first command. For a whole file, it also moves or inserts the shebang as the first line.
func (s *Script) Normalize() string {
	header, body := splitHeader(s.Source)
	if s.Submitter != "" {
		header, body = body, ""
	}
	lines := strings.Split(strings.ReplaceAll(header, byteOrderMark, ""), "\n")
	for i, line := range lines {
		if dialect, _ := dialects.MatchPrefix(line); dialect != nil {
			lines[i] = punctuationReplacer.Replace(line)
		}
	}
	for _, d := range slices.Backward(s.Directives) {
		if d.IntendedLongOption != "" && d.Line > 0 && d.Line <= len(lines) {
			argument := d.RawName + d.Value
			lines[d.Line-1] = strings.Replace(lines[d.Line-1], " "+argument, " -"+argument, 1)
		}
	}
	if s.isWholeFile {
		shebangLine := "#!/bin/bash"
		if i := slices.IndexFunc(lines, func(line string) bool { return strings.HasPrefix(strings.TrimSpace(line), "#!") }); i >= 0 {
			shebangLine = strings.TrimLeft(lines[i], " \t")
			lines = slices.Delete(lines, i, i+1)
		}
		lines = slices.Insert(lines, 0, shebangLine)
	}
	return strings.Join(lines, "\n") + body
}

var punctuationReplacer = strings.NewReplacer("\u00a0", " ", "–-", "--", "-–", "--", "––", "--", "–", "--", "—", "--",
	"“", `"`, "”", `"`, "‘", "'", "’", "'")
