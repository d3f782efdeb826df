package paste

import (
	"iter"
	"regexp"
	"slices"
	"strings"

	"whybot/rules/scan"
	"whybot/rules/script"
)

// findScripts records the span of every batch script, and returns the lines of the first.
func (s *source) findScripts() (first []scan.Line) {
	offset := 0
	for _, searchRange := range s.selectHeadAndTail(scriptSearchSize) {
		for offset = max(offset, searchRange.start); offset < searchRange.end; {
			hashIndex := strings.IndexByte(s.text[offset:searchRange.end], '#')
			if hashIndex < 0 {
				break
			}
			line := scan.LineAt(s.text, offset+hashIndex)
			offset = max(line.End, offset+hashIndex+1)
			if !s.isScriptStart(line) {
				continue
			}
			lines := s.collectScriptLines(line, first == nil)
			offset = lines[len(lines)-1].End
			s.scriptSpans = append(s.scriptSpans, span{line.Start, offset})
			if first == nil {
				first = lines
			}
		}
	}
	return first
}

func (s *source) isScriptStart(line scan.Line) bool {
	if !strings.HasPrefix(s.trimMargin(line), "#") {
		return false
	}
	text := s.cleanLine(line)
	return script.IsShebang(text) || script.IsDirective(text)
}

var scriptFileNamePattern = regexp.MustCompile(`(?i)\.(?:sh|bash|slurm|sbatch|batch|sl|job|sub)$`)

// isScriptFile reports whether s is a file that contains only a batch script. No chat transport has altered such a file, so
// any CRLF or no-break space in it is a real defect.
func (s *source) isScriptFile(lines []scan.Line) bool {
	before, after := s.text[:lines[0].Start], s.text[lines[len(lines)-1].End:]
	isDirective := func(line scan.Line) bool { return script.IsDirective(s.cleanLine(line)) }
	if s.name == "" || len(s.text) > script.MaxShellSize || strings.TrimSpace(before) != "" || !slices.ContainsFunc(lines, isDirective) {
		return false
	}
	return scriptFileNamePattern.MatchString(s.name) || script.IsShebang(s.stripEscapes(lines[0])) && strings.TrimSpace(after) == ""
}

var hereDocumentPattern = regexp.MustCompile(`(?:^|[^<])<<-? ?["'\\]?([A-Za-z_]\w*)`)

