package autofix

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"whybot/internal/spelling"
	"whybot/store/units"
)

var (
	sizePattern          = regexp.MustCompile(`(?i)^(\d+(?:[.,]\d+)?) ?([MGT])?(?:i?B|o|ig|igs)?$`)
	dayPrefixPattern     = regexp.MustCompile(`^(\d+)d`)
	fourFieldTimePattern = regexp.MustCompile(`^(\d+):(\d+:\d+:\d+)$`)
	timeUnitReplacer     = strings.NewReplacer("hours", "h", "hour", "h", "hrs", "h", "hr", "h",
		"minutes", "m", "mins", "m", "min", "m", "days", "d", "day", "d", " ", "")
	numberWords      = strings.Fields("zero one two three four five six seven eight nine ten")
	keywordsByOption = map[string][]string{
		"hint":         {"nomultithread", "multithread", "compute_bound", "memory_bound"},
		"distribution": {"block", "cyclic", "arbitrary"},
		"mail-type":    {"BEGIN", "END", "FAIL", "ALL", "NONE"},
	}
)

// normalizeValue converts value to sbatch's syntax for option.
// It returns an unrecognized value unchanged, or "" if option takes a keyword and none is similar.
func normalizeValue(option, value string) string {
	switch number := slices.Index(numberWords, strings.ToLower(value)); {
	case number > 0:
		return strconv.Itoa(number)
	case strings.HasPrefix(option, "time"):
		return normalizeTime(value)
	case strings.HasPrefix(option, "mem") || option == "tmp":
		return normalizeSize(value)
	case keywordsByOption[option] != nil:
		return spelling.FindNearest(value, keywordsByOption[option])
	case option == "gres":
		return strings.ReplaceAll(value, "=", ":")
	case option == "array":
		return strings.NewReplacer("..", "-", ":", "-", "{", "", "}", "").Replace(value)
	default:
		return value
	}
}

// normalizeTime converts a duration such as 2h, "1 day" or 1:12:00:00 to Slurm's time format.
func normalizeTime(value string) string {
	if fourFieldTimePattern.MatchString(value) {
		return fourFieldTimePattern.ReplaceAllString(value, "$1-$2")
	}
	durationText, dayCount := timeUnitReplacer.Replace(strings.ToLower(value)), 0
	if match := dayPrefixPattern.FindStringSubmatch(durationText); match != nil {
		dayCount, _ = strconv.Atoi(match[1])
		durationText = durationText[len(match[0]):] + "0s"
	}
	duration, err := time.ParseDuration(durationText)
	if err != nil {
		return value
	}
	return units.FormatTime(dayCount*24*60 + int(math.Ceil(duration.Minutes())))
}

// normalizeSize converts a size such as 1.5G or 4GiB to Slurm's memory format, rounded up to whole megabytes.
func normalizeSize(value string) string {
	match := sizePattern.FindStringSubmatch(value)
	if match == nil {
		return value
	}
	amount, _ := strconv.ParseFloat(strings.Replace(match[1], ",", ".", 1), 64)
	return units.FormatMemory(int(math.Ceil(math.Ldexp(amount, 10*strings.Index("MGT", strings.ToUpper(match[2]))))))
}
