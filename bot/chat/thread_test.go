package chat_test

import (
	"strings"
	"testing"

	"whybot/internal/testing/expect"
	"whybot/internal/testing/testbot"
)

func TestFollowUpsExtendOneCase(t *testing.T) {
	t.Parallel()
	b := testbot.New(t)
	first := b.Ask(message{Text: testbot.OOMError})
	thread := first.Thread
	expect.Contains(t, first.Text, "send the batch script")

	b.SendMessage(message{Text: testbot.OOMScript, Thread: thread})
	edited := b.ExpectPost(testbot.HelpChannel, thread, "7G")
	if expect.NotContains(t, edited.Text, "send the batch script"); edited.ID != first.ID {
		t.Error("expected an edit of the first answer, but found a new post")
	}
	b.SendMessage(message{Text: "thanks, I will try that", Thread: thread})
	b.SendMessage(message{Text: "srun: error: cpu001: task 0: Exited with exit code 1", Thread: thread})
	b.SendMessage(message{Text: "me too: " + testbot.OOMError, User: testbot.OtherUser, Thread: thread})
	b.ExpectAnsweredThreads(thread)

	b.SendMessage(message{Text: testbot.ImportError, Thread: thread})
	b.ExpectPost(testbot.HelpChannel, thread, testbot.ImportAnswer)
	b.SendMessage(message{Text: testbot.UnknownError, Thread: thread, MentionsBot: true})
	b.ExpectPost(testbot.HelpChannel, thread, "I do not know", "widget")
	b.SendMessage(message{Text: "are you sure?", Thread: thread, MentionsBot: true})
	b.ExpectPost(testbot.HelpChannel, thread, "nothing to add")
	b.ExpectAnsweredThreads(thread, thread, thread, thread)
}

func TestAnswerRequestsMissingInput(t *testing.T) {
	t.Parallel()
	b := testbot.New(t)
	symptom := b.Ask(message{Text: "MPI_ABORT was invoked on rank 3 in communicator MPI_COMM_WORLD with errorcode 1."})
	expect.Contains(t, symptom.Text, "first error?")
	b.SendMessage(message{Text: testbot.QuotaError, Thread: symptom.Thread})
	b.ExpectPost(testbot.HelpChannel, symptom.Thread, testbot.QuotaAnswer)

	script := b.Ask(message{Text: testbot.OverLimitScript, MentionsBot: true})
	expect.Contains(t, script.Text, "Which cluster", "m100 or yggdrasil")
	b.SendMessage(message{Text: "It is on Yggdrasil", Thread: script.Thread})
	b.ExpectPost(testbot.HelpChannel, script.Thread, "+#SBATCH -t")

	question := b.SendMessage(message{Text: "Why does my job not start?"})
	b.SendMessage(message{Text: "```\n4212 shared-cpu solver alice PD 0:00 1 (Priority)\n```", Thread: question})
	b.ExpectAnsweredThreads(symptom.Thread, script.Thread, question)
}

func TestEachFailureInThreadGetsOwnAnswer(t *testing.T) {
	t.Parallel()
	b := testbot.New(t)
	first := b.Ask(message{Text: testbot.ImportError})
	thread := first.Thread
	b.SendMessage(message{Text: "Installed it. Now: ModuleNotFoundError: No module named 'netCDF4'", Thread: thread})
	second := b.ExpectPost(testbot.HelpChannel, thread, "netCDF4")
	b.ClickButton(testbot.Requester, second, "Remove")
	b.SendMessage(message{Text: "thanks anyway", Thread: thread, MentionsBot: true})
	b.ExpectPost(testbot.HelpChannel, thread, "You are welcome")
	b.ExpectAnsweredThreads(thread, thread)
	b.SendMessage(message{Text: "any other idea?", Thread: thread, MentionsBot: true})
	b.ExpectPost(testbot.HelpChannel, thread, "netCDF4")
	b.SendMessage(message{Text: "anything else?", Thread: thread, MentionsBot: true})
	b.ExpectPost(testbot.HelpChannel, thread, "nothing to add")
	b.SendMessage(message{Text: testbot.QuotaError, Thread: thread})
	b.ExpectPost(testbot.HelpChannel, thread, testbot.QuotaAnswer)
	b.ExpectAnsweredThreads(thread, thread, thread, thread, thread)
	expect.NotContains(t, b.ExpectPost(testbot.HelpChannel, thread, testbot.ImportAnswer).Text, "more like it")
}

func TestAnswerIsRepostedBelowRequest(t *testing.T) {
	t.Parallel()
	b := testbot.New(t)
	first := b.Ask(message{Text: testbot.OOMError})
	b.SendMessage(message{Text: "Let me find the script.", User: testbot.Staff, Thread: first.Thread})
	b.SendMessage(message{Text: "here it is\n" + testbot.OOMScript, User: testbot.Staff, Thread: first.Thread, MentionsBot: true})
	if b.ExpectPost(testbot.HelpChannel, first.Thread, "oom_kill", "7G").ID == first.ID {
		t.Error("expected a new post below the request, but the first answer was edited")
	}
	b.ExpectAnsweredThreads(first.Thread)
}

