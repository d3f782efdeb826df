package mattermost

import (
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"time"

	"github.com/mattermost/mattermost-server/v6/model"

	"whybot/bot/platform"
)

// errInvalidResponse is a successful response that lacks the requested object, as a proxy's page does.
var errInvalidResponse = errors.New("the response is not from Mattermost: it lacks the requested object")

// asServerError returns nil unless Mattermost itself sent err. Unlike a proxy, it repeats the HTTP status in the JSON body.
func asServerError(response *model.Response, err error) *model.AppError {
	appError, found := errors.AsType[*model.AppError](err)
	if !found || response == nil || appError.StatusCode != response.StatusCode || appError.Id == "model.utils.decode_json.app_error" {
		return nil
	}
	return appError
}

// isRejectedWith reports whether Mattermost itself responded with the error status.
func isRejectedWith(status int, response *model.Response, err error) bool {
	return asServerError(response, err) != nil && response.StatusCode == status
}

// simplifyError returns only the server's message, without the empty fields that the client adds. It is for the setup,
// whose requests contain no post.
func simplifyError(err error) error {
	if appError, found := errors.AsType[*model.AppError](err); found && appError.Id != "model.utils.decode_json.app_error" {
		return errors.New(appError.Message)
	}
	return err
}

// classifyError converts err to a platform.RateLimitError, or to a permanent error if Mattermost itself rejected the request.
// Token errors stay retryable, so that queued posts are sent once the token is replaced.
func classifyError(response *model.Response, err error) error {
	if err == nil || response == nil || response.StatusCode < http.StatusMultipleChoices {
		return err
	}
	status := response.StatusCode
	statusErr := fmt.Errorf("unexpected HTTP status %d", status) // err may contain the response body, which may quote a post
	switch {
	case status == http.StatusTooManyRequests:
		seconds, _ := strconv.Atoi(response.Header.Get("Retry-After"))
		return &platform.RateLimitError{RetryAfter: time.Duration(max(seconds, 1)) * time.Second}
	case asServerError(response, err) == nil, status == http.StatusUnauthorized, status == http.StatusRequestTimeout:
		return statusErr
	case status < http.StatusInternalServerError, status == http.StatusNotImplemented: // 501 means a disabled or unlicensed feature
		return platform.Permanent(statusErr)
	default:
		return statusErr
	}
}

// validatePostList passes on the results of a call that lists posts, and sets err if the response was not a list.
func validatePostList(list *model.PostList, response *model.Response, err error) (*model.PostList, *model.Response, error) {
	if err == nil && list.Posts == nil && list.Order == nil {
		err = errInvalidResponse
	}
	return list, response, err
}

// fetchClientConfig returns the settings that the server shows to every user.
func fetchClientConfig(api *model.Client4) (map[string]string, error) {
	settings, response, err := api.GetOldClientConfig("")
	if err == nil && len(settings) == 0 { // the client ignores a body that it cannot decode
		err = errInvalidResponse
	}
	return settings, classifyError(response, err)
}
