package bot_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"
	"time"

	"whybot/internal/testing/testbot"
	"whybot/store/cluster"
)

// The private names of the test cluster. The account and the first reservation belong to ownerLogin.
const (
	privateAccount     = "zqaccount"
	privateReservation = "zqcourse"
	privateMaintenance = "zqoutage"
	hiddenPartition    = "zqhidden"
	groupPartition     = "zqgroup"
	hiddenNode         = "zqnode1"
	hiddenFeature      = "zqfeature"

	ownerLogin    = "zqowner"
	strangerLogin = "bob"
)

// dumpClusterRule is a site rule that prints every name that rules can reach.
const dumpClusterRule = `- id: dump-cluster
  cause: app.input
  match: dump the cluster
  title: Everything
  fixes:
    - "Partitions {{ map(cluster.partitions, .name) }} {{ flatten(map(cluster.nodes, .partitions)) }} {{ map(cluster.qos, .name) }}"
    - "Nested {{ flatten(map(cluster.partitions, map(.nodes, .partitions))) }} {{ flatten(map(verdict.partition.nodes, .partitions)) }}"
    - "Nodes {{ map(cluster.nodes, .name) }} {{ flatten(map(cluster.kinds, concat(.names, .features))) }}"
    - "Reservations {{ flatten(map(cluster.reservations, concat([.name], .nodes))) }} {{ verdict.maintenance.name }}"
    - "Verdict {{ flatten(map(verdict.problems, concat([.name, .other, .meant], .choices))) }} {{ verdict.unchecked }}"
    - "Alternatives {{ map(verdict.other_partitions, .name) }} {{ verdict.partition.name }}"
  examples: {fires: [dump the cluster], quiet: [hello]}
`

// fakeSchedulerScript knows two jobs of ownerLogin: 11 has ended, and 12 is pending.
const fakeSchedulerScript = `case "$*" in
sacct*=11*) echo '11|zqowner|TIMEOUT|zqhidden|normal|zqaccount|3-00:00:00|3-00:00:10|cpu=1,mem=7600M,node=1|0:0|';;
squeue*=12*) echo '12 zqowner PENDING open normal zqaccount 3:00:00 0:00 cpu=1 AssocMaxWallDurationPerJobLimit';;
esac`

// newPrivateBot returns a bot with the cluster "lab". privateData and databasePrivateData are the values of PrivateData in
// slurm.conf and slurmdbd.conf. If databasePrivateData is empty, the snapshot lacks slurmdbd.conf.
func newPrivateBot(t *testing.T, privateData, databasePrivateData string) *testbot.Bot {
	t.Helper()
	formatDate := func(hourCount time.Duration) string {
		return time.Now().Add(hourCount * time.Hour).Format("2006-01-02T15:04:05")
	}
	dumps := map[string]string{
		"slurm.conf": "ClusterName=lab\nPrivateData=" + privateData + `
AccountingStorageType=accounting_storage/slurmdbd
AccountingStorageEnforce=limits,qos
EnforcePartLimits=ALL
GresTypes=gpu
NodeName=n[1-4] CPUs=8 RealMemory=16000 Features=common
NodeName=n5 CPUs=8 RealMemory=16000 State=DOWN Reason=zqrepair
NodeName=zqnode1 CPUs=64 RealMemory=500000 Features=zqfeature Gres=gpu:4
PartitionName=open Nodes=n[1-5] MaxTime=2-0 Default=YES
PartitionName=funded Nodes=n[1-2] MaxTime=2-0 AllowAccounts=zqaccount
PartitionName=closed Nodes=n1 State=INACTIVE Alternate=zqhidden
PartitionName=zqhidden Nodes=n[1-4],zqnode1 MaxTime=3-0 Hidden=YES QOS=zqhidden
PartitionName=zqgroup Nodes=n[1-5],zqnode1 MaxTime=9-0 AllowGroups=physics`,
		"qos.txt": "Name|Flags|MaxTRES\nnormal|DenyOnLimit|\nzqhidden|DenyOnLimit|node=2",
		"assoc.txt": `Cluster|Account|User|GrpTRES|GrpWall|MaxWall|QOS
lab|root|||||normal
lab|zqaccount||cpu=16|100:00:00||normal
lab|zqaccount|zqowner|||02:00:00|normal
lab|general|||||normal
lab|general|bob||||normal`,
		"users.txt": "User|Def Acct\nzqowner|zqaccount\nbob|general",
		"reservations.txt": fmt.Sprintf(
			"ReservationName=zqcourse StartTime=%s EndTime=%s Nodes=n1,zqnode1 PartitionName=zqgroup Accounts=zqaccount\n"+
				"ReservationName=zqoutage StartTime=%[2]s EndTime=%s Nodes=n[1-5],zqnode1 Flags=MAINT Users=root",
			formatDate(1), formatDate(30), formatDate(40)),
		"site.yaml":       "logins: {email_domain: example.org}",
		"rules/dump.yaml": dumpClusterRule,
	}
	if databasePrivateData != "" {
		dumps["database.txt"] = "SlurmDBD configuration:\nPrivateData = " + databasePrivateData
	}
	files := fstest.MapFS{}
	for name, text := range dumps {
		files[name] = &fstest.MapFile{Data: []byte(text + "\n")}
	}
	b, scriptPath := testbot.NewWithoutClusters(t), filepath.Join(t.TempDir(), "slurm.sh")
	_, _, err := b.Core.Sites.Import(t.Context(), "lab", files)
	if err := errors.Join(err, os.WriteFile(scriptPath, []byte(fakeSchedulerScript), 0o600),
		b.Core.DB.SaveCommandPrefix(t.Context(), "lab", []string{"sh", scriptPath})); err != nil {
		t.Fatal(err)
	}
	return b
}

// addUser returns the id of a new chat user with login, or without one if login is empty. Each user has a separate rate limit.
func addUser(b *testbot.Bot, login string) string {
	userID, identity := fmt.Sprint("U", len(b.Client.Identities)), cluster.Identity{}
	if login != "" {
		identity.VerifiedEmail = login + "@example.org"
	}
	b.Client.Identities[userID] = identity
	return userID
}

// runAs returns the reply to a slash command of a new user with login.
func runAs(b *testbot.Bot, login, line string) string {
	return b.RunCommand(addUser(b, login), testbot.HelpChannel, line).Text
}

// askInChannel returns the public answer to a new user with login.
func askInChannel(b *testbot.Bot, login, text string) testbot.Post {
	return b.Ask(testbot.Message{Text: text, User: addUser(b, login), MentionsBot: true})
}

func formatScript(options string) string { return "#!/bin/bash\n#SBATCH " + options + "\n./solver" }
