package slack

import (
	"context"
	"slices"
	"strings"

	"github.com/slack-go/slack"

	"whybot/bot/platform"
	"whybot/store/cluster"
)

// LookUpPerson implements platform.Directory. It returns only a confirmed email address of a member of the bot's workspace or
// organisation. Users choose their own names on Slack, so SSOUsername stays empty.
func (a *Adapter) LookUpPerson(ctx context.Context, userID string) (cluster.Identity, error) {
	identity := cluster.Identity{ID: userID}
	user, err := a.api.GetUserInfoContext(ctx, userID)
	if err == nil && user.IsEmailConfirmed && a.isInternalUser(user) {
		identity.VerifiedEmail = user.Profile.Email
	}
	return identity, classifyError(err)
}

// isInternalUser compares team ids, because IsStranger is false for a Slack Connect user who shares a channel with the bot.
func (a *Adapter) isInternalUser(user *slack.User) bool {
	isInOrganisation := a.self.EnterpriseID != "" && user.Enterprise.EnterpriseID == a.self.EnterpriseID
	return !user.IsStranger && (user.TeamID == a.self.TeamID || isInOrganisation)
}

func isGroupID(id string) bool { return strings.HasPrefix(id, "S") }

// IsGroupMember implements platform.Directory. It caches the members of groupID for a minute, because of Slack's rate limit.
func (a *Adapter) IsGroupMember(ctx context.Context, userID, groupID string) (isMember bool, err error) {
	members, isCached := a.membersByGroupID.Get(groupID)
	if !isCached && isGroupID(groupID) {
		if members, err = a.api.GetUserGroupMembersContext(ctx, groupID); err == nil || platform.IsPermanent(classifyError(err)) {
			a.membersByGroupID.Add(groupID, members)
		}
	}
	return slices.Contains(members, userID), classifyError(err)
}
