package draft

import (
	"slices"
	"strings"

	"whybot/rules"
)

// selectErrorLine returns the first usable line among, in order: the evidence of a confident cause, the suspected error
// lines, the evidence of any finding, and the paste's lines from its end. It returns "" if there is none.
func selectErrorLine(set *rules.Set, input rules.Input, baseline rules.Diagnosis) string {
	var lines []rules.Quote
	for _, f := range baseline.Findings {
		if f.IsConfident() && f.Role == rules.Cause {
			lines = append(lines, f.Evidence...)
		}
	}
	lines = append(lines, set.FindSuspects(input)...)
	for _, f := range baseline.Findings {
		lines = append(lines, f.Evidence...)
	}
	for _, line := range slices.Backward(strings.Split(input.Paste.Excerpt(), "\n")) { // a program usually prints its error last
		if !strings.HasSuffix(strings.TrimSpace(line), "?") {
			lines = append(lines, rules.Quote{Text: line})
		}
	}
	if i := slices.IndexFunc(lines, func(line rules.Quote) bool { return extractKeyPhrase(line.Text, false) != nil }); i >= 0 {
		return lines[i].Text
	}
	return ""
}

// findExistingCause returns the cause of the first finding in baseline that quotes line and is not a symptom, or "".
func findExistingCause(line string, baseline rules.Diagnosis) string {
	for _, f := range baseline.Findings {
		if f.Role != rules.Symptom && quotesLine(f, line) {
			return f.Cause
		}
	}
	return ""
}

// selectKeyPhrase returns the key phrase of line. If the phrase has no identifier and one of findings quotes line, file
// names are kept literal. Otherwise the draft would override that rule for every error of its kind.
func selectKeyPhrase(line string, findings []*rules.Finding) keyPhrase {
	phrase := extractKeyPhrase(line, false)
	if len(phrase.extractIdentifiers()) == 0 && slices.ContainsFunc(findings, func(f *rules.Finding) bool { return quotesLine(f, line) }) {
		return extractKeyPhrase(line, true)
	}
	return phrase
}

// findPreviousDraft returns the rule that was generated from an equivalent line, and its key phrase, or nil. It recognizes
// such a rule by its generated negative example.
func findPreviousDraft(set *rules.Set, line string, baseline rules.Diagnosis) (*rules.Rule, keyPhrase) {
	for _, f := range slices.Concat(baseline.Findings, baseline.ShadowFindings) {
		for _, phrase := range []keyPhrase{extractKeyPhrase(line, true), extractKeyPhrase(line, false)} {
			negativeExample := phrase.buildNegativeExample()
			isGenerated := func(e rules.Example) bool { return !e.MustFire && e.Paste == negativeExample }
			if rule := set.Rule(f.Rule); slices.ContainsFunc(rule.Examples, isGenerated) {
				return rule, phrase
			}
		}
	}
	return nil, nil
}

func quotesLine(f *rules.Finding, line string) bool {
	return slices.ContainsFunc(f.Evidence, func(q rules.Quote) bool { return strings.Contains(normalizeLine(q.Text), normalizeLine(line)) })
}

// buildExampleCandidates returns the positive examples to try, the most realistic first. A code fence prevents line from
// being classified as prose.
func buildExampleCandidates(text, line string) []string {
	line = cleanLine(line)
	examples := []string{line, codeFence + "\n" + line + "\n" + codeFence, "#!/bin/bash\n#SBATCH --nodes=1\n" + line}
	if context := extractContext(text, line); context != "" {
		examples = slices.Insert(examples, 0, context)
	}
	return examples
}

// extractContext returns line as it appears in text, with the previous and the next line, or "" if text does not contain it.
func extractContext(text, line string) string {
	line = normalizeLine(line)
	longestWord := findLongestWord(wordPattern.FindAllString(line, -1)) // a cheap prefilter for normalizeLine
	var contextLines []string
	found := false
	for pasted := range strings.Lines(text) {
		if pasted = strings.TrimSpace(pasted); pasted == "" || len(pasted) > maxLineLength || strings.Contains(pasted, codeFence) {
			continue
		}
		if contextLines = append(contextLines, pasted); found {
			break
		}
		if found = strings.Contains(pasted, longestWord) && strings.Contains(normalizeLine(pasted), line); !found {
			contextLines = append(contextLines[:0], pasted)
		}
	}
	if !found {
		return ""
	}
	for i := range contextLines {
		contextLines[i] = cleanLine(contextLines[i])
	}
	return strings.Join(contextLines, "\n")
}
