package clusterdir_test

import (
	"fmt"
	"strings"
	"testing"

	"whybot/internal/textfile"
	"whybot/store/clusterdir"
)

const (
	configDump    = "Configuration data as of 2030-03-04\nClusterName = lab\nSLURM_VERSION = 23.02.7\n\nSlurmctld(primary) at a is UP\n"
	partitionDump = "PartitionName=batch State=UP MaxTime=60 MaxNodes=1 Nodes=n1\n"
	nodeDump      = "NodeName=n1 CPUTot=4 RealMemory=1000 State=IDLE ThreadsPerCore=1\n"
	qosDump       = "Name|Flags|MaxWall\nnormal||\n"
	databaseDump  = "Configuration data as of 2030\nSlurmUserId = root(0)\nSlurmDBD configuration:\nPrivateData = none"
	moduleList    = "/opt/modules:\ngcc/\ngcc/13(default)\n"
	slurmConf     = "ClusterName=lab\nNodeName=n1 CPUs=2\nPartitionName=batch Nodes=ALL MaxTime=30\n"
)

var (
	siteFile     = textfile.File{Name: "site.yaml", Text: "title: Old"}
	ruleFile     = textfile.File{Name: "rules/a.yaml", Text: "old"}
	newNodesFile = textfile.File{Name: "nodes.txt", Text: strings.Replace(nodeDump, "=4", "=8", 1)}
	// storedDirectory has its whole snapshot in one file.
	storedDirectory = clusterdir.Directory{
		{Name: "nodes.txt", Text: configDump + moduleList + partitionDump + nodeDump + qosDump}, ruleFile, siteFile,
	}
)

// summarizeCluster formats one value for each subject of files.
func summarizeCluster(t *testing.T, files clusterdir.Directory) string {
	t.Helper()
	c, _, err := files.BuildCluster("lab")
	if err != nil {
		t.Fatal(err)
	}
	summary := fmt.Sprint(c.Title, " version=", c.Config.Version, " cpus=", c.FindNode("n1").CPUs, " qos=", len(c.QOS), " ", c.Modules)
	if p := c.FindPartition("batch"); p != nil {
		summary += fmt.Sprint(" time=", p.MaxTime)
	}
	for _, file := range files.RuleFiles() {
		summary += " " + file.Name + "=" + file.Text
	}
	return summary
}

func TestMergeKeepsWhatDirectoryLacks(t *testing.T) {
	const unchanged = "Old version=23.02.7 cpus=4 qos=1 [gcc/13] time=60 rules/a.yaml=old"
	for name, test := range map[string]struct {
		imported textfile.File
		// changes holds pairs of an old and a new part of the summary.
		changes []string
	}{
		"site file":    {textfile.File{Name: "site.yml", Text: "title: New"}, []string{"Old", "New"}},
		"changed rule": {textfile.File{Name: "rules/a.yaml", Text: "new"}, []string{"=old", "=new"}},
		"added rule":   {textfile.File{Name: "rules/b.yaml", Text: "new"}, []string{"=old", "=old rules/b.yaml=new"}},
		"nodes":        {newNodesFile, []string{"cpus=4", "cpus=8"}},
		"QOS":          {textfile.File{Name: "qos", Text: qosDump + "long||\n"}, []string{"qos=1", "qos=2"}},
		"slurmdbd":     {textfile.File{Name: "database", Text: databaseDump}, nil},
		"modules":      {textfile.File{Name: "modules", Text: "fftw\n"}, []string{"gcc/13", "fftw"}},
		"slurm.conf":   {textfile.File{Name: "slurm.conf", Text: slurmConf}, []string{"23.02.7", "", "cpus=4", "cpus=2", "=60", "=30"}},
	} {
		t.Run(name, func(t *testing.T) {
			merged := storedDirectory
			for range 2 { // an import is idempotent
				var err error
				if merged, _, err = (clusterdir.Directory{test.imported}).Merge(merged); err != nil {
					t.Fatal(err)
				}
				if actual, expected := summarizeCluster(t, merged), strings.NewReplacer(test.changes...).Replace(unchanged); actual != expected {
					t.Errorf("cluster = %q, expected %q", actual, expected)
				}
			}
		})
	}
}

func TestMergeRejectsPartialReplacementOfSlurmConf(t *testing.T) {
	_, _, err := clusterdir.Directory{newNodesFile}.Merge(clusterdir.Directory{{Name: "slurm.conf", Text: slurmConf}})
	if err == nil || !strings.Contains(err.Error(), "part of the stored slurm.conf") {
		t.Errorf("error = %v", err)
	}
}

func TestReplaceSnapshotKeepsSiteFiles(t *testing.T) {
	for modules, expected := range map[string]string{
		"fftw/3\n":                  "Old version= cpus=8 qos=0 [fftw/3] rules/a.yaml=old",
		"module: command not found": "Old version= cpus=8 qos=0 [gcc/13] rules/a.yaml=old",
	} {
		files := storedDirectory.ReplaceSnapshot(clusterdir.Directory{newNodesFile}, textfile.File{Name: "modules.txt", Text: modules})
		if actual := summarizeCluster(t, files); actual != expected {
			t.Errorf("cluster = %q, expected %q", actual, expected)
		}
	}
}

func TestModuleListIsReadAnywhereInDump(t *testing.T) {
	const expected = "lab version=23.02.7 cpus=4 qos=1 [fftw/3 gcc/13] time=60"
	sections := []string{configDump, partitionDump, nodeDump, qosDump}
	for _, list := range []string{moduleList, "gcc/13\n", "------ /opt/modules ------\ngcc/13\n"} {
		for index := range len(sections) + 1 {
			text := strings.Join(sections[:index], "") + list + strings.Join(sections[index:], "")
			if actual := summarizeCluster(t, clusterdir.Directory{{Name: "all", Text: text}, {Name: "more", Text: "fftw/3"}}); actual != expected {
				t.Errorf("cluster = %q, expected %q from:\n%s", actual, expected, text)
			}
		}
	}
}
