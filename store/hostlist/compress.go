package hostlist

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// host is a host name, split before its trailing digits.
type host struct {
	prefix, digits string
}

func splitHostName(name string) host {
	prefix := strings.TrimRight(name, "0123456789")
	if len(name)-len(prefix) > maxDigits {
		prefix = name
	}
	return host{prefix, name[len(prefix):]}
}

func (h host) compare(other host) int {
	return cmp.Or(
		cmp.Compare(h.prefix, other.prefix),
		cmp.Compare(len(h.digits), len(other.digits)),
		cmp.Compare(h.digits, other.digits),
	)
}

// formatNextNumber returns h's number plus one, zero-padded to the same width.
func (h host) formatNextNumber() string {
	number, _ := strconv.Atoi(h.digits)
	return fmt.Sprintf("%0*d", len(h.digits), number+1)
}

// Compress formats names as a host list, sorted and without duplicates.
func Compress(names []string) string {
	hosts := make([]host, len(names))
	for i, name := range names {
		hosts[i] = splitHostName(name)
	}
	slices.SortFunc(hosts, host.compare)
	hosts = slices.Compact(hosts)

	var items []string
	for len(hosts) > 0 {
		runLength := 1
		for hosts[0].digits != "" && runLength < len(hosts) && hosts[runLength].prefix == hosts[0].prefix {
			runLength++
		}
		items, hosts = append(items, compressGroup(hosts[:runLength])), hosts[runLength:]
	}
	return strings.Join(items, ",")
}

// compressGroup formats sorted hosts that share a prefix.
func compressGroup(hosts []host) string {
	prefix := hosts[0].prefix
	if len(hosts) == 1 {
		return prefix + hosts[0].digits
	}
	var ranges []string
	for len(hosts) > 0 {
		runLength := 1
		for runLength < len(hosts) && hosts[runLength].digits == hosts[runLength-1].formatNextNumber() {
			runLength++
		}
		rangeText := hosts[0].digits
		if runLength > 1 {
			rangeText += "-" + hosts[runLength-1].digits
		}
		ranges, hosts = append(ranges, rangeText), hosts[runLength:]
	}
	return prefix + "[" + strings.Join(ranges, ",") + "]"
}
