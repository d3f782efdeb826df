package rules

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"whybot/internal/yamlfile"
)

// Status controls whether a rule's findings are used.
type Status string

// The statuses.
const (
	Live Status = "live"
	// Shadow findings are recorded but not sent.
	Shadow Status = "shadow"
	// Disabled also disables the rule that this one overrides.
	Disabled Status = "disabled"

	// These are computed by effectiveStatus. In both cases the overridden rule applies.
	statusOtherCluster Status = "for other clusters"
	statusExpired      Status = "expired"
)

var (
	statuses  = []Status{Live, Shadow, Disabled}
	scopeKeys = []string{"id", "status", "clusters", "expires"}
)

func (r *Rule) loadScope(fields map[string]yamlfile.Value) {
	r.Status = yamlfile.OneOf(fields["status"], statuses)
	for _, name := range fields["clusters"].List() {
		if r.Clusters = append(r.Clusters, strings.ToLower(name.Text())); !idSyntax.MatchString(name.Text()) {
			name.Failf("invalid cluster name %q; write a list as [first, second]", name.Text())
		}
	}
	if expires := fields["expires"]; expires.IsPresent() {
		if r.Expires = Expiry(expires.Text()); r.Expires.TimeIn(time.UTC).IsZero() {
			expires.Failf("`expires` must be a date like 2030-03-04, or a time like 2030-03-04 17:00")
		}
	}
}

func (r *Rule) effectiveStatus(input Input) Status {
	switch {
	case input.forcedRule == r:
		return Live
	case len(r.Clusters) > 0 && !slices.Contains(r.Clusters, strings.ToLower(input.Cluster.Name)):
		return statusOtherCluster
	case r.Expires.HasPassed(input.Now, input.Cluster.TimeZone):
		return statusExpired
	default:
		return r.Status
	}
}

// overridesUnconditionally reports whether the rule that r overrides can never apply.
func (r *Rule) overridesUnconditionally() bool {
	return r.Status != Shadow && len(r.Clusters) == 0 && r.Expires.IsZero()
}

// Expiry is the source text of a date, or of a date and time. It is empty if the rule does not expire.
type Expiry string

// IsZero reports whether the rule never expires.
func (e Expiry) IsZero() bool { return e == "" }

// TimeIn returns the time at which the rule expires in zone, or the zero time if e is invalid. A date includes its whole day.
func (e Expiry) TimeIn(zone *time.Location) time.Time {
	if day, err := time.ParseInLocation(time.DateOnly, string(e), zone); err == nil {
		return day.AddDate(0, 0, 1)
	}
	for _, layout := range []string{"2006-01-02T15:04", "2006-01-02T15:04:05", "2006-01-02T15:04Z07:00", time.RFC3339} {
		if parsed, err := time.ParseInLocation(layout, strings.Replace(string(e), " ", "T", 1), zone); err == nil {
			return parsed
		}
	}
	return time.Time{}
}

// HasPassed reports whether the rule has expired at now. A nil zone defaults to the location of now.
func (e Expiry) HasPassed(now time.Time, zone *time.Location) bool {
	return !e.IsZero() && !now.Before(e.TimeIn(cmp.Or(zone, now.Location())))
}
