//go:build linux

package preflight_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"

	"whybot/internal/testing/slurmtest"
	"whybot/store/cluster"
	"whybot/store/scheduler/slurm"
)

// generator generates random clusters and scripts, with amounts on both sides of the limits.
type generator struct {
	rng     *rand.Rand
	release slurm.Release
}

func pickOne[T any](g generator, choices ...T) T { return choices[g.rng.IntN(len(choices))] }

// sampleBool returns true with a probability of percent.
func (g generator) sampleBool(percent int) bool { return g.rng.IntN(100) < percent }

// sampleSetting returns a space, key and one of values with a probability of percent, and otherwise "".
func (g generator) sampleSetting(percent int, key string, values ...string) string {
	if !g.sampleBool(percent) {
		return ""
	}
	return " " + key + pickOne(g, values...)
}

func (g generator) generateLimits(percent int) string {
	return g.sampleSetting(percent, "MaxWall=", "00:30:00", "04:00:00", "2-00:00:00") +
		g.sampleSetting(percent, "MaxTRES=",
			"node=2", "node=6", "cpu=24", "cpu=200", "mem=100G", "gres/gpu=2", "cpu=64,gres/gpu=8", "gres/gpu:a100=1",
			"gres/shard=8", "billing=60") +
		g.sampleSetting(percent/3, "MaxTRESPerNode=", "cpu=16", "gres/gpu=2", "mem=64G") +
		g.sampleSetting(percent/4, "MaxTRESMins=", "cpu=20000") +
		g.sampleSetting(percent/3, "GrpTRES=", "cpu=96", "node=4")
}

