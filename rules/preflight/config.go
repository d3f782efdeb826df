package preflight

import (
	"cmp"
	"slices"

	"whybot/store/cluster"
	"whybot/store/scheduler/slurm"
)

// enforcement is a value of Slurm's AccountingStorageEnforce.
type enforcement string

const (
	enforceAssociations enforcement = "associations"
	enforceLimits       enforcement = "limits"
	enforceQOS          enforcement = "qos"
)

// Values of Slurm's EnforcePartLimits.
const (
	enforceInAllPartitions = "ALL"
	enforceInNoPartition   = "NO"
)

// Values of cluster.Partition.State.
const (
	stateUp       = "UP"
	stateDown     = "DOWN"
	stateDrain    = "DRAIN"
	stateInactive = "INACTIVE"
)

// Values of cluster.QOS.Flags.
const (
	flagDenyOnLimit         = "DenyOnLimit"
	flagOverPartQOS         = "OverPartQOS"
	flagPartitionMaxNodes   = "PartitionMaxNodes"
	flagPartitionMinNodes   = "PartitionMinNodes"
	flagRelative            = "Relative"
	flagRequiresReservation = "RequiresReservation"
	flagPartitionTimeLimit  = "PartitionTimeLimit"
)

// Values of cluster.Config.Parameters.
const (
	parameterAllowZeroLicenses  = "allow_zero_lic"
	parameterExpeditedRequeue   = "enable_expedited_requeue"
	parameterIgnoreConstraint   = "ignore_constraint_validation"
	parameterIgnorePrefer       = "ignore_prefer_validation"
	parameterMaxTRES            = "max_tres"
	parameterMaxTRESGres        = "max_tres_gres"
	parameterRemoteLicenseMatch = "remotefuzzymatch"
)

// The names of the generic resources that count GPUs and fractions of GPUs.
const (
	gresGPU   = "gpu"
	gresShard = "shard"
	gresMPS   = "mps"
)

// fallbackReleases are also tried before a job is refused on a cluster whose release is unknown.
var fallbackReleases = []slurm.Release{{Year: 24, Month: 5, Patch: 8}, {Year: 22, Month: 5}}

// resolveRelease returns the release by which jobs on c are checked. isKnown is false if that is an assumption.
// Other schedulers get the oldest release, which derives the least from a request.
func resolveRelease(c *cluster.Cluster) (release slurm.Release, isKnown bool) {
	if !c.RunsSlurm() {
		return slurm.OldestRelease, true
	}
	release, isKnown = slurm.ParseRelease(c.Config.Version)
	return cmp.Or(release, slurm.NewestRelease), isKnown
}

func hasParameter(c *cluster.Cluster, parameter string) bool {
	return slices.Contains(c.Config.Parameters, parameter)
}

// isEnforced reports whether AccountingStorageEnforce includes value. Without an imported configuration it assumes so, as on most sites.
func isEnforced(c *cluster.Cluster, value enforcement) bool {
	return !c.Config.IsImported || slices.Contains(c.Config.AccountingEnforce, string(value))
}

// enforcesPartitionLimits reports whether c is known to check partition limits at submission.
func enforcesPartitionLimits(c *cluster.Cluster) bool {
	return c.Config.IsImported && c.Config.EnforcePartLimits != enforceInNoPartition
}

// hasPartitionData reports whether the settings of p were imported, as opposed to only its name on some nodes.
func hasPartitionData(p *cluster.Partition) bool { return p != nil && p.State != "" }

// hasHardwareData reports whether kinds is not empty and every CPU count in it is known.
func hasHardwareData(kinds []*cluster.Kind) bool {
	return len(kinds) > 0 && !slices.ContainsFunc(kinds, func(kind *cluster.Kind) bool { return kind.CPUs == 0 })
}

// countUnknownNodes returns the number of nodes of p whose hardware is unknown. A dump without --future lacks the FUTURE nodes.
func countUnknownNodes(p *cluster.Partition) (count int) {
	for _, kind := range p.Kinds {
		if kind.CPUs == 0 {
			count += len(kind.Names)
		}
	}
	return count
}

func acceptsSubmissions(p *cluster.Partition) bool {
	return p.State != stateInactive && p.State != stateDrain
}
