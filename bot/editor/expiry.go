package editor

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strings"
	"time"

	"whybot/rules"
)

var errInvalidExpiry = errors.New("an expiry must be a date like 2030-03-04, today, tomorrow or a day of the week, " +
	"each with an optional time like 17:00, or never")

// findLatestLocalTime returns the current time in the easternmost time zone of clusterNames, so that `today` has not ended on any
// of them. An empty clusterNames means all clusters.
func (s snapshot) findLatestLocalTime(clusterNames []string) time.Time {
	now := time.Now()
	var localTimes []time.Time
	for _, site := range s.sites {
		if len(clusterNames) == 0 || slices.Contains(clusterNames, site.Cluster.Name) {
			localTimes = append(localTimes, now.In(cmp.Or(site.Cluster.TimeZone, now.Location())))
		}
	}
	if localTimes == nil {
		return now
	}
	return slices.MaxFunc(localTimes, func(a, b time.Time) int { return cmp.Compare(a.Format(time.DateTime), b.Format(time.DateTime)) })
}

// expiryPattern captures the day and the time of day. Either may be empty.
var expiryPattern = regexp.MustCompile(`^(?:until )?(?:on )?([a-z]{3,}|\d{4}-\d\d-\d\d)??,? ?(?:at )?(\d\d?:\d\d)?$`)

// resolveExpiry converts text to an absolute expiry, which is empty for `never`. A weekday, or a time without a day, means its
// next occurrence after now.
func resolveExpiry(text string, now time.Time) (rules.Expiry, error) {
	isValid := func(expiry rules.Expiry) bool { return !expiry.TimeIn(time.UTC).IsZero() }
	if text = strings.Join(strings.Fields(text), " "); isValid(rules.Expiry(text)) {
		return rules.Expiry(text), nil
	}
	match := expiryPattern.FindStringSubmatch(strings.ToLower(text))
	if match == nil || match[1]+match[2] == "" {
		return "", errInvalidExpiry
	}
	if match[0] == "never" {
		return "", nil
	}
	day, timeOfDay := match[1], match[2]
	buildExpiry := func(date string) rules.Expiry { return rules.Expiry(strings.TrimSpace(date + " " + timeOfDay)) }
	if isValid(buildExpiry(day)) {
		return buildExpiry(day), nil
	}
	for dayOffset, name := range []string{"today", "tomorrow", 7: ""} {
		date := now.AddDate(0, 0, dayOffset)
		expiry := buildExpiry(date.Format(time.DateOnly))
		isNextOccurrence := strings.HasPrefix(strings.ToLower(date.Weekday().String()), day) && !expiry.HasPassed(now, nil)
		if isValid(expiry) && (name != "" && day == name || isNextOccurrence) {
			return expiry, nil
		}
	}
	return "", errInvalidExpiry
}

// setExpiry returns the rule source text with value, resolved in the time zones of its scope, as its `expires`.
func (s snapshot) setExpiry(text, value string) (string, error) {
	clusters, current := rules.ParseScope(text)
	expiry, err := resolveExpiry(value, s.findLatestLocalTime(clusters))
	if err != nil || expiry == current {
		return text, err
	}
	return rules.SetKey(text, "expires", string(expiry))
}
