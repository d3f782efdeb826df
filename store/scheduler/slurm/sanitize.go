package slurm

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"whybot/store/cluster"
)

// skippedMarker starts a line that stands for a record that SanitizeOutput could not parse. Its cells, separated by tabs,
// are the kind of the record, the parse error and the fields that identify the record.
const skippedMarker = "#skipped\t"

// The kinds of record, as warnings name them.
const (
	kindSetting     = "setting"
	kindNode        = "node"
	kindPartition   = "partition"
	kindReservation = "reservation"
	kindQOS         = "QOS"
	kindAssociation = "association"
	kindUser        = "user"
)

const (
	configHeading      = "Configuration data as of "
	noReservationsLine = "No reservations in the system"
)

// outputLayout describes the output of one of DumpCommands.
type outputLayout struct {
	kind string
	// startPattern matches where the output starts, which may be within a line if a banner lacks its line feed.
	startPattern *regexp.Regexp
	// split returns the lines that precede the records, and the text of each record, without the lines of other programs.
	split func(output string) (header string, records []string)
	// identityKeys are the fields that are kept of a skipped record. The first is its name.
	identityKeys []string
}

// outputLayouts is keyed by DumpCommand.File.
var outputLayouts = map[string]outputLayout{
	"config.txt":     {kindSetting, regexp.MustCompile(configHeading), splitSettings, nil},
	"nodes.txt":      {kindNode, regexp.MustCompile(`NodeName=`), splitBlocks, []string{"NodeName", "Partitions"}},
	"partitions.txt": {kindPartition, regexp.MustCompile(`PartitionName=`), splitBlocks, []string{"PartitionName", "Default"}},
	"reservations.txt": {
		kindReservation, regexp.MustCompile(`ReservationName=|` + noReservationsLine), splitBlocks, []string{"ReservationName", "PartitionName"},
	},
	"qos.txt":   {kindQOS, regexp.MustCompile(`Name\|(?:\w+\|)*Flags`), splitRows, []string{"Name", "Flags"}},
	"assoc.txt": {kindAssociation, regexp.MustCompile(`Cluster\|Account\|`), splitRows, []string{"User", "Account"}},
	"users.txt": {kindUser, regexp.MustCompile(`User\|Def Acct`), splitRows, []string{"User"}},
}

// SanitizeOutput returns the output of command without credentials and without the text of other programs, such as a login
// banner. It replaces each record that does not parse with a note, which AddDump adds to the cluster's SkippedRecords.
func SanitizeOutput(command DumpCommand, output string) (text string, skippedCount int, err error) {
	layout := outputLayouts[command.File]
	start := layout.startPattern.FindStringIndex(output)
	if start == nil {
		return "", 0, fmt.Errorf("`%s` returned unexpected output: %.100q", strings.Join(command.Args, " "), strings.TrimSpace(output))
	}
	header, records := layout.split(RemoveSecrets(output[start[0]:]))
	var kept, notes strings.Builder
	parsed := layout.parseRecords(header, records)
	for i, r := range parsed {
		if r.firstError == nil {
			kept.WriteString(records[i])
		} else {
			notes.WriteString(layout.formatSkippedRecord(r))
			skippedCount++
		}
	}
	if header == "" && kept.Len() == 0 {
		if layout.kind != kindReservation {
			return "", skippedCount, fmt.Errorf("`%s` returned no readable %s: %w",
				strings.Join(command.Args, " "), layout.kind, parsed[0].firstError.err)
		}
		header = noReservationsLine + "\n"
	}
	return header + kept.String() + notes.String(), skippedCount, nil
}

// parseRecords parses each of texts by itself. It sets an error in all nodes or partitions that share a name, as those of the
// clusters of a federation may.
func (layout outputLayout) parseRecords(header string, texts []string) (records []*record) {
	recordsByName := map[string]*record{}
	for _, text := range texts {
		r := parseAlone(layout.kind, header, text)
		if records = append(records, r); layout.kind != kindNode && layout.kind != kindPartition {
			continue
		}
		name := r.getText(layout.identityKeys[0])
		if other := recordsByName[name]; other != nil {
			r.setError(newLineError(r.line, "the name occurs twice"))
			other.setError(r.firstError)
		}
		recordsByName[name] = r
	}
	return records
}

