package slurm

import (
	"slices"
	"strings"

	"whybot/internal/textfile"
)

// Subject is the part of a cluster that the output of one command describes.
type Subject string

// The subjects, as messages name them.
const (
	SubjectConfig         Subject = "configuration"
	SubjectDatabaseConfig Subject = "slurmdbd configuration"
	SubjectPartitions     Subject = "partitions"
	SubjectNodes          Subject = "nodes"
	SubjectReservations   Subject = "reservations"
	SubjectQOS            Subject = "QOS"
	SubjectUsers          Subject = "users"
	SubjectAssociations   Subject = "associations"
)

// Section is a part of a dump that AddDump accepts by itself. Only a slurm.conf has several Subjects.
type Section struct {
	// Subjects is empty if the format is unknown.
	Subjects []Subject
	Text     string
}

// IsDumpLine reports whether line has a setting, or is the first line of a command's output.
func IsDumpLine(line string) bool {
	return strings.Contains(line, "=") || detectFormat(line) != nil
}

// SplitDump returns the sections of dump, in order.
func SplitDump(dump textfile.File) (sections []Section) {
	if isSlurmConf(dump) {
		subjectsByKey := map[string]Subject{"clustername": SubjectConfig, "nodename": SubjectNodes, "partitionname": SubjectPartitions}
		conf := Section{Text: dump.Text}
		for _, r := range parseConfLines(dump.Text) {
			if subject, found := subjectsByKey[strings.ToLower(r.fields[0].key)]; found && !slices.Contains(conf.Subjects, subject) {
				conf.Subjects = append(conf.Subjects, subject)
			}
		}
		return []Section{conf}
	}
	for _, parsed := range splitSections(dump.Text) {
		section := Section{Text: parsed.text}
		if parsed.format != nil {
			section.Subjects = []Subject{parsed.format.subject}
		}
		if slices.Contains(section.Subjects, SubjectConfig) && isSacctmgrPreamble(slices.Collect(parseSettings(section.Text))[0]) {
			section.Subjects = []Subject{SubjectDatabaseConfig}
		}
		sections = append(sections, section)
	}
	return sections
}
