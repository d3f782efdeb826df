package attachment

import (
	"bufio"
	"bytes"
	"errors"
	"strconv"

	"golang.org/x/sync/semaphore"

	"whybot/bot/platform"
	"whybot/bot/reply"
	"whybot/internal/textfile"
	"whybot/rules/markup"
)

const (
	// MaxTotalSize is the maximum size of the text that one process holds at once. One message may use textfile.MaxSize of it.
	MaxTotalSize = 2 * textfile.MaxSize
	// maxUnreservedSize is the size up to which a text needs no reservation, and so never waits for a large one.
	maxUnreservedSize = 1 << 20
)

var (
	memoryBudget = semaphore.NewWeighted(MaxTotalSize)

	errNotText         = errors.New("not a text file")
	errMemoryExhausted = errors.New("the memory for attachments is exhausted")
)

// Batch holds the attachments of one message. The zero value is empty.
type Batch struct {
	// Files are not redacted.
	Files []textfile.File

	failures     []failure
	reservedSize int64
}

// failure is a file that was not read.
type failure struct {
	name string
	err  error
}

// Release returns the batch's share of the memory budget.
func (b *Batch) Release() {
	memoryBudget.Release(b.reservedSize)
	b.reservedSize = 0
}

// computeReservation returns the memory to reserve for a file of size bytes, which is at most 0 if unknown.
func computeReservation(size int64, extractor *Extractor) int64 {
	switch maxTextSize := size * extractor.MaxExpansion; {
	case size <= 0 || maxTextSize > textfile.MaxSize:
		return textfile.MaxSize
	case maxTextSize <= maxUnreservedSize:
		return 0
	default:
		return maxTextSize
	}
}

// addFile extracts the text of file. It keeps only as much of its reservation as the text needs.
func (b *Batch) addFile(file platform.Attachment, content *bufio.Reader) error {
	head, _ := content.Peek(textfile.SniffSize)
	extractor := selectExtractor(head)
	if prefix, err := extractor.Extract("", bytes.NewReader(head), 0); err == nil && prefix.IsBinary() {
		return errNotText
	}
	if file.Size > textfile.MaxSize {
		return textfile.ErrTooLarge
	}
	reservation := computeReservation(file.Size, extractor)
	if !memoryBudget.TryAcquire(reservation) {
		return errMemoryExhausted
	}
	defer func() { memoryBudget.Release(reservation) }()
	text, err := extractor.Extract(file.Name, content, file.Size)
	size := min(int64(len(text.Text)), reservation)
	switch {
	case err != nil:
		return err
	case text.IsBinary():
		return errNotText
	case b.reservedSize+size > textfile.MaxSize:
		return textfile.ErrTooLarge
	}
	b.reservedSize, reservation = b.reservedSize+size, reservation-size
	b.Files = append(b.Files, text)
	return nil
}

// BuildErrorReply explains why a file was not read, or returns nil. A file that is too large is always reported, and
// other failures only if isRequested. A file that is not text is reported only if no other file was read.
func (b *Batch) BuildErrorReply(isRequested bool) *reply.Reply {
	for _, failed := range b.failures {
		content := reply.NewTextReply("I cannot read `%s`", failed.name)
		switch {
		case errors.Is(failed.err, textfile.ErrTooLarge):
			content.Body = markup.Format("The limit per message is %s MiB, uncompressed. Send the job's first error and the log's end instead: "+
				"`grep -i -m 20 -B 5 -A 20 error FILE; tail -n 200 FILE`.", strconv.Itoa(textfile.MaxSize>>20))
		case !isRequested:
			continue
		case isTransferError(failed.err):
			content.Body = markup.Format("The download failed. Paste its text, or upload it here.")
		case !errors.Is(failed.err, errNotText):
			content.Body = markup.Format("It is damaged or truncated. Send it again, or paste its text.")
		case len(b.Files) > 0:
			continue
		default:
			content.Body = markup.Format("I read only text. Paste the error as text, or attach the log itself.")
		}
		return content
	}
	return nil
}