func TestLogAfterRejectedScriptOrStaffReplyOpensNewCase(t *testing.T) {
	t.Parallel()
	b := testbot.New(t)
	b.RunAdminCommand("channel cluster yggdrasil")
	script := b.Ask(message{Text: testbot.OverLimitScript}).Thread
	b.SendMessage(message{Text: "sbatch: error: Batch job submission failed: Requested time limit is invalid", Thread: script})
	b.ExpectAnsweredThreads(script)
	other := b.Ask(message{Text: testbot.OverLimitScript}).Thread
	b.SendMessage(message{Text: "Fixed, and it ran. Now: " + testbot.ImportError, Thread: other})

	unknown := b.Ask(message{Text: testbot.UnknownError, MentionsBot: true}).Thread
	b.SendMessage(message{Text: "Realign it.", User: testbot.Staff, Thread: unknown})
	b.SendMessage(message{Text: "That worked.", Thread: unknown})
	b.SendMessage(message{Text: testbot.QuotaError, Thread: unknown, MentionsBot: true})
	b.ExpectAnsweredThreads(script, other, other, unknown, unknown)
}

func TestRequesterCorrectsCluster(t *testing.T) {
	t.Parallel()
	b := testbot.New(t)
	thread := b.Ask(message{Text: testbot.OverLimitScript, MentionsBot: true}).Thread
	statement := b.SendMessage(message{Text: "m100", Thread: thread})
	b.ExpectPost(testbot.HelpChannel, thread, "m100_all_serial")
	b.EditMessage(statement, "yggdrasil")
	b.ExpectPost(testbot.HelpChannel, thread, "Yggdrasil")
	b.SendMessage(message{Text: "It works on m100", Thread: thread})
	b.ExpectPost(testbot.HelpChannel, thread, "Yggdrasil")
	b.SendMessage(message{Text: "sorry, I meant it is on M100.", Thread: thread})
	b.ExpectPost(testbot.HelpChannel, thread, "m100_all_serial")
	b.ExpectAnsweredThreads(thread)
	expect.Contains(t, b.Ask(message{Text: "yggdrasil", Channel: testbot.DirectChannel(testbot.Requester)}).Text, "that question's thread")
}

func TestEachUserInThreadHasOwnCase(t *testing.T) {
	t.Parallel()
	b := testbot.New(t)
	unknownThread := b.SendMessage(message{Text: testbot.UnknownError, User: testbot.OtherUser})
	b.SendMessage(message{Text: "Mine is different: " + testbot.QuotaError, Thread: unknownThread, MentionsBot: true})
	b.ClickButton(testbot.Requester, b.ExpectPost(testbot.HelpChannel, unknownThread, testbot.QuotaAnswer), "That solved it")
	b.ExpectPost(testbot.HelpChannel, unknownThread, "That solved it.")
	expect.Contains(t, b.RunAdminCommand("gaps"), "widget")

	oomThread := b.Ask(message{Text: testbot.OOMError}).Thread
	b.SendMessage(message{Text: "is mine OK?\n" + testbot.OOMScript, User: testbot.OtherUser, Thread: oomThread, MentionsBot: true})
	b.ExpectAnsweredThreads(unknownThread, oomThread, oomThread)
	expect.NotContains(t, b.ExpectPost(testbot.HelpChannel, oomThread, "oom_kill").Text, "7G")
}

func TestCheckedScriptJoinsThreadCase(t *testing.T) {
	t.Parallel()
	b := testbot.New(t)
	thread := b.SendMessage(message{Text: "A question."})
	check := b.SendMessage(message{Text: "check\n" + testbot.OOMScript, Thread: thread, MentionsBot: true})
	b.SendMessage(message{Text: testbot.OOMError, Thread: thread})
	b.ExpectPost(testbot.HelpChannel, thread, "oom_kill", "7G")
	b.EditMessage(check, "check\n"+strings.Replace(testbot.OOMScript, "7G", "9G", 1))
	b.ExpectPost(testbot.HelpChannel, thread, "oom_kill", "9G")
	b.DeleteMessage(check)
	b.ExpectAnsweredThreads(thread)
	expect.NotContains(t, b.ExpectPost(testbot.HelpChannel, thread, "oom_kill").Text, "9G")

	ambiguousThread := b.Ask(message{Text: "check\n" + testbot.OverLimitScript, MentionsBot: true}).Thread
	b.SendMessage(message{Text: "yggdrasil", Thread: ambiguousThread, MentionsBot: true})
	b.ExpectPost(testbot.HelpChannel, ambiguousThread, "+#SBATCH -t")
}

func TestChannelAndThreadsWorkAfterClusterRemoval(t *testing.T) {
	t.Parallel()
	b := testbot.New(t)
	b.RunAdminCommand("channel cluster Yggdrasil")
	thread := b.Ask(message{Text: testbot.OOMError}).Thread
	if _, err := b.Core.Sites.Remove(t.Context(), "yggdrasil"); err != nil {
		t.Fatal(err)
	}
	expect.Contains(t, b.RunAdminCommand("channel"), "inferred from each paste")
	b.EditMessage(thread, testbot.ImportError)
	b.ExpectPost(testbot.HelpChannel, thread, testbot.ImportAnswer)
	b.ExpectAnsweredThreads(thread, b.SendMessage(message{Text: testbot.QuotaError}))
}
