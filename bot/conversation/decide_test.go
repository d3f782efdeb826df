package conversation_test

import (
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"whybot/bot/conversation"
	"whybot/bot/reply"
	"whybot/internal/testing/proptest"
	"whybot/internal/textfile"
	"whybot/store/thread"
)

const (
	quotaError    = "cp: error writing 'out.nc': Disk quota exceeded"
	importError   = "ModuleNotFoundError: No module named 'xarray'"
	unknownError  = "frobnicate: fatal: widget 17 is out of alignment"
	refusedScript = "#!/bin/bash\n#SBATCH --walltime=10:00:00\nsrun ./solver\n"
	validScript   = "#!/bin/bash\n#SBATCH --time=10:00:00\nsrun ./solver\n"
)

var (
	post, edit, deletion = []string{"post"}, []string{"edit"}, []string{"delete"}
	answeredPaste        = step{id: "1", text: quotaError, expected: post}
)

type states = []thread.State

func TestDecide(t *testing.T) {
	commandReply := reply.NewTextReply("Done")
	for name, test := range map[string]struct {
		configure func(*conversation.Thread)
		steps     []step
		// expected holds the final state of each case.
		expected states
	}{
		"conversation opens no case":     {steps: []step{{id: "1", text: "Lunch, anyone?"}}},
		"known error is answered":        {steps: []step{answeredPaste}, expected: states{thread.Answered}},
		"unknown error is only recorded": {steps: []step{{id: "1", text: unknownError}}, expected: states{thread.Unanswered}},
		"request is always answered": {
			steps: []step{{id: "1", text: unknownError}, {id: "2", isRequest: true, expected: post}}, expected: states{thread.Answered},
		},
		"repeated request gets a notice": {
			steps: []step{answeredPaste, {id: "2", text: "and now?", isRequest: true, expected: post}}, expected: states{thread.Answered},
		},
		"thanks opens no case": {steps: []step{{id: "1", text: "thanks!", isRequest: true, expected: post}}},

		"mention-only channel needs a request": {
			configure: func(t *conversation.Thread) { t.Settings.Mode = thread.ModeMentionOnly },
			steps:     []step{{id: "1", text: quotaError}, {id: "2", isRequest: true, expected: post}}, expected: states{thread.Answered},
		},
		"trial answers in the staff channel": {
			configure: func(t *conversation.Thread) { t.Settings.Mode = thread.ModeTrial },
			steps:     []step{{id: "1", text: quotaError, expected: []string{"trial"}}}, expected: states{thread.Answered},
		},
		"muted user gets no automatic reply": {
			configure: func(t *conversation.Thread) { t.MutedUserIDs = []string{"alice"} },
			steps:     []step{{id: "1", text: quotaError}, {id: "2", sender: "bob", text: importError, expected: post}},
			expected:  states{thread.Unanswered, thread.Answered},
		},
		"staff reply suppresses automatic replies": {
			steps:    []step{{id: "1", text: "Can anyone help?"}, {id: "2", sender: "staff", text: "Sure"}, {id: "3", text: quotaError}},
			expected: states{thread.Unanswered},
		},
		"staff get answers in their own thread": {
			steps: []step{{id: "1", sender: "staff", text: quotaError, expected: post}}, expected: states{thread.Answered},
		},
		"pending staff reply suppresses the answer": {
			configure: func(t *conversation.Thread) {
				t.Pending = []conversation.PendingMessage{{Key: newMessageKey("2"), SenderID: "staff", FromStaff: true}}
			},
			steps: []step{{id: "1", text: quotaError}}, expected: states{thread.Unanswered},
		},
		"pending deletion suppresses the answer": {
			configure: func(t *conversation.Thread) {
				t.Pending = []conversation.PendingMessage{{Key: newMessageKey("1"), IsDeleted: true}}
			},
			steps: []step{{id: "1", text: quotaError}}, expected: states{thread.Unanswered},
		},

		"another failure opens a case": {
			steps: []step{answeredPaste, {id: "2", text: importError, expected: post}}, expected: states{thread.Answered, thread.Answered},
		},
		"another user's identical failure is not answered again": {
			steps: []step{answeredPaste, {id: "2", sender: "bob", text: quotaError}}, expected: states{thread.Answered, thread.Unanswered},
		},
		"log continues an unexplained case within the window": {
			steps:    []step{{id: "1", text: unknownError}, {id: "2", text: quotaError, delay: 14 * time.Minute, expected: post}},
			expected: states{thread.Answered},
		},
		"log opens a case after the window": {
			steps:    []step{{id: "1", text: unknownError}, {id: "2", text: quotaError, delay: 15 * time.Minute, expected: post}},
			expected: states{thread.Unanswered, thread.Answered},
		},
		"late request reposts the changed answer": {
			steps: []step{
				{id: "1", text: "Why does it fail?", isRequest: true, expected: post},
				{id: "2", text: quotaError, isRequest: true, delay: time.Hour, expected: []string{"delete", "post"}},
			},
			expected: states{thread.Answered},
		},
		"corrected script is confirmed once": {
			steps: []step{
				{id: "1", text: refusedScript, expected: post}, {id: "2", text: validScript, expected: post}, {id: "3", text: validScript},
			},
			expected: states{thread.Answered, thread.Answered, thread.Unanswered},
		},
		"corrected script is confirmed after a check": {
			steps: []step{
				{id: "1", isRequest: true, expected: post, command: &conversation.CommandHandled{
					Reply: commandReply, CheckedScript: []textfile.File{{Text: refusedScript}},
				}},
				{id: "2", text: validScript, expected: post},
			},
			expected: states{thread.CommandAnswered, thread.Answered},
		},
		"another user's valid script is not confirmed": {
			steps:    []step{{id: "1", text: refusedScript, expected: post}, {id: "2", sender: "bob", text: validScript}},
			expected: states{thread.Answered, thread.Unanswered},
		},

		"edit updates the answer": {
			steps: []step{answeredPaste, {id: "1", text: importError, isEdit: true, expected: edit}}, expected: states{thread.Answered},
		},
		"edit that removes the error deletes the answer": {
			steps: []step{answeredPaste, {id: "1", text: "never mind", isEdit: true, expected: deletion}}, expected: states{thread.Unanswered},
		},
		"deletion deletes the case": {steps: []step{answeredPaste, {id: "1", isDeleted: true, expected: deletion}}},
		"moderator deletes the answer": {
			steps: []step{answeredPaste, {id: "post1", isDeleted: true}}, expected: states{thread.Removed},
		},

		"solved":   {steps: []step{answeredPaste, {id: "1", button: "That solved it", expected: edit}}, expected: states{thread.Solved}},
		"rejected": {steps: []step{answeredPaste, {id: "1", button: "Not it", expected: edit}}, expected: states{thread.Answered}},
		"removed answer stays removed without a request": {
			steps:    []step{answeredPaste, {id: "1", button: "Remove", expected: deletion}, {id: "2", text: "it is urgent"}},
			expected: states{thread.Removed},
		},
		"request restores a removed answer": {
			steps:    []step{answeredPaste, {id: "1", button: "Remove", expected: deletion}, {id: "2", isRequest: true, expected: post}},
			expected: states{thread.Answered},
		},
		"second click of a double click is ignored on the edited answer": {
			steps: []step{
				answeredPaste, {id: "1", button: "Not it", expected: edit},
				{id: "1", button: "Remove", delay: 400 * time.Millisecond}, {id: "1", button: "Remove", delay: 2 * time.Second, expected: deletion},
			},
			expected: states{thread.Removed},
		},
		"edit into another failure discards the vote": {
			steps: []step{
				answeredPaste, {id: "1", button: "That solved it", expected: edit}, {id: "1", text: importError, isEdit: true, expected: edit},
			},
			expected: states{thread.Answered},
		},

		"secret without an answer is reported directly": {
			steps: []step{{id: "1", text: "hello", secretKinds: []string{"a password"}, expected: []string{"direct"}}},
		},
		"secret is reported in the answer": {
			steps: []step{{id: "1", text: quotaError, secretKinds: []string{"a password"}, expected: post}}, expected: states{thread.Answered},
		},

		"command with a side effect is executed": {
			steps:    []step{{id: "1", command: &conversation.CommandHandled{Reply: commandReply, HadSideEffect: true}, expected: post}},
			expected: states{thread.CommandExecuted},
		},
		"confidential reply goes to a direct message": {
			steps: []step{
				{id: "1", command: &conversation.CommandHandled{Reply: &reply.Reply{IsConfidential: true}}, expected: []string{"direct", "post"}},
			},
			expected: states{thread.CommandAnswered},
		},
		"command edited into a paste reuses its post": {
			steps: []step{
				{id: "1", command: &conversation.CommandHandled{Reply: commandReply}, expected: post},
				{id: "1", text: quotaError, isEdit: true, isRequest: true, expected: edit},
			},
			expected: states{thread.Answered},
		},
		"reply that quotes a paste is deleted with it": {
			steps: []step{
				answeredPaste,
				{id: "2", sender: "staff", command: &conversation.CommandHandled{Reply: commandReply, QuotesThread: true}, expected: post},
				{id: "1", isDeleted: true, expected: []string{"delete", "delete"}},
			},
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := newSimulator(t)
			if test.configure != nil {
				test.configure(&s.thread)
			}
			s.runSteps(t, test.steps)
			if actual := s.listStates(); !slices.Equal(actual, test.expected) {
				t.Errorf("states %q, expected %q", actual, test.expected)
			}
		})
	}
}

