// Package expect has assertions on text that tests share.
package expect

import (
	"strings"
	"testing"
)

// contextLength is the number of bytes that NotContains prints on each side of a match.
const contextLength = 500

// Contains reports an error for each of substrings that text lacks.
func Contains(t testing.TB, text string, substrings ...string) {
	t.Helper()
	for _, substring := range substrings {
		if !strings.Contains(text, substring) {
			t.Errorf("expected %q in:\n%s", substring, text)
		}
	}
}

// NotContains reports an error for each of substrings that occurs in text.
func NotContains(t testing.TB, text string, substrings ...string) {
	t.Helper()
	for _, substring := range substrings {
		if index := strings.Index(text, substring); index >= 0 {
			t.Errorf("unexpected %q in:\n%s", substring, text[max(0, index-contextLength):min(len(text), index+contextLength)])
		}
	}
}
