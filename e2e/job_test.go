package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"whybot/internal/testing/fakechat"
)

// TestAdapterLooksUpEmailAndGroups uses private jobs, which only their owner and staff can see.
func TestAdapterLooksUpEmailAndGroups(t *testing.T) {
	t.Parallel()
	for name, newServer := range fakeServerFactories {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			chat := newServer(t)
			// SSTAFF is the id of a user group on Slack. Staff is a member of both groups.
			c := startChatFixture(t, chat, "WHYBOT_STAFF=U0,SSTAFF,"+fakechat.MattermostStaffGroupID+","+chat.UserID(fakechat.OtherUser))
			slurmDirectory := syncPrivateCluster(t, c.installation)
			for _, test := range []struct {
				user      fakechat.User
				owner     string
				isVisible bool
			}{
				{fakechat.Requester, "alice", true}, // every user's address is fakechat.Email
				{fakechat.Requester, "bob", false},  // the user name on Mattermost, which is not from single sign-on
				{fakechat.OtherUser, "bob", true},
				{fakechat.Staff, "bob", true},
			} {
				record := "4212|" + test.owner + "|TIMEOUT|shared-cpu|normal|cosmo|01:00:00|01:00:10|cpu=1,mem=1G,node=1|0:0|"
				writeFile(t, slurmDirectory, "sacct.txt", record)
				response := c.RunCommand(test.user, fakechat.HelpChannel, "/whyjob 4212 on private").Text
				if strings.Contains(response, "wall time") != test.isVisible {
					t.Errorf("%+v:\n%s", test, response)
				}
			}
		})
	}
}

// syncPrivateCluster adds a cluster with PrivateData=jobs, and returns the directory from which fake-slurm serves it.
func syncPrivateCluster(t *testing.T, in installation) string {
	t.Helper()
	slurmDirectory, siteDirectory := t.TempDir(), t.TempDir()
	if err := os.CopyFS(slurmDirectory, os.DirFS("../deploy/samples/clusters/yggdrasil")); err != nil {
		t.Fatal(err)
	}
	config, _ := os.ReadFile(filepath.Join(slurmDirectory, "config.txt"))
	privateConfig := strings.Replace(string(config), "PrivateData             = none", "PrivateData = jobs,usage", 1)
	writeFile(t, slurmDirectory, "config.txt", privateConfig)
	writeFile(t, siteDirectory, "site.yaml", "logins: {email_domain: example.org, single_sign_on: true}")
	in.runCommand("", "cluster", "import", "private", siteDirectory)
	in.runCommand("", "cluster", "sync", "private", "--via", "fake-slurm "+slurmDirectory)
	return slurmDirectory
}
