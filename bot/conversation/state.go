package conversation

import "whybot/store/thread"

// trigger is what changes the state of a case.
type trigger int

const (
	replyShown trigger = iota
	replyDeleted
	solvedByUser
	removedByUser
	// editedIntoOtherFailure invalidates the votes, which were on the earlier failure.
	editedIntoOtherFailure
	openedAsFailure
	openedAsCommand
	commandExecuted
)

// anyState matches each state that has no row of its own for a trigger.
const anyState thread.State = "*"

// transitions holds the next state by trigger and current state. Where no row matches, the state stays.
// The state of a new case is empty.
var transitions = map[trigger]map[thread.State]thread.State{
	replyShown:             {thread.Unanswered: thread.Answered, thread.Removed: thread.Answered},
	replyDeleted:           {thread.Answered: thread.Unanswered, thread.Solved: thread.Unanswered},
	solvedByUser:           {thread.Answered: thread.Solved},
	removedByUser:          {anyState: thread.Removed},
	editedIntoOtherFailure: {thread.Solved: thread.Answered, thread.Removed: thread.Unanswered},
	openedAsFailure:        {"": thread.Unanswered, thread.CommandAnswered: thread.Unanswered, thread.CommandExecuted: thread.Unanswered},
	openedAsCommand:        {anyState: thread.CommandAnswered},
	commandExecuted:        {thread.CommandAnswered: thread.CommandExecuted},
}

// transition is the only function that sets c.State. Only an answered failure keeps its ReplyHash.
func transition(c *thread.Case, cause trigger) {
	if next, found := transitions[cause][c.State]; found {
		c.State = next
	} else if next, found := transitions[cause][anyState]; found {
		c.State = next
	}
	if !c.IsAnswered() {
		c.ReplyHash = ""
	}
}