// TestDecideInvariants checks that a failure has a post exactly if it is answered, and that no deleted text remains.
func TestDecideInvariants(t *testing.T) {
	texts := []string{quotaError, importError, unknownError, refusedScript, validScript, "why?", "thanks", ""}
	proptest.Check(t, func(t *rapid.T) {
		s := newSimulator(t)
		var sent []step
		for i := range rapid.IntRange(1, 10).Draw(t, "stepCount") {
			next := step{id: strconv.Itoa(i + 1), sender: rapid.SampledFrom([]string{"alice", "alice", "bob", "staff"}).Draw(t, "sender")}
			if kind := rapid.IntRange(0, 3).Draw(t, "kind"); kind < 2 || len(sent) == 0 {
				sent = append(sent, next)
			} else if next = rapid.SampledFrom(sent).Draw(t, "target"); kind == 2 {
				next.isEdit = true
			} else {
				next.button = rapid.SampledFrom([]string{"That solved it", "Not it", "Remove"}).Draw(t, "button")
			}
			next.text, next.isRequest = rapid.SampledFrom(texts).Draw(t, "text"), rapid.Bool().Draw(t, "isRequest")
			s.decide(s.buildEvent(next))
			for _, c := range s.thread.Stored.Cases {
				if c.IsAnswered() != (s.posts[c.Post.ID] != nil) {
					t.Fatalf("case %s has the state %s and the post %q", c.ID, c.State, c.Post.ID)
				}
			}
		}
		for _, message := range rapid.Permutation(sent).Draw(t, "deletionOrder") {
			s.decide(s.buildEvent(step{id: message.id, isDeleted: true}))
		}
		if stored := s.thread.Stored; len(stored.Pastes) > 0 {
			t.Fatalf("pastes remain after every message was deleted: %+v", stored.Pastes)
		}
		for _, content := range s.posts {
			if text := content.String(); len(content.Quotes) > 0 || strings.Contains(text, "out.nc") || strings.Contains(text, "xarray") {
				t.Fatalf("a post quotes a deleted message:\n%s", text)
			}
		}
	})
}
