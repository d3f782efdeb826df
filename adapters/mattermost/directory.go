package mattermost

import (
	"context"
	"slices"

	"github.com/mattermost/mattermost-server/v6/model"

	"whybot/bot/platform"
	"whybot/store/cluster"
)

// LookUpPerson implements platform.Directory. It returns the email address only if the server requires verification, because the
// server does not reveal whether one user's address is verified. It reveals a user's authentication service only to a system admin.
func (a *Adapter) LookUpPerson(_ context.Context, userID string) (cluster.Identity, error) {
	identity := cluster.Identity{ID: userID}
	user, response, err := a.api.GetUser(userID, "")
	if err == nil && user.Id != userID {
		err = errInvalidResponse
	}
	if err != nil || user.RemoteId != nil && *user.RemoteId != "" {
		return identity, classifyError(response, err)
	}
	settings, err := fetchClientConfig(a.api)
	if settings["RequireEmailVerification"] == "true" {
		identity.VerifiedEmail = user.Email
	}
	if user.IsLDAPUser() || user.IsSAMLUser() { // only these services prevent users from changing their name
		identity.SSOUsername = user.Username
	}
	return identity, err
}

// IsGroupMember implements platform.Directory. Only a licensed server has groups.
func (a *Adapter) IsGroupMember(_ context.Context, userID, groupID string) (bool, error) {
	if !model.IsValidId(groupID) || a.config.URL == "" {
		return false, nil
	}
	groups, isCached := a.groupsByUserID.Get(userID)
	if !isCached {
		var response *model.Response
		var err error
		// Without a licence or the permission to list groups, the user is a member of none.
		groups, response, err = a.api.GetGroupsByUserId(userID)
		if err = classifyError(response, err); err != nil && !platform.IsPermanent(err) {
			return false, err
		}
		a.groupsByUserID.Add(userID, groups)
	}
	return slices.ContainsFunc(groups, func(g *model.Group) bool { return g.Id == groupID }), nil
}
