package handler_test

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"testing"

	"whybot/deploy/samples"
	"whybot/internal/testing/expect"
	"whybot/internal/testing/testbot"
	"whybot/store/cluster"
)

// importPrivateCluster stores a cluster with PrivateData=jobs and the login mapping logins. Its only job, 4212, belongs to owner.
func importPrivateCluster(t *testing.T, b *testbot.Bot, owner, logins string) {
	t.Helper()
	directory := t.TempDir()
	err := os.CopyFS(directory, samples.Clusters()["yggdrasil"])
	config, readErr := os.ReadFile(filepath.Join(directory, "config.txt"))
	config = bytes.Replace(config, []byte("PrivateData             = none"), []byte("PrivateData = jobs,usage"), 1)
	record := "4212|" + owner + "|TIMEOUT|shared-cpu|normal|cosmo|01:00:00|01:00:10|cpu=1,mem=1G,node=1|0:0|"
	scheduler := filepath.Join(t.TempDir(), "slurm.sh")
	err = errors.Join(err, readErr,
		os.WriteFile(filepath.Join(directory, "config.txt"), config, 0o600),
		os.WriteFile(filepath.Join(directory, "site.yaml"), []byte("logins: {"+logins+"}"), 0o600),
		os.WriteFile(scheduler, []byte(`if [ "$1" = sacct ]; then echo '`+record+`'; fi`), 0o600))
	_, _, importErr := b.Core.Sites.Import(t.Context(), "private", os.DirFS(directory))
	if err := errors.Join(err, importErr, b.Core.DB.SaveCommandPrefix(t.Context(), "private", []string{"sh", scheduler})); err != nil {
		t.Fatal(err)
	}
}

func TestPrivateJobIsVisibleOnlyToOwnerAndStaff(t *testing.T) {
	t.Parallel()
	for _, test := range []struct {
		name, userID, owner, logins string
		isVisible                   bool
	}{
		{"NoLoginMapping", testbot.Requester, "alice", "", false},
		{"MatchingEmailDomain", testbot.Requester, "alice", "email_domain: example.org", true},
		{"OtherEmailDomain", testbot.Requester, "alice", "email_domain: example.net", false},
		{"OtherOwner", testbot.Requester, "bob", "email_domain: example.org, single_sign_on: true", false},
		{"Override", testbot.Requester, "bob", "email_domain: example.org, overrides: {" + testbot.Requester + ": bob}", true},
		{"Staff", testbot.Staff, "bob", "", true},
	} {
		t.Run(test.name, func(t *testing.T) {
			b := testbot.NewWithoutClusters(t)
			b.Client.Identities[test.userID] = cluster.Identity{VerifiedEmail: "alice@example.org"}
			importPrivateCluster(t, b, test.owner, test.logins)
			response := b.RunCommand(test.userID, testbot.HelpChannel, "/whyjob 4212 on private").Text
			if test.isVisible {
				expect.Contains(t, response, "wall time")
			} else {
				expect.Contains(t, response, "Jobs are private")
				expect.NotContains(t, response, "wall time")
			}
		})
	}
}

func TestJobCommandRejectsInvalidRequest(t *testing.T) {
	t.Parallel()
	b := testbot.New(t)
	importPrivateCluster(t, b, "bob", "")
	for _, userID := range []string{testbot.Requester, testbot.Staff} {
		expect.Contains(t, b.RunCommand(userID, testbot.HelpChannel, "/whyjob 4212;reboot on private").Text, "is not a job id")
		expect.Contains(t, b.RunCommand(userID, testbot.HelpChannel, "/whyjob 4212 on m100").Text, "whybot cluster sync")
	}
}
