package sites

import (
	"context"
	"errors"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"whybot/internal/textfile"
	"whybot/rules/paste"
	"whybot/store/db"
	"whybot/store/hostlist"
)

// ResolveSite returns the site name or, if name is empty, the site that is inferred from p. If the inference is
// ambiguous, it returns the default site, and the candidates.
//
// If p is or may be from a cluster that fails to load, it returns the default site together with a *ClusterLoadError.
func (s *Sites) ResolveSite(ctx context.Context, name string, p *paste.Paste) (site *Site, candidates []*Site, err error) {
	var loaded []*Site
	if name == "" {
		loaded, err = s.ListSites(ctx)
	} else if site, err = s.FindSiteByNameOrTitle(ctx, name); err == nil {
		return site, nil, nil
	}
	failed := ListClusterLoadErrors(err)
	if db.IsStoreError(err) || err != nil && len(failed) == 0 {
		return nil, nil, err
	}
	switch index := inferCluster(describeClusters(loaded, failed), p); {
	case index >= len(loaded):
		loaded, err = nil, failed[index-len(loaded)]
	case index >= 0:
		return loaded[index], nil, nil
	}
	site, defaultErr := s.DefaultSite(ctx)
	if defaultErr != nil {
		return nil, nil, defaultErr
	}
	return site, loaded, err
}

// ListClusterLoadErrors returns the errors of type *ClusterLoadError in err, which may join several.
func ListClusterLoadErrors(err error) (loadErrors []*ClusterLoadError) {
	if joined, isJoined := err.(interface{ Unwrap() []error }); isJoined {
		for _, err := range joined.Unwrap() {
			loadErrors = append(loadErrors, ListClusterLoadErrors(err)...)
		}
	} else if loadError, ok := errors.AsType[*ClusterLoadError](err); ok {
		loadErrors = append(loadErrors, loadError)
	}
	return loadErrors
}

// clusterIdentity holds what identifies a cluster in a paste.
type clusterIdentity struct {
	name, title string
	// hasMember reports whether the cluster has a node or a partition with that name.
	hasMember func(name string) bool
}

// describeClusters returns the identities of loaded, followed by those of failed.
func describeClusters(loaded []*Site, failed []*ClusterLoadError) (identities []clusterIdentity) {
	for _, site := range loaded {
		c := site.Cluster
		hasMember := func(name string) bool { return c.FindNode(name) != nil || c.FindPartition(name) != nil }
		identities = append(identities, clusterIdentity{c.Name, c.Title, hasMember})
	}
	for _, loadError := range failed {
		hasMember := func(name string) bool { return loadError.memberNames[name] }
		identities = append(identities, clusterIdentity{loadError.Name, loadError.Name, hasMember})
	}
	return identities
}

// memberPattern matches the definition of a node or a partition in Slurm's output, and a nested key in site.yaml.
var memberPattern = regexp.MustCompile(`(?im)(?:NodeName|PartitionName) *= *"?([^\s"]+)|^ +["']?([^\s:"']+)["']?:`)

// collectMemberNames returns a superset of the node and partition names in files, without parsing them.
func collectMemberNames(files []textfile.File) map[string]bool {
	names := map[string]bool{}
	for _, file := range files {
		for _, match := range memberPattern.FindAllStringSubmatch(file.Text, -1) {
			hosts, _ := hostlist.Expand(match[1] + match[2])
			for _, name := range hosts {
				names[name] = true
			}
		}
	}
	return names
}

// inferCluster returns the index of the only cluster, or of the one that p identifies by its name, nodes or partitions.
// It returns -1 if that is ambiguous, because the facts of another cluster would produce a wrong answer.
func inferCluster(clusters []clusterIdentity, p *paste.Paste) int {
	if len(clusters) <= 1 {
		return len(clusters) - 1
	}
	request := p.Script.BuildRequest("")
	words := strings.FieldsFunc(p.Excerpt(), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '-' && r != '_'
	})
	var namedIndexes []int
	for i, c := range clusters {
		if slices.ContainsFunc(words, func(word string) bool { return strings.EqualFold(word, c.name) || strings.EqualFold(word, c.title) }) {
			namedIndexes = append(namedIndexes, i)
		}
	}
	// Ordinary words such as "debug" and "gpu" are too common as partition names to identify a cluster.
	words = slices.DeleteFunc(words, func(word string) bool { return !strings.ContainsAny(word, "0123456789-_") })
	names := slices.Compact(slices.Sorted(slices.Values(slices.Concat(words, request.Partitions, request.NodeList, request.Exclude))))

	bestIndex, maxMatchCount := -1, 0
	for i, c := range clusters {
		switch matchCount := countMatches(names, c.hasMember); {
		case matchCount > maxMatchCount:
			bestIndex, maxMatchCount = i, matchCount
		case matchCount == maxMatchCount:
			bestIndex = -1
		}
	}
	if bestIndex < 0 && len(namedIndexes) == 1 {
		return namedIndexes[0]
	}
	return bestIndex
}

func countMatches(names []string, isMatch func(string) bool) (count int) {
	for _, name := range names {
		if isMatch(name) {
			count++
		}
	}
	return count
}
