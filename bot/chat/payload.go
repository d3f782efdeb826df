package chat

import (
	"encoding/json"
	"time"

	"whybot/bot/conversation"
	"whybot/bot/outbox"
	"whybot/bot/platform"
	"whybot/store/db"
	"whybot/store/thread"
)

// payload is the content of a task. It starts as a Message or a Vote, and the commit stage replaces it with Deliveries.
//
// Tasks outlive an upgrade, so the JSON keys are part of the store's format, and the store's version covers them.
type payload struct {
	Message *platform.Message `json:"Message,omitempty"`
	// SecretKinds names the secrets that were removed from the text of Message.
	SecretKinds []string          `json:"Secrets,omitempty"`
	Vote        *votePayload      `json:"Vote,omitempty"`
	Deliveries  []outbox.Delivery `json:"Sends,omitempty"`
}

// votePayload is the stored form of conversation.VoteCast.
type votePayload struct {
	Case           thread.MessageKey `json:"Case"`
	Vote           conversation.Vote `json:"Action"`
	RejectedCount  int               `json:"Round"`
	PreviousVoteAt time.Time         `json:"PreviousVoteAt,omitzero"`
	CastAt         time.Time         `json:"CastAt,omitzero"`
}

// encode returns "" if nothing is left to do, which finishes the task.
func (p payload) encode() string {
	if p.Message == nil && p.Vote == nil && len(p.Deliveries) == 0 {
		return ""
	}
	encoded, _ := json.Marshal(p) //nolint:errchkjson // only a year past 9999 fails, and that drops the task
	return string(encoded)
}

func decodePayload(encoded string) (p payload, err error) {
	err = json.Unmarshal([]byte(encoded), &p)
	return p, err
}

// newTask returns a task that runs after the earlier tasks with the same key.
func newTask[Key thread.MessageKey | thread.ChannelKey | thread.UserKey](platformName string, key Key, content payload) db.Task {
	return db.Task{Platform: platformName, OrderingKey: string(key), Payload: content.encode()}
}
