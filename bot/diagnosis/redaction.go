package diagnosis

import (
	"slices"
	"strings"

	"whybot/bot/redact"
	"whybot/rules"
	"whybot/rules/markup"
)

// Input of up to maxRedactedSize bytes is redacted before the rules run. Redacting more would take longer than diagnosing it, so
// the rules read a larger file as it is. The Redactor then learns the secrets around everything that is quoted or kept of it,
// and redacts the result.
const (
	maxRedactedSize = 256 << 10
	// contextSize is the number of bytes on each side of a quote in which its secrets may be named. It exceeds a private key.
	contextSize = 8 << 10
	// maxContextLineLength is the length up to which a quoted line is read whole.
	maxContextLineLength = 64 << 10
	// maxTracedWordCount is the number of random words in a result that are looked up in a large file, at one pass each.
	maxTracedWordCount = 4
	ellipsis           = "…"
)

// learnContext passes to redactor the parts of text that can name a secret in its excerpt or in result. quotes are those of
// result that refer to text.
func learnContext(redactor *redact.Redactor, text string, headSize int, quotes []*rules.Quote, result *rules.Diagnosis) {
	ranges := []byteRange{{0, headSize}, {len(text) - excerptEndSize, len(text)}}
	cursor := lineCursor{text: text, lineNumber: 1}
	for _, quote := range slices.SortedFunc(slices.Values(quotes), func(a, b *rules.Quote) int { return a.Line - b.Line }) {
		line := cursor.seekLine(quote.Line)
		if len(line) <= maxContextLineLength {
			ranges = append(ranges, byteRange{cursor.offset, cursor.offset + len(line)})
		} else if rest, isCut := strings.CutPrefix(quote.Text, ellipsis); isCut {
			ranges = append(ranges, locateCutQuote(quote, rest, line, cursor.offset))
		}
	}
	// A random word may be named on another line, or be captured from a line that is not quoted.
	var tracedWords []string
	for _, field := range listResultTexts(result) {
		for word := range redact.ListRandomWords(*field) {
			if len(tracedWords) < maxTracedWordCount && !slices.Contains(tracedWords, word) {
				start := max(0, strings.Index(text, word))
				ranges, tracedWords = append(ranges, byteRange{start, start + len(word)}), append(tracedWords, word)
			}
		}
	}
	for _, r := range mergeContexts(ranges, len(text)) {
		redactor.Learn(trimPartialWords(text, r))
	}
}

// locateCutQuote returns the range of quote in line, which begins at lineOffset. rest is the quote after its leading ellipsis.
// If escape sequences or repeated spaces prevent that, it removes the first words of quote, whose name may have been cut off.
func locateCutQuote(quote *rules.Quote, rest, line string, lineOffset int) byteRange {
	if index := strings.Index(line, strings.TrimSuffix(rest, ellipsis)); index >= 0 {
		return byteRange{lineOffset + index, lineOffset + index + len(rest)}
	}
	const removedWordCount = 3
	words := strings.SplitN(rest, " ", removedWordCount+1)
	quote.Text = ellipsis + " " + strings.Join(words[min(len(words), removedWordCount):], "")
	return byteRange{}
}

type byteRange struct{ start, end int }

// mergeContexts extends each of ranges by contextSize within [0, length), and merges those that overlap.
func mergeContexts(ranges []byteRange, length int) (merged []byteRange) {
	slices.SortFunc(ranges, func(a, b byteRange) int { return a.start - b.start })
	for _, r := range ranges {
		r = byteRange{max(0, r.start-contextSize), min(length, r.end+contextSize)}
		if last := len(merged) - 1; last >= 0 && r.start <= merged[last].end {
			merged[last].end = max(merged[last].end, r.end)
		} else {
			merged = append(merged, r)
		}
	}
	return merged
}

// trimPartialWords returns the range r of text without a word that r cuts, since a part of a name or a path can look like a secret.
func trimPartialWords(text string, r byteRange) string {
	const separators, maxWordLength = " \t\r\n", 512
	part := text[r.start:r.end]
	if r.end < len(text) {
		tailStart := max(0, len(part)-maxWordLength)
		part = part[:tailStart+strings.LastIndexAny(part[tailStart:], separators)+1]
	}
	if r.start > 0 {
		part = part[strings.IndexAny(part[:min(len(part), maxWordLength)], separators)+1:]
	}
	return part
}

// redactResult redacts everything in d that the rules took from the input.
func (d *Diagnosis) redactResult(redactor *redact.Redactor) {
	parsed := *d.Script
	parsed.Directives = slices.Clone(parsed.Directives)
	fields := append(listResultTexts(&d.Result), &parsed.Source, &d.Result.FixedScript, &d.Result.Fix.Source)
	if plan := d.Result.Fix.ArrayPlan; plan != nil {
		fields = append(fields, &plan.Commands)
	}
	for i := range parsed.Directives {
		fields = append(fields, &parsed.Directives[i].Value)
	}
	for _, field := range fields {
		redactor.Learn(*field)
	}
	for _, field := range fields {
		*field = redactor.RedactTruncated(*field)
	}
	d.Script = &parsed
}

// listQuotes returns the quotes of result, the suspects first.
func listQuotes(result *rules.Diagnosis) (quotes []*rules.Quote) {
	lists := [][]rules.Quote{result.Suspects}
	for _, f := range listFindings(result) {
		lists = append(lists, f.Evidence)
	}
	for _, list := range lists {
		for i := range list {
			quotes = append(quotes, &list[i])
		}
	}
	return quotes
}

func listFindings(result *rules.Diagnosis) []*rules.Finding {
	return slices.Concat(result.Findings, result.FindingsAfterFix, result.ShadowFindings)
}

// listResultTexts returns the fields of result that can hold pasted text, other than the fixed script.
func listResultTexts(result *rules.Diagnosis) (fields []*string) {
	for _, f := range listFindings(result) {
		for _, text := range slices.Concat([]markup.Text{f.Title, f.Explain}, f.Fixes) {
			for i := range text {
				fields = append(fields, &text[i].Text)
			}
		}
		for i := range f.Nodes {
			fields = append(fields, &f.Nodes[i])
		}
	}
	for _, text := range slices.Concat(result.Fix.Changes, []markup.Text{result.Fix.Obstacle}) {
		for i := range text {
			fields = append(fields, &text[i].Text)
		}
	}
	for _, quote := range listQuotes(result) {
		fields = append(fields, &quote.Text, &quote.Host, &quote.Rank)
	}
	for i := range result.Verdict.Unchecked {
		fields = append(fields, &result.Verdict.Unchecked[i])
	}
	return fields
}
