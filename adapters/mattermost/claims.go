package mattermost

import (
	"cmp"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"slices"
	"strings"
	"time"
)

const (
	buttonLifetime = 400 * 24 * time.Hour
	dialogLifetime = time.Hour
)

// claims holds the action of a button in Channel, or of a dialog of User. The server does not sign callbacks, so the bot signs these.
// The JSON keys are part of posted buttons, and must not change.
type claims struct {
	Action    string `json:"Action"`
	Object    string `json:"Object"`
	Channel   string `json:"Channel"`
	User      string `json:"User"`
	ExpiresAt int64  `json:"Expires"`
	// ResponseURL is set for a button on the response to a slash command, and is the response URL of that command.
	ResponseURL string `json:"ResponseURL,omitempty"`
}

func (c claims) isExpired() bool { return time.Now().Unix() > c.ExpiresAt }

// listSigningKeys returns the secrets that every replica has. The first one signs. The command tokens come first, so that
// posted buttons stay valid when the bot's token is renewed. Whoever has a command token can already act as any user.
func (a *Adapter) listSigningKeys() (keys []string) {
	for _, token := range append(slices.Clone(a.config.CommandTokens), a.config.Token) {
		if key := strings.TrimSpace(token); key != "" {
			keys = append(keys, key)
		}
	}
	return keys
}

func computeMAC(key, payload string) string {
	mac := hmac.New(sha256.New, []byte("whybot grant "+key))
	mac.Write([]byte(payload))
	return base64.RawURLEncoding.EncodeToString(mac.Sum(nil))
}

func (a *Adapter) signClaims(c claims, lifetime time.Duration) string {
	c.ExpiresAt = time.Now().Add(lifetime).Unix()
	encoded, _ := json.Marshal(c) //nolint:errchkjson // it holds only strings and numbers
	payload := base64.RawURLEncoding.EncodeToString(encoded)
	return payload + "." + computeMAC(cmp.Or(a.listSigningKeys()...), payload)
}

func (a *Adapter) verifyClaims(signed string) (c claims, isValid bool) {
	payload, mac, _ := strings.Cut(signed, ".")
	isSigned := slices.ContainsFunc(a.listSigningKeys(), func(key string) bool {
		return hmac.Equal([]byte(mac), []byte(computeMAC(key, payload)))
	})
	encoded, err := base64.RawURLEncoding.DecodeString(payload)
	isValid = isSigned && err == nil && json.Unmarshal(encoded, &c) == nil
	return c, isValid
}
