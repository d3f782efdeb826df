package slack

import (
	"context"
	"slices"
	"strings"

	"whybot/bot/doctor"
)

// requiredScopes must match deploy/slack-manifest.yaml.
var requiredScopes = []string{
	"channels:history", "groups:history", "im:history", "mpim:history", "im:write", "chat:write", "commands", "files:read",
}

// RunChecks checks the tokens and their scopes.
func (a *Adapter) RunChecks(ctx context.Context, requirements doctor.Requirements) []doctor.Result {
	self, err := a.api.AuthTestContext(ctx)
	if isAuthError(err) {
		return []doctor.Result{doctor.NewFailure("Slack rejects WHYBOT_SLACK_BOT_TOKEN: "+err.Error(),
			"Copy the Bot User OAuth Token from the app's OAuth & Permissions page.")}
	} else if err != nil {
		return []doctor.Result{doctor.NewFailure("Slack cannot be reached: "+err.Error(), "Allow HTTPS to Slack, or set HTTPS_PROXY.")}
	}
	results := []doctor.Result{doctor.NewSuccess("The bot is @%s in the workspace %s.", self.User, self.Team),
		checkScopes(requirements, self.Header.Get("X-OAuth-Scopes"))}
	if a.config.AppToken == "" {
		return append(results, doctor.NewSuccess(
			"Slack must call %s/slack/events. The signing secret can be verified only by such a request.", a.publicURL))
	}
	if _, _, err := a.api.StartSocketModeContext(ctx); err != nil {
		return append(results, doctor.NewFailure("Cannot open a socket with WHYBOT_SLACK_APP_TOKEN: "+err.Error(),
			"Enable Socket Mode, and create an app-level token with the scope connections:write under Basic Information."))
	}
	return append(results, doctor.NewSuccess("The app's token opens a socket."))
}

func checkScopes(requirements doctor.Requirements, header string) doctor.Result {
	if header == "" {
		return doctor.NewWarning("Slack did not report the token's scopes.", "Compare them with deploy/slack-manifest.yaml.")
	}
	required := slices.Clone(requiredScopes)
	if slices.ContainsFunc(requirements.RoleIDs, isGroupID) {
		required = append(required, "usergroups:read")
	}
	if requirements.NeedsEmail {
		required = append(required, "users:read", "users:read.email")
	}
	granted := strings.Split(strings.ReplaceAll(header, " ", ""), ",")
	if missing := slices.DeleteFunc(required, func(scope string) bool { return slices.Contains(granted, scope) }); len(missing) > 0 {
		return doctor.NewFailure("The bot's token lacks "+strings.Join(missing, ", ")+".",
			"Add these scopes under OAuth & Permissions, and reinstall the app.")
	}
	return doctor.NewSuccess("The bot's token has every scope that it needs.")
}
