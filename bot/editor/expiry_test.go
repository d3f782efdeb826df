package editor

import (
	"testing"
	"time"

	"whybot/rules"
)

func TestResolveExpiry(t *testing.T) {
	fridayNoon := time.Date(2030, 3, 8, 12, 0, 0, 0, time.FixedZone("east", 14*3600))
	for text, expected := range map[string]rules.Expiry{
		"never": "", "2001-01-01": "2001-01-01", "2030-03-04T08:00:00Z": "2030-03-04T08:00:00Z", "2030-03-04 at 17:00": "2030-03-04 17:00",
		"today": "2030-03-08", "Tomorrow": "2030-03-09", "today 9:00": "2030-03-08 9:00",
		"Friday": "2030-03-08", "until thu": "2030-03-14", "on Monday, 08:30": "2030-03-11 08:30", "sat at 10:00": "2030-03-09 10:00",
		"Friday 17:00": "2030-03-08 17:00", "Friday 09:00": "2030-03-15 09:00",
		"17:00": "2030-03-08 17:00", "at 09:00": "2030-03-09 09:00",
	} {
		if actual, err := resolveExpiry(text, fridayNoon); err != nil || actual != expected {
			t.Errorf("%q: got %q, %v; expected %q", text, actual, err, expected)
		}
	}
	for _, text := range []string{"", "soon", "fr", "Friday 25:00", "never 17:00", "2030-02-30", "next Friday", "Fridays"} {
		if actual, err := resolveExpiry(text, fridayNoon); err == nil {
			t.Errorf("%q: got %q, expected an error", text, actual)
		}
	}
}
