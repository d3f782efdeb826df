package textfile_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"whybot/internal/textfile"
)

func compressGzip(text string) string {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	_, _ = io.WriteString(w, text)
	_ = w.Close()
	return out.String()
}

func TestReadDecodes(t *testing.T) {
	long := strings.Repeat("a line\n", 1<<20)
	for name, c := range map[string]struct{ content, expected string }{
		"empty":            {"", ""},
		"one byte":         {"\x1f", "\x1f"},
		"not UTF-8":        {"caf\xe9", "caf\xe9"},
		"UTF-8 BOM":        {"\ufeffhi", "hi"},
		"UTF-16":           {"\xff\xfeh\x00i\x00", "hi"},
		"CR alone":         {"a\rb\r", "a\nb\n"},
		"CR and LF":        {"a\rb\r\n", "a\rb\r\n"},
		"gzip":             {compressGzip("hi"), "hi"},
		"gzip of UTF-16":   {compressGzip("\xfe\xff\x00h\x00i"), "hi"},
		"gzip multistream": {compressGzip("h") + compressGzip("i"), "hi"},
		"long":             {long, long},
	} {
		for _, size := range []int{-1, 1, len(c.content), len(c.content) + 100} {
			if file, err := textfile.Read(name, strings.NewReader(c.content), int64(size)); err != nil || file.Text != c.expected {
				t.Errorf("%s, size hint %d: got %.20q, %v", name, size, file.Text, err)
			}
		}
	}
}

type infiniteReader struct{}

func (infiniteReader) Read(p []byte) (int, error) { return len(p), nil }

func TestReadErrors(t *testing.T) {
	compressed := compressGzip(strings.Repeat("a line\n", 100))
	for name, c := range map[string]struct {
		reader   io.Reader
		expected error
	}{
		"truncated header": {strings.NewReader(compressed[:4]), textfile.ErrTruncatedGzip},
		"truncated gzip":   {strings.NewReader(compressed[:len(compressed)/2]), textfile.ErrTruncatedGzip},
		"infinite input":   {infiniteReader{}, textfile.ErrTooLarge},
		"read error":       {iotest.ErrReader(io.ErrClosedPipe), io.ErrClosedPipe},
		"wrapped EOF":      {io.MultiReader(strings.NewReader("a line"), iotest.ErrReader(fmt.Errorf("get: %w", io.EOF))), io.EOF},
	} {
		if _, err := textfile.Read(name, c.reader, 0); !errors.Is(err, c.expected) || !strings.HasPrefix(err.Error(), name) {
			t.Errorf("%s: got %v, expected %v", name, err, c.expected)
		}
	}
}
