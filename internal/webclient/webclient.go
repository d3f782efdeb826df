// Package webclient creates the HTTP clients for requests that carry the bot's tokens.
package webclient

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"
)

const (
	// Timeout limits a whole API call, and the wait for the response headers of a download.
	Timeout = 10 * time.Second
	// WriteTimeout limits a call that creates or edits a post. It is longer than Timeout, because the platform may still
	// process a call that the client has abandoned. It is shorter than the 30 seconds for which Mattermost deduplicates posts.
	WriteTimeout = 25 * time.Second
)

const maxRedirectCount = 10

// NewAPIClient returns a client whose calls take at most timeout.
func NewAPIClient(timeout time.Duration) *http.Client {
	client := newClient(timeout, nil)
	client.Timeout = timeout
	return client
}

// NewDownloadClient returns a client for downloads. Only the request's context limits the time to read the body.
// The client keeps the Authorization header on HTTPS redirects that stay within one of trustedDomains.
func NewDownloadClient(trustedDomains ...string) *http.Client {
	return newClient(Timeout, trustedDomains)
}

func newClient(headerTimeout time.Duration, trustedDomains []string) *http.Client {
	transport := http.DefaultTransport.(*http.Transport).Clone() //nolint:forcetypeassert // the documented type of DefaultTransport
	transport.ResponseHeaderTimeout, transport.MaxIdleConnsPerHost = headerTimeout, transport.MaxIdleConns
	return &http.Client{Transport: transport, CheckRedirect: func(next *http.Request, via []*http.Request) error {
		if len(via) >= maxRedirectCount {
			return fmt.Errorf("too many redirects: the limit is %d", maxRedirectCount)
		}
		// net/http alone would forward the header to another port or a subdomain, and drop it for a sibling host.
		next.Header.Del("Authorization")
		if token := via[len(via)-1].Header.Get("Authorization"); token != "" && mayForwardToken(via[0].URL, next.URL, trustedDomains) {
			next.Header.Set("Authorization", token)
		}
		return nil
	}}
}

func mayForwardToken(origin, target *url.URL, trustedDomains []string) bool {
	return target.Scheme == origin.Scheme && target.Host == origin.Host ||
		slices.ContainsFunc(trustedDomains, func(domain string) bool { return isHTTPSWithin(origin, domain) && isHTTPSWithin(target, domain) })
}

// isHTTPSWithin reports whether address uses HTTPS on the default port, and its host is domain or a subdomain of it.
func isHTTPSWithin(address *url.URL, domain string) bool {
	host := strings.TrimSuffix(strings.ToLower(address.Host), ":443")
	return address.Scheme == "https" && strings.HasSuffix("."+host, "."+domain)
}
