package slurm

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"sync"
)

// Release is a version of Slurm, such as 24.05.8.
type Release struct{ Year, Month, Patch int }

// The range of the releases that the table of changes covers.
var (
	OldestRelease = Release{20, 11, 0}
	NewestRelease = Release{26, 11, 0}
)

var releasePattern = regexp.MustCompile(`^(\d{1,4})\.(\d{1,2})(?:\.(\d{1,4}))?`)

// ParseRelease parses a SLURM_VERSION, ignoring a suffix such as "-0rc1". ok is false if version has another format.
func ParseRelease(version string) (release Release, ok bool) {
	match := releasePattern.FindStringSubmatch(version)
	if match == nil {
		return Release{}, false
	}
	release.Year, _ = strconv.Atoi(match[1])
	release.Month, _ = strconv.Atoi(match[2])
	release.Patch, _ = strconv.Atoi(match[3])
	return release, true
}

// String returns the major release, such as "24.05".
func (r Release) String() string { return fmt.Sprintf("%d.%02d", r.Year, r.Month) }

// Compare returns -1, 0 or 1 if r is older than, equal to or newer than other.
func (r Release) Compare(other Release) int {
	return cmp.Or(cmp.Compare(r.Year, other.Year), cmp.Compare(r.Month, other.Month), cmp.Compare(r.Patch, other.Patch))
}

// IsKnown reports whether the table of changes covers the major release of r.
func (r Release) IsKnown() bool { return Release{r.Year, r.Month, 0}.Compare(NewestRelease) <= 0 }

// Has reports whether r has feature. Every release has a feature that the table of changes does not mention.
func (r Release) Has(feature Feature) bool {
	history := indexChanges()[feature]
	for _, event := range slices.Backward(history) {
		if r.Compare(event.release) >= 0 {
			return event.isAdded
		}
	}
	return len(history) == 0 || !history[0].isAdded
}

// FindNextRelease returns the first release after r that adds feature. ok is false if there is none.
func (r Release) FindNextRelease(feature Feature) (next Release, ok bool) {
	for _, event := range indexChanges()[feature] {
		if event.isAdded && event.release.Compare(r) > 0 {
			return event.release, true
		}
	}
	return Release{}, false
}

type featureEvent struct {
	release Release
	isAdded bool
}

// indexChanges returns the additions and removals of each feature, the oldest first.
var indexChanges = sync.OnceValue(func() map[Feature][]featureEvent {
	index := map[Feature][]featureEvent{}
	for _, change := range changes {
		for _, feature := range slices.Concat(change.added, change.removed) {
			index[feature] = append(index[feature], featureEvent{change.release, slices.Contains(change.added, feature)})
		}
	}
	return index
})
