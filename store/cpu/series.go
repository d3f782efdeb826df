package cpu

import (
	"regexp"
	"strings"
)

// series is the model numbers of one generation in one product line.
type series struct {
	generation    *CPU
	productLine   string   // "Xeon Gold"
	prefixes      []string // accepted prefixes of a model number: "xeongold", "xeon", "gold"
	numberPattern func() *regexp.Regexp
}

// modelNumberPattern is a prefilter that avoids compiling each series' pattern for names that cannot be model numbers.
var modelNumberPattern = compileLazily(`^[ELXW]?\d\w{3}[\w+]{0,3}$`)

// suffixReplacer formats suffixes as the vendors do: separated by a space, and with V1 omitted.
var suffixReplacer = strings.NewReplacer(
	"V2", " v2", "V3", " v3", "V4", " v4", "V5", " v5", "HE", " HE", "SE", " SE", "EE", " EE", "V1", "")

func newSeries(generation *CPU, productLine, numbers string) series {
	return series{
		generation:    generation,
		productLine:   productLine,
		prefixes:      append([]string{normalizeName(productLine)}, strings.Fields(strings.ToLower(productLine))...),
		numberPattern: compileLazily("^(" + numbers + ")$"),
	}
}

// matchModel matches name, which is normalized and has no vendor prefix, against the series.
func (s series) matchModel(name string) (nameMatch, bool) {
	number, hasProductLine := s.cutProductLine(name)
	number = strings.ToUpper(number)
	if !modelNumberPattern().MatchString(number) || !s.numberPattern().MatchString(number) {
		return nameMatch{}, false
	}
	model := *s.generation
	model.Model = model.Vendor + " " + s.formatModel(number)
	startsWithDigit := number[0] <= '9'
	return nameMatch{
		cpu:            &model,
		hasModelNumber: true,
		needsContext:   !hasProductLine && startsWithDigit,
		lacksVersion:   s.hasVersions() && !strings.Contains(number, "V"),
	}, true
}

func (s series) cutProductLine(name string) (number string, found bool) {
	for _, prefix := range s.prefixes {
		if number, found := strings.CutPrefix(name, prefix); found {
			return number, true
		}
	}
	return name, false
}

func (s series) formatModel(number string) string {
	switch {
	case s.hasVersions():
		return s.productLine + "-" + suffixReplacer.Replace(number)
	case s.productLine == "Opteron":
		return s.productLine + " " + suffixReplacer.Replace(number)
	}
	return s.productLine + " " + number
}

// hasVersions reports whether the product line reuses its model numbers with the suffixes v2, v3 and so on.
func (s series) hasVersions() bool {
	return strings.HasPrefix(s.productLine, "Xeon E")
}
