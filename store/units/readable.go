package units

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"whybot/store/cluster"
	"whybot/store/job"
)

// FormatReadableAmount is FormatAmount for prose: it gives sizes and times in rounded units, which no option accepts.
func FormatReadableAmount(resource cluster.Resource, amount int) string {
	switch {
	case resource == cluster.Time && amount == job.UnlimitedTime:
		return "unlimited time"
	case resource == cluster.Time:
		return FormatReadableDuration(time.Duration(amount) * time.Minute)
	case resource == cluster.Memory:
		return formatReadableMemory(amount)
	default:
		return FormatAmount(resource, amount)
	}
}

// formatReadableMemory rounds megabytes to MiB, GiB or TiB, with one decimal below 10.
func formatReadableMemory(megabytes int) string {
	size, unit := float64(megabytes), "MiB"
	for _, largerUnit := range []string{"GiB", "TiB"} {
		if size >= 1024 {
			size, unit = size/1024, largerUnit
		}
	}
	scale := 1.0
	if size < 10 {
		scale = 10
	}
	return strconv.FormatFloat(math.Round(size*scale)/scale, 'f', -1, 64) + " " + unit
}

// FormatReadableDuration truncates duration to its largest unit and the next one, as in "2 days 1 hour".
func FormatReadableDuration(duration time.Duration) string {
	lengths := []time.Duration{24 * time.Hour, time.Hour, time.Minute, time.Second}
	names := []string{"day", "hour", "minute", "second"}
	first := 0
	for first < len(lengths)-1 && duration < lengths[first] {
		first++
	}
	var parts []string
	for i := first; i < min(first+2, len(lengths)); i++ {
		if count := int(duration / lengths[i]); count == 1 {
			parts = append(parts, "1 "+names[i])
		} else if count > 0 || i == first {
			parts = append(parts, fmt.Sprintf("%d %ss", count, names[i]))
		}
		duration %= lengths[i]
	}
	return strings.Join(parts, " ")
}
