// Package units parses and formats wall times, memory sizes and resource counts, in the notation of site.yaml and of Slurm.
// Times are in minutes and sizes in MB.
package units

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"whybot/store/cluster"
	"whybot/store/job"
)

var (
	timePattern = regexp.MustCompile(`^(?:(\d{1,6})-)?(\d{1,9})(?::(\d{1,9}))?(?::(\d{1,9}))?$`)
	sizePattern = regexp.MustCompile(`^(\d{1,9}(?:\.\d+)?)(?i:([KMGTP])B?)?$`)
)

// IsUnlimited reports whether value is UNLIMITED, INFINITE or -1.
func IsUnlimited(value string) bool {
	return strings.EqualFold(value, "UNLIMITED") || strings.EqualFold(value, "INFINITE") || value == "-1"
}

// ParseTime returns a wall time in minutes, rounded up. As in Slurm, zero means job.UnlimitedTime.
func ParseTime(value string) (int, error) {
	if IsUnlimited(value) {
		return job.UnlimitedTime, nil
	}
	if strings.HasSuffix(value, "-") { // "2-" is two days
		value += "0"
	}
	match := timePattern.FindStringSubmatch(value)
	if match == nil {
		return 0, fmt.Errorf("%q is not a time like 2-12:00:00", value)
	}
	var parts [4]int
	for i, digits := range match[1:] {
		parts[i], _ = strconv.Atoi(digits)
	}
	days, hours, minutes, seconds := parts[0], parts[1], parts[2], parts[3]
	if match[1] == "" && match[4] == "" { // in "90" and "24:00", the first field is minutes
		hours, minutes, seconds = 0, hours, minutes
	}
	totalMinutes := (days*24+hours)*60 + minutes + (seconds+59)/60
	if totalMinutes == 0 {
		return job.UnlimitedTime, nil
	}
	return min(totalMinutes, job.UnlimitedTime), nil
}

// FormatTime formats minutes as [days-]hours:minutes:seconds, which --time accepts.
func FormatTime(minutes int) string {
	const minutesPerDay = 24 * 60
	switch {
	case minutes == job.UnlimitedTime:
		return "UNLIMITED"
	case minutes <= minutesPerDay:
		return fmt.Sprintf("%02d:%02d:00", minutes/60, minutes%60)
	default:
		return fmt.Sprintf("%d-%02d:%02d:00", minutes/minutesPerDay, minutes%minutesPerDay/60, minutes%60)
	}
}

// ParseMemory returns a size in MB. A value without a suffix is in MB.
func ParseMemory(value string) (int, error) {
	return parseScaled(value, "M")
}

// ParseCount parses an integer with an optional suffix K, M, G, T or P, which are powers of 1024.
func ParseCount(value string) (int, error) {
	return parseScaled(value, "")
}

// parseScaled converts value to baseUnit, rounding up. A value without a suffix is already in baseUnit.
func parseScaled(value, baseUnit string) (int, error) {
	if n, err := strconv.ParseUint(value, 10, 40); err == nil {
		return int(n), nil
	}
	match := sizePattern.FindStringSubmatch(value)
	if match == nil || match[2] == "" {
		return 0, fmt.Errorf("%q is not a number", value)
	}
	const suffixes = " KMGTP"
	exponent := strings.Index(suffixes, strings.ToUpper(match[2])) - strings.Index(suffixes, baseUnit)
	n, _ := strconv.ParseFloat(match[1], 64)
	return int(min(math.Ceil(math.Ldexp(n, 10*exponent)), 1<<40)), nil
}

// FormatMemory formats megabytes with the suffix G or M, which --mem accepts.
func FormatMemory(megabytes int) string {
	if megabytes > 0 && megabytes%1024 == 0 {
		return fmt.Sprintf("%dG", megabytes/1024)
	}
	return fmt.Sprintf("%dM", megabytes)
}

// FormatAmount formats an amount of resource with its unit, such as "4G", "1 node" or "2 a100 GPUs".
func FormatAmount(resource cluster.Resource, amount int) string {
	name, gresType, hasType := strings.Cut(resource, ":")
	switch name {
	case cluster.Time:
		return FormatTime(amount)
	case cluster.Memory, "tmp":
		return FormatMemory(amount)
	case "array index":
		return fmt.Sprint("the array index ", amount)
	}
	unit := strings.NewReplacer("cpu-", "CPU ", "cpu", "CPU", "gpu", "GPU", "billing", "billing units", "shard", "shards").Replace(name)
	if amount == 1 {
		unit = strings.Replace(unit+" ", "s ", " ", 1)
	}
	if hasType {
		unit = gresType + " " + unit
	}
	return strings.TrimSpace(fmt.Sprint(amount, " ", unit))
}
