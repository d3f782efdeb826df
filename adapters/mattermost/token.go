package mattermost

import (
	"cmp"
	"encoding/json"
	"slices"
	"strconv"
	"time"

	"github.com/mattermost/mattermost-server/v6/model"
)

const (
	// maxRenewalPeriod is how long before its expiry a token is due for renewal.
	maxRenewalPeriod = 30 * 24 * time.Hour
	// unlimitedLifetime is below the 100 years for which the server creates the session of a token without an expiry.
	unlimitedLifetime = 99 * 365 * 24 * time.Hour
)

// tokenValidity is the validity period of an access token. expiresAt is zero for a token without an expiry.
type tokenValidity struct{ firstUsedAt, expiresAt time.Time }

// needsRenewal reports whether the token expires within maxRenewalPeriod, and is in the second half of its lifetime.
func (v tokenValidity) needsRenewal() bool {
	return !v.expiresAt.IsZero() && time.Until(v.expiresAt) < min(maxRenewalPeriod, v.expiresAt.Sub(v.firstUsedAt)/2)
}

// fetchTokenValidity returns the validity of the token that botID most recently started to use. A bot may not read its tokens,
// but it may list its sessions, and the server creates one for each token on first use, with the token's expiry.
func fetchTokenValidity(api *model.Client4, botID string) (tokenValidity, error) {
	sessions, response, err := api.GetSessions(botID, "")
	sessions = slices.DeleteFunc(sessions, func(s *model.Session) bool {
		return s.Props[model.SessionPropType] != model.SessionTypeUserAccessToken
	})
	if err != nil || len(sessions) == 0 {
		return tokenValidity{}, classifyError(response, err)
	}
	newest := slices.MaxFunc(sessions, func(a, b *model.Session) int { return cmp.Compare(a.CreateAt, b.CreateAt) })
	validity := tokenValidity{firstUsedAt: time.UnixMilli(newest.CreateAt), expiresAt: time.UnixMilli(newest.ExpiresAt)}
	if newest.ExpiresAt <= 0 || validity.expiresAt.Sub(validity.firstUsedAt) > unlimitedLifetime {
		validity.expiresAt = time.Time{}
	}
	return validity, nil
}

// createToken creates an access token for botID with the longest lifetime that the server allows. expiresAt is zero if the
// server has no limit. Client4.CreateUserAccessToken cannot set an expiry.
func createToken(api *model.Client4, botID string) (token string, expiresAt time.Time, err error) {
	settings, _ := fetchClientConfig(api) // after an error, the server itself reports that the token needs an expiry
	request := struct {
		Description string `json:"description"`
		ExpiresAt   int64  `json:"expires_at,omitzero"`
	}{Description: "whybot serve"}
	if maxDayCount, _ := strconv.Atoi(settings["MaximumPersonalAccessTokenLifetimeDays"]); maxDayCount > 0 {
		expiresAt = time.Now().Add(time.Duration(maxDayCount)*24*time.Hour - maxClockSkew)
		request.ExpiresAt = expiresAt.UnixMilli()
	}
	body, _ := json.Marshal(request) //nolint:errchkjson // it holds only a string and an integer
	response, err := api.DoAPIPost("/users/"+botID+"/tokens", string(body))
	if err != nil {
		return "", expiresAt, simplifyError(err)
	}
	defer response.Body.Close()
	var created model.UserAccessToken
	if json.NewDecoder(response.Body).Decode(&created) != nil || created.Token == "" {
		return "", expiresAt, errInvalidResponse
	}
	return created.Token, expiresAt, nil
}
