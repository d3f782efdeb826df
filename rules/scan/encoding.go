package scan

import "strings"

// An encoded pattern is the result of Parse as one line: a field of group names, then one field per branch. The separators
// and flags are characters that normalized text never contains.
const (
	fieldSeparator   = "\t"
	setSeparator     = ">>"
	literalSeparator = ">"
	// These flags start a branch's field.
	newAlternativeFlag = "N"
	anchoredFlag       = "A"
)

// Encode returns one line from which DecodePattern restores p, in a tenth of the time that Parse takes.
func (p *Pattern) Encode() string {
	fields := []string{strings.Join(p.Groups, ",")}
	for _, b := range p.branches {
		parts := []string{""}
		if b.index == 0 {
			parts[0] += newAlternativeFlag
		}
		if b.Anchored {
			parts[0] += anchoredFlag
		}
		for _, set := range b.requiredSets {
			parts = append(parts, strings.Join(set, literalSeparator))
		}
		fields = append(fields, strings.Join(parts, setSeparator))
	}
	return strings.Join(fields, fieldSeparator) + fieldSeparator // protects a trailing space from trimming
}

// DecodePattern restores a pattern from the result of Encode. It does not validate encoded, which must come from the same
// alternatives.
func DecodePattern(encoded string, alternatives ...string) *Pattern {
	fields := strings.Split(strings.TrimSuffix(encoded, fieldSeparator), fieldSeparator)
	p := &Pattern{Source: joinAlternatives(alternatives), Groups: strings.Split(fields[0], ",")}
	var parent *alternative
	for _, field := range fields[1:] {
		parts := strings.Split(field, setSeparator)
		if strings.Contains(parts[0], newAlternativeFlag) {
			parent, alternatives = &alternative{source: alternatives[0]}, alternatives[1:]
		}
		var required []literalSet
		for _, set := range parts[1:] {
			required = append(required, strings.Split(set, literalSeparator))
		}
		p.addBranch(parent, strings.Contains(parts[0], anchoredFlag), required)
	}
	return p
}
