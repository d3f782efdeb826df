package conversation

import (
	"regexp"
	"strings"

	"whybot/bot/reply"
)

var (
	thanksPattern = regexp.MustCompile(`^(?i)\W*(?:(?:ok|okay|great|perfect|many|cool)\W+)?` +
		`(?:(?:thanks|thank you|thx|cheers)\b[^?\n]{0,40}|` +
		`(?:ok|okay|great|perfect|got it|(?:that|it) (?:worked|works|fixed it|solved it)(?: now)?)[^\w?]*)$`)
	// clusterStatementPattern allows only filler words around the name, since "it works on x" does not say where the job failed.
	clusterStatementPattern = regexp.MustCompile(
		`^(?i)(?:(?:sorry|no|oops|actually|I|meant|mean|it|it['’]s|this|that|is|was|on|the|cluster)\W+)*` +
			`([\w-]+)(?: cluster)?(?:\W+(?:sorry|actually))?[^\w?]*$`)
)

// ParseClusterStatement returns the name in a text such as "sorry, it is on m100", or "". The name may not be a cluster's.
func ParseClusterStatement(text string) string {
	if match := clusterStatementPattern.FindStringSubmatch(strings.Trim(text, "` \n")); match != nil {
		return match[1]
	}
	return ""
}

// buildSmallTalkReply returns the reply to a message that asks for no diagnosis, or nil.
func (d *decider) buildSmallTalkReply(e MessageReceived) *reply.Reply {
	switch {
	case d.message.HasAttachments:
		return nil
	case thanksPattern.MatchString(e.Files[0].Text):
		return reply.NewTextReply("You are welcome")
	case d.message.Key == d.thread.Key && e.StatedCluster != "":
		return reply.NewTextReply("If that answers a question of mine, write it in that question's thread")
	default:
		return nil
	}
}
