package testbot

import (
	"fmt"
	"slices"
	"strings"
)

// ExpectPost returns the latest post in threadID that contains all substrings. The test stops if there is none.
// An empty threadID selects the posts of channelID that are outside threads.
func (b *Bot) ExpectPost(channelID, threadID string, substrings ...string) Post {
	b.t.Helper()
	posts := b.Client.ListPosts(channelID)
	for _, post := range slices.Backward(posts) {
		if post.Thread == threadID && !slices.ContainsFunc(substrings, func(s string) bool { return !strings.Contains(post.Text, s) }) {
			return post
		}
	}
	b.t.Fatalf("expected a post with %q in thread %q; %s", substrings, threadID, formatPosts(channelID, posts))
	return Post{}
}

// ExpectAnsweredThreads checks that the queue is empty, and that HelpChannel has exactly one post of the bot for each
// element of threadIDs, in any order.
func (b *Bot) ExpectAnsweredThreads(threadIDs ...string) {
	b.t.Helper()
	b.ExpectEmptyQueue()
	posts := b.Client.ListPosts(HelpChannel)
	var actual []string
	for _, post := range posts {
		actual = append(actual, post.Thread)
	}
	slices.Sort(actual)
	if expected := slices.Sorted(slices.Values(threadIDs)); !slices.Equal(expected, actual) {
		b.t.Errorf("answered threads: expected %v, actual %v; %s", expected, actual, formatPosts(HelpChannel, posts))
	}
}

// ExpectPostCount checks the number of the bot's posts in channelID.
func (b *Bot) ExpectPostCount(channelID string, expected int) {
	b.t.Helper()
	if posts := b.Client.ListPosts(channelID); len(posts) != expected {
		b.t.Errorf("expected %d posts; %s", expected, formatPosts(channelID, posts))
	}
}

// ExpectEmptyQueue stops the test if a task is unfinished.
func (b *Bot) ExpectEmptyQueue() {
	b.t.Helper()
	taskCount, err := b.Core.DB.CountTasks(b.t.Context())
	requireNoError(b.t, err)
	if taskCount > 0 {
		b.t.Fatalf("expected an empty queue, but %d tasks are unfinished", taskCount)
	}
}

func formatPosts(channelID string, posts []Post) string {
	var text strings.Builder
	fmt.Fprintf(&text, "channel %s has %d posts", channelID, len(posts))
	for _, post := range posts {
		fmt.Fprintf(&text, "\n--- %s in thread %q:\n%s", post.ID, post.Thread, post.Text)
	}
	return text.String()
}
