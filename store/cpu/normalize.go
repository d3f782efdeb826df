package cpu

import (
	"regexp"
	"strings"
	"sync"
)

// cpuinfoNoisePattern matches the trademarks, clock rates and core counts that /proc/cpuinfo adds to a model name.
var cpuinfoNoisePattern = compileLazily(`\((r|tm|raw|architected)\)|[®™]|@.*|,\s*altivec supported|\b(\d+|quad|six)-cores?\b`)

// normalizeName returns the canonical form of name:
// "Intel(R) Xeon(R) CPU E5-2680 v4 @ 2.40GHz" becomes "intelxeone52680v4".
func normalizeName(name string) string {
	name = strings.ToLower(name)
	if strings.ContainsAny(name, "(®™@, ") {
		name = cpuinfoNoisePattern().ReplaceAllString(name, " ")
	}
	var normalized string
	for _, word := range strings.FieldsFunc(name, isSeparator) {
		switch {
		case word == "cpu", word == "processor", word == "accelerator":
		case word == "6" && strings.HasSuffix(normalized, "xeon"): // "Xeon 6 6980P"
		case word == "0": // the first version of the E5-2680 reports "E5-2680 0"
			normalized += "v1"
		default:
			normalized += word
		}
	}
	return normalized
}

func isSeparator(r rune) bool {
	return strings.ContainsRune(" \t\r\n-_.()", r)
}

// compileLazily compiles pattern on first use, because most runs identify no CPU.
func compileLazily(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}
