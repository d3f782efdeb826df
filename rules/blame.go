package rules

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"whybot/rules/facts"
	"whybot/rules/paste"
	"whybot/store/cluster"
)

// Blame is the part of a site that a finding attributes a failure to. Incident detection groups findings by it.
type Blame string

// The values of the rule key `blames`.
const (
	BlamesNode    Blame = "node"
	BlamesCluster Blame = "cluster"
)

var blames = []Blame{BlamesNode, BlamesCluster, noneKeyword}

// resolveBlame returns the rule's `blames`, or else the default of its cause. It returns "" if only the job is responsible.
func (r *Rule) resolveBlame(cause causeDefaults) Blame {
	if blame := cmp.Or(r.blames, cause.blames); blame != noneKeyword {
		return blame
	}
	return ""
}

const maxNodeCount = 16

// findNodes returns up to maxNodeCount node names: those of the rule's `nodes` expression, or else the hosts in evidence.
func (r *Rule) findNodes(facts *facts.Facts, evidence []*paste.Hit) []string {
	var lists, nodes []string
	if r.nodes != nil {
		lists = r.nodes.EvaluateStrings(facts)
	} else {
		for _, hit := range evidence {
			lists = append(lists, hit.Host)
		}
	}
	for _, list := range lists[:min(len(lists), maxNodeCount)] {
		hosts := facts.ExpandHostList(list)
		for _, host := range hosts[:min(len(hosts), maxNodeCount)] {
			if node := resolveNodeName(facts.Cluster, host); node != "" && len(nodes) < maxNodeCount && !slices.Contains(nodes, node) {
				nodes = append(nodes, node)
			}
		}
	}
	return nodes
}

// nodeNameSyntax matches typical node names, which contain a digit. It excludes localhost and IP addresses.
var nodeNameSyntax = regexp.MustCompile(`^[a-z][\w-]{0,30}\d[\w-]{0,30}$`)

// resolveNodeName returns the name of the node that host refers to, or "". If c lists no nodes, it applies nodeNameSyntax.
func resolveNodeName(c *cluster.Cluster, host string) string {
	if node := c.FindNode(host); node != nil {
		return node.Name
	}
	if short, _, _ := strings.Cut(strings.ToLower(host), "."); len(c.Nodes) == 0 && nodeNameSyntax.MatchString(short) {
		return short
	}
	return ""
}
