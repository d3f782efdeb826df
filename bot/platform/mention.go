package platform

import (
	"regexp"
	"strings"
)

var mentionPattern = regexp.MustCompile(`\B@[\w.-]*\w[:,]?`)

// StripMention removes each @username from text, unless it is part of a longer name or of an email address.
func StripMention(text, username string) (rest string, isMentioned bool) {
	rest = mentionPattern.ReplaceAllStringFunc(text, func(word string) string {
		if !strings.EqualFold(strings.Trim(word, "@:,"), username) {
			return word
		}
		isMentioned = true
		return ""
	})
	return rest, isMentioned
}
