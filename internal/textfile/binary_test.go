package textfile_test

import (
	"strings"
	"testing"

	"whybot/internal/textfile"
)

func TestIsBinary(t *testing.T) {
	for text, expected := range map[string]bool{
		"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR":                            true,
		"a\x00: Disk\x00 quota exceeded\x00\n":                           false,
		strings.Repeat("name\x00\x00\x00\x00 = 1.5e-07, step 12\n", 200): false,
		strings.Repeat("a\x00", 100):                                     true,
		"\x7fELF\x02\x01\x01\x00\x00\x00\x00\x03\x00>\x00\x01":           true,
		"job.log" + strings.Repeat("\x00", 250) + "ustar\x0000":          true,
		"%PDF-1.4\n1 0 obj":                                              true,
		"<?xml version=\"1.0\"?>\n<!DOCTYPE svg PUBLIC":                  true,
		"<?xml version=\"1.0\"?>\n<Error>AccessDenied":                   false,
		"BMC error\ncannot read %PDF-1.4":                                false,
		"step 1\n" + strings.Repeat("\x00", 4096) + "step 2":             false,
	} {
		if actual := (textfile.File{Text: text}).IsBinary(); actual != expected {
			t.Errorf("IsBinary(%.40q) = %v, expected %v", text, actual, expected)
		}
	}
}
