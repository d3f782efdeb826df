package markup_test

import (
	"strings"
	"testing"

	"whybot/rules/markup"
)

func FuzzInterpolate(f *testing.F) {
	f.Add("Run `", "a `b` @all\x1b[0m", "` again")
	f.Fuzz(func(t *testing.T, before, value, after string) {
		for _, span := range markup.Interpolate([]string{before, after}, []string{value}).EscapeChatSyntax() {
			if span.Text != markup.ReplaceControlChars(span.Text) || !span.Code && strings.ContainsAny(span.Text, "@`<") {
				t.Errorf("span %+v contains a control character or unescaped chat syntax", span)
			}
		}
	})
}
