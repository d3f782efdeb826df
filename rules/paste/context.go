package paste

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"whybot/rules/scan"
	"whybot/rules/script"
)

// checkRequestWords are the words of a plain request to check a script. They cannot be combined into a report of a failure.
var checkRequestWords = strings.Fields(`a about accepted actually afternoon again all alright am an and any anyone are as at attached
	batch be before below better can check cheers cluster could correct corrected do does everyone file fine first fixed folks following for
	forwarded go going good have hello here hey hi how i if in is it job just like ll look looks m me morning my new now of ok okay on one
	please quick ready review right run s script see should slurm someone sorry submit submitting sure take thank thanks that the there this
	to updated use using valid verify version want we whether whybot will work would you`)

// failureCommentPattern matches a comment that reports a failure, as opposed to one that describes error handling.
var failureCommentPattern = regexp.MustCompile(`(?i)(?:^| )# ?(?:<-+ )?(?:(?:this|it|that|line|job|step|here|always|still) )*` +
	`(?:fails|failed|crash(?:es|ed)|segfaults|dies|hangs|gives|error:|does(?:n['’]t| not) work)`)

// CountScripts returns the number of scripts in the paste. Only the first is parsed.
func (p *Paste) CountScripts() (count int) {
	for _, s := range p.sources {
		count += len(s.scriptSpans)
	}
	return count
}

// MayReportFailure reports whether the paste has any text other than a script, its submit command, clusterNames and a
// request to check it. A failure can be described in any words, so every other text is assumed to describe one.
func (p *Paste) MayReportFailure(clusterNames ...string) bool {
	if p.scriptSource == nil {
		return true
	}
	allowedWords := slices.Concat(checkRequestWords, splitWords(strings.Join(clusterNames, " ")))
	isUnexpected := func(word string) bool { return !slices.Contains(allowedWords, word) }
	for _, s := range p.sources {
		for text := range s.iterateContextLines {
			if command := script.FindCommandLine(text); command != "" && !containsEnglish(command) {
				text = strings.Replace(text, command, "", 1)
			}
			if !submitCommandPattern.MatchString(text) && slices.ContainsFunc(splitWords(text), isUnexpected) {
				return true
			}
		}
	}
	return p.mayEndWithProse() || p.hasFailureInScript()
}

// submitCommandPattern matches a line that only submits a file, with or without a prompt.
var submitCommandPattern = regexp.MustCompile(`^(?:.*[$>%#] )?(?:(?:sbatch|qsub|bsub <) ?\S+)?$`)

// iterateContextLines yields the text of each line outside the scripts, joined with its continuation lines.
func (s *source) iterateContextLines(yield func(string) bool) {
	for _, gap := range complementSpans(s.scriptSpans, len(s.text)) {
		var continued string
		for line := range scan.Lines(s.text[min(gap.start, gap.end):gap.end]) {
			line.Start, line.End = line.Start+gap.start, line.End+gap.start
			if text, isContinued := strings.CutSuffix(s.cleanLine(line), `\`); isContinued && len(continued) < excerptSize {
				continued += text
			} else if !s.isFenceLabel(line) && !yield(continued+text) {
				return
			} else {
				continued = ""
			}
		}
		if continued != "" && !yield(continued) {
			return
		}
	}
}

// hasFailureInScript reports whether a comment of the script reports a failure, or prose or output is appended to a script file.
func (p *Paste) hasFailureInScript() bool {
	s := p.scriptSource
	if slices.ContainsFunc(p.scriptLines, func(line scan.Line) bool { return failureCommentPattern.MatchString(s.cleanLine(line)) }) {
		return true
	}
	if !s.isVerbatim || p.Script.Submitter != "" || !p.Script.IsShell() || len(p.scriptLines) == 0 {
		return false
	}
	lines := s.collectScriptLines(p.scriptLines[0], true)
	next, hasNext := s.findNextLine(lines[len(lines)-1])
	return hasNext && s.endsScript(next)
}

func splitWords(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}
