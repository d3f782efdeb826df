package chat

import (
	"context"
	"errors"
	"time"

	"whybot/bot/auth"
	"whybot/store/db"
)

// groupLookupTimeout is how long a task waits for a failing group look-up. It also counts from the group's first failure,
// so that a look-up that stays broken does not delay every later task.
const groupLookupTimeout = 2 * time.Minute

// shouldRetryLookup reports whether err is a failed group look-up for which task must wait.
func shouldRetryLookup(task *db.Task, err error) bool {
	lookupErr, found := errors.AsType[*auth.GroupLookupError](err)
	return found && max(time.Since(task.QueuedAt), time.Since(lookupErr.FailingSince)) < groupLookupTimeout
}

// isStaff reports whether userID is staff. If the look-up fails, it returns the error until groupLookupTimeout has passed
// for task, and false afterwards.
func (p *Pipeline) isStaff(ctx context.Context, task *db.Task, userID string) (bool, error) {
	isStaff, err := p.config.Roles.HasRole(ctx, p.newSender(userID), auth.RoleStaff)
	if shouldRetryLookup(task, err) {
		return false, err
	}
	return isStaff, nil
}
