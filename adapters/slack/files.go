package slack

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"strings"

	"whybot/bot/platform"

	"github.com/slack-go/slack"
)

// file is an upload or a snippet. In a Slack Connect channel it has only its ID.
type file struct {
	ID          string `json:"id"`
	Name        string `json:"name"`
	Mode        string `json:"mode"`
	MediaType   string `json:"mimetype"`
	Size        int64  `json:"size"`
	URL         string `json:"url_private"`
	DownloadURL string `json:"url_private_download"`
	IsExternal  bool   `json:"is_external"`
}

// slackDomains are the domains within which a download keeps its token. Enterprise Grid redirects files.slack.com to
// files-origin.slack.com.
var slackDomains = []string{"slack.com", "slack-gov.com"}

// convertFiles skips deleted files, and external files, whose URL is controlled by their creator. An attachment's Address is
// "URL#ID", or only the id if the event has no URL.
func convertFiles(files []file) (attachments []platform.Attachment) {
	for _, f := range files {
		if f.IsExternal || f.Mode == "tombstone" || f.Mode == "external" {
			continue
		}
		address := f.ID
		if url := cmp.Or(f.URL, f.DownloadURL); url != "" {
			address = url + "#" + f.ID
		}
		attachments = append(attachments, platform.Attachment{Name: cmp.Or(f.Name, f.ID), Address: address, MediaType: f.MediaType, Size: f.Size})
	}
	return attachments
}

// OpenAttachment implements platform.Client. The client sends the token only to Slack's own hosts.
func (a *Adapter) OpenAttachment(ctx context.Context, f platform.Attachment) (body io.ReadCloser, err error) {
	url, fileID, _ := strings.Cut(f.Address, "#")
	if !strings.Contains(url, "://") {
		fileID = f.Address
		if url, err = a.lookUpFileURL(ctx, fileID); err != nil {
			return nil, err
		}
	}
	body, err = a.openDownload(ctx, url)
	// An error status can come from Slack or from a proxy. Only the Web API can confirm that the file is unavailable.
	if status := getStatusCode(err); status > 0 && status < http.StatusInternalServerError && fileID != "" {
		if _, lookupErr := a.lookUpFileURL(ctx, fileID); platform.IsPermanent(lookupErr) {
			return nil, lookupErr
		}
	}
	return body, err
}

func (a *Adapter) lookUpFileURL(ctx context.Context, fileID string) (string, error) {
	info, _, _, err := a.api.GetFileInfoContext(ctx, fileID, 0, 0)
	if err != nil {
		return "", classifyError(err)
	}
	if info.IsExternal {
		return "", platform.Permanent(errors.New("the file is hosted outside Slack"))
	}
	return info.URLPrivate, nil
}

func (a *Adapter) openDownload(ctx context.Context, url string) (io.ReadCloser, error) {
	reader, writer := io.Pipe()
	go func() {
		writer.CloseWithError(classifyDownloadError(a.downloadAPI.GetFileContext(ctx, url, writer)))
	}()
	body := bufio.NewReader(reader)
	head, err := body.Peek(512)
	if isSignInPage(head) {
		err = platform.Permanent(errors.New("received a sign-in page instead of the file: the app needs the scope files:read"))
	}
	if err != nil && err != io.EOF { //nolint:errorlint // a wrapped EOF is a lost connection
		return nil, errors.Join(err, reader.Close())
	}
	return struct {
		io.Reader
		io.Closer
	}{body, reader}, nil
}

// isSignInPage detects a sign-in page that was served without the redirect that slack-go detects. Any other HTML is accepted as a log,
// such as the output of a failed curl.
func isSignInPage(head []byte) bool {
	return strings.HasPrefix(http.DetectContentType(head), "text/html") && bytes.Contains(head, []byte(".slack-edge.com/"))
}

// classifyDownloadError is classifyError, except that slack-go's own validation errors are permanent.
func classifyDownloadError(err error) error {
	_, isNetworkError := errors.AsType[net.Error](err)
	_, isRateLimited := errors.AsType[*slack.RateLimitedError](err)
	if err == nil || isNetworkError || getStatusCode(err) != 0 || isRateLimited || errors.Is(err, io.ErrUnexpectedEOF) {
		return classifyError(err)
	}
	return platform.Permanent(err)
}
