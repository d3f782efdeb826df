package slack

import "testing"

func TestSystemUsersAreIgnored(t *testing.T) {
	for userID, expectedCount := range map[string]int{"USLACK": 0, "USLACKBOT": 0, "UBOT": 0, "": 0, "USLACK123": 1} {
		messages := authenticatedAdapter.convertEvent(event{Type: "message", ChannelType: "im", User: userID, TS: "1.2", Text: "hello"})
		if len(messages) != expectedCount {
			t.Errorf("messages of %q: expected %d, actual %+v", userID, expectedCount, messages)
		}
	}
}
