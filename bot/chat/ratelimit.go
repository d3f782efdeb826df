package chat

import (
	"strconv"
	"sync"
	"time"

	"whybot/bot/reply"
	"whybot/store/thread"
)

// The limits per user and minute.
const (
	messageLimit = 20
	// editLimit applies in place of messageLimit to an edit of a paste.
	editLimit = 60
	// requestLimit counts slash commands and interactions, in each process.
	requestLimit = 60
)

// exceedsMessageLimit reports whether a message must be skipped. previous is its stored version, or the zero Paste.
func exceedsMessageLimit(recentEventCount int, previous thread.Paste) bool {
	return recentEventCount >= editLimit || recentEventCount >= messageLimit && previous.Case == ""
}

// buildThrottleNotice returns nil except for the first message over the limit.
func buildThrottleNotice(recentEventCount int) *reply.Reply {
	if recentEventCount != messageLimit {
		return nil
	}
	return buildRateLimitReply(messageLimit)
}

func buildRateLimitReply(limit int) *reply.Reply {
	return reply.NewRefusal("That is more than %s in a minute, so I skip yours for now. Wait a minute, then send it again",
		strconv.Itoa(limit))
}

// rateLimiter counts each user's requests in fixed windows of one minute.
type rateLimiter struct {
	mutex         sync.Mutex
	windowStart   time.Time
	countByUserID map[string]int
}

func (r *rateLimiter) allowRequest(userID string) bool {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if time.Since(r.windowStart) > time.Minute {
		r.windowStart, r.countByUserID = time.Now(), map[string]int{}
	}
	r.countByUserID[userID]++
	return r.countByUserID[userID] <= requestLimit
}
