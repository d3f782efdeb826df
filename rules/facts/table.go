package facts

import (
	"slices"
	"strings"

	"whybot/internal/textfile"
	"whybot/internal/yamlfile"
)

// Table is a lookup table of one program's codes, such as InfiniBand's completion statuses.
type Table struct {
	Rows []*Row
}

// Row describes one code.
type Row struct {
	Code    string      `expr:"code"`
	Name    string      `expr:"name"`
	Meaning TrustedText `expr:"meaning"`
	// Cause is empty if the code alone does not determine a cause.
	Cause string      `expr:"cause"`
	Fix   TrustedText `expr:"fix"`
	// Aliases are the other spellings under which programs print the code.
	Aliases []string `expr:"words"`
}

// TrustedText is text from a table. Unlike other values, it is rendered like a rule's own text: backticks
// mark code. Its only placeholder is {{ job_id }}.
type TrustedText string

// SplitAtJobID returns the literal parts of t around each {{ job_id }}.
func (t TrustedText) SplitAtJobID() []string { return strings.Split(string(t), "{{ job_id }}") }

// ParseTable parses file as a YAML list of rows.
func ParseTable(file textfile.File) (Table, error) {
	var table Table
	root := yamlfile.Parse(file)
	for _, item := range root.List() {
		fields := item.Fields("code", "name", "meaning", "cause", "fix", "words")
		table.Rows = append(table.Rows, &Row{
			Code: fields["code"].Required().Text(), Name: fields["name"].Text(),
			Meaning: TrustedText(fields["meaning"].Text()), Aliases: fields["words"].Texts(),
			Cause: fields["cause"].Text(), Fix: TrustedText(fields["fix"].Text()),
		})
	}
	return table, root.Err()
}

// findRow returns the first row whose code, name or alias equals key case-insensitively, or nil.
func (t Table) findRow(key string) *Row {
	equalsKey := func(s string) bool { return s != "" && strings.EqualFold(s, key) }
	for _, row := range t.Rows {
		if equalsKey(row.Code) || equalsKey(row.Name) || slices.ContainsFunc(row.Aliases, equalsKey) {
			return row
		}
	}
	return nil
}
