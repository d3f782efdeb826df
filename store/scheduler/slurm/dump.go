// Package slurm parses the output of Slurm's commands, slurm.conf and sbatch's options. It executes nothing.
package slurm

import (
	"iter"
	"regexp"
	"slices"
	"strings"

	"whybot/internal/textfile"
	"whybot/store/cluster"
)

// DumpCommand is a read-only command and the name of the file that stores its output.
type DumpCommand struct {
	File string
	Args []string
}

// associationColumns includes ParentName, which sacctmgr's default format omits.
const associationColumns = "Cluster,Account,User,Partition,ParentName,QOS,DefaultQOS,GrpJobs,GrpSubmit,GrpTRES,GrpTRESMins,GrpWall," +
	"MaxJobs,MaxSubmit,MaxTRES,MaxTRESMins,MaxTRESPerNode,MaxWall"

// DumpCommands produce a complete snapshot of a cluster. Without --all and --future, scontrol omits hidden partitions and FUTURE nodes.
var DumpCommands = []DumpCommand{
	{"config.txt", strings.Fields("scontrol show config")},
	{"partitions.txt", strings.Fields("scontrol --all show partition")},
	{"nodes.txt", strings.Fields("scontrol --all --future show node")},
	{"reservations.txt", strings.Fields("scontrol show reservation")},
	{"qos.txt", strings.Fields("sacctmgr -P show qos")},
	{"assoc.txt", strings.Fields("sacctmgr -P show assoc format=" + associationColumns)},
	{"users.txt", strings.Fields("sacctmgr -P show user")},
}

// DatabaseConfigCommand prints the configuration of slurmdbd from the line DatabaseConfigHeading on. A snapshot is valid without it.
var DatabaseConfigCommand = DumpCommand{"database.txt", strings.Fields("sacctmgr show config")}

// DatabaseConfigHeading separates slurmdbd's settings from the client's in the output of DatabaseConfigCommand.
const DatabaseConfigHeading = "SlurmDBD configuration:"

// dumpFormat recognizes and parses the output of one command.
type dumpFormat struct {
	subject          Subject
	firstLinePattern *regexp.Regexp
	parseRecords     func(text string) iter.Seq[*record]
	addRecord        func(*cluster.Cluster, *record)
}

var dumpFormats = []dumpFormat{
	{SubjectConfig, regexp.MustCompile(`^Configuration data as of `), parseSettings, addConfig},
	{SubjectDatabaseConfig, regexp.MustCompile(`^` + DatabaseConfigHeading), parseSettings, addDatabaseConfig},
	{SubjectPartitions, regexp.MustCompile(`^PartitionName=`), parseBlocks, addPartition},
	{SubjectNodes, regexp.MustCompile(`^NodeName=`), parseBlocks, addNode},
	{SubjectReservations, regexp.MustCompile(`^ReservationName=`), parseBlocks, addReservation},
	{SubjectReservations, regexp.MustCompile(`^No reservations in the system`), parseSettings, func(c *cluster.Cluster, _ *record) {
		c.HasReservationData = true
	}},
	{SubjectQOS, regexp.MustCompile(`^Name *\|`), parseTable, addQOS},
	{SubjectUsers, regexp.MustCompile(`^User *\|(.*\|)? *Def Acct`), parseTable, addUser},
	{SubjectAssociations, regexp.MustCompile(`(^|\|) *Account *\|`), parseTable, addAssociation},
}

// AddDump adds dump to c. dump is a slurm.conf, or the concatenated output of commands, each identified by its first line.
func AddDump(c *cluster.Cluster, dump textfile.File) error {
	c.HasSlurmData = true
	if isSlurmConf(dump) {
		return addConf(c, dump)
	}
	sections := splitSections(dump.Text)
	if len(sections) == 0 {
		return dump.Errorf(1, "the file is empty; run its command again, or remove it")
	}
	for _, section := range sections {
		if section.format == nil {
			first, _, _ := strings.Cut(section.text, "\n")
			return dump.Errorf(section.lineOffset+1, "%.60q is not the first line of `scontrol show config|partition|node|reservation`"+
				", `sacctmgr -P show config|qos|assoc|user` or `module -t avail`, or of a slurm.conf", strings.TrimSpace(first))
		}
		for r := range section.format.parseRecords(cutSkippedRecords(c, section.text)) {
			if r.firstError == nil {
				section.format.addRecord(c, r)
			}
			if r.firstError != nil {
				return dump.Errorf(section.lineOffset+r.firstError.line, "%w", r.firstError.err)
			}
		}
	}
	return nil
}

func isSlurmConf(file textfile.File) bool {
	head := file.Text[:min(len(file.Text), 16<<10)]
	return !strings.Contains(head, "CPUTot=") && slurmConfPattern.MatchString(head)
}

// dumpSection is the output of one command within a file. format is nil if it is unknown, which only the first can be.
// lineOffset is the number of lines before the section.
type dumpSection struct {
	format     *dumpFormat
	text       string
	lineOffset int
}

func splitSections(text string) (sections []dumpSection) {
	start, end, lineNumber, minIndent := 0, 0, 0, len(text)
	for line := range strings.Lines(text) {
		trimmed := strings.TrimSpace(line)
		if indent := strings.Index(line, trimmed); trimmed != "" && indent <= minIndent { // an indented NodeName belongs to a reservation
			minIndent = indent
			if format := detectFormat(trimmed); sections == nil || format != nil && format != sections[len(sections)-1].format {
				sections, start = append(sections, dumpSection{format: format, lineOffset: lineNumber}), end
			}
		}
		if end, lineNumber = end+len(line), lineNumber+1; sections != nil {
			sections[len(sections)-1].text = text[start:end]
		}
	}
	return sections
}

func detectFormat(firstLine string) *dumpFormat {
	if i := slices.IndexFunc(dumpFormats, func(format dumpFormat) bool { return format.firstLinePattern.MatchString(firstLine) }); i >= 0 {
		return &dumpFormats[i]
	}
	return nil
}
