package cluster

// Config is the part of Slurm's configuration that whybot uses.
type Config struct {
	// IsImported is false if the snapshot has no configuration.
	IsImported bool
	// Name is Slurm's ClusterName. Version is empty if the source was a slurm.conf.
	Name, Version string

	// EnforcePartLimits is "ALL" or "ANY": which of a job's partitions must allow it at submission. With "NO", a job
	// that exceeds a partition's limits is accepted and stays pending indefinitely.
	EnforcePartLimits string
	// AccountingEnforce lists the AccountingStorageEnforce flags, such as "associations", "qos" and "limits", including implied ones.
	AccountingEnforce []string
	// HasSubmitFilter is true if a job_submit or cli_filter plugin may modify or reject a job before Slurm checks it.
	HasSubmitFilter bool
	// Privacy is the PrivateData of slurm.conf. Cluster.Privacy returns what is in effect.
	Privacy Privacy
	// HasDatabase is true if the accounting storage is slurmdbd.
	HasDatabase bool

	// AllocatesWholeNodes and AllocatesWholeCores give the unit in which CPUs are allocated to every job.
	AllocatesWholeNodes, AllocatesWholeCores bool
	// TracksMemory is false if memory is not a consumable resource.
	TracksMemory bool
	// TracksGPUs is false if --gres is the only option that can request GPUs.
	TracksGPUs bool

	// AllowsReservedCPUs is true if --core-spec and --thread-spec can release the specialized cores to a job.
	AllowsReservedCPUs bool
	// HasPreemption is false under PreemptMode=OFF.
	HasPreemption bool
	// Parameters lists the entries of SchedulerParameters, SlurmctldParameters, LicenseParameters and PriorityFlags, in lower case.
	Parameters []string

	GPUDefaults  GPUDefaults
	Memory       MemoryPolicy
	MaxArraySize int
	GresTypes    []string
	Licenses     map[string]int
}

// GPUDefaults holds the CPU count and the memory, in MB, that a job gets per GPU by default. Zero means unset.
type GPUDefaults struct{ CPUs, Memory int }

// MemoryPolicy holds the memory defaults and limits of a cluster or a partition, in MB. Zero means unset.
type MemoryPolicy struct {
	DefaultPerCPU, DefaultPerNode, MaxPerCPU, MaxPerNode int
}

// WithFallback returns p with the defaults of fallback if p sets no default, and likewise for the maximums.
func (p MemoryPolicy) WithFallback(fallback MemoryPolicy) MemoryPolicy {
	if p.DefaultPerCPU+p.DefaultPerNode == 0 {
		p.DefaultPerCPU, p.DefaultPerNode = fallback.DefaultPerCPU, fallback.DefaultPerNode
	}
	if p.MaxPerCPU+p.MaxPerNode == 0 {
		p.MaxPerCPU, p.MaxPerNode = fallback.MaxPerCPU, fallback.MaxPerNode
	}
	return p
}
