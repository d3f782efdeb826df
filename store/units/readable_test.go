package units_test

import (
	"testing"

	"whybot/store/cluster"
	"whybot/store/job"
	"whybot/store/units"
)

func TestFormatReadableAmount(t *testing.T) {
	for _, test := range []struct {
		resource cluster.Resource
		amount   int
		expected string
	}{
		{cluster.Memory, 900, "900 MiB"},
		{cluster.Memory, 7600, "7.4 GiB"},
		{cluster.Memory, 187000, "183 GiB"},
		{cluster.Memory, 1536 << 10, "1.5 TiB"},
		{cluster.Time, 0, "0 seconds"},
		{cluster.Time, 90, "1 hour 30 minutes"},
		{cluster.Time, 24*60 + 5, "1 day"},
		{cluster.Time, 49*60 + 23, "2 days 1 hour"},
		{cluster.Time, job.UnlimitedTime, "unlimited time"},
		{cluster.GPUs, 2, "2 GPUs"},
	} {
		if actual := units.FormatReadableAmount(test.resource, test.amount); actual != test.expected {
			t.Errorf("%d %s: got %q, expected %q", test.amount, test.resource, actual, test.expected)
		}
	}
}
