package slurm

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"whybot/store/cluster"
	"whybot/store/units"
)

func addConfig(c *cluster.Cluster, r *record) {
	if isSacctmgrPreamble(r) {
		return
	}
	if r.getText("SLURM_VERSION") == "" {
		r.setError(newLineError(r.line, "the configuration has no SLURM_VERSION; the output may be truncated"))
	}
	previousName := c.Config.Name
	if c.Config = parseConfig(r); previousName != "" && !strings.EqualFold(previousName, c.Config.Name) {
		r.setError(newLineError(r.line, "configuration of cluster %s conflicts with that of %s; use one directory per cluster",
			c.Config.Name, previousName))
	}
}

// isSacctmgrPreamble reports whether r is the part of slurm.conf with which the output of `sacctmgr show config` starts.
func isSacctmgrPreamble(r *record) bool {
	return r.getText("SlurmUserId") != "" && r.getText("SelectType") == ""
}

// parseConfig converts the settings of `scontrol show config` or slurm.conf. An absent setting gets Slurm's default.
func parseConfig(r *record) cluster.Config {
	selectType, selectParameters := cmp.Or(r.getText("SelectType"), "select/cons_tres"), strings.ToUpper(r.getText("SelectTypeParameters"))
	if selectParameters == "" && selectType != "select/linear" {
		selectParameters = "CR_CORE_MEMORY"
	}
	enforced := splitList(strings.ToLower(r.getText("AccountingStorageEnforce")))
	impliedBy := map[string][]string{"limits": {"safe", "all"}, "qos": {"all"}, "associations": {"limits", "qos", "safe", "all"}}
	for implied, implyingFlags := range impliedBy {
		if slices.ContainsFunc(implyingFlags, func(flag string) bool { return slices.Contains(enforced, flag) }) {
			enforced = append(enforced, implied)
		}
	}
	maxArraySize := 1001
	if r.getText("MaxArraySize") != "" {
		maxArraySize = r.getCount("MaxArraySize")
	}
	return cluster.Config{
		IsImported:          true,
		Name:                r.getText("ClusterName"),
		Version:             r.getText("SLURM_VERSION"),
		EnforcePartLimits:   strings.Replace(strings.ToUpper(cmp.Or(r.getText("EnforcePartLimits"), "NO")), "YES", "ANY", 1),
		AccountingEnforce:   enforced,
		HasSubmitFilter:     r.getText("JobSubmitPlugins")+r.getText("CliFilterPlugins") != "",
		Privacy:             cluster.ParsePrivacy(r.getText("PrivateData")),
		HasDatabase:         strings.Contains(r.getText("AccountingStorageType"), "slurmdbd"),
		AllocatesWholeNodes: selectType == "select/linear",
		AllocatesWholeCores: !strings.Contains(selectParameters, "CR_CPU"),
		TracksMemory:        strings.Contains(selectParameters, "MEMORY"),
		TracksGPUs:          selectType != "select/linear" && selectType != "select/cons_res",
		AllowsReservedCPUs:  r.hasValue("AllowSpecResourcesUsage", "yes"),
		HasPreemption:       !strings.EqualFold(cmp.Or(r.getText("PreemptMode"), "OFF"), "OFF"),
		Parameters: splitList(strings.ToLower(strings.Join([]string{
			r.getText("SchedulerParameters"), r.getText("SlurmctldParameters"), r.getText("LicenseParameters"), r.getText("PriorityFlags"),
		}, ","))),
		GPUDefaults:  parseGPUDefaults(r),
		Memory:       parseMemoryPolicy(r),
		MaxArraySize: maxArraySize,
		GresTypes:    r.getList("GresTypes"),
		Licenses:     parseField(r, "Licenses", parseLicenses),
	}
}

func parseMemoryPolicy(r *record) cluster.MemoryPolicy {
	return cluster.MemoryPolicy{
		DefaultPerCPU: r.getMemory("DefMemPerCPU"), DefaultPerNode: r.getMemory("DefMemPerNode"),
		MaxPerCPU: r.getMemory("MaxMemPerCPU"), MaxPerNode: r.getMemory("MaxMemPerNode"),
	}
}

// parseGPUDefaults reads the fields of slurm.conf, which scontrol prints inside the field JobDefaults.
func parseGPUDefaults(r *record) cluster.GPUDefaults {
	for _, setting := range r.getList("JobDefaults") {
		key, value, _ := strings.Cut(setting, "=")
		r.fields = append(r.fields, field{key, value, r.line})
	}
	return cluster.GPUDefaults{CPUs: r.getCount("DefCpuPerGPU"), Memory: r.getMemory("DefMemPerGPU")}
}

// billingWeightPattern captures the TRES, the weight and the unit of an entry such as Mem=0.25G.
var billingWeightPattern = regexp.MustCompile(`^([^=]+)=(\d*\.?\d+)\.?((?i:[KMGTP])?)$`)

// parseBillingWeights returns the weights per unit, for memory per MB. It skips other entries, so a job's billing is never overestimated.
func parseBillingWeights(list string) (map[cluster.Resource]float64, error) {
	weights := map[cluster.Resource]float64{}
	for _, item := range splitList(list) {
		match := billingWeightPattern.FindStringSubmatch(strings.TrimSpace(item))
		if match == nil {
			continue
		}
		resource, parseUnit := convertTRESName(strings.ToLower(match[1]))
		weight, _ := strconv.ParseFloat(match[2], 64)
		if unit, _ := parseUnit("1" + match[3]); resource != "" {
			weights[resource] = weight / float64(unit)
		}
	}
	return weights, nil
}

