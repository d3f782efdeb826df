package attachment_test

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"strings"
	"testing"
	"time"

	"whybot/bot/attachment"
	"whybot/bot/platform"
	"whybot/bot/queue"
)

// echoOpener returns an attachment's address as its content.
type echoOpener struct{}

func (echoOpener) OpenAttachment(_ context.Context, file platform.Attachment) (io.ReadCloser, error) {
	return io.NopCloser(strings.NewReader(file.Address)), nil
}

func TestProxyPageIsNeverReadAsTheFile(t *testing.T) {
	const page, log = "<html>back soon</html>", "Disk quota exceeded"
	for _, test := range []struct {
		content   string
		size      int64
		age       time.Duration
		isRetried bool
	}{
		{page, 1000, time.Second, true},
		{page, 1000, 5 * time.Minute, true},
		{page, int64(len(page)), 5 * time.Minute, false},
		{log, 1000, time.Second, true},
		{log, 1000, 5 * time.Minute, false},
	} {
		var batch attachment.Batch
		files := []platform.Attachment{{Name: "log", Address: test.content, Size: test.size}}
		downloader := attachment.NewDownloader(echoOpener{}, slog.New(slog.DiscardHandler))
		err := downloader.Download(t.Context(), &batch, files, time.Now().Add(-test.age))
		if isRetried := errors.As(err, new(*queue.PostponeError)); isRetried != test.isRetried || !isRetried && len(batch.Files) != 1 {
			t.Errorf("%+v: error %v, %d files", test, err, len(batch.Files))
		}
		batch.Release()
	}
}
