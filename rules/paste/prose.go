package paste

import (
	"regexp"
	"strings"
	"unicode/utf8"

	"whybot/rules/scan"
)

var outputPrefixPattern = regexp.MustCompile(`^(?:` + strings.Join([]string{
	`\[(?:[^\s\[]| *\d)`,       // [cpu116:41201], [ 99%]
	`[-=*_~+]{3}`,              // a separator or banner
	`\d+(?:[:/-]\d|: | \d| /)`, // a time, a rank, a stack frame, a table row
	`[a-z./-][^\s=]*: `,        // srun: error
	`[\w.]*(?:Error|Exception|Warning|ERROR|WARNING|FATAL|INFO)\w* ?:`,
	`Traceback \(|File "`,
	`(?:\(\S+\) )?(?:\$|\S+@\S+[$>#%]) `, // a prompt
}, "|") + `)`)

// startsLikeOutput reports whether line has a prefix that only program output has.
func startsLikeOutput(line string) bool {
	return outputPrefixPattern.MatchString(line)
}

var (
	// prosePattern matches first-person words, greetings and questions, which are rare in program output.
	prosePattern = regexp.MustCompile(`\bI\b[ '’]|[^?:]\?+$|(?i)\b(?:my|me|our|we['’]\w+|anyone|someone|folks|thanks|hi|hello|fyi)\b[ ,.!?]`)
	// questionStartPattern matches a question that is typed directly below a pasted line.
	questionStartPattern = regexp.MustCompile(`^(?:(?:Why|What|How|Any\w*|Is|Does|Can|Help)\b|(?:why|what|how|help|any\w*|ideas?)\b.*\?$)`)
	// reportedOutputPattern matches prose that includes program output.
	reportedOutputPattern = regexp.MustCompile("`|(?i)\\b(?:(?:error|warning|fatal)\\w*: +\\S|getting|seeing|says|said|prints|printed|gives|" +
		`shows|throws|facing|(?:I|we|now|always|just|only|still) (?:get|got|see|hit|encounter|receive|r[au]n into)|` +
		`(?:fail|die|crash|abort|end|exit|stop|kill|terminat|interrupt)\w* (?:.*\b(?:with|by)|in ["“])|` +
		`(?:returns|returned|reports|reported|complain\w*(?: about)?)(?:: | ["“])|` +
		`(?:what does|how (?:do I|can I|to) (?:fix|solve|resolve)|I have) ["“].*\?)`)
	// quotationLeadInPattern matches the words before a quotation of the sender's own error, as opposed to an error that is only
	// mentioned.
	quotationLeadInPattern = regexp.MustCompile(`(?i)(?:^|[,.!?] |\b(?:but|and) )(?:` +
		`(?:I|we)(?:['’]m| am| keep| always| just| only| still)* (?:get|got|getting|see|seeing)|how (?:do I|can I|to) (?:fix|solve)|` +
		`my(?: \w+){1,3} (?:prints|says|shows|returns|(?:end|die|fail|crash|stop|exit)\w* with)):? $`)
)

// maxProseSize is the number of bytes that are searched for prose at the start of each range outside code blocks.
const maxProseSize = 8 << 10

// findProse records the sentences that the sender certainly wrote, which are excluded from the log. Programs also print "I"
// and questions, so the search stops at the first line of program output.
func (s *source) findProse() {
	for _, gap := range complementSpans(s.codeBlockSpans, len(s.text)) {
		var sentence []scan.Line
		for line := range scan.Lines(s.text[gap.start:min(gap.end, gap.start+maxProseSize)]) {
			line.Start, line.End = line.Start+gap.start, line.End+gap.start
			if startsLikeOutput(s.cleanLine(line)) {
				break
			}
			if len(sentence) > 0 && (!s.isWrapped(sentence[len(sentence)-1], line) || questionStartPattern.MatchString(s.cleanLine(line))) {
				s.recordIfProse(sentence)
				sentence = nil
			}
			sentence = append(sentence, line)
		}
		s.recordIfProse(sentence)
	}
}

// recordIfProse adds lines, which may be one wrapped paragraph, to proseSpans if they are prose. Lines after the last
// sentence end are left out, because they may be the start of pasted output.
func (s *source) recordIfProse(lines []scan.Line) {
	for len(lines) > 1 && !endsSentence(s.cleanLine(lines[len(lines)-1])) {
		lines = lines[:len(lines)-1]
	}
	if text := s.joinLines(lines); prosePattern.MatchString(text) && !reportedOutputPattern.MatchString(text) {
		s.proseSpans = append(s.proseSpans, span{lines[0].Start, lines[len(lines)-1].End})
	}
}

func endsSentence(line string) bool {
	return strings.TrimRight(line, ".?!:") != line
}

func (s *source) joinLines(lines []scan.Line) string {
	texts := make([]string, len(lines))
	for i, line := range lines {
		texts[i] = s.cleanLine(line)
	}
	return strings.Join(texts, " ")
}

// findQuotedOutput returns the first text in backticks or double quotes in line that accept returns true for, or "". Program
// output and source code also contain quotes, so the quotation must be the whole line in backticks, or follow
// quotationLeadInPattern.
func findQuotedOutput(line string, accept func(string) bool) string {
	for rest := line; len(line) <= maxHitLineLength; {
		openIndex := strings.IndexAny(rest, "`\"“")
		if openIndex < 0 {
			break
		}
		quote, size := utf8.DecodeRuneInString(rest[openIndex:])
		quoted, after, closed := strings.Cut(rest[openIndex+size:], strings.Replace(string(quote), "“", "”", 1))
		if closed && accept(quoted) && (line == "`"+quoted+"`" || quotationLeadInPattern.MatchString(line[:len(line)-len(rest)+openIndex])) {
			return quoted
		}
		rest = after
	}
	return ""
}
