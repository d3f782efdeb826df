package translate

import (
	"iter"
	"math"
	"strconv"
	"strings"

	"whybot/store/scheduler"
)

// NewArguments returns a list of one argument that sets the canonical option to value.
func NewArguments(option, value string) []scheduler.Argument {
	return []scheduler.Argument{{Name: option, Value: value}}
}

// RenameTo returns the Func for an option that differs from the canonical option only in its name.
func RenameTo(option string) Func {
	return func(value string) []scheduler.Argument { return NewArguments(option, value) }
}

// SplitPairs iterates over the key=value pairs of list. The value is empty for an item without "=".
func SplitPairs(list, separator string) iter.Seq2[string, string] {
	return func(yield func(key, value string) bool) {
		for item := range strings.SplitSeq(list, separator) {
			if key, value, _ := strings.Cut(item, "="); !yield(strings.TrimSpace(key), strings.TrimSpace(value)) {
				return
			}
		}
	}
}

// FormatMegabytes returns number times unitSize bytes as the canonical value of a memory option. It rounds down,
// but not to 0, which would request a whole node.
func FormatMegabytes(number string, unitSize float64) string {
	amount, _ := strconv.ParseFloat(number, 64)
	return strconv.Itoa(int(min(max(amount*unitSize/(1<<20), 1), math.MaxInt32))) + "M"
}

// UnitSize returns the size in bytes of a unit whose prefix is empty or one of k, m, g, t and p, in any letter case.
func UnitSize(prefix string, base float64) float64 {
	if prefix == "" {
		return 1
	}
	return math.Pow(base, float64(1+strings.Index("kmgtp", strings.ToLower(prefix))))
}
