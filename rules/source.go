package rules

import (
	"fmt"
	"slices"

	"whybot/internal/spelling"
	"whybot/internal/textfile"
	"whybot/internal/yamlfile"
)

// Source is the YAML text of one rule, as a one-item list, so that concatenated sources form a valid file.
type Source struct {
	ID, Text string
}

// SplitFile returns the source of each rule in file without compiling it. Comments and layout are preserved, unless the rule uses
// another rule's anchor. Rules may share an id if their scopes do not overlap.
func SplitFile(file textfile.File) ([]Source, error) {
	root := yamlfile.Parse(file)
	items := root.List()
	var sources []Source
	for i, text := range root.SplitItems() {
		id := loadID(items[i])
		for j, earlier := range sources {
			if earlier.ID == id && haveOverlappingScopes(items[j], items[i]) {
				items[i].Failf("%w", newDuplicateIDError(id, items[j].Location()))
			}
		}
		sources = append(sources, Source{id, text})
	}
	if root.Err() != nil {
		return nil, root.Err()
	}
	return sources, nil
}

func newDuplicateIDError(id, location string) error {
	return fmt.Errorf("duplicate id %s: the rule at %s has it too; rename one", id, location)
}

// YAML returns the rule's source, as SplitFile does.
func (r *Rule) YAML() (string, error) {
	if r.compileErr != nil {
		return "", r.compileErr
	}
	sources, err := r.file.sources()
	if err != nil {
		return "", err
	}
	return sources[slices.IndexFunc(sources, func(s Source) bool { return s.ID == r.ID })].Text, nil
}

// SetKey sets key to value in the rule source text, or removes key if value is empty, and preserves the rest of text. value is
// YAML, such as `disabled` or `[m100, yggdrasil]`.
func SetKey(text, key, value string) (string, error) {
	if !slices.Contains(ruleKeys, key) {
		return "", fmt.Errorf("unknown rule key %q; %s", key, spelling.SuggestCorrection(key, ruleKeys))
	}
	return yamlfile.SetKey(textfile.File{Name: "the rule", Text: text}, key, value)
}
