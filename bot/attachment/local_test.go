//go:build unix

package attachment_test

import (
	"compress/gzip"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"whybot/bot/attachment"
	"whybot/internal/textfile"
)

func writeAndMap(t *testing.T, content string) textfile.File {
	t.Helper()
	path := filepath.Join(t.TempDir(), "job.log")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	opened, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer opened.Close()
	file, err := attachment.ReadFile(path, opened, func(read, size int64) {
		if read > size || size != int64(len(content)) {
			t.Errorf("progress reported %d of %d bytes, file size is %d", read, size, len(content))
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func TestReadFileDecodesLikeRead(t *testing.T) {
	long := strings.Repeat("a", 2<<20)
	utf16 := "\xff\xfe" + strings.Repeat("a\x00", len(long))
	for content, expected := range map[string]string{"": "", "a": "a", long: long, compressGzip(long): long, utf16: long} {
		if actual := writeAndMap(t, content).Text; actual != expected {
			t.Errorf("%.10q: got %.10q (%d bytes), expected %d bytes", content, actual, len(actual), len(expected))
		}
	}
}

func TestRunWithFaultRecoveryReportsTruncation(t *testing.T) {
	file := writeAndMap(t, strings.Repeat("a line\n", 1<<18))
	if err := os.Truncate(file.Name, 0); err != nil {
		t.Fatal(err)
	}
	err := attachment.RunWithFaultRecovery(func() error {
		t.Log(strings.Count(file.Text, "\n"))
		return nil
	})
	if !errors.Is(err, attachment.ErrMappedFileTruncated) {
		t.Errorf("got error %v, expected ErrMappedFileTruncated", err)
	}
}

func compressGzip(text string) string {
	var compressed strings.Builder
	writer := gzip.NewWriter(&compressed)
	_, _ = io.WriteString(writer, text)
	_ = writer.Close()
	return compressed.String()
}
