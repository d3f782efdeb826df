package attachment

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"unsafe"

	"whybot/internal/textfile"

	"github.com/edsrzf/mmap-go"
)

// minMappedSize is the size from which a file is memory-mapped.
const minMappedSize = 1 << 20

// ReadFile extracts the text of a local file, for a short-lived process. It memory-maps a large plain text, which takes a tenth
// of the time of a copy, and never unmaps it. Access the text only inside RunWithFaultRecovery. If the file has to be copied,
// ReadFile calls progress as it reads, with a size of 0 for a pipe.
func ReadFile(name string, file *os.File, progress func(read, size int64)) (textfile.File, error) {
	info, err := file.Stat()
	if err != nil || !info.Mode().IsRegular() || info.Size() < minMappedSize || info.Size() > textfile.MaxSize {
		return readWithProgress(name, file, progress)
	}
	if offset, err := file.Seek(0, io.SeekCurrent); err != nil || offset != 0 {
		return readWithProgress(name, file, progress)
	}
	data, err := mmap.MapRegion(file, int(info.Size()), mmap.RDONLY, 0, 0)
	if err != nil { // some file systems do not support mmap
		return readWithProgress(name, file, progress)
	}
	text := unsafe.String(&data[0], len(data))
	if selectExtractor(data[:textfile.SniffSize]) != plainText || textfile.MayStartBOM(text[0]) {
		_ = data.Unmap()
		return readWithProgress(name, file, progress)
	}
	return textfile.File{Name: name, Text: text}, nil
}

func readWithProgress(name string, file *os.File, progress func(read, size int64)) (textfile.File, error) {
	reader := &progressReader{reader: file, progress: progress}
	if info, err := file.Stat(); err == nil && info.IsDir() {
		return textfile.File{}, fmt.Errorf("%s is a directory; specify the files in it", name)
	} else if err == nil && info.Mode().IsRegular() {
		reader.size = info.Size()
	}
	content := bufio.NewReaderSize(reader, textfile.SniffSize)
	head, _ := content.Peek(textfile.SniffSize)
	return selectExtractor(head).Extract(name, content, reader.size)
}

type progressReader struct {
	reader          io.Reader
	bytesRead, size int64
	progress        func(read, size int64)
	err             error
}

func (r *progressReader) Read(buffer []byte) (int, error) {
	if r.err != nil { // after Ctrl-D, a terminal would wait for more input
		return 0, r.err
	}
	n, err := r.reader.Read(buffer)
	r.err = err
	r.bytesRead += int64(n)
	r.progress(r.bytesRead, r.size)
	return n, err
}

// ErrMappedFileTruncated reports that a mapped file was truncated while in use, for example by a restarted job.
var ErrMappedFileTruncated = errors.New("a file was truncated while it was being read; try again")

// RunWithFaultRecovery calls work, which may read mapped text. It converts a memory fault on the calling goroutine to
// ErrMappedFileTruncated.
func RunWithFaultRecovery(work func() error) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case interface{ Addr() uintptr }:
			err = ErrMappedFileTruncated
		default:
			panic(cause)
		}
	}()
	return work()
}
