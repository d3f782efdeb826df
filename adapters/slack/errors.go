package slack

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"slices"
	"time"

	"github.com/slack-go/slack"

	"whybot/bot/platform"
)

// The error codes of the Web API that are not permanent.
var (
	tokenErrorCodes = []string{
		"invalid_auth", "not_authed", "account_inactive", "token_revoked", "token_expired", "not_allowed_token_type",
	}
	transientErrorCodes = []string{
		"internal_error", "fatal_error", "service_unavailable", "request_timeout", "update_failed",
		"team_added_to_org", "org_login_required", "external_channel_migrating",
	}
	rateLimitErrorCodes = []string{"ratelimited", "rate_limited"}
)

// getErrorCode returns the Web API's error code in err, or "" if Slack did not send err.
func getErrorCode(err error) string {
	apiError, _ := errors.AsType[slack.SlackErrorResponse](err)
	return apiError.Err
}

// getStatusCode returns the HTTP status in err, or 0.
func getStatusCode(err error) int {
	statusError, _ := errors.AsType[slack.StatusCodeError](err)
	return statusError.Code
}

// isAuthError reports whether err means that the token is invalid or lacks a scope.
func isAuthError(err error) bool {
	return slices.Contains(tokenErrorCodes, getErrorCode(err)) || getErrorCode(err) == "missing_scope"
}

// classifyError converts err to a platform.RateLimitError or a permanent error. The Web API rejects a call with an error code
// and status 200, so no other status is permanent. Token errors stay retryable, so that queued posts are sent once the token
// is replaced.
func classifyError(err error) error {
	if rateLimit, ok := errors.AsType[*slack.RateLimitedError](err); ok {
		return &platform.RateLimitError{RetryAfter: max(time.Second, rateLimit.RetryAfter)}
	}
	switch code := getErrorCode(err); {
	case slices.Contains(rateLimitErrorCodes, code) || getStatusCode(err) == http.StatusTooManyRequests:
		return &platform.RateLimitError{RetryAfter: time.Second}
	case code == "" || slices.Contains(tokenErrorCodes, code) || slices.Contains(transientErrorCodes, code):
		return err
	default:
		return platform.Permanent(err)
	}
}

// validatingClient rejects a response with status 200 that is not from the Web API. slack-go would take a proxy's JSON for
// a success, or for Slack's rejection.
type validatingClient struct{ httpClient *http.Client }

func (c validatingClient) Do(request *http.Request) (*http.Response, error) {
	response, err := c.httpClient.Do(request)
	if err != nil || response.StatusCode != http.StatusOK {
		return response, err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err != nil {
		return nil, err
	}
	var envelope struct {
		OK *bool `json:"ok"`
	}
	if json.Unmarshal(body, &envelope) != nil || envelope.OK == nil {
		return nil, errors.New(`the response is not from Slack: it lacks the JSON key "ok"`)
	}
	response.Body = io.NopCloser(bytes.NewReader(body))
	return response, nil
}
