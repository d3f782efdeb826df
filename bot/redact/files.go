package redact

import (
	"slices"

	"whybot/internal/textfile"
)

// RedactFiles redacts the names of files, and their texts up to a total of maxSize bytes. A secret in one of them is redacted in
// all. skipped holds the indexes of the files that exceed maxSize, whose texts are returned unredacted.
func (r *Redactor) RedactFiles(files []textfile.File, maxSize int) (redacted []textfile.File, skipped []int) {
	redacted = slices.Clone(files)
	for i, file := range files {
		if len(file.Text) > maxSize {
			skipped = append(skipped, i)
		} else {
			maxSize -= len(file.Text)
		}
	}
	// The second pass is for the secrets that the first found in later files.
	for range 2 {
		knownCount := len(r.known.values)
		for i := range redacted {
			if redacted[i].Name = r.Redact(redacted[i].Name); !slices.Contains(skipped, i) {
				redacted[i].Text = r.Redact(redacted[i].Text)
			}
		}
		if len(r.known.values) == knownCount {
			break
		}
	}
	return redacted, skipped
}
