// Package spelling suggests corrections for misspelled names by edit distance.
package spelling

import (
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// FindNearest returns the name in known with the smallest case-insensitive edit distance to misspelled, or "" if none is
// within len(misspelled)/4+1 edits.
func FindNearest(misspelled string, known []string) string {
	misspelled = strings.ToLower(misspelled)
	nearest, minDistance := "", len(misspelled)/4+2
	for _, name := range known {
		if lengthDifference := max(len(name)-len(misspelled), len(misspelled)-len(name)); lengthDifference >= minDistance {
			continue
		}
		if distance := levenshtein.ComputeDistance(misspelled, strings.ToLower(name)); distance < minDistance {
			nearest, minDistance = name, distance
		}
	}
	return nearest
}

// FindUnambiguous returns the one name in known that misspelled clearly means, or "". That is the only nearest name within
// two edits, or else the only name that contains every word of misspelled. It ignores case.
func FindUnambiguous(misspelled string, known []string) string {
	misspelled = strings.ToLower(misspelled)
	filterNames := func(isMatch func(name string) bool) []string {
		return slices.DeleteFunc(slices.Clone(known), func(name string) bool { return !isMatch(strings.ToLower(name)) })
	}
	var matches []string
	for distance := 0; distance <= min(2, len(misspelled)/4+1) && len(matches) == 0; distance++ {
		matches = filterNames(func(name string) bool { return levenshtein.ComputeDistance(misspelled, name) == distance })
	}
	const minWordMatchLength = 3
	if words := strings.FieldsFunc(misspelled, func(r rune) bool { return r == '-' || r == '_' }); len(matches) == 0 {
		matches = filterNames(func(name string) bool {
			return len(strings.Join(words, "")) >= minWordMatchLength &&
				!slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(name, word) })
		})
	}
	if len(matches) != 1 {
		return ""
	}
	return matches[0]
}

// SuggestCorrection returns a hint for an error message: the name in known that is nearest to misspelled or, if none is
// near, all of known.
func SuggestCorrection(misspelled string, known []string) string {
	if nearest := FindNearest(misspelled, known); nearest != "" {
		return "did you mean " + nearest + "?"
	}
	return "write one of: " + strings.Join(known, ", ")
}

// IsTypoOf reports whether name is not empty and is within two edits of input.
func IsTypoOf(input, name string) bool {
	return name != "" && levenshtein.ComputeDistance(input, name) <= 2
}
