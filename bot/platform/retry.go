package platform

import (
	"context"
	"errors"
	"time"

	"github.com/cenkalti/backoff/v7"
)

// Retry repeats call with back-off until it succeeds, fails permanently, or the next attempt would start after timeout.
// It is for calls on which a user is waiting. Queued tasks are retried by the queue.
func Retry[Result any](ctx context.Context, timeout time.Duration, call func() (Result, error)) (Result, error) {
	var lastErr error
	result, _ := backoff.Retry(ctx, func() (result Result, err error) {
		result, lastErr = call()
		if limit, isLimited := errors.AsType[*RateLimitError](lastErr); isLimited {
			return result, backoff.RetryAfter(limit.RetryAfter, lastErr)
		}
		if IsPermanent(lastErr) {
			return result, backoff.Permanent(lastErr)
		}
		return result, lastErr
	}, backoff.WithMaxElapsedTime(timeout))
	return result, lastErr
}
