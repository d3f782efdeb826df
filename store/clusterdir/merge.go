package clusterdir

import (
	"fmt"
	"slices"
	"strings"

	"whybot/internal/textfile"
	"whybot/store/scheduler/slurm"
)

// The subjects that are not the scheduler's. Each rule file is also a subject, named by its path.
const (
	subjectSiteFile slurm.Subject = "site.yaml"
	subjectModules  slurm.Subject = "modules"
)

// splitFile returns the sections of file. Text of an unknown format counts as nodes, so that a new snapshot replaces it.
func splitFile(file textfile.File) (sections []slurm.Section) {
	switch {
	case isRuleFile(file):
		return []slurm.Section{{Subjects: []slurm.Subject{slurm.Subject(strings.TrimSuffix(file.Name, ".txt"))}, Text: file.Text}}
	case isSiteFile(file):
		return []slurm.Section{{Subjects: []slurm.Subject{subjectSiteFile}, Text: file.Text}}
	}
	modules, dump := separateModules(file)
	sections = slurm.SplitDump(dump)
	for i := range sections {
		if len(sections[i].Subjects) == 0 {
			sections[i].Subjects = []slurm.Subject{slurm.SubjectNodes}
		}
	}
	if !isBlank(modules) {
		sections = append(sections, slurm.Section{Subjects: []slurm.Subject{subjectModules}, Text: modules.Text})
	}
	return sections
}

// Merge returns d together with the sections of stored whose subjects d lacks, and lists those subjects in kept.
// It returns an error if d replaces only a part of a stored slurm.conf.
func (d Directory) Merge(stored Directory) (merged Directory, kept []slurm.Subject, err error) {
	isImported := map[slurm.Subject]bool{}
	for _, file := range d {
		for _, section := range splitFile(file) {
			for _, subject := range section.Subjects {
				isImported[subject] = true
			}
		}
	}
	merged = slices.Clone(d)
	for _, file := range stored {
		sections, keptText := splitFile(file), []string{}
		for _, section := range sections {
			missing := slices.DeleteFunc(slices.Clone(section.Subjects), func(subject slurm.Subject) bool { return isImported[subject] })
			if len(missing) == len(section.Subjects) {
				kept, keptText = append(kept, missing...), append(keptText, section.Text)
			} else if len(missing) > 0 {
				return nil, nil, fmt.Errorf("the directory replaces part of the stored %s, but lacks its %s; add that, or use --replace",
					file.Name, missing[0])
			}
		}
		if len(keptText) < len(sections) {
			file.Text = strings.Join(keptText, "\n")
		}
		if len(keptText) > 0 {
			merged = merged.add(file)
		}
	}
	return merged, slices.Compact(slices.Sorted(slices.Values(kept))), nil
}

// ReplaceSnapshot returns snapshot together with d's site.yaml and rules, and with d's module list unless modules is valid.
func (d Directory) ReplaceSnapshot(snapshot Directory, modules textfile.File) Directory {
	result, hasModules := slices.Clone(snapshot), IsValidModuleList(modules)
	if hasModules {
		result = result.add(modules)
	}
	for _, file := range d {
		if isRuleFile(file) || isSiteFile(file) {
			result = result.add(file)
		} else if storedModules, _ := separateModules(file); !hasModules && !isBlank(storedModules) {
			result = result.add(storedModules)
		}
	}
	return result
}

// add adds file under a name that is unique in d, and sorts d by name.
func (d Directory) add(file textfile.File) Directory {
	for slices.ContainsFunc(d, func(other textfile.File) bool { return other.Name == file.Name }) {
		file.Name += ".previous"
	}
	d = append(d, file)
	slices.SortFunc(d, func(a, b textfile.File) int { return strings.Compare(a.Name, b.Name) })
	return d
}
