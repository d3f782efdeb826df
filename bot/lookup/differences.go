package lookup

import (
	"fmt"
	"slices"
	"strings"

	"whybot/bot/reply"
	"whybot/rules/markup"
	"whybot/store/cluster"
	"whybot/store/hostlist"
)

// describeDifferences explains how node differs from the majority of its largest partition, and what that means for a job.
func describeDifferences(c *cluster.Cluster, node *cluster.Node) markup.Text {
	var sentences []markup.Text
	addSentence := func(format string, values ...string) {
		sentences = append(sentences, markup.Format(format, values...))
	}
	if c.LoginCPU.HasMajorSetMissingFrom(node.CPU) {
		addSentence("It lacks %s, which the login node has, so code built there for the native CPU may not run on it.",
			strings.Join(node.CPU.ListMissingSets(c.LoginCPU), ", "))
	}
	var p *cluster.Partition
	for _, name := range node.Partitions {
		if other := c.FindPartition(name); p == nil || len(other.Nodes) > len(p.Nodes) {
			p = other
		}
	}
	if p == nil || node.CPUs == 0 {
		return markup.Join(sentences, " ")
	}
	nodeType := p.Kinds[slices.IndexFunc(p.Kinds, func(k *cluster.Kind) bool { return slices.Contains(k.Names, node.Name) })]
	majorityType, majorityLabel := p.Kinds[0], fmt.Sprintf("%d of the %d nodes in %s", len(p.Kinds[0].Names), len(p.Nodes), p.Name)
	if nodeType == majorityType {
		if len(p.Kinds) == 1 {
			majorityLabel = "every node in " + p.Name
		}
		addSentence("It has the same hardware as %s.", majorityLabel)
		return markup.Join(sentences, " ")
	}
	addSentence("It differs from %s, which have %s.", majorityLabel,
		strings.Join(reply.DeleteEmpty(summarizeHardware(majorityType.Hardware)), ", "))
	if majorityType.CPU.HasMajorSetMissingFrom(nodeType.CPU) && !c.LoginCPU.HasMajorSetMissingFrom(nodeType.CPU) {
		addSentence("It lacks their %s, so code built on them for the native CPU may not run on it.",
			strings.Join(nodeType.CPU.ListMissingSets(majorityType.CPU), ", "))
	}
	if nodeType.CPU.HasMajorSetMissingFrom(majorityType.CPU) {
		addSentence("Code built on it for the native CPU may not run on them, since they lack %s.",
			strings.Join(majorityType.CPU.ListMissingSets(nodeType.CPU), ", "))
	}
	var majorityLimits []string
	if nodeType.CPUs > majorityType.CPUs {
		majorityLimits = append(majorityLimits, formatAmount(cluster.CPUs, majorityType.CPUs))
	}
	if nodeType.Memory > majorityType.Memory {
		majorityLimits = append(majorityLimits, formatAmount(cluster.Memory, majorityType.Memory))
	}
	if len(majorityLimits) > 0 {
		addSentence("A job that needs more than %s on a node has to wait for a node like this one.",
			strings.Join(majorityLimits, " or "))
	}
	otherTypes := slices.DeleteFunc(slices.Clone(p.Kinds), func(k *cluster.Kind) bool { return k == nodeType })
	if feature := cluster.FindDistinguishingFeature([]*cluster.Kind{nodeType}, otherTypes); feature != "" && c.RunsSlurm() {
		if hostList := hostlist.Compress(nodeType.Names); len(hostList) <= markup.MaxValueLength {
			addSentence("`--constraint=%s` selects this node type, and `--exclude=%s` avoids it.", feature, hostList)
		} else { // a truncated host list would be a wrong option
			addSentence("`--constraint=%s` selects this node type.", feature)
		}
	}
	return markup.Join(sentences, " ")
}
