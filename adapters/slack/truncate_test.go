package slack

import (
	"strings"
	"testing"

	"whybot/bot/reply"

	"github.com/slack-go/slack"
)

func TestOversizedReplyIsTruncatedUntilAccepted(t *testing.T) {
	content := reply.NewTextReply("The title")
	content.Diff, content.Listing = strings.Repeat("+é\n", 1000), strings.Repeat("srun\n", reply.MaxListingLength/5)
	content.Buttons = []reply.Button{{Label: "Save"}}
	for limit, omittedCount := range map[int]int{40_000: 0, 13_200: 1, 3000: 2} {
		var sent string
		err := renderMessage(content, "the key").sendWithTruncation(func(m message) error {
			if sent = string(encodeJSON(m.Blocks)); len(sent) > limit {
				return slack.SlackErrorResponse{Err: "msg_blocks_too_long"}
			}
			return nil
		})
		if err != nil || strings.Count(sent, "omitted") != omittedCount {
			t.Errorf("limit %d: %v, %.500s", limit, err, sent)
		}
		for _, kept := range []string{"The title", "the key", "Save"} {
			if !strings.Contains(sent, kept) {
				t.Errorf("limit %d: %q is missing", limit, kept)
			}
		}
	}
}
