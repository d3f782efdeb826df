package fakechat

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"
	"time"
)

// Fault is a failure of one request.
type Fault int

// The faults.
const (
	NoFault Fault = iota
	Unavailable
	RateLimited
	// ResponseLost processes the request, and then closes the connection without a response.
	ResponseLost
	// NoResponse neither processes the request nor responds.
	NoResponse
	// ProxyTimeout, ProxyNotFound and ProxyMaintenancePage are a proxy's pages, with the statuses 408, 404 and 200.
	ProxyTimeout
	ProxyNotFound
	ProxyMaintenancePage
	// ProxyForbidden and ProxyAuthRequired are a proxy's pages, with the statuses 403 and 407.
	ProxyForbidden
	ProxyAuthRequired
	// GatewayJSONError and GatewayJSONSuccess are an API gateway's JSON bodies, with the statuses 403 and 200.
	GatewayJSONError
	GatewayJSONSuccess
	// AccessDenied is the platform's own rejection.
	AccessDenied
	// ErrorAfterProcessing processes the request, and responds with status 500.
	ErrorAfterProcessing
	// SlowProcessing processes the request after slowProcessingDelay, even if the client has disconnected.
	SlowProcessing
)

const slowProcessingDelay = 12 * time.Second

// proxyResponses holds the faults that are a fixed response.
var proxyResponses = map[Fault]struct {
	status int
	body   string
}{
	Unavailable:          {http.StatusServiceUnavailable, "<html>down</html>"},
	ProxyTimeout:         {http.StatusRequestTimeout, "<html>timed out</html>"},
	ProxyNotFound:        {http.StatusNotFound, "404 page not found"},
	ProxyMaintenancePage: {http.StatusOK, "<html>back soon</html>"},
	ProxyForbidden:       {http.StatusForbidden, "<html>forbidden</html>"},
	ProxyAuthRequired:    {http.StatusProxyAuthRequired, "<html>sign in to the proxy</html>"},
	GatewayJSONError:     {http.StatusForbidden, `{"id": "policy", "error": "blocked", "message": "Forbidden"}`},
	GatewayJSONSuccess:   {http.StatusOK, `{"error": "blocked"}`},
}

// faultInjector serves a platform's API to the bot, and fails the requests that selectFault selects.
type faultInjector struct {
	server      *httptest.Server
	selectFault atomic.Pointer[func(string) Fault]
}

func (s *faultInjector) start(t testing.TB, api http.Handler, denyAccess http.HandlerFunc) {
	s.InjectFaults(func(string) Fault { return NoFault })
	s.server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		switch fault := (*s.selectFault.Load())(request.URL.Path); fault {
		case NoFault:
			api.ServeHTTP(w, request)
		case AccessDenied:
			denyAccess(w, request)
		case ErrorAfterProcessing:
			api.ServeHTTP(httptest.NewRecorder(), request)
			http.Error(w, "<html>internal error</html>", http.StatusInternalServerError)
		case SlowProcessing:
			body, _ := io.ReadAll(request.Body)
			request.Body = io.NopCloser(bytes.NewReader(body))
			time.Sleep(slowProcessingDelay)
			api.ServeHTTP(w, request)
		case RateLimited:
			w.Header().Set("Retry-After", "1")
			http.Error(w, "limit exceeded", http.StatusTooManyRequests)
		case ResponseLost:
			api.ServeHTTP(httptest.NewRecorder(), request)
			panic(http.ErrAbortHandler)
		case NoResponse:
			_, _ = io.Copy(io.Discard, request.Body) // the server detects a disconnect only after it has read the body
			<-request.Context().Done()
		default:
			response := proxyResponses[fault]
			if json.Valid([]byte(response.body)) {
				w.Header().Set("Content-Type", "application/json")
			}
			w.WriteHeader(response.status)
			fmt.Fprint(w, response.body)
		}
	}))
	t.Cleanup(s.server.Close)
}

// InjectFaults implements FakeServer.
func (s *faultInjector) InjectFaults(faults func(path string) Fault) { s.selectFault.Store(&faults) }
