// Package textfile reads text files in common encodings, optionally gzipped, and formats errors with a file name and line
// number.
package textfile

import (
	"bufio"
	"cmp"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxSize is the maximum size of a file's decoded text, in bytes.
const MaxSize = 256 << 20

// ErrTooLarge reports a file larger than MaxSize.
var ErrTooLarge = fmt.Errorf("larger than the limit of %d MiB", MaxSize>>20)

// File is a named text.
type File struct {
	Name string `json:"Name"`
	Text string `json:"Text"`
	// HasBOM reports whether the file started with a byte-order mark, which is not part of Text.
	HasBOM bool `json:"Marked,omitempty"`
	// HasCREndings reports whether the lines of the file ended in CR, which Text has replaced with LF.
	HasCREndings bool `json:"CREndings,omitempty"`
}

// OriginalText returns Text with its byte-order mark and CR line endings restored, for checks of programs that fail on them.
func (f File) OriginalText() string {
	if f.HasCREndings {
		f.Text = strings.ReplaceAll(f.Text, "\n", "\r")
	}
	if f.HasBOM {
		return "\ufeff" + f.Text
	}
	return f.Text
}

// ErrTruncatedGzip reports an incomplete gzip stream.
var ErrTruncatedGzip = errors.New("unexpected end of gzip data; the file is truncated or still being written")

// Read reads r as text. It decompresses gzip, decodes UTF-16 that has a byte-order mark, and converts CR to LF in a text
// below largeFileSize that has no LF. size is the expected number of bytes in r, or 0 or less if unknown.
func Read(name string, r io.Reader, size int64) (File, error) {
	buffered := bufio.NewReader(r)
	head, err := buffered.Peek(2)
	if err != nil && err != io.EOF { //nolint:errorlint // a wrapped EOF is a lost connection
		return File{}, fmt.Errorf("%s: %w", name, err)
	}
	hasBOM := slices.Contains([]string{"\xef\xbb", "\xff\xfe", "\xfe\xff"}, string(head))
	text, err := decompressAndDecode(buffered, string(head), size)
	if err != nil {
		return File{}, fmt.Errorf("%s: %w", name, err)
	}
	hasCREndings := len(text) < largeFileSize && !strings.Contains(text, "\n") && strings.Contains(text, "\r")
	if hasCREndings {
		text = strings.ReplaceAll(text, "\r", "\n")
	}
	return File{Name: name, Text: text, HasBOM: hasBOM, HasCREndings: hasCREndings}, nil
}

// largeFileSize is the size from which a text without line feeds keeps its carriage returns, as progress bars write them.
const largeFileSize = 1 << 20

func decompressAndDecode(r *bufio.Reader, head string, size int64) (string, error) {
	if head != GzipMagic {
		return decodeText(r, size)
	}
	var text string
	decompressed, err := gzip.NewReader(r)
	if err == nil {
		text, err = decodeText(bufio.NewReader(decompressed), 0)
	}
	if errors.Is(err, io.ErrUnexpectedEOF) {
		err = ErrTruncatedGzip
	}
	return text, err
}

// GzipMagic is the first two bytes of every gzip file.
const GzipMagic = "\x1f\x8b"

func decodeText(r *bufio.Reader, size int64) (string, error) {
	head, err := r.Peek(1)
	if err != nil && err != io.EOF {
		return "", err
	}
	if len(head) > 0 && MayStartBOM(head[0]) {
		return readAll(transform.NewReader(r, unicode.BOMOverride(transform.Nop)), size)
	}
	if size > MaxSize {
		return "", ErrTooLarge
	}
	return readAll(r, size)
}

// MayStartBOM reports whether a byte-order mark can start with firstByte. Other text bypasses the decoder, which copies it
// twice.
func MayStartBOM(firstByte byte) bool { return firstByte == 0xef || firstByte >= 0xfe }

// readAll reads r without holding two copies of a large text, as a buffer that grows by copying would. Once the text exceeds
// both size and initialReadSize, it reserves MaxSize bytes, of which the operating system commits only the pages that are
// written.
func readAll(r io.Reader, size int64) (string, error) {
	const initialReadSize = 4 << 20
	var text strings.Builder
	text.Grow(int(min(max(size, 0), MaxSize)))
	_, err := io.CopyN(&text, r, min(max(size+1, initialReadSize), MaxSize+1))
	if err == nil && text.Len() <= MaxSize {
		text.Grow(MaxSize + 1 - text.Len())
		_, err = io.CopyN(&text, r, int64(MaxSize+1-text.Len()))
	}
	if err != io.EOF { //nolint:errorlint // a wrapped EOF is a lost connection
		return "", cmp.Or(err, ErrTooLarge)
	}
	return text.String(), nil
}

// ReadFile is Read for an open file, with the size from its Stat method.
func ReadFile(name string, file fs.File) (File, error) {
	var size int64
	if info, err := file.Stat(); err == nil {
		size = info.Size()
	}
	return Read(name, file, size)
}

// Open reads the file at path in the operating system's file system.
func Open(path string) (File, error) {
	file, err := os.Open(path)
	if err != nil {
		return File{}, err
	}
	defer file.Close()
	return ReadFile(path, file)
}

// OpenFS reads the file name in fsys.
func OpenFS(fsys fs.FS, name string) (File, error) {
	file, err := fsys.Open(name)
	if err != nil {
		return File{}, err
	}
	defer file.Close()
	return ReadFile(name, file)
}

// Errorf returns an error prefixed with f.Name and line.
func (f File) Errorf(line int, format string, args ...any) error {
	return fmt.Errorf("%s:%d: %w", f.Name, line, fmt.Errorf(format, args...))
}
