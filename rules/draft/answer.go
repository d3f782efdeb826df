package draft

import (
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"whybot/rules/markup"
)

// PlaceholderFix is the fix of a draft whose Input.Answer contains none.
const PlaceholderFix = "TODO: say what to do about it."

const (
	maxAnswerLength = 4000
	codeFence       = "```"
)

var (
	listMarkerPattern    = regexp.MustCompile(`^(?:[-*•]|\d{1,2}[.)]) `)
	fenceLanguagePattern = regexp.MustCompile(`^(?:bash|sh|shell|console|text|python|yaml)\n`)
	inlineCodePattern    = regexp.MustCompile("`[^`]*`")
	urlPattern           = regexp.MustCompile(`https?://[^\s<>|"'()\x60]*[\w/=#-]`)
	markdownLinkPattern  = regexp.MustCompile(`\[([^\]]+)\]\(https?://[^\s)]+\)`)
)

// parseAnswer converts each line of answer to a fix. The URLs outside code become docs.
func parseAnswer(answer string) (fixes, docs []string) {
	for i, segment := range strings.Split(markup.Truncate(strings.ToValidUTF8(answer, ""), maxAnswerLength), codeFence) {
		isCode := i%2 == 1
		if isCode {
			segment = fenceLanguagePattern.ReplaceAllString(segment, "")
		}
		for line := range strings.Lines(segment) {
			switch line = strings.TrimSpace(markup.ReplaceControlChars(line)); {
			case line == "":
			case isCode && !strings.Contains(line, "`"):
				fixes = append(fixes, escapeTemplate("`"+line+"`"))
			default:
				links := extractURLs(line)
				docs = append(docs, slices.DeleteFunc(slices.Clone(links), func(l string) bool { return slices.Contains(docs, l) })...)
				if line = listMarkerPattern.ReplaceAllString(line, ""); !slices.Contains(links, line) {
					fixes = append(fixes, escapeTemplate(markdownLinkPattern.ReplaceAllString(line, "$1")))
				}
			}
		}
	}
	if fixes == nil {
		fixes = []string{PlaceholderFix}
	}
	return fixes, docs
}

func extractURLs(line string) []string {
	urls := urlPattern.FindAllString(inlineCodePattern.ReplaceAllString(line, " "), -1)
	return slices.DeleteFunc(slices.Compact(urls), func(address string) bool {
		parsed, err := url.Parse(address)
		return err != nil || parsed.Host == ""
	})
}

var (
	bracesPattern             = regexp.MustCompile(`\{{2,}`)
	bracesAndBackticksPattern = regexp.MustCompile("[{`]{2,}|`")
)

// escapeTemplate returns a rule template that renders as text. Paired backticks still mark code.
func escapeTemplate(text string) string {
	special := bracesPattern
	if strings.Count(text, "`")%2 == 1 || strings.Contains(text, "``") {
		special = bracesAndBackticksPattern
	}
	return special.ReplaceAllStringFunc(text, func(delimiters string) string { return "{{ " + strconv.Quote(delimiters) + " }}" })
}
