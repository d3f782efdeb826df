package conversation_test

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"slices"
	"testing"
	"time"

	gocmp "github.com/google/go-cmp/cmp"

	"whybot/bot/auth"
	"whybot/bot/conversation"
	"whybot/bot/diagnosis"
	"whybot/bot/metrics"
	"whybot/bot/reply"
	"whybot/bot/sites"
	"whybot/internal/textfile"
	"whybot/rules"
	"whybot/rules/paste"
	"whybot/store/cluster"
	"whybot/store/thread"
)

// builtinSite resolves every paste to the built-in rules and an unknown cluster.
type builtinSite struct{}

func (builtinSite) ResolveSite(context.Context, string, *paste.Paste) (*sites.Site, []*sites.Site, error) {
	set, err := rules.Builtin()
	return &sites.Site{Cluster: &cluster.Cluster{}, Rules: set}, nil, err
}

// fataler is what the simulator needs of testing.T and rapid.T.
type fataler interface {
	Fatal(args ...any)
}

// simulator applies the decisions for one thread as the store and the platform would.
type simulator struct {
	t      fataler
	thread conversation.Thread
	now    time.Time
	// posts holds the bot's visible posts by id.
	posts     map[string]*reply.Reply
	postCount int
}

func newMessageKey(id string) thread.MessageKey { return thread.NewMessageKey("test", "help", id) }

// newSimulator returns an empty thread whose first message has the id "1".
func newSimulator(t fataler) *simulator {
	log := slog.New(slog.DiscardHandler)
	diagnoser := diagnosis.NewDiagnoser(builtinSite{}, auth.NewAuthorizer(log), metrics.New(nil, nil).RuleErrors, log)
	s := &simulator{t: t, now: time.Date(2027, 1, 4, 9, 0, 0, 0, time.UTC), posts: map[string]*reply.Reply{}}
	s.thread.Stored.Key, s.thread.Settings = newMessageKey("1"), thread.ChannelSettings{Mode: thread.ModeAutomatic, StaffChannelID: "staff"}
	s.thread.Diagnose = func(files []textfile.File, _, _ string) diagnosis.Diagnosis {
		result, err := diagnoser.Diagnose(context.Background(), diagnosis.Query{Files: files})
		if err != nil {
			t.Fatal(err)
		}
		return result
	}
	return s
}

// decide applies the decision for event, and returns its actions as "post", "edit", "delete", "direct" or "trial".
func (s *simulator) decide(event conversation.Event) (actions []string) {
	before := s.thread.Stored.Clone()
	decision := conversation.Decide(s.thread, event)
	if diff := gocmp.Diff(before, s.thread.Stored); diff != "" {
		s.t.Fatal("Decide changed its input:\n" + diff)
	}
	s.applyChange(decision.Change)
	for _, action := range decision.Actions {
		actions = append(actions, s.applyAction(action))
	}
	return actions
}

func (s *simulator) applyChange(change thread.Change) {
	stored := &s.thread.Stored
	stored.Pastes = slices.DeleteFunc(stored.Pastes, func(p thread.Paste) bool { return slices.Contains(change.DeletedPastes, p.ID) })
	stored.Cases = slices.DeleteFunc(stored.Cases, func(c *thread.Case) bool { return slices.Contains(change.DeletedCases, c.ID) })
	for _, p := range change.Pastes {
		stored.Pastes = append(slices.DeleteFunc(stored.Pastes, func(old thread.Paste) bool { return old.ID == p.ID }), p)
	}
	for _, c := range change.Cases {
		stored.Cases = append(slices.DeleteFunc(stored.Cases, func(old *thread.Case) bool { return old.ID == c.ID }), &c)
	}
	slices.SortFunc(stored.Pastes, func(a, b thread.Paste) int { return a.ReceivedAt.Compare(b.ReceivedAt) })
	slices.SortFunc(stored.Cases, func(a, b *thread.Case) int { return a.OpenedAt.Compare(b.OpenedAt) })
}

func (s *simulator) applyAction(action conversation.Action) string {
	if action.Post.ID != "" && s.posts[action.Post.ID] == nil {
		s.t.Fatal("action on the missing post " + action.Post.ID)
	}
	switch {
	case action.Reply == nil:
		delete(s.posts, action.Post.ID)
		return "delete"
	case action.Post.ID != "":
		s.posts[action.Post.ID] = action.Reply
		return "edit"
	}
	s.postCount++
	post := thread.Post{Channel: action.To.Channel, ID: fmt.Sprint("post", s.postCount)}
	s.posts[post.ID] = action.Reply
	if c := s.thread.Stored.FindCase(action.Case); c != nil {
		c.Post = post
	}
	return map[string]string{"help": "post", "staff": "trial", "": "direct"}[post.Channel]
}

// step is one event of a scenario, with the actions that it must cause.
type step struct {
	// id is the message's. sender defaults to "alice", and "staff" is staff. delay defaults to ten seconds after the last step.
	id, sender, text             string
	delay                        time.Duration
	isRequest, isEdit, isDeleted bool
	secretKinds                  []string
	// button is the label of a button on the answer of the case id.
	button string
	// command makes the message a command with this result.
	command  *conversation.CommandHandled
	expected []string
}

func (s *simulator) buildEvent(st step) conversation.Event {
	s.now = s.now.Add(cmp.Or(st.delay, 10*time.Second))
	message := conversation.Message{
		Key: newMessageKey(st.id), SenderID: cmp.Or(st.sender, "alice"), FromStaff: st.sender == "staff", ReceivedAt: s.now,
		Text: st.text, SecretKinds: st.secretKinds, IsRequest: st.isRequest, IsEdit: st.isEdit,
	}
	switch {
	case st.button != "":
		return s.buildVote(message.Key, st.button)
	case st.isDeleted:
		return conversation.MessageDeleted{Message: message}
	case st.command != nil:
		event := *st.command
		event.Message = message
		return event
	}
	files := []textfile.File{{Text: st.text}}
	return conversation.MessageReceived{Message: message, Files: files, Diagnosis: s.thread.Diagnose(files, "", "")}
}

// buildVote returns a vote on no case if the answer of caseID has no button with label.
func (s *simulator) buildVote(caseID thread.MessageKey, label string) (vote conversation.VoteCast) {
	if c := s.thread.Stored.FindCase(caseID); c != nil && s.posts[c.Post.ID] != nil {
		for _, button := range s.posts[c.Post.ID].Buttons {
			if button.Label == label {
				vote = conversation.ParseButton(button.Action, button.Object)
			}
		}
	}
	vote.CastAt = s.now
	return vote
}

func (s *simulator) listStates() (states []thread.State) {
	for _, c := range s.thread.Stored.Cases {
		states = append(states, c.State)
	}
	return states
}

func (s *simulator) runSteps(t *testing.T, steps []step) {
	t.Helper()
	for i, st := range steps {
		if actual := s.decide(s.buildEvent(st)); !slices.Equal(actual, st.expected) {
			t.Fatalf("step %d: actions %q, expected %q", i, actual, st.expected)
		}
	}
}
