package preflight

import "slices"

// filter returns a new slice of the items for which predicate is true.
func filter[T any](items []T, predicate func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !predicate(item) })
}

func collectNames[T any](items []T, getName func(T) string) []string {
	names := make([]string, len(items))
	for i, item := range items {
		names[i] = getName(item)
	}
	return names
}

// sortUnique returns a sorted copy of names without duplicates.
func sortUnique(names []string) []string {
	return slices.Compact(slices.Sorted(slices.Values(names)))
}

// intersectSorted returns the elements of names that occur in sortedNames.
func intersectSorted(names, sortedNames []string) []string {
	if len(sortedNames) == 0 {
		return nil
	}
	return filter(names, func(name string) bool { _, found := slices.BinarySearch(sortedNames, name); return found })
}
