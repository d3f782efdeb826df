package slurm_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"whybot/internal/textfile"
	"whybot/store/cluster"
	"whybot/store/scheduler/slurm"
)

func loadDumps(dumps ...string) (*cluster.Cluster, error) {
	c := &cluster.Cluster{}
	for _, dump := range dumps {
		if err := slurm.AddDump(c, textfile.File{Name: "dump", Text: dump}); err != nil {
			return nil, err
		}
	}
	return c, nil
}

const (
	nodeDump = `NodeName=g1 Arch=x86_64 CoresPerSocket=8
   CPUAlloc=0 CPUEfctv=30 CPUTot=32 CPULoad=0.10
   AvailableFeatures=milan,ib
   Gres=gpu:a100:2(S:0,1),gpu:1g.5gb:7(S:0-1),bandwidth:lustre:no_consume:4K
   OS=Linux 5.14.0 #1 SMP PREEMPT_DYNAMIC Tue May 7 2024
   RealMemory=257000 AllocMem=0
   State=IDLE+DRAIN ThreadsPerCore=2
   Partitions=gpu,all
   Reason=State=DOWN after a test [root@2026-05-04T10:00:00]
          and a second line
   Comment=RealMemory=1 is wrong
`
	partitionDump = "PartitionName=gpu AllowGroups=ALL DenyAccounts=guests AllowQos=ALL Default=YES QoS=N/A " +
		"MaxNodes=UNLIMITED MaxTime=2-00:00:30 Nodes=g[1-2] State=UP MaxMemPerNode=UNLIMITED\n"
	qosDump = "Name|Flags|MaxWall|MaxTRES|MinTRES|\nbig|DenyOnLimit|1-00:00:00|billing=9,license/abaqus=3,cpu=2K,mem=1.50T|gres/gpu=0|\n"
)

func TestAddDumpParsesNodeInEveryFormat(t *testing.T) {
	expected := &cluster.Node{
		Name: "g1", State: "IDLE+DRAIN", Reason: "State=DOWN after a test", Partitions: []string{"gpu", "all"},
	}
	expected.Hardware = cluster.Hardware{
		CPUs: 30, ReservedCPUs: 2, Cores: 15, Sockets: 1, ThreadsPerCore: 2, Memory: 257000, Features: []string{"milan", "ib"},
		Gres: []cluster.Gres{
			{Name: "gpu", Type: "a100", Count: 2}, {Name: "gpu", Type: "1g.5gb", Count: 7}, {Name: "bandwidth", Type: "lustre", Count: 4096},
		},
	}
	for _, dump := range []string{nodeDump, strings.ReplaceAll(nodeDump, "\n", " "), strings.ReplaceAll(nodeDump, "\n", "\r\n")} {
		c, err := loadDumps(dump)
		if err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff([]*cluster.Node{expected}, c.Nodes); diff != "" {
			t.Errorf("(-expected +actual):\n%s", diff)
		}
	}
}

func TestAddDumpParsesPartitionAndQOS(t *testing.T) {
	c, err := loadDumps(partitionDump, nodeDump, qosDump)
	if err != nil {
		t.Fatal(err)
	}
	p := c.DefaultPartition()
	if p.MaxTime != 2*24*60+1 || p.MaxNodes != 0 || p.AccountAccess.Allows("Guests") || !p.QOSAccess.IsUnrestricted() || len(p.Nodes) != 2 {
		t.Errorf("partition: %+v", p)
	}
	expected := cluster.Limits{
		PerJob:             cluster.Amounts{cluster.Time: 1440, cluster.CPUs: 2048, cluster.Memory: 1536 * 1024, cluster.Billing: 9},
		UntrackedResources: []string{"license/abaqus"},
		Minimum:            cluster.Amounts{cluster.GPUs: 0},
	}
	if diff := cmp.Diff(expected, c.FindQOS("BIG").Limits); diff != "" {
		t.Errorf("(-expected +actual):\n%s", diff)
	}
}

func TestAddDumpParsesSlurmConf(t *testing.T) {
	c, err := loadDumps(`# Ours
ClusterName=lab
EnforcePartLimits=yes  # the old word for ANY
AccountingStorageEnforce=safe
NodeName=DEFAULT Sockets=2 CoresPerSocket=8 ThreadsPerCore=2 RealMemory=64000
nodename=n[1-3] Feature=rome
NodeName=g1 Gres=gpu:a100:4 RealMemory=256000 \
	State=DOWN Reason="new fan"
NodeSet=amd Feature=rome
PartitionName=DEFAULT MaxTime=1-0
PartitionName=cpu Nodes=amd Default=YES DefMemPerCPU=1000
PartitionName=all Nodes=ALL MaxTime=INFINITE DefMemPerGPU=8000
`)
	if err != nil {
		t.Fatal(err)
	}
	cpu, all, gpu := c.DefaultPartition(), c.FindPartition("all"), c.FindNode("g1")
	if c.Config.EnforcePartLimits != "ANY" || !slices.Contains(c.Config.AccountingEnforce, "limits") || c.Config.MaxArraySize != 1001 ||
		len(cpu.Nodes) != 3 || cpu.MaxTime != 1440 || cpu.Memory.DefaultPerCPU != 1000 ||
		len(all.Nodes) != 4 || all.MaxTime != 0 || all.GPUDefaults.Memory != 8000 ||
		gpu.CPUs != 32 || gpu.Memory != 256000 || gpu.Reason != "new fan" || gpu.CountGres("gpu", "") != 4 {
		t.Errorf("got %+v\n%+v\n%+v\n%+v", c.Config, cpu, all, gpu)
	}
}