func (g generator) generateCluster(name string) slurmtest.Cluster {
	c := slurmtest.Cluster{Name: name}
	c.Config = strings.Fields("Licenses=matlab:4,ansys:10 MaxArraySize=" + pickOne(g, "101", "1001") +
		" EnforcePartLimits=" + pickOne(g, "ALL", "ALL", "ANY", "NO", "NO") +
		pickOne(g, " SelectType=select/linear SelectTypeParameters=CR_Memory", " SelectType=select/cons_tres SelectTypeParameters=CR_CPU_Memory",
			" SelectType=select/cons_tres SelectTypeParameters=CR_Core", " SelectType=select/cons_tres SelectTypeParameters=CR_Core_Memory",
			" SelectType=select/cons_tres SelectTypeParameters=CR_Core_Memory", " SelectType=select/cons_tres SelectTypeParameters=CR_Core_Memory") +
		g.sampleSetting(85, "AccountingStorageEnforce=", "associations,limits,qos", "associations,limits,qos", "safe,qos", "associations") +
		g.sampleSetting(75, "DefMemPerCPU=", "500", "1900", "4000") +
		g.sampleSetting(15, "DefMemPerGPU=", "20000", "70000") +
		g.sampleSetting(10, "MaxMemPerCPU=", "8000"))
	g.addNodes(&c)
	g.addAccounting(&c)
	c.Config = append(c.Config, "GresTypes=gpu,shard", "AccountingStorageTRES=gres/gpu,gres/gpu:a100,gres/shard")
	if slices.Contains(c.Config, "SelectType=select/linear") { // Shards require select/cons_tres.
		removeShards(&c)
	}
	formatQOSName := func(index int) string { return fmt.Sprint(name, "q", index) }
	for i, nodes := range []string{
		"c[01-12]", "c[01-04],m[01-03]", "g[01-04]", "c[09-12],m[01-03],g[01-04]", "m[01-03],f[01-02]", "h[01-04]", "s[01-03]", "g[01-02,05-06]",
	} {
		partitionQOS := []string{formatQOSName(3), formatQOSName(4)}
		if g.release.Has(slurm.RelativeQOS) && i%3 == 0 { // A relative QOS can belong to only one partition.
			partitionQOS = []string{fmt.Sprint(name, "relative", i)}
			c.SacctmgrCommands = append(c.SacctmgrCommands, "add qos "+partitionQOS[0]+" Flags=Relative"+pickOne(g, "", ",DenyOnLimit")+" "+
				pickOne(g, "MaxTRES=", "MaxTRESPerUser=", "GrpTRES=")+pickOne(g, "cpu=10", "cpu=50", "node=25", "mem=10", "gres/gpu=25"))
		}
		line := fmt.Sprintf("PartitionName=p%d Nodes=%s Default=%s", i, nodes, map[bool]string{true: "YES", false: "NO"}[i == 0]) +
			g.sampleSetting(85, "MaxTime=", "01:00:00", "12:00:00", "3-00:00:00") +
			g.sampleSetting(60, "DefaultTime=", "00:10:00", "01:00:00") +
			g.sampleSetting(40, "MaxNodes=", "2", "3", "8") +
			g.sampleSetting(10, "MinNodes=", "2") +
			g.sampleSetting(35, "QOS=", partitionQOS...) +
			g.sampleSetting(15, "TRESBillingWeights=", "CPU=1,Mem=0.25G", "CPU=0.5,GRES/gpu=16") +
			g.sampleSetting(30, "", "MaxMemPerCPU=4000", "MaxMemPerCPU=10000", "MaxMemPerNode=60000") +
			g.sampleSetting(12, "OverSubscribe=", "EXCLUSIVE") +
			g.sampleSetting(20, "", "AllowQos="+formatQOSName(0)+","+formatQOSName(1), "DenyQos="+formatQOSName(1)) +
			g.sampleSetting(20, "", "AllowAccounts=astro", "DenyAccounts=chem", "AllowAccounts=physics", "AllowAccounts=science",
				"DenyAccounts=lifesci") +
			g.sampleSetting(8, "MaxCPUsPerNode=", "8") +
			g.sampleSetting(10*min(i, 1), "State=", "DOWN", "INACTIVE", "DRAIN")
		if strings.Contains(nodes, "g") {
			line += g.sampleSetting(30, "DefMemPerGPU=", "16000", "50000") +
				g.sampleSetting(30, "DefCpuPerGPU=", "4", "10")
		}
		c.Config = append(c.Config, line)
	}
	c.ScontrolCommands = []string{"update NodeName=c03 State=DRAIN Reason=test"}
	if g.sampleBool(25) {
		c.ScontrolCommands = append(c.ScontrolCommands,
			"create reservation ReservationName=course Users=root StartTime=now Duration=300-0 Nodes="+pickOne(g, "c12", "g04", "m01,h04"))
	}
	return c
}

// addNodes avoids two settings that take effect only once a slurmd registers: several GPU types on one node,
// and specialized cores before Slurm 23.02.
func (g generator) addNodes(c *slurmtest.Cluster) {
	generateHardware := func(memory ...int) string {
		return fmt.Sprintf(" Sockets=2 CoresPerSocket=%d ThreadsPerCore=%d RealMemory=%d",
			pickOne(g, 8, 12, 16), pickOne(g, 1, 1, 1, 2, 2, 4), pickOne(g, memory...))
	}
	coreCount, specialization := pickOne(g, 8, 18), " CoreSpecCount="+pickOne(g, "1", "2", "4")
	if g.release.Year < 23 {
		specialization = ""
	}
	c.Config = append(c.Config,
		"NodeName=c[01-12]"+generateHardware(64000, 128000, 192000)+" Features=intel,ib",
		"NodeName=m[01-03]"+generateHardware(512000, 1000000)+" Features=amd,ib,fat TmpDisk=100000",
		"NodeName=g[01-02]"+generateHardware(192000, 256000)+" Features=intel Gres=gpu:a100:4,shard:a100:16",
		"NodeName=g[03-04]"+generateHardware(128000)+" Features=amd Gres=gpu:t4:2",
		"NodeName=g05"+generateHardware(256000)+" Features=amd Gres=gpu:1g.10gb:7",
		"NodeName=g06"+generateHardware(256000)+" Features=amd Gres=gpu:3g.40gb:2",
		fmt.Sprintf("NodeName=h[01-04] CPUs=%d Sockets=2 CoresPerSocket=%d ThreadsPerCore=2 RealMemory=128000 Features=intel",
			2*coreCount, coreCount),
		"NodeName=s[01-03]"+generateHardware(128000, 256000)+" Features=amd,ib"+specialization+
			g.sampleSetting(50, "MemSpecLimit=", "8000"),
		"NodeName=f[01-02]"+generateHardware(512000, 2000000)+" Features=amd,ib,fat State=FUTURE")
	c.Gres = []string{
		"NodeName=g[01-02] Name=gpu Type=a100 File=DEVICES/gpu[0-3]", "NodeName=g[01-02] Name=shard Count=16",
		"NodeName=g[03-04] Name=gpu Type=t4 File=DEVICES/gpu[0-1]",
		"NodeName=g05 Name=gpu Type=1g.10gb File=DEVICES/gpu[0-6]", "NodeName=g06 Name=gpu Type=3g.40gb File=DEVICES/gpu[0-1]",
	}
}