// collectScriptLines returns the lines from first through the last line before prose or program output.
// With usesParser, a line that the shell parser places inside a statement never ends the script. That reads ahead
// by up to script.MaxShellSize, so it is done only once per source.
func (s *source) collectScriptLines(first scan.Line, usesParser bool) []scan.Line {
	lines := []scan.Line{first}
	var parsed parsedLines
	if usesParser {
		parsed = s.parseStatements(first)
	}
	var previous, hereDelimiter string
	for line := range s.iterateFollowingLines(first) {
		text, lineNumber := s.cleanLine(line), len(lines)+1
		switch {
		case parsed.isInStatement[lineNumber]:
		case hereDelimiter != "":
			if text == hereDelimiter {
				hereDelimiter = ""
			}
		case strings.HasPrefix(text, "#") && !script.IsShebang(text):
		case !strings.HasSuffix(previous, `\`) && s.endsScript(line):
			return lines
		case lineNumber > parsed.lineCount:
			if match := hereDocumentPattern.FindStringSubmatch(text); match != nil {
				hereDelimiter = match[1]
			}
		}
		lines, previous = append(lines, line), text
	}
	return lines
}

// iterateFollowingLines yields the lines after first that a script which starts there could include.
func (s *source) iterateFollowingLines(first scan.Line) iter.Seq[scan.Line] {
	return func(yield func(scan.Line) bool) {
		line, ok := s.findNextLine(first)
		for ok && line.End-first.Start <= script.MaxShellSize && yield(line) {
			line, ok = s.findNextLine(line)
		}
	}
}

// parsedLines describes the first lineCount lines of a script, which are valid shell code. Line numbers start at 1.
type parsedLines struct {
	lineCount int
	// isInStatement holds the lines that continue a statement: a quotation, a here-document or a compound command.
	isInStatement map[int]bool
}

// parseStatements parses the text from first up to a syntax error, or a statement whose first line ends the script.
func (s *source) parseStatements(first scan.Line) parsedLines {
	lines := slices.AppendSeq([]scan.Line{first}, s.iterateFollowingLines(first))
	text, _ := s.removeMargins(lines)
	parsed := parsedLines{isInStatement: map[int]bool{}}
	script.VisitStatementLines(strings.ReplaceAll(text, "\r\n", "\n"), func(firstLine, lastLine int) bool {
		if firstLine > len(lines) || firstLine > parsed.lineCount && s.endsScript(lines[firstLine-1]) {
			return false
		}
		for lineNumber := firstLine + 1; lineNumber <= lastLine; lineNumber++ {
			parsed.isInStatement[lineNumber] = true
		}
		parsed.lineCount = lastLine
		return true
	})
	return parsed
}

// endsScript reports whether line, which is not inside a statement, is the first line after a script.
// An ambiguous line belongs to the script if a known command follows it.
func (s *source) endsScript(line scan.Line) bool {
	switch classifyLine(s.cleanLine(line)) {
	case codeLine, plainLine:
		return false
	case ambiguousLine:
		for next := range s.iterateFollowingLines(line) {
			if text := s.cleanLine(next); text != "" && text[0] != '#' {
				return classifyLine(text) != codeLine || !startsWithKnownCommand(text)
			}
		}
	case proseLine, outputLine:
	}
	return true
}

// removeMargins returns the text of lines without the indentation and quote markers of the first.
// isExact is false if that may have changed a line's own content, because it has a different margin.
func (s *source) removeMargins(lines []scan.Line) (text string, isExact bool) {
	margin := strings.TrimSuffix(s.stripEscapes(lines[0]), s.trimMargin(lines[0]))
	raw := s.text[lines[0].Start:lines[len(lines)-1].End]
	if margin == "" {
		text = scan.StripEscapes(raw)
		return text, text == raw
	}
	var result strings.Builder
	isUniform, trimmedCount := true, 0
	for line := range strings.Lines(scan.StripEscapes(raw)) {
		trimmed, found := strings.CutPrefix(line, margin)
		if !found {
			trimmed = strings.TrimLeftFunc(line, isMargin)
		}
		if strings.TrimSpace(trimmed) != "" {
			isUniform = isUniform && found
			trimmedCount += min(1, len(line)-len(trimmed))
		}
		result.WriteString(trimmed)
	}
	return result.String(), isUniform || trimmedCount == 1
}

// restoreScriptText returns the script in lines as its file contains it. Quoting is removed. CRLF and no-break spaces are
// reverted if the whole message has them, because the transport added them; they are kept if only the script has them.
func (s *source) restoreScriptText(lines []scan.Line) string {
	scriptSpan := span{lines[0].Start, lines[len(lines)-1].End}
	occursOutside := func(substring string) bool {
		return strings.Contains(s.text[:scriptSpan.start], substring) ||
			strings.Contains(strings.TrimPrefix(s.text[scriptSpan.end:], "\r\n"), substring)
	}
	restored, _ := s.removeMargins(lines)
	if strings.Contains(restored, "\r\n") && (occursOutside("\r\n") || strings.Count(s.text, "\r\n") == strings.Count(s.text, "\n")) {
		restored = strings.ReplaceAll(restored, "\r\n", "\n")
	}
	if strings.Contains(restored, noBreakSpace) && (occursOutside(noBreakSpace) || !strings.Contains(s.text, " ")) {
		restored = strings.ReplaceAll(restored, noBreakSpace, " ")
	}
	return restored
}
