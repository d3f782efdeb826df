// Package auth determines a chat user's role and cluster login, and signs admins in to the console.
package auth

import (
	"cmp"
	"context"
	"log/slog"
	"slices"
	"sync"
	"time"

	"whybot/bot/platform"
	"whybot/store/cluster"
)

// Role is the permission level that an operation requires.
type Role int

// The roles. Each includes the ones before it.
const (
	RoleUser Role = iota
	RoleStaff
	RoleAdmin
)

// Sender is the user who makes a request. The zero value is an anonymous user.
type Sender struct {
	Platform, UserID string
	// Login and IsStaff are taken without verification. Only the command line sets them.
	Login   string
	IsStaff bool
	// IsOnlyReader means that nobody else can read the reply, as with a slash command or a direct message.
	IsOnlyReader bool
}

// NewLocalSender returns the sender of a command on the command line. That is an admin, who sees everything unless
// login names a user to act as.
func NewLocalSender(login string) Sender {
	return Sender{Login: login, IsStaff: login == "", IsOnlyReader: true}
}

// Authorizer looks up roles and logins. It is configured before the bot runs, and not changed afterwards.
type Authorizer struct {
	// AdminIDs and StaffIDs hold the platforms' ids of users and groups.
	AdminIDs, StaffIDs []string

	directories map[string]platform.Directory
	log         *slog.Logger

	mutex sync.Mutex
	// failingSince holds the time of the first failure of each group whose latest look-up failed.
	failingSince map[groupKey]time.Time
}

type groupKey struct{ platform, groupID string }

// GroupLookupError means that a role is unknown, because the look-up of a group failed with a transient error.
type GroupLookupError struct {
	GroupID string
	// FailingSince is the time of the first failure since the last successful look-up of the group in this process.
	FailingSince time.Time
	Err          error
}

func (e *GroupLookupError) Error() string { return "look up group " + e.GroupID + ": " + e.Err.Error() }

// lookupTimeout is how long a failing look-up is retried within one call. Slack waits three seconds for a response.
const lookupTimeout = 2 * time.Second

// NewAuthorizer returns an Authorizer without admins, staff or platforms.
func NewAuthorizer(log *slog.Logger) *Authorizer {
	return &Authorizer{directories: map[string]platform.Directory{}, log: log, failingSince: map[groupKey]time.Time{}}
}

// AddDirectory registers the user directory of the platform platformName.
func (a *Authorizer) AddDirectory(platformName string, directory platform.Directory) {
	a.directories[platformName] = directory
}

// HasRole reports whether sender has role or a higher one. If that is unknown, it returns false and a *GroupLookupError.
func (a *Authorizer) HasRole(ctx context.Context, sender Sender, role Role) (bool, error) {
	switch {
	case role == RoleUser, role == RoleStaff && sender.IsStaff:
		return true, nil
	case role == RoleStaff:
		return a.isListed(ctx, sender, slices.Concat(a.StaffIDs, a.AdminIDs))
	default:
		return a.isListed(ctx, sender, a.AdminIDs)
	}
}

// ResolveLogin returns the user name of sender on c, or "" if the site's login mapping does not determine one.
func (a *Authorizer) ResolveLogin(ctx context.Context, c *cluster.Cluster, sender Sender) string {
	directory := a.directories[sender.Platform]
	if directory == nil {
		return sender.Login
	}
	person := cluster.Identity{ID: sender.UserID}
	if c.Logins.EmailDomain != "" || c.Logins.SingleSignOn {
		found, err := platform.Retry(ctx, lookupTimeout, func() (cluster.Identity, error) { return directory.LookUpPerson(ctx, sender.UserID) })
		if err != nil {
			a.log.Warn("cannot look up a user", "user", sender.UserID, "error", err)
		} else {
			person = found
		}
	}
	return c.Logins.ResolveLogin(person)
}

// ResolveAudience returns who reads the reply to sender about c. If a look-up fails, the sender gets what a regular user may see.
func (a *Authorizer) ResolveAudience(ctx context.Context, c *cluster.Cluster, sender Sender) cluster.Audience {
	if !sender.IsOnlyReader || !c.HasPrivateData() { // The second condition saves requests to the platform.
		return cluster.Audience{}
	}
	if isStaff, err := a.HasRole(ctx, sender, RoleStaff); err == nil && isStaff {
		return cluster.Audience{IsStaff: true}
	}
	return cluster.Audience{User: a.ResolveLogin(ctx, c, sender)}
}

// isListed reports whether ids contains the sender, or a group of which the sender is a member. A failed look-up is an
// error only if no other group contains the sender.
func (a *Authorizer) isListed(ctx context.Context, sender Sender, ids []string) (bool, error) {
	if a.directories[sender.Platform] == nil || sender.UserID == "" {
		return false, nil
	}
	if slices.Contains(ids, sender.UserID) {
		return true, nil
	}
	var firstErr error
	for _, groupID := range ids {
		isMember, err := a.checkMembership(ctx, sender, groupID)
		if isMember {
			return true, nil
		}
		firstErr = cmp.Or(firstErr, err)
	}
	return false, firstErr
}

// checkMembership returns false without an error if the platform itself rejects the look-up, as for a deleted group.
func (a *Authorizer) checkMembership(ctx context.Context, sender Sender, groupID string) (bool, error) {
	isMember, err := platform.Retry(ctx, lookupTimeout, func() (bool, error) {
		return a.directories[sender.Platform].IsGroupMember(ctx, sender.UserID, groupID)
	})
	if err != nil {
		a.log.Warn("cannot look up a group", "group", groupID, "error", err)
	}
	a.mutex.Lock()
	defer a.mutex.Unlock()
	group := groupKey{sender.Platform, groupID}
	if err == nil || platform.IsPermanent(err) {
		delete(a.failingSince, group)
		return isMember && err == nil, nil
	}
	a.failingSince[group] = cmp.Or(a.failingSince[group], time.Now())
	return false, &GroupLookupError{GroupID: groupID, FailingSince: a.failingSince[group], Err: err}
}