// parseAlone adds one record to an empty cluster, and returns it with its error.
func parseAlone(kind, header, recordText string) *record {
	text := header + recordText
	if kind == kindSetting {
		text += "SLURM_VERSION = 0\n" // addConfig requires it
	}
	firstLine, _, _ := strings.Cut(text, "\n")
	format, parsed := detectFormat(firstLine), &record{}
	for r := range format.parseRecords(text) {
		if parsed = r; r.firstError == nil {
			format.addRecord(&cluster.Cluster{}, r)
		}
	}
	return parsed
}

func (layout outputLayout) formatSkippedRecord(r *record) string {
	cells := []string{layout.kind, r.firstError.err.Error()}
	if layout.kind == kindSetting {
		cells = append(cells, r.fields[0].key)
	}
	for _, key := range layout.identityKeys {
		cells = append(cells, r.getText(key))
	}
	for i, cell := range cells {
		cells[i] = strings.Join(strings.Fields(cell), " ")
	}
	return skippedMarker + strings.Join(cells, "\t") + "\n"
}

func splitSettings(output string) (header string, settings []string) {
	for lineNumber, line := range iterateLines(output) {
		if lineNumber == 1 {
			header = configHeading + cmp.Or(strings.TrimSpace(line[len(configHeading)-1:]), "an unknown time") + "\n"
		} else if printedSettingPattern.MatchString(line) {
			settings = append(settings, line+"\n")
		}
	}
	return header, settings
}

var indentedFieldPattern = regexp.MustCompile(`^\s+\w+=`)

func splitBlocks(output string) (header string, blocks []string) {
	if strings.HasPrefix(output, noReservationsLine) {
		return noReservationsLine + "\n", nil
	}
	firstKey, _, _ := strings.Cut(output, "=")
	for _, line := range iterateLines(output) {
		if strings.HasPrefix(line, firstKey+"=") {
			blocks = append(blocks, line+"\n")
		} else if indentedFieldPattern.MatchString(line) {
			blocks[len(blocks)-1] += line + "\n"
		}
	}
	return "", blocks
}

// splitRows omits a line that has no separator, or starts with one as a table in a banner does. No row's first cell is empty.
func splitRows(output string) (header string, rows []string) {
	for lineNumber, line := range iterateLines(output) {
		if lineNumber == 1 {
			header = line + "\n"
		} else if strings.Index(strings.TrimSpace(line), "|") > 0 {
			rows = append(rows, line+"\n")
		}
	}
	return header, rows
}

// cutSkippedRecords adds the notes of SanitizeOutput in text to c, and returns text with those lines emptied.
func cutSkippedRecords(c *cluster.Cluster, text string) string {
	if !strings.Contains(text, "\n"+skippedMarker) {
		return text
	}
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		if note, isNote := strings.CutPrefix(line, skippedMarker); isNote {
			var cells [4]string
			copy(cells[:], strings.Split(note, "\t"))
			c.SkippedRecords = append(c.SkippedRecords, cluster.SkippedRecord{Kind: cells[0], Error: cells[1], Name: cells[2], Context: cells[3]})
			lines[i] = ""
		}
	}
	return strings.Join(lines, "\n")
}

// ApplySkippedRecords marks as unknown whatever depends on c.SkippedRecords, so that no job is rejected for lack of one.
// Call it after the last AddDump.
func ApplySkippedRecords(c *cluster.Cluster) {
	for _, skipped := range c.SkippedRecords {
		switch skipped.Kind {
		case kindSetting:
			c.Config.IsImported = false
		case kindNode:
			node := c.EnsureNode(skipped.Name)
			for _, name := range splitList(skipped.Context) {
				c.EnsurePartition(name).AddNode(node)
			}
		case kindPartition:
			p := c.EnsurePartition(skipped.Name)
			p.Default, p.IsHidden = skipped.Context == "YES", skipped.Context != "YES" // its access rules are unknown
		case kindReservation:
			c.Reservations = append(c.Reservations, &cluster.Reservation{Name: skipped.Name, Partition: skipped.Context})
		case kindQOS:
			c.QOS = append(c.QOS, &cluster.QOS{Name: skipped.Name, Flags: splitList(skipped.Context)})
			clearAccountingLimits(c)
		case kindAssociation, kindUser: // the record may grant any user an account
			c.Associations, c.DefaultAccounts = nil, nil
		}
	}
}

// clearAccountingLimits discards the limits of every QOS and association, because the limits of an unknown QOS may override any.
func clearAccountingLimits(c *cluster.Cluster) {
	for _, qos := range c.QOS {
		qos.Limits = cluster.Limits{UntrackedResources: []string{"any resource"}}
	}
	for _, association := range c.Associations {
		association.Limits = cluster.Limits{}
	}
}
