package slurm

import (
	"cmp"

	"whybot/store/cluster"
	"whybot/store/units"
)

func addQOS(c *cluster.Cluster, r *record) {
	r.requireFields("Flags") // the flags determine which limits are enforced
	name := r.getText("Name")
	if c.FindQOS(name) != nil {
		r.setError(newLineError(r.line, "QOS %s is defined twice", name))
	}
	c.QOS = append(c.QOS, &cluster.QOS{Name: name, Flags: r.getList("Flags"), Limits: parseLimits(r), Priority: r.getCount("Priority")})
}

func addAssociation(c *cluster.Cluster, r *record) {
	r.requireFields("User")
	association := &cluster.Association{
		Cluster:    r.getText("Cluster"),
		User:       r.getText("User"),
		Account:    r.getText("Account"),
		Partition:  r.getText("Partition"),
		Parent:     cmp.Or(r.getText("ParentName"), r.getText("Par Name")),
		QOS:        r.getList("QOS"),
		DefaultQOS: r.getText("Def QOS"),
		Limits:     parseLimits(r),
	}
	c.Associations = append(c.Associations, association)
}

func addDatabaseConfig(c *cluster.Cluster, r *record) {
	if r.getText("PrivateData") == "" {
		r.setError(newLineError(r.line, "the configuration of slurmdbd has no PrivateData; the output may be truncated"))
	}
	c.DatabasePrivacy = new(cluster.ParsePrivacy(r.getText("PrivateData")))
}

func addUser(c *cluster.Cluster, r *record) {
	if c.DefaultAccounts == nil {
		c.DefaultAccounts = map[string]string{}
	}
	c.DefaultAccounts[r.getText("User")] = r.getText("Def Acct")
	if !r.hasValue("Admin", "None") && r.getText("Admin") != "" {
		c.Operators = append(c.Operators, r.getText("User"))
	}
}

func parseLimits(r *record) cluster.Limits {
	withLimit := func(amounts cluster.Amounts, resource cluster.Resource, key string, limit int) cluster.Amounts {
		if text := r.getText(key); text == "" || units.IsUnlimited(text) {
			return amounts
		}
		if amounts == nil {
			amounts = cluster.Amounts{}
		}
		amounts[resource] = limit
		return amounts
	}
	withJobLimit := func(amountsKey, jobsKey string) cluster.Amounts {
		return withLimit(r.getAmounts(amountsKey), cluster.Jobs, jobsKey, r.getCount(jobsKey))
	}
	l := cluster.Limits{
		Minimum:    r.getAmounts("MinTRES"),
		PerJob:     withLimit(r.getAmounts("MaxTRES"), cluster.Time, "MaxWall", r.getMinutes("MaxWall")),
		PerNode:    r.getAmounts("MaxTRESPerNode"),
		PerUser:    withLimit(withJobLimit("MaxTRESPU", "MaxSubmitPU"), cluster.Jobs, "MaxSubmit", r.getCount("MaxSubmit")),
		PerAccount: withJobLimit("MaxTRESPA", "MaxSubmitPA"),
		Total:      withJobLimit("GrpTRES", "GrpSubmit"),
	}
	for key, amounts := range map[string]*cluster.Amounts{
		"MaxJobsPU": &l.PerUser, "MaxJobs": &l.PerUser, "MaxJobsPA": &l.PerAccount, "GrpJobs": &l.Total,
	} {
		*amounts = withLimit(*amounts, cluster.RunningJobs, key, r.getCount(key))
	}
	if minutes, isLimited := r.getAmounts("MaxTRESMins")[cluster.CPUs]; isLimited {
		l.PerJob = withLimit(l.PerJob, cluster.CPUMinutes, "MaxTRESMins", minutes)
	}
	if l.UntrackedResources = r.untrackedResources; r.getText("GrpTRESMins")+r.getText("GrpWall") != "" {
		l.UntrackedResources = append(l.UntrackedResources, "the budget")
	}
	return l
}