func TestAddDumpParsesConcatenatedDumps(t *testing.T) {
	dumps := []string{
		"Configuration data as of 2030-03-04T05:06:07\nClusterName = lab\nSLURM_VERSION = 23.02.7\n\nSlurmctld(primary) at head is UP\n",
		partitionDump, nodeDump, qosDump,
		"ReservationName=r StartTime=2030-03-04T00:00:00 EndTime=2030-03-05T00:00:00\n   Nodes=g1\n     NodeName=g1 CoreIDs=0-3\n",
	}
	expected, err := loadDumps(dumps...)
	if err != nil {
		t.Fatal(err)
	}
	countObjects := func(c *cluster.Cluster) []int {
		return []int{len(c.Nodes), len(c.Partitions), len(c.QOS), len(c.Reservations)}
	}
	if _, err := loadDumps(dumps[0], strings.Replace(dumps[0], "= lab", "= other", 1)); err == nil {
		t.Error("expected an error for the configurations of two clusters")
	}
	for i := range 2 * len(dumps) {
		dumps = append(dumps[1:], dumps[0])
		indent := strings.Repeat(" ", i%2)
		c, err := loadDumps(indent + strings.ReplaceAll(strings.Join(dumps, ""), "\n", "\n"+indent))
		if err != nil {
			t.Fatal(err)
		}
		if !slices.Equal(countObjects(c), countObjects(expected)) || c.FindNode("g1").CPUs != expected.FindNode("g1").CPUs ||
			!cmp.Equal(c.Config, expected.Config) {
			t.Errorf("with %.20q first: got %v, %+v", dumps[0], countObjects(c), c.Config)
		}
	}
	if _, err := loadDumps(partitionDump + "\nNodeName=g1 CPUTot=many\n"); err == nil || !strings.HasPrefix(err.Error(), "dump:3:") {
		t.Errorf("got %v", err)
	}
}

func TestAddDumpErrorsIncludeLineNumber(t *testing.T) {
	for dump, expected := range map[string]string{
		"\n\n":                                    "dump:1: the file is empty",
		"$ scontrol show node\n" + nodeDump:       "dump:1: \"$ scontrol show node\" is not the first line",
		nodeDump + "\nNodeName=g2 CPUTot=4":       "dump:13: NodeName=g2 has no RealMemory",
		nodeDump + nodeDump:                       "dump:12: node g1 is defined twice",
		partitionDump + "Connection closed":       "dump:2: \"Connection\" is not a field",
		qosDump + "short|row":                     "dump:3: the row has 2 columns where the header has 6",
		qosDump + "late||soon|||":                 "dump:3: MaxWall: \"soon\" is not a time",
		"Configuration data as of today\nA = b\n": "dump:1: the configuration has no SLURM_VERSION",
	} {
		if _, err := loadDumps(dump); err == nil || !strings.HasPrefix(err.Error(), expected) {
			t.Errorf("got %v, expected prefix %s", err, expected)
		}
	}
}

func FuzzDump(f *testing.F) {
	for _, dump := range []string{
		nodeDump, partitionDump, qosDump,
		"ClusterName=a\nNodeName=n[1-2] CPUs=4\nPartitionName=p Nodes=ALL", "Cluster|Account|User|QOS\nc|a|u|normal",
	} {
		f.Add(dump)
	}
	f.Fuzz(func(t *testing.T, dump string) {
		if _, err := loadDumps(dump); err != nil && !strings.HasPrefix(err.Error(), "dump:") {
			t.Errorf("the error has no file name: %v", err)
		}
	})
}

func FuzzSanitizeOutput(f *testing.F) {
	const configDump = "Configuration data as of now\nLicenses = a:b\n"
	for i, output := range []string{configDump, partitionDump, nodeDump, "ReservationName=a b", qosDump} {
		f.Add(uint8(i), "Welcome\n"+output+"bye")
	}
	f.Add(uint8(0), "Configuration data as of \nA =")
	f.Fuzz(func(t *testing.T, commandIndex uint8, output string) {
		command := slurm.DumpCommands[int(commandIndex)%len(slurm.DumpCommands)]
		text, skippedCount, err := slurm.SanitizeOutput(command, output)
		if actual := strings.Count(text, "\n#skipped\t"); err == nil && actual < skippedCount {
			t.Errorf("got %d notes for %d skipped records", actual, skippedCount)
		}
	})
}