func removeShards(c *slurmtest.Cluster) {
	shardPattern := regexp.MustCompile(`,(gres/)?shard\S*`)
	for i, line := range c.Config {
		c.Config[i] = shardPattern.ReplaceAllString(line, "")
	}
	c.Gres = slices.DeleteFunc(c.Gres, func(line string) bool { return strings.Contains(line, "shard") })
}

func (g generator) addAccounting(c *slurmtest.Cluster) {
	for i := range 5 {
		c.SacctmgrCommands = append(c.SacctmgrCommands, fmt.Sprint("add qos ", c.Name, "q", i)+g.generateLimits(15+10*min(i, 3))+
			g.sampleSetting(80, "Flags=",
				"DenyOnLimit", "DenyOnLimit", "DenyOnLimit,PartitionTimeLimit", "DenyOnLimit,PartitionMaxNodes", "OverPartQOS")+
			g.sampleSetting(20, "MaxTRESPerUser=", "cpu=48", "gres/gpu=3", "node=3")+
			g.sampleSetting(20, "MaxSubmitJobsPerUser=", "20")+
			g.sampleSetting(5*i, "MinTRES=", "node=2", "cpu=8", "gres/gpu=1"))
	}
	clusterArg := " Cluster=" + c.Name
	qosArgs := strings.ReplaceAll(" DefaultQOS=Nq0 QOS=Nq0,", "N", c.Name) + c.Name
	for _, account := range []string{"science", "physics Parent=science", "astro Parent=physics", "lifesci", "chem Parent=lifesci"} {
		c.SacctmgrCommands = append(c.SacctmgrCommands, "add account "+account+clusterArg+
			g.sampleSetting(20, "GrpTRES=", "cpu=64", "cpu=128", "node=3", "gres/gpu=3", "mem=300G")+
			g.sampleSetting(6, "", "GrpSubmitJobs=30", "MaxWall=1-00:00:00", "MaxTRES=cpu=100"))
	}
	c.SacctmgrCommands = append(c.SacctmgrCommands,
		"add user alice Account=astro DefaultAccount=astro"+clusterArg+qosArgs+"q1"+g.generateLimits(10),
		"add user alice Account=chem"+clusterArg+qosArgs+"q2"+g.generateLimits(30)+
			g.sampleSetting(20, "MaxSubmitJobs=", "10"),
		"add user bob Account=chem DefaultAccount=chem"+clusterArg+qosArgs+"q2")
}

// generateScript returns a script for c. One in twenty is a heterogeneous job.
func (g generator) generateScript(c *cluster.Cluster) string {
	options := g.generateOptions(c)
	if g.sampleBool(5) {
		options += " hetjob" + g.generateOptions(c)
	}
	return "#!/bin/bash" + strings.ReplaceAll(options, " ", "\n#SBATCH ") + "\n./solver\n"
}

