package mattermost

import (
	"context"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"time"

	"github.com/mattermost/mattermost-server/v6/model"

	"whybot/bot/doctor"
	"whybot/bot/reply"
)

// RunChecks checks the token, and the parts of the setup that a bot account can read.
func (a *Adapter) RunChecks(context.Context, doctor.Requirements) []doctor.Result {
	const runSetup = "Run `whybot setup mattermost`, and use the settings that it prints."
	if a.config.URL == "" {
		return []doctor.Result{doctor.NewWarning("The bot answers slash commands, but receives no channel messages.", runSetup)}
	}
	self, response, err := a.api.GetMe("")
	if isRejectedWith(http.StatusUnauthorized, response, err) {
		return []doctor.Result{doctor.NewFailure("The server rejects WHYBOT_MATTERMOST_TOKEN.", runSetup)}
	} else if err != nil {
		return []doctor.Result{doctor.NewFailure("The server cannot be reached: "+classifyError(response, err).Error(),
			"Check WHYBOT_MATTERMOST_URL.")}
	}
	results := []doctor.Result{doctor.NewSuccess("The bot is @%s on %s.", self.Username, a.api.URL)}
	if !self.IsBot {
		results = append(results, doctor.NewWarning("That account is not a bot account.", runSetup))
	}
	results = append(results, a.checkTokenExpiry(self.Id)...)
	channels, _, _ := a.api.GetChannelsForUserWithLastDeleteAt(self.Id, 0)
	if channels = slices.DeleteFunc(channels, (*model.Channel).IsGroupOrDirect); len(channels) == 0 {
		results = append(results, doctor.NewFailure("The bot is in no channel.",
			"Add it to the team, and write `/invite @"+self.Username+"` in the channel."))
	} else {
		results = append(results, doctor.NewSuccess("It listens in %s.",
			reply.JoinFunc(channels, ", ", func(c *model.Channel) string { return "~" + c.Name })))
	}
	if len(a.config.CommandTokens) == 0 {
		results = append(results, doctor.NewWarning("WHYBOT_MATTERMOST_COMMAND_TOKENS is empty, so slash commands are rejected.", runSetup))
	}
	if isLoopback(a.publicURL) && !isLoopback(a.api.URL) {
		results = append(results, doctor.NewFailure("The buttons point at "+a.publicURL+", which the server cannot reach.",
			"Set WHYBOT_LISTEN and WHYBOT_PUBLIC_URL, and list that host under "+untrustedConnectionsSetting+"."))
	}
	return results
}

// checkTokenExpiry returns no result for a token without an expiry.
func (a *Adapter) checkTokenExpiry(botID string) []doctor.Result {
	validity, err := fetchTokenValidity(a.api, botID)
	message := "WHYBOT_MATTERMOST_TOKEN expires on " + validity.expiresAt.Format(time.DateOnly) + "."
	switch {
	case err != nil:
		return []doctor.Result{doctor.NewWarning("Cannot read the expiry of WHYBOT_MATTERMOST_TOKEN: "+err.Error(),
			"Check it in Mattermost, under Integrations > Bot Accounts.")}
	case validity.needsRenewal():
		return []doctor.Result{doctor.NewWarning(message, "Run `whybot setup mattermost` again, and restart the bot with the new token.")}
	case validity.expiresAt.IsZero():
		return nil
	default:
		return []doctor.Result{doctor.NewSuccess("%s", message)}
	}
}

func isLoopback(address string) bool {
	parsed, err := url.Parse(address)
	if err != nil {
		return false
	}
	ip, _ := netip.ParseAddr(parsed.Hostname())
	return ip.IsLoopback() || parsed.Hostname() == "localhost"
}
