package clusterdir_test

import (
	"slices"
	"testing"

	"whybot/store/cluster"
	"whybot/store/clusterdir"
)

func buildClusterFromDumps(t *testing.T, dumps ...string) *cluster.Cluster {
	t.Helper()
	directory := make(clusterdir.Directory, len(dumps))
	for i, dump := range dumps {
		directory[i].Name, directory[i].Text = "dump.txt", dump
	}
	c, _, err := directory.BuildCluster("lab")
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestPrivacyCombinesBothConfigurations(t *testing.T) {
	const (
		conf           = "ClusterName=lab\nAccountingStorageType=accounting_storage/slurmdbd\n"
		sacctmgrOutput = "Configuration data as of 2030-01-01T00:00:00\nSlurmUserId = root(0)\nSLURM_VERSION = 22.05.8\n\n" +
			"SlurmDBD configuration:\nPrivateData = "
	)
	for name, test := range map[string]struct {
		dumps    []string
		expected cluster.Privacy
	}{
		"NothingPrivate":        {[]string{conf, sacctmgrOutput + "none"}, cluster.Privacy{}},
		"NoDatabase":            {[]string{"ClusterName=lab\nPrivateData=events"}, cluster.Privacy{}},
		"UnknownDatabaseConfig": {[]string{conf}, cluster.Privacy{Accounts: true, EndedJobs: true}},
		"DatabaseJobs":          {[]string{conf, sacctmgrOutput + "jobs,reservations"}, cluster.Privacy{EndedJobs: true}},
		"DatabaseUsers":         {[]string{sacctmgrOutput + "users", conf}, cluster.Privacy{Accounts: true}},
		"SingularAndUpperCase": {
			[]string{conf + "PrivateData=Job,NODE,usage", sacctmgrOutput + "none"},
			cluster.Privacy{Accounts: true, Nodes: true, Jobs: true, EndedJobs: true},
		},
		"UnknownConfig": {
			[]string{"NodeName=n[1-2] CPUs=4"},
			cluster.Privacy{Accounts: true, Reservations: true, Jobs: true, EndedJobs: true},
		},
		"NoSlurmData": {nil, cluster.Privacy{Jobs: true, EndedJobs: true}},
	} {
		if actual := buildClusterFromDumps(t, test.dumps...).Privacy(); actual != test.expected {
			t.Errorf("%s: got %+v, expected %+v", name, actual, test.expected)
		}
	}
}

func TestPartitionIsListedUnlessHiddenOrRestrictedToGroups(t *testing.T) {
	for setting, expected := range map[string]bool{
		"": true, "Hidden=no": true, "AllowGroups=ALL": true, "AllowAccounts=a": true,
		"Hidden=YES": false, "Hidden=true": false, "Hidden=1": false, "AllowGroups=physics": false,
	} {
		view := buildClusterFromDumps(t, "ClusterName=lab\nNodeName=n1 CPUs=4\nPartitionName=p Nodes=n1 "+setting).NewView(cluster.Audience{})
		if actual := []bool{len(view.Partitions) > 0, len(view.Nodes) > 0}; slices.Contains(actual, !expected) {
			t.Errorf("%q: the partition and its node are listed: %v, expected %v", setting, actual, expected)
		}
	}
}

func TestPrivateReservationIsVisibleOnlyToItsUsers(t *testing.T) {
	for access, expected := range map[string]bool{
		"Users=bob,alice": true, "Accounts=Cosmo": true, "Users=alice Accounts=cosmo": true,
		"Users=bob": false, "Users=bob Accounts=cosmo": false, "Users=alice Accounts=genomics": false,
		"Users=-alice": false, "Accounts=-cosmo": false, "Groups=physics": false, "": false,
	} {
		c := buildClusterFromDumps(t, "ClusterName=lab\nPrivateData=reservations", "Cluster|Account|User\nlab|cosmo|alice",
			"ReservationName=r StartTime=2030-01-01T00:00:00 EndTime=2030-01-02T00:00:00 Nodes=n1 "+access)
		if actual := len(c.NewView(cluster.Audience{User: "alice"}).Reservations) > 0; actual != expected {
			t.Errorf("%q: visible to alice: %v, expected %v", access, actual, expected)
		}
		if len(c.NewView(cluster.Audience{}).Reservations) > 0 {
			t.Errorf("%q: visible to everyone", access)
		}
	}
}
