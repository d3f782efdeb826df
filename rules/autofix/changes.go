package autofix

import (
	"cmp"
	"slices"
	"strings"

	"whybot/rules/markup"
	"whybot/rules/script"
	"whybot/store/cluster"
	"whybot/store/units"
)

// optionChange is an option whose effective value differs between two revisions.
type optionChange struct {
	option, oldValue, newValue string
	isAdded, isRemoved         bool
}

// listChangedOptions compares r with its baseline. The account comes first, and the others in the order of the script.
// It omits --array, which planArray restores.
func listChangedOptions(r revision) (changes []optionChange) {
	options := []string{"account"}
	for _, d := range slices.Concat(r.baseline.script.Directives, r.script.Directives) {
		if option := cmp.Or(d.Option, strings.TrimLeft(d.RawName, "-")); option != "array" && !slices.Contains(options, option) {
			options = append(options, option)
		}
	}
	for _, option := range options {
		oldValue, hadOption := findValue(r.baseline.script, option)
		newValue, hasOption := findValue(r.script, option)
		if oldValue != newValue || hadOption != hasOption {
			changes = append(changes, optionChange{option, oldValue, newValue, !hadOption, !hasOption})
		}
	}
	return changes
}

func findValue(s *script.Script, option string) (value string, isSet bool) {
	if d := cmp.Or(s.FindDirective(option), s.FindDirective("--"+option)); d != nil {
		return d.Value, true
	}
	return "", false
}

// describeChanges states each way in which r requests something other than original meant to, and each change that a diff
// cannot show. Each is a predicate of "The fix".
func describeChanges(original *script.Script, r revision) (descriptions []markup.Text) {
	for _, c := range listChangedOptions(r) {
		switch {
		case c.option == "account":
			descriptions = append(descriptions, markup.Format("charges account `%s`, taking `%s` for a typo", c.newValue, c.oldValue))
		case c.option == "partition" && isTypo(c.oldValue, c.newValue) && r.baseline.verdict.Partition == nil:
		case c.isAdded:
			descriptions = append(descriptions, markup.Format("adds `%s`", formatOption(c.option, c.newValue)))
		case c.isRemoved:
			descriptions = append(descriptions, markup.Format("removes `%s`", formatOption(c.option, c.oldValue)))
		default:
			descriptions = append(descriptions, markup.Format("changes `--%s` from %s to %s", c.option, c.oldValue, c.newValue))
		}
	}
	oldTime, newTime := findDefaultTime(r.baseline.verdict.Partition), findDefaultTime(r.verdict.Partition)
	if r.request.Time == 0 && 0 < newTime && newTime < oldTime {
		descriptions = append(descriptions,
			markup.Format("lowers the default time limit from %s to %s", units.FormatTime(oldTime), units.FormatTime(newTime)))
	}
	if original.FirstCRLFLine > 0 {
		descriptions = append(descriptions, markup.Format("converts every line ending from CRLF to LF"))
	}
	return descriptions
}

func formatOption(option, value string) string { return strings.TrimSuffix("--"+option+"="+value, "=") }

// findDefaultTime returns the minutes that a job without --time gets in p, or zero if that is unknown.
func findDefaultTime(p *cluster.Partition) int {
	if p == nil {
		return 0
	}
	return cmp.Or(p.DefaultTime, p.MaxTime)
}
