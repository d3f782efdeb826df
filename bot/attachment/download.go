package attachment

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"slices"
	"strings"
	"time"

	"whybot/bot/platform"
	"whybot/bot/queue"
	"whybot/internal/textfile"
)

const (
	// minTrustedMediaSize is the size from which the platform's media type is trusted. Platforms derive it from the
	// file's name, and report job.lsf as a video.
	minTrustedMediaSize = 16 << 20
	// downloadTimeout is how long a failing download is retried before the message is processed without the file.
	downloadTimeout = 15 * time.Minute
	// sizeMismatchTimeout is how long a download of an unexpected size is retried, unless it is HTML.
	sizeMismatchTimeout = 20 * time.Second
	maxRetryDelay       = 10 * time.Second
)

// Opener starts the download of an attachment.
type Opener interface {
	OpenAttachment(ctx context.Context, file platform.Attachment) (io.ReadCloser, error)
}

// Downloader reads attachments from one platform.
type Downloader struct {
	opener Opener
	log    *slog.Logger
}

// NewDownloader returns a Downloader that uses opener.
func NewDownloader(opener Opener, log *slog.Logger) *Downloader { return &Downloader{opener, log} }

// Download adds files, which were received at receivedAt, to batch. The caller must release batch, also after an error.
// A queue.PostponeError means that memory is exhausted, or that a download failed and should be retried.
func (d *Downloader) Download(ctx context.Context, batch *Batch, files []platform.Attachment, receivedAt time.Time) error {
	for _, file := range files {
		err := d.downloadFile(ctx, batch, file, receivedAt)
		switch age := time.Since(receivedAt); {
		case err == nil:
		case errors.Is(err, errMemoryExhausted):
			return &queue.PostponeError{Delay: time.Second}
		case ctx.Err() != nil:
			return err
		case isTransient(err) && age < downloadTimeout:
			d.log.Warn("cannot download a file; retrying", "error", err)
			return &queue.PostponeError{Delay: min(age+time.Second, maxRetryDelay)}
		default:
			batch.failures = append(batch.failures, failure{file.Name, err})
		}
	}
	return nil
}

func (d *Downloader) downloadFile(ctx context.Context, batch *Batch, file platform.Attachment, receivedAt time.Time) error {
	topLevelType, _, _ := strings.Cut(file.MediaType, "/")
	if file.Size > minTrustedMediaSize && slices.Contains([]string{"image", "video", "audio"}, topLevelType) {
		return errNotText
	}
	body, err := d.opener.OpenAttachment(ctx, file)
	if err != nil {
		return transferError{err}
	}
	defer body.Close()
	transfer := &transferReader{reader: body, expectedSize: file.Size, checksOnlyHTML: time.Since(receivedAt) >= sizeMismatchTimeout}
	err = batch.addFile(file, bufio.NewReaderSize(transfer, textfile.SniffSize))
	if transfer.err != nil {
		return transfer.err
	}
	return err
}

// transferError is an error of the platform or the connection, and not of the file's content.
type transferError struct{ error }

func (e transferError) Unwrap() error { return e.error }

func isTransferError(err error) bool {
	_, found := errors.AsType[transferError](err)
	return found
}

func isTransient(err error) bool { return isTransferError(err) && !platform.IsPermanent(err) }

// transferReader records a failed transfer, which an extractor would report as a damaged file.
type transferReader struct {
	reader io.Reader
	// expectedSize is 0 to accept any size.
	size, expectedSize int64
	// checksOnlyHTML accepts any size unless the content is HTML, as a proxy's page is.
	checksOnlyHTML bool
	err            error
}

func (t *transferReader) Read(buffer []byte) (int, error) {
	if t.err != nil {
		return 0, t.err
	}
	n, err := t.reader.Read(buffer)
	if t.checksOnlyHTML && t.size == 0 && n > 0 && !strings.HasPrefix(http.DetectContentType(buffer[:n]), "text/html") {
		t.expectedSize = 0
	}
	t.size += int64(n)
	isEOF := err == io.EOF //nolint:errorlint // a wrapped EOF is a lost connection
	if isEOF && t.expectedSize > 0 && t.size != t.expectedSize {
		err, isEOF = fmt.Errorf("download size mismatch: received %d bytes, expected %d", t.size, t.expectedSize), false
	}
	if err != nil && !isEOF {
		t.err = transferError{err}
	}
	return n, err
}