// generateOptions returns options, each after a space, whose request fits a random node of c or slightly exceeds it.
func (g generator) generateOptions(c *cluster.Cluster) string {
	p := pickOne(g, c.Partitions...)
	node := pickOne(g, p.Nodes...)
	formatInts := func(choices ...int) []string {
		return strings.Fields(strings.Trim(fmt.Sprint(choices), "[]"))
	}
	options := g.sampleSetting(85, "--partition=",
		p.Name, p.Name, p.Name, p.Name, p.Name, p.Name, p.Name, p.Name+","+pickOne(g, c.Partitions...).Name) +
		g.sampleSetting(85, "--time=", "10", "30:00", "1:00:00", "00:45:00", "4:00:00", "0-12", "1-00:00:00", "5-0") +
		g.sampleSetting(55, "--nodes=", "1", "1", "1", "1", "2", "2", "3", "4", "10", "1-2", "2-4", "1,2,4", "2-8:2") +
		g.sampleSetting(30, "--ntasks=", formatInts(1, 1, 2, 4, 8, node.Cores, node.CPUs, 2*node.CPUs, 200)...) +
		g.sampleSetting(45, "--ntasks-per-node=", formatInts(1, 1, 2, 2, 4, 4, 8, node.Cores, node.CPUs+1)...) +
		g.sampleSetting(45, "--cpus-per-task=", formatInts(1, 2, 2, 3, 4, 4, 6, 8, node.Cores, node.CPUs+1)...) +
		g.sampleSetting(60, "--mem", "=4G", "=32G", "=100G", fmt.Sprint("=", node.Memory), fmt.Sprint("=", node.Memory+1), "=0",
			"-per-cpu=1G", "-per-cpu=2000", "-per-cpu=4G", "-per-cpu=16G") +
		g.sampleSetting(20, "--account=", "astro", "chem", "chem", "CHEM", "bio") +
		g.sampleSetting(20, "--qos="+c.Name+"q", "0", "1", "1", "2", "2", "3", "9", "0,"+c.Name+"q1", "2,"+c.Name+"q0") +
		g.sampleSetting(6, "--", "exclusive") +
		g.sampleSetting(6, "--", "hint=nomultithread", "threads-per-core=1", "ntasks-per-core=1") +
		g.sampleSetting(8, "--constraint=", "intel", "amd", "ib", "amd&ib", "intel|amd", "fat", "arm") +
		g.sampleSetting(7, "--", "nodelist="+node.Name, "nodelist="+node.Name, "nodelist=c[01-03]", "exclude="+node.Name, "exclude=c[01-11]") +
		g.sampleSetting(6, "--array=", "0-9", "1-50%5", "1-500", "1,3,5") +
		g.sampleSetting(4, "--", "tmp=10G", "oversubscribe", "hold", "prefer=amd", "time-min=20") +
		g.sampleSetting(5, "--licenses=", "matlab:2", "matlab:9", "matlab=2", "matlab,ansys:4", "matlab:2|ansys", "ansys:20|matlab", "comsol")
	if node.CountGres("gpu", "") > 0 || g.sampleBool(3) {
		options += g.sampleSetting(90, "--",
			"gres=gpu:1", "gres=gpu:1", "gres=gpu:2", "gres=gpu:4", "gres=gpu:a100:2", "gres=gpu:t4", "gres=gpu:8",
			"gpus=1", "gpus=2", "gpus=6", "gpus-per-node=1", "gpus-per-node=a100:4", "gpus-per-task=1",
			"gres=shard:2", "gres=shard:20", "gres=gpu:1g.10gb:1", "gpus=3g.40gb:2") +
			g.sampleSetting(12, "--", "cpus-per-gpu=4", "cpus-per-gpu=12", "mem-per-gpu=16G", "mem-per-gpu=60G")
	}
	return options
}
