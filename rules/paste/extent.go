package paste

import (
	"slices"
	"strings"

	"whybot/rules/scan"
	"whybot/rules/script"
)

// checkScriptExtent sets IsExtentUncertain and Remainder of p.Script, unless the paste shows exactly where the script
// starts and ends.
func (p *Paste) checkScriptExtent() {
	s := p.scriptSource
	if s == nil || s.isVerbatim {
		return
	}
	start, end := p.scriptLines[0].Start, p.scriptLines[len(p.scriptLines)-1].End
	remainder := s.text[end:min(len(s.text), end+maxRemainderSize)]
	mayContinue := s.mayContinueScript(span{end, min(len(s.text), end+excerptSize)}, !containsOffset(s.codeBlockSpans, start))
	for _, later := range p.sources[slices.Index(p.sources, s)+1:] { // A chat platform splits a long message.
		head := span{0, min(len(later.text), excerptSize)}
		if later.name == "" && later.mayContinueScript(head, false) {
			mayContinue, remainder = true, remainder+"\n"+later.text[:head.end]
		}
	}
	_, isExact := s.removeMargins(p.scriptLines)
	hasOmission := slices.ContainsFunc(p.scriptLines, func(line scan.Line) bool { return omissionPattern.MatchString(s.cleanLine(line)) })
	lacksStart := p.Script.Interpreter == "" && s.mayContinueScript(span{max(0, start-excerptSize), start}, false)
	if mayContinue || lacksStart || hasOmission || !isExact || p.Script.EndsMidStatement() || p.mayEndWithProse() ||
		end-start > script.MaxShellSize-scan.MaxLineRadius {
		p.Script.IsExtentUncertain, p.Script.Remainder = true, trimMargins(remainder[:min(len(remainder), maxRemainderSize)])
	}
}

// maxRemainderSize is the number of bytes after a script in which its further commands are looked for.
const maxRemainderSize = 64 << 10

// trimMargins returns text without indentation, quote markers, code fences and a first line break.
func trimMargins(text string) string {
	var trimmed strings.Builder
	for line := range strings.Lines(strings.TrimPrefix(strings.ReplaceAll(text, "\r", ""), "\n")) {
		trimmed.WriteString(strings.TrimLeftFunc(line, isMargin))
	}
	return trimmed.String()
}

// mayContinueScript reports whether a line in textSpan could belong to a script. Outside code blocks, a line that is
// neither clearly code nor clearly prose counts only if includesPlainText.
func (s *source) mayContinueScript(textSpan span, includesPlainText bool) bool {
	for line := range scan.Lines(s.text[textSpan.start:textSpan.end]) {
		line.Start, line.End = line.Start+textSpan.start, line.End+textSpan.start
		text := s.cleanLine(line)
		switch kind := classifyLine(text); {
		case omissionPattern.MatchString(text):
			return true
		case text == "" || kind == proseLine || kind == outputLine || strings.HasPrefix(text, "sbatch ") || s.isFenceLabel(line):
		case includesPlainText || containsOffset(s.codeBlockSpans, line.Start):
			return true
		case kind == codeLine && !englishWordPattern.MatchString(text):
			return true
		}
	}
	return false
}

// isFenceLabel reports whether line is the language name that follows an opening code fence.
func (s *source) isFenceLabel(line scan.Line) bool {
	return strings.HasSuffix(s.original[:line.Start], codeFence) &&
		slices.Contains([]string{"bash", "sh", "shell", "console", "text", "slurm"}, s.cleanLine(line))
}

// mayEndWithProse reports whether the last line of a script outside a code block could be the sender's own words.
func (p *Paste) mayEndWithProse() bool {
	s := p.scriptSource
	if s.isVerbatim || p.Script.Submitter != "" || containsOffset(s.codeBlockSpans, p.scriptLines[0].Start) {
		return false
	}
	for _, line := range slices.Backward(p.scriptLines) {
		if text := s.cleanLine(line); text != "" {
			return text[0] != '#' && (classifyLine(text) != codeLine || containsEnglish(text))
		}
	}
	return false
}

// containsEnglish reports whether command has English words outside its quotations and its comment.
func containsEnglish(command string) bool {
	unquoted := quotedTextPattern.ReplaceAllString(command, "_")
	return !strings.HasPrefix(command, "echo ") && (englishWordPattern.MatchString(unquoted) || sentenceEndPattern.MatchString(unquoted))
}

// isWholeCommand reports whether command, which script.FindCommandLine found in line, is complete and includes no prose.
func isWholeCommand(command, line string) bool {
	before, after, _ := strings.Cut(line, command)
	isCutAtBacktick := strings.Contains(after, "`") && !strings.HasSuffix(before, "`")
	return !isCutAtBacktick && !strings.HasSuffix(command, `\`) && !containsEnglish(command)
}
