package mattermost

import (
	"testing"
	"time"
)

func TestClaimsAreValidWhileTheirKeyIsConfigured(t *testing.T) {
	for name, test := range map[string]struct {
		signer, verifier Config
		isValid          bool
	}{
		"RenewedBotToken":  {Config{Token: "old", CommandTokens: []string{"a"}}, Config{Token: "new", CommandTokens: []string{"a"}}, true},
		"AddedTeam":        {Config{CommandTokens: []string{"a"}}, Config{CommandTokens: []string{"b", " a"}}, true},
		"SignedByBotToken": {Config{Token: "bot"}, Config{Token: "bot", CommandTokens: []string{"a"}}, true},
		"RemovedToken":     {Config{Token: "bot", CommandTokens: []string{"a"}}, Config{Token: "bot", CommandTokens: []string{"b"}}, false},
		"EmptyKey":         {Config{}, Config{Token: "bot", CommandTokens: []string{""}}, false},
	} {
		signed := (&Adapter{config: test.signer}).signClaims(claims{Action: "solved"}, time.Hour)
		if _, isValid := (&Adapter{config: test.verifier}).verifyClaims(signed); isValid != test.isValid {
			t.Errorf("%s: expected isValid %v, actual %v", name, test.isValid, isValid)
		}
	}
}
