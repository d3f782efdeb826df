package clusterdir_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"whybot/internal/testing/expect"
	"whybot/store/cluster"
	"whybot/store/clusterdir"
)

func importFiles(texts map[string]string) (c *cluster.Cluster, files clusterdir.Directory, err error) {
	fsys := fstest.MapFS{}
	for name, text := range texts {
		fsys[name] = &fstest.MapFile{Data: []byte(text)}
	}
	if files, err = clusterdir.Read(fsys); err == nil {
		c, _, err = files.BuildCluster("lab")
	}
	return c, files, err
}

func TestReadImportsConfigurationDirectory(t *testing.T) {
	c, files, err := importFiles(map[string]string{
		"slurm.conf": "ClusterName = Lab\nMaxArraySize=10\nMaxArraySize = 5001\nAccountingStoragePass=hunter2 # was hunter2\n" +
			"JobCompLoc=https://ann:hunter2@es\nInclude /etc/slurm/conf.d/%c-nodes.conf\ninclude partitions.conf\nInclude extra/*.conf\n",
		"conf.d/lab-nodes.conf": "NodeName=DEFAULT RealMemory=16000\nNodeName=n[1-4] CPUs=8 Feature=std\nNodeName=g1 CPUs=4 Gres=gpu:2\n" +
			"NodeSet=std Feature=std\nDownNodes=n4 Reason=\"new fan\"\n",
		"partitions.conf":    "PartitionName=all Nodes=ALL Default=YES\nPartitionName=batch Nodes=std,\\\ng1 Default=true Shared=EXCLUSIVE\n",
		"slurm.conf.rpmsave": "ClusterName=old\nNodeName=n1 CPUs=1\n",
		"unused-nodes.conf":  "NodeName=x1 CPUs=1\n",
		"gres.conf":          "NodeName=g[1] Name=gpu File=/dev/nvidia[0-1]\n",
		"cgroup.conf":        "ConstrainCores=yes\n",
		"topology.yaml":      "- topology: flat\n",
		"slurmdbd.conf":      "StoragePass=hunter2\n",
		"jwt_hs256.key":      "hunter2",
		"token":              "hunter2/hunter2\n",
		"prolog.sh":          "#!/bin/sh\nNodeName=$1\n",
		"database.txt":       "SlurmDBD configuration:\nPrivateData = none\nStoragePass = hunter2\n",
		"qos.txt":            "Name|Flags\nnormal|\n",
		"modules.txt":        "gcc/13\n",
		"site.yaml":          "title: Our Lab\n",
	})
	if err != nil {
		t.Fatal(err)
	}
	batch := c.DefaultPartition()
	if c.Config.MaxArraySize != 5001 || len(c.Nodes) != 5 || batch.Name != "batch" || len(batch.Nodes) != 5 || !batch.Exclusive ||
		c.FindNode("g1").Memory != 16000 || c.FindNode("n4").IsInService() || len(c.QOS) != 1 || len(c.Modules) != 1 || c.Title != "Our Lab" {
		t.Errorf("got %+v\n%+v", c, batch)
	}
	expect.NotContains(t, fmt.Sprint(files), "hunter2")
}

func TestReadDoesNotAddIncludedFileTwice(t *testing.T) {
	c, _, err := importFiles(map[string]string{
		"main.conf": "ClusterName=lab\nInclude nodes.conf\n", "nodes.conf": "NodeName=n[1-4] CPUs=8\n", "slurmdbd.conf": "StoragePass=a\n",
	})
	if err != nil || len(c.Nodes) != 4 {
		t.Errorf("got %+v, %v", c, err)
	}
}

func TestConfigurationNeedsNoClusterName(t *testing.T) {
	c, _, err := importFiles(map[string]string{"slurm.conf": "ControlMachine=head\nMaxArraySize=7\nNodeName=n1\n"})
	if err != nil || !c.Config.IsImported || c.Config.MaxArraySize != 7 {
		t.Errorf("got %+v, %v", c, err)
	}
}

func TestConfigurationErrorsNameFileAndLine(t *testing.T) {
	for includedText, expected := range map[string]string{
		"\nInclude /etc/slurm/gpu.conf":       "nodes.conf:2: Include /etc/slurm/gpu.conf: the file is not in the directory",
		"Include ../outside.conf":             "nodes.conf:1: Include ../outside.conf: the file is not in the directory",
		"Include slurm.conf":                  "nodes.conf:1: Include slurm.conf: the file includes itself",
		"# a\n\nNodeName=n1 RealMemory=lots":  `nodes.conf:3: RealMemory: "lots"`,
		"PartitionName=p \\\n MaxTime=a-week": "nodes.conf:1: MaxTime:",
	} {
		_, _, err := importFiles(map[string]string{"slurm.conf": "ClusterName=lab\nInclude nodes.conf\n", "nodes.conf": includedText})
		if err == nil || !strings.HasPrefix(err.Error(), expected) {
			t.Errorf("got %v, expected prefix %s", err, expected)
		}
	}
}

func TestNodeLineYieldsSlurmCounts(t *testing.T) {
	for settings, expected := range map[string]struct{ cpus, sockets, threads int }{
		"CPUs=8": {8, 8, 1},
		"Procs=32 CoresPerSocket=8 ThreadsPerCore=2":                  {32, 2, 2},
		"Boards=2 SocketsPerBoard=2 CoresPerSocket=4":                 {16, 4, 1},
		"CPUs=36 Sockets=2 CoresPerSocket=18 ThreadsPerCore=2":        {36, 2, 1},
		"CPUs=30 Sockets=2 CoresPerSocket=16":                         {32, 2, 1},
		"Sockets=1 CoresPerSocket=64 CoreSpecCount=8":                 {56, 1, 1},
		"Sockets=1 CoresPerSocket=8 ThreadsPerCore=2 CoreSpecCount=1": {14, 1, 2},
		"Sockets=2 CoresPerSocket=8 CpuSpecList=0-1,8":                {13, 2, 1},
	} {
		c, _, err := importFiles(map[string]string{"slurm.conf": "NodeName=n1 " + settings})
		if err != nil {
			t.Fatal(err)
		}
		if node := c.Nodes[0]; node.CPUs != expected.cpus || node.Sockets != expected.sockets || node.ThreadsPerCore != expected.threads {
			t.Errorf("%s: got %+v, expected %+v", settings, node.Hardware, expected)
		}
	}
}

func FuzzReadConfiguration(f *testing.F) {
	f.Add("ClusterName = a\nInclude nodes.conf\nPartitionName=p Nodes=s,\\\nn1", "NodeName=n[1-2] CPUs=4 Reason=\"a b\"\nNodeSet=s Nodes=n2")
	f.Fuzz(func(t *testing.T, conf, nodes string) {
		_, _, err := importFiles(map[string]string{"slurm.conf": conf, "nodes.conf": nodes})
		if err != nil && !strings.Contains(err.Error(), ".conf:") {
			t.Errorf("the error has no file name: %v", err)
		}
	})
}
