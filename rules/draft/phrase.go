package draft

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"whybot/rules"
	"whybot/rules/markup"
)

// keyPhrase is the part of an error line that a draft matches. It starts with a literal token.
type keyPhrase []token

const (
	// minLetterCount is the minimum number of literal letters in a generalized phrase; fewer would match too many lines.
	minLetterCount = 8
	// minLetterCountToTrim is the number of literal letters below which a phrase keeps its trailing variables.
	minLetterCountToTrim = 12
)

var (
	wordPattern = regexp.MustCompile(`\pL{2,}`)
	// incidentalTextPattern matches the script location before a shell's message, and a truncated word at either end.
	incidentalTextPattern = regexp.MustCompile(`^\S+: line \d+: |^…\S* | \S*…$|^…|…$`)
	// These match the punctuation before the first word and after the last. Quotes and brackets next to the word are kept.
	leadingPunctuationPattern  = regexp.MustCompile(`^[^\pL\d_]*?(['"‘“[]?[\pL\d_])`)
	trailingPunctuationPattern = regexp.MustCompile(`([\pL\d_+]['"’”)\]]*)[^\pL\d_+]*$`)
)

// extractKeyPhrase returns the key phrase of line, or nil if line has no words.
func extractKeyPhrase(line string, keepFileNames bool) keyPhrase {
	line = incidentalTextPattern.ReplaceAllString(normalizeLine(line), "")
	if phrase := trimToLiteralWords(tokenizeVariables(line, keepFileNames)); len(strings.Join(phrase.extractWords(), "")) >= minLetterCount {
		return phrase
	}
	if !wordPattern.MatchString(line) {
		return nil
	}
	return keyPhrase{{line, literalToken}} // too few words to generalize, so the values stay literal
}

// trimToLiteralWords returns the tokens from the first literal word to the last. A short phrase is not specific enough
// alone, so it keeps the tokens that follow it.
func trimToLiteralWords(tokens []token) keyPhrase {
	first := slices.IndexFunc(tokens, func(t token) bool { return t.kind == literalToken && wordPattern.MatchString(t.text) })
	if first < 0 {
		return nil
	}
	phrase := keyPhrase(tokens[first:])
	phrase[0].text = leadingPunctuationPattern.ReplaceAllString(phrase[0].text, "$1")
	if len(strings.Join(phrase.extractWords(), "")) < minLetterCountToTrim {
		return phrase
	}
	for phrase[len(phrase)-1].kind != literalToken || !trailingPunctuationPattern.MatchString(phrase[len(phrase)-1].text) {
		phrase = phrase[:len(phrase)-1]
	}
	phrase[len(phrase)-1].text = trailingPunctuationPattern.ReplaceAllString(phrase[len(phrase)-1].text, "$1")
	return phrase
}

func (p keyPhrase) extractWords() []string {
	return wordPattern.FindAllString(renderTokens(p, identity, " ", " "), -1)
}

// unsupportedCharReplacer substitutes wildcards for the characters that a rule's pattern cannot contain.
var unsupportedCharReplacer = strings.NewReplacer("`", ".", "“", ".", "”", ".", "„", ".", "‘", ".", "’", ".", "\ufffd", ".+")

func (p keyPhrase) buildPattern() string {
	generalized := slices.Clone(p)
	for i, t := range generalized {
		if t.kind == numberToken && strings.Contains(t.text, " ") { // a date with day and month names
			generalized[i] = token{"\ufffd", literalToken}
		}
	}
	quoteLiteral := func(text string) string { return unsupportedCharReplacer.Replace(regexp.QuoteMeta(text)) }
	pattern := renderTokens(generalized, quoteLiteral, `-?\d\S*`, `\S+`)
	text := renderTokens(p, identity, " ", " ")
	return buildWordBoundary(text[:1]) + pattern + buildWordBoundary(text[len(text)-1:])
}

var wordBytePattern = regexp.MustCompile(`\w`)

// buildWordBoundary returns \b if edge is a word character, so that a pattern for xarray does not match xarray_extras.
func buildWordBoundary(edge string) string {
	if wordBytePattern.MatchString(edge) {
		return `\b`
	}
	return ""
}

// severityPrefixPattern matches a prefix such as "fatal error: ", which adds nothing to a title.
var severityPrefixPattern = regexp.MustCompile(`^(?i:(?:\w+\W+)?(?:fatal|error|severe)\W+)+`)

// trailingPrepositionPattern matches prepositions whose object, a name or a number, was trimmed.
var trailingPrepositionPattern = regexp.MustCompile(`(?: (?:in|at|on|of|for|to|from|with|by)(?: user)?)+$`)

// quoteMarkPattern matches a quote that is not an apostrophe.
var quoteMarkPattern = regexp.MustCompile(`(^|\PL)['"]|['"](\PL|$)`)

func (p keyPhrase) buildTitle() string {
	title := renderTokens(p, identity, "…", "…")
	if rest := severityPrefixPattern.ReplaceAllString(title, ""); len(rest) >= minLetterCount {
		title = rest
	}
	title = trailingPrepositionPattern.ReplaceAllString(title, "")
	if quotes := quoteMarkPattern.FindAllStringIndex(title, -1); len(quotes) == 1 { // the matching quote was trimmed
		title = quoteMarkPattern.ReplaceAllString(title, "$1$2")
	}
	runes := []rune(markup.Truncate(title, 120))
	return string(unicode.ToUpper(runes[0])) + string(runes[1:])
}

var (
	idWordPattern = regexp.MustCompile(`[a-z][a-z\d]+`)
	stopWords     = strings.Fields("an and are at be been by for from has have in is it of on or that the this to was were with")
)

// generateUniqueID returns an id that is not in set, made of the first words of the title and the first identifier.
func (p keyPhrase) generateUniqueID(set *rules.Set) string {
	const maxWordCount, maxIDLength = 4, 60
	words := idWordPattern.FindAllString(strings.ToLower(p.buildTitle()), -1)
	words = slices.DeleteFunc(words, func(w string) bool { return slices.Contains(stopWords, w) })
	if len(words) == 0 {
		words = []string{"learnt"}
	}
	words = words[:min(len(words), maxWordCount)]
	name := idWordPattern.FindString(strings.ToLower(strings.Join(p.extractIdentifiers(), " ")))
	if name != "" && !slices.Contains(words, name) {
		words = append(words[:min(len(words), maxWordCount-1)], name)
	}
	stem := strings.Join(words, "-")
	stem = strings.TrimSuffix(stem[:min(len(stem), maxIDLength)], "-")
	id := stem
	for n := 2; set.Rule(id) != nil; n++ {
		id = stem + "-" + strconv.Itoa(n)
	}
	return id
}

// buildNegativeExample returns a line that the pattern does not match: p with its longest word replaced.
func (p keyPhrase) buildNegativeExample() string {
	negativeExample := strings.ReplaceAll(renderTokens(p, identity, "7", "example"), findLongestWord(p.extractWords()), "something")
	if regexp.MustCompile("(?i)" + p.buildPattern()).MatchString(negativeExample) {
		return "0"
	}
	return negativeExample
}

func findLongestWord(words []string) string {
	return slices.MaxFunc(append(words, ""), func(a, b string) int { return len(a) - len(b) })
}