func addNode(c *cluster.Cluster, r *record) {
	r.requireFields("CPUTot", "RealMemory", "State", "ThreadsPerCore")
	node := c.EnsureNode(r.getText("NodeName"))
	if node.State != "" {
		r.setError(newLineError(r.line, "node %s is defined twice", node.Name))
	}
	node.State = r.getText("State")
	node.Reason = r.getText("Reason")
	node.CPUs = cmp.Or(r.getCount("CPUEfctv"), r.getCount("CPUTot")) // CPUEfctv excludes specialized cores
	node.ThreadsPerCore = max(r.getCount("ThreadsPerCore"), 1)
	node.Sockets = max(r.getCount("Sockets"), 1)
	if r.getCount("CPUTot") == node.Sockets*r.getCount("CoresPerSocket") { // Slurm then allocates a core as one CPU.
		node.ThreadsPerCore = 1
	}
	node.Cores = node.CPUs / node.ThreadsPerCore
	node.ReservedCPUs, node.ReservedMemory = r.getCount("CPUTot")-node.CPUs, r.getMemory("MemSpecLimit")
	node.Memory = r.getMemory("RealMemory") - node.ReservedMemory
	node.TmpDisk = r.getMemory("TmpDisk")
	node.Features = r.getList("AvailableFeatures")
	node.Gres = parseField(r, "Gres", parseGres)
	for _, name := range r.getList("Partitions") {
		c.EnsurePartition(name).AddNode(node)
	}
}

// socketAffinityPattern matches the "(S:0-1)" suffix that scontrol appends to a generic resource.
var socketAffinityPattern = regexp.MustCompile(`\([^)]*\)`)

// parseGres parses a list of name[:type][:count], the syntax of both a node's resources and a job's request.
func parseGres(list string) ([]cluster.Gres, error) {
	var resources []cluster.Gres
	for _, item := range splitList(socketAffinityPattern.ReplaceAllString(list, "")) {
		parts := strings.Split(strings.TrimPrefix(item, "gres/"), ":")
		gres := cluster.Gres{Name: parts[0], Count: 1}
		for i, part := range parts[1:] {
			isType := i == 0 && len(parts) > 2 && parts[2] != "no_consume" // a type may be a number, as in gpu:3090:2
			if count, err := units.ParseCount(part); err == nil && !isType {
				gres.Count = count
			} else if gres.Type == "" && part != "no_consume" {
				gres.Type = part
			} else if part != "no_consume" {
				return nil, err
			}
		}
		resources = append(resources, gres)
	}
	return resources, nil
}

func addPartition(c *cluster.Cluster, r *record) {
	r.requireFields("MaxNodes", "MaxTime", "Nodes", "State")
	p := c.EnsurePartition(r.getText("PartitionName"))
	if p.State != "" {
		r.setError(newLineError(r.line, "partition %s is defined twice", p.Name))
	}
	p.State = strings.ToUpper(r.getText("State"))
	p.Default = r.hasValue("Default", "YES")
	p.MinNodes = r.getCount("MinNodes")
	p.MaxNodes = r.getCount("MaxNodes")
	p.MaxTime = r.getMinutes("MaxTime")
	if !strings.EqualFold(r.getText("DefaultTime"), "NONE") {
		p.DefaultTime = parseField(r, "DefaultTime", units.ParseTime)
	}
	p.MaxCPUsPerNode = r.getCount("MaxCPUsPerNode")
	p.Memory = parseMemoryPolicy(r)
	p.GPUDefaults = parseGPUDefaults(r)
	p.PriorityTier = cmp.Or(r.getCount("PriorityTier"), 1)
	p.BillingWeights = parseField(r, "TRESBillingWeights", parseBillingWeights)
	p.Alternate = r.getText("Alternate")
	p.Exclusive = r.hasValue("OverSubscribe", "EXCLUSIVE") || r.hasValue("Exclusive", "NODE")
	p.QOS = r.getText("QoS")
	p.QOSAccess = parseAccessList(r, "Qos")
	p.AccountAccess = parseAccessList(r, "Accounts")
	p.GroupAccess = parseAccessList(r, "Groups")
	p.RootOnly, p.RequiresReservation = r.hasValue("RootOnly", "YES"), r.hasValue("ReqResv", "YES")
	// slurm.conf has several spellings of true, so every value that is not false hides the partition.
	p.IsHidden = !slices.Contains([]string{"", "NO", "DOWN", "FALSE", "0"}, strings.ToUpper(r.getText("Hidden")))
	if r.getText("Nodes") == "ALL" { // addNode fills the partition from each node's Partitions field
		return
	}
	for _, name := range parseField(r, "Nodes", c.ExpandHostList) {
		p.AddNode(c.EnsureNode(name))
	}
}

func parseAccessList(r *record, keySuffix string) cluster.AccessList {
	if r.hasValue("Allow"+keySuffix, "ALL") {
		return cluster.AccessList{Deny: r.getList("Deny" + keySuffix)}
	}
	return cluster.AccessList{Allow: r.getList("Allow" + keySuffix), Deny: r.getList("Deny" + keySuffix)}
}

func addReservation(c *cluster.Cluster, r *record) {
	r.requireFields("StartTime", "EndTime", "Nodes")
	c.HasReservationData = true
	c.Reservations = append(c.Reservations, &cluster.Reservation{
		Name:      r.getText("ReservationName"),
		Start:     r.getDate("StartTime"),
		End:       r.getDate("EndTime"),
		Flags:     r.getList("Flags"),
		Nodes:     slices.Sorted(slices.Values(r.getHosts("Nodes"))),
		Partition: r.getText("PartitionName"),
		Users:     r.getList("Users"),
		Groups:    r.getList("Groups"),
		Accounts:  r.getList("Accounts"),
	})
}
