// Package hostlist parses and formats host lists such as cpu[001-004,010],gpu1.
package hostlist

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

const (
	// MaxHostCount is the maximum number of names in an expanded list.
	MaxHostCount = 200_000
	// maxNameLength is the limit of DNS. With MaxHostCount it bounds the memory of an expansion.
	maxNameLength = 253
	// maxDigits keeps a host's number within 32 bits.
	maxDigits = 9
)

var errTooManyHosts = fmt.Errorf("expands to more than %d hosts", MaxHostCount)

// Expand returns every host name in list, in the order written.
func Expand(list string) ([]string, error) {
	items, err := parseList(list)
	var hosts []string
	for _, item := range items {
		hosts = append(hosts, expandItem(item)...)
	}
	return hosts, err
}

// Validate returns the error that Expand would return, without generating the names.
func Validate(list string) error {
	_, err := parseList(list)
	return err
}

// segment is a literal, and the number ranges in the brackets that may follow it.
type segment struct {
	literal string
	ranges  []numberRange
}

type numberRange struct{ first, last, width int }

func parseList(list string) ([][]segment, error) {
	var items [][]segment
	remainingCount := MaxHostCount
	for _, text := range splitItems(list) {
		item, count, err := parseItem(text, remainingCount)
		if err != nil {
			return nil, fmt.Errorf("invalid host list %.60q: %w", list, err)
		}
		items, remainingCount = append(items, item), remainingCount-count
	}
	return items, nil
}

// splitItems splits list at the commas and spaces outside brackets.
func splitItems(list string) []string {
	var items []string
	start, inBrackets := 0, false
	for i, r := range list {
		switch {
		case r == '[' || r == ']':
			inBrackets = r == '['
		case !inBrackets && (r == ',' || r == ' '):
			items, start = append(items, list[start:i]), i+1
		}
	}
	return slices.DeleteFunc(append(items, list[start:]), func(item string) bool { return item == "" })
}

func parseItem(text string, remainingCount int) (item []segment, count int, err error) {
	count, length := 1, 0
	for text != "" {
		literal, rest, hasOpeningBracket := strings.Cut(text, "[")
		rangeList, rest, hasClosingBracket := strings.Cut(rest, "]")
		if hasOpeningBracket != hasClosingBracket || strings.Contains(literal, "]") {
			return nil, 0, errors.New("unmatched bracket")
		}
		current, numberCount := segment{literal: literal}, 1
		if hasOpeningBracket {
			if current.ranges, numberCount, err = parseRanges(rangeList); err != nil {
				return nil, 0, err
			}
		}
		if count *= numberCount; count > remainingCount {
			return nil, 0, errTooManyHosts
		}
		if length += len(literal); length > maxNameLength {
			return nil, 0, fmt.Errorf("a host name is longer than %d characters", maxNameLength)
		}
		if hasOpeningBracket {
			length += current.ranges[0].width
		}
		item, text = append(item, current), rest
	}
	return item, count, nil
}

func parseRanges(list string) (ranges []numberRange, count int, err error) {
	for text := range strings.SplitSeq(list, ",") {
		from, to, isRange := strings.Cut(strings.TrimSpace(text), "-")
		if !isRange {
			to = from
		}
		first, errFirst := strconv.ParseUint(from, 10, 32)
		last, errLast := strconv.ParseUint(to, 10, 32)
		if errFirst != nil || errLast != nil || last < first || len(from) > maxDigits {
			return nil, 0, fmt.Errorf("invalid range %.20q, expected a range such as 001-004", text)
		}
		if count += int(last-first) + 1; count > MaxHostCount {
			return nil, 0, errTooManyHosts
		}
		ranges = append(ranges, numberRange{int(first), int(last), len(from)})
	}
	return ranges, count, nil
}

func expandItem(item []segment) []string {
	names := []string{""}
	for _, current := range item {
		numbers := current.formatNumbers()
		extendedNames := make([]string, 0, len(names)*len(numbers))
		for _, name := range names {
			for _, number := range numbers {
				extendedNames = append(extendedNames, name+current.literal+number)
			}
		}
		names = extendedNames
	}
	return names
}

func (s segment) formatNumbers() []string {
	if s.ranges == nil {
		return []string{""}
	}
	var numbers []string
	for _, r := range s.ranges {
		for n := r.first; n <= r.last; n++ {
			numbers = append(numbers, fmt.Sprintf("%0*d", r.width, n))
		}
	}
	return numbers
}
