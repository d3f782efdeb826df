package chat_test

import (
	"strings"
	"testing"

	"github.com/prometheus/client_golang/prometheus/testutil"

	"whybot/internal/testing/expect"
	"whybot/internal/testing/testbot"
)

func TestIncidentNeedsThreeUsersAndJobs(t *testing.T) {
	t.Parallel()
	b := testbot.New(t)
	b.RunCommand(testbot.Admin, testbot.StaffChannel, "/whybot channel staff")
	for range 10 {
		expect.NotContains(t, b.Ask(message{Text: testbot.FormatNodeFailure("4212")}).Text, "not alone")
	}
	b.Ask(message{Text: testbot.FormatNodeFailure("4212"), User: testbot.OtherUser})
	expect.NotContains(t, b.Ask(message{Text: testbot.FormatNodeFailure("4212"), User: testbot.ThirdUser}).Text, "not alone")
	b.Ask(message{Text: testbot.FormatNodeFailure("4213"), User: testbot.OtherUser})
	b.Ask(message{Text: strings.Replace(testbot.FormatNodeFailure("4214"), "cpu077", "cpu078", 1), User: testbot.ThirdUser})
	b.ExpectPostCount(testbot.StaffChannel, staffGreetingCount) // two jobs on one node are not an incident
	thirdReport := b.Ask(message{Text: testbot.FormatNodeFailure("4215"), User: testbot.ThirdUser})
	expect.Contains(t, thirdReport.Text, "not alone", "2 others", "cpu077")
	expect.Contains(t, b.Ask(message{Text: testbot.FormatNodeFailure("4216"), User: testbot.Admin}).Text, "3 others")
	b.ExpectPost(testbot.StaffChannel, "", "cpu077 on yggdrasil may be bad", "node.failure", "Paste 3")
	expect.Contains(t, b.RunSlashCommand("/whynode cpu077"), "Recent diagnoses", "node.failure (4 people")

	const controllerError = "sbatch: error: Batch job submission failed: Unable to contact slurm controller (connect failure)"
	for _, userID := range []string{testbot.Requester, testbot.OtherUser, testbot.ThirdUser, testbot.Admin} {
		b.SendMessage(message{Text: controllerError, User: userID})
		b.SendMessage(message{Text: testbot.QuotaError, User: userID})
	}
	b.ExpectPost(testbot.StaffChannel, "", "scheduler.unreachable")
	b.ExpectPostCount(testbot.StaffChannel, staffGreetingCount+2)
}

func TestSlashCommandReplyHasIncidentNote(t *testing.T) {
	t.Parallel()
	b := testbot.New(t)
	for jobID, userID := range map[string]string{"4301": testbot.OtherUser, "4302": testbot.ThirdUser} {
		b.Ask(message{Text: testbot.FormatNodeFailure(jobID), User: userID})
	}
	expect.Contains(t, b.RunSlashCommand("/whybot diagnose "+testbot.FormatNodeFailure("4212")), "not alone", "2 others")
}

func TestRuleOverBudgetIsSkippedAndReportedOnce(t *testing.T) {
	t.Parallel()
	b := testbot.New(t)
	b.RunCommand(testbot.Admin, testbot.StaffChannel, "/whybot channel staff")
	rule := `- id: spins
  cause: app.input
  let: {hits: 'log.all(` + "`spinning`" + `)'}
  when: len(hits) > 0 && all(hits, all(hits, all(hits, .number > 0)))
  title: It spins
  examples: {fires: [spinning], quiet: [still]}`
	expect.Contains(t, b.RunAdminCommand("rules put\n"+rule), "Saved spins")
	for range 2 {
		expect.Contains(t, b.Ask(message{Text: strings.Repeat("spinning\n", 900) + testbot.QuotaError}).Text, testbot.QuotaAnswer)
	}
	b.ExpectPost(testbot.StaffChannel, "", "`spins` failed")
	b.ExpectPostCount(testbot.StaffChannel, staffGreetingCount+1)
	if actual := testutil.ToFloat64(b.Core.Metrics.RuleErrors.WithLabelValues("spins")); actual != 2 {
		t.Errorf("rule errors: expected 2, actual %v", actual)
	}
}

func TestIncidentIsCountedOnceWhenStaffChannelChanges(t *testing.T) {
	t.Parallel()
	b := testbot.New(t)
	for jobID, userID := range map[string]string{"4301": testbot.Requester, "4302": testbot.OtherUser, "4303": testbot.ThirdUser} {
		b.Ask(message{Text: testbot.FormatNodeFailure(jobID), User: userID})
	}
	for jobID, channelID := range map[string]string{"4304": testbot.StaffChannel, "4305": testbot.PrivateChannel} {
		b.RunCommand(testbot.Admin, channelID, "/whybot channel staff")
		b.Ask(message{Text: testbot.FormatNodeFailure(jobID), User: "U" + jobID})
		b.ExpectPost(channelID, "", "cpu077")
	}
	if actual := testutil.ToFloat64(b.Core.Metrics.Incidents.WithLabelValues("yggdrasil")); actual != 1 {
		t.Errorf("whybot_incidents_total = %v, expected 1", actual)
	}
}
