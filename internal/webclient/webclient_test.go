package webclient_test

import (
	"net/http"
	"testing"

	"whybot/internal/webclient"
)

// redirectingTransport redirects to each of locations in turn, without a connection, and records the last request's token.
type redirectingTransport struct {
	locations []string
	token     string
}

func (r *redirectingTransport) RoundTrip(request *http.Request) (*http.Response, error) {
	r.token = request.Header.Get("Authorization")
	response := &http.Response{StatusCode: http.StatusOK, Header: http.Header{}, Body: http.NoBody, Request: request}
	if len(r.locations) > 0 {
		response.StatusCode, response.Header["Location"], r.locations = http.StatusFound, r.locations[:1], r.locations[1:]
	}
	return response, nil
}

func TestTokenFollowsRedirectsOnlyWithinTrustedDomain(t *testing.T) {
	const origin = "https://files.chat.test/a"
	for _, test := range []struct {
		urls          []string
		isTokenPassed bool
	}{
		{[]string{origin, "/b"}, true},
		{[]string{origin, "https://files-origin.chat.test/a"}, true},
		{[]string{origin, "https://CHAT.test:443/a", "https://files-origin.chat.test/a"}, true},
		{[]string{"http://other.test/a", "/b"}, true},
		{[]string{origin, "http://files-origin.chat.test/a"}, false},
		{[]string{origin, "https://files.chat.test:8443/a"}, false},
		{[]string{origin, "https://notchat.test/a"}, false},
		{[]string{origin, "https://chat.test.other.test/a"}, false},
		{[]string{origin, "https://files.gov.test/a"}, false},
		{[]string{origin, "https://other.test/a", origin}, false},
		{[]string{"https://other.test/a", origin}, false},
		{[]string{"https://other.test/a", "https://sub.other.test/a"}, false},
	} {
		client, transport := webclient.NewDownloadClient("chat.test", "gov.test"), &redirectingTransport{locations: test.urls[1:]}
		client.Transport = transport
		request, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, test.urls[0], nil)
		request.Header.Set("Authorization", "Bearer token")
		response, err := client.Do(request)
		if err != nil {
			t.Fatal(err)
		}
		response.Body.Close()
		if isTokenPassed := transport.token != ""; isTokenPassed != test.isTokenPassed {
			t.Errorf("%q: token passed: expected %v, actual %v", test.urls, test.isTokenPassed, isTokenPassed)
		}
	}
}
