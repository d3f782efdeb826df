package platform

import (
	"errors"
	"time"
)

// ErrNotEditable means that a post exists, but the platform does not allow editing it, as after an edit time limit.
var ErrNotEditable = errors.New("the post cannot be edited")

type permanentError struct{ error }

func (e permanentError) Unwrap() error { return e.error }

// Permanent marks err as an error that a retry would get again. Only the platform's own rejection qualifies, and no response of a
// proxy. It returns nil for nil.
func Permanent(err error) error {
	if err == nil {
		return nil
	}
	return permanentError{err}
}

// IsPermanent reports whether err or an error that it wraps was marked with Permanent.
func IsPermanent(err error) bool {
	_, found := errors.AsType[permanentError](err)
	return found
}

// RateLimitError means that the call had no effect, and may be repeated after RetryAfter.
type RateLimitError struct {
	RetryAfter time.Duration
}

func (e *RateLimitError) Error() string { return "rate limited: retry after " + e.RetryAfter.String() }
