package sites

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	"whybot/bot/redact"
	"whybot/deploy/samples"
	"whybot/rules"
	"whybot/store/cluster"
	"whybot/store/clusterdir"
	"whybot/store/db"
	"whybot/store/scheduler/slurm"
)

var clusterNamePattern = regexp.MustCompile(`^[a-z0-9][a-z0-9_.-]{0,63}$`)

// ImportReport describes a successful import.
type ImportReport struct {
	// Kept lists the parts of the stored cluster that the directory lacks, and that are therefore unchanged.
	Kept     []string
	Warnings []string
}

// Import updates the cluster name with the directory fsys, and keeps every stored part that fsys lacks. It changes nothing
// unless every file parses and the directory rules pass their examples.
func (s *Sites) Import(ctx context.Context, name string, fsys fs.FS) (*Site, ImportReport, error) {
	return s.importDirectory(ctx, name, fsys, false)
}

// Replace is like Import, but deletes the stored parts that fsys lacks.
func (s *Sites) Replace(ctx context.Context, name string, fsys fs.FS) (*Site, ImportReport, error) {
	return s.importDirectory(ctx, name, fsys, true)
}

func (s *Sites) importDirectory(ctx context.Context, name string, fsys fs.FS, replace bool) (site *Site, report ImportReport, err error) {
	if name, err = normalizeName(name); err != nil {
		return nil, report, err
	}
	imported, err := clusterdir.Read(fsys)
	if err != nil {
		return nil, report, err
	}
	brokenRules, err := s.listRulesBrokenBy(ctx, func() error {
		return s.updateCluster(ctx, name, func(update *db.ClusterUpdate) (err error) {
			if replace {
				update.Files = nil
			}
			site, report, err = s.prepareImport(ctx, update, imported)
			return err
		})
	})
	report.Warnings = append(report.Warnings, brokenRules...)
	return site, report, err
}

// prepareImport merges imported into update, and validates the result.
func (s *Sites) prepareImport(ctx context.Context, update *db.ClusterUpdate, imported clusterdir.Directory,
) (site *Site, report ImportReport, err error) {
	files, kept, err := imported.Merge(update.Files)
	if err != nil {
		return nil, report, err
	}
	if site, report.Warnings, err = buildSite(update.Name, files); err != nil {
		return nil, report, err
	}
	if len(site.LoadErrors) > 0 {
		return nil, report, site.LoadErrors[0].Err
	}
	if previous, err := s.FindSite(ctx, update.Name); err == nil && site.Cluster.Config.Name != "" {
		if err := validateSameCluster(previous.Cluster, site.Cluster); err != nil {
			return nil, report, err
		}
	}
	if !slices.Contains(kept, slurm.SubjectNodes) { // otherwise the snapshot keeps its age
		update.ImportedAt = time.Now()
	}
	update.Files, site.ImportedAt = files, update.ImportedAt
	for _, subject := range kept {
		report.Kept = append(report.Kept, string(subject))
	}
	if c := site.Cluster; c.HasSlurmData && !c.Config.IsImported {
		report.Warnings = append(report.Warnings,
			"PrivateData is unknown, so all users see the nodes and partitions, and only their own jobs; import `scontrol show config` too")
	}
	ruleWarnings, err := s.ValidateRules(ctx, site, site.DirectoryRules)
	report.Warnings = slices.Concat(report.Warnings, site.lintDocsCauses(), ruleWarnings)
	return site, report, err
}

// updateCluster passes the stored cluster name to modify, and saves the result. It repeats that if another process has
// changed the cluster in between, so that a sync and an import never overwrite each other.
func (s *Sites) updateCluster(ctx context.Context, name string, modify func(*db.ClusterUpdate) error) error {
	for {
		info, err := s.findClusterInfo(ctx, name)
		if err != nil {
			return err
		}
		update := db.ClusterUpdate{Name: name, BaseRevision: info.Revision, ImportedAt: info.ImportedAt()}
		if update.Files, err = s.db.LoadClusterFiles(ctx, name); err != nil {
			return err
		}
		if err := modify(&update); err != nil {
			return err
		}
		if err := s.db.UpdateCluster(ctx, update); !errors.Is(err, db.ErrClusterChanged) {
			return err
		}
	}
}

// Remove deletes the cluster name. warnings lists the stored rules that depended on it.
func (s *Sites) Remove(ctx context.Context, name string) (warnings []string, err error) {
	_, err = s.FindSite(ctx, name)
	if _, notFound := errors.AsType[*NotFoundError](err); notFound { // a cluster that fails to load can be removed
		return nil, err
	}
	return s.listRulesBrokenBy(ctx, func() error { return s.db.RemoveCluster(ctx, strings.ToLower(name)) })
}

// listRulesBrokenBy runs change, and returns a warning for each stored rule that loads before it but not after it.
func (s *Sites) listRulesBrokenBy(ctx context.Context, change func() error) (warnings []string, err error) {
	version, err := s.db.LoadRulesVersion(ctx)
	if err != nil {
		return nil, err
	}
	if version == 0 { // without stored rules, loading every cluster twice is unnecessary
		return nil, change()
	}
	before, _ := s.ListLoadErrors(ctx) // a cluster that fails to load must not block the change
	if err := change(); err != nil {
		return nil, err
	}
	after, _ := s.ListLoadErrors(ctx)
	for _, loadError := range after {
		if !slices.ContainsFunc(before, func(known rules.LoadError) bool { return known.File == loadError.File }) {
			warnings = append(warnings, "a stored rule no longer loads: "+loadError.Err.Error())
		}
	}
	return warnings, nil
}

func (site *Site) lintDocsCauses() (warnings []string) {
	for _, cause := range slices.Sorted(maps.Keys(site.Cluster.DocsURLs)) {
		if suggestion := site.Rules.SuggestCause(cause); suggestion != "" {
			warnings = append(warnings, fmt.Sprintf("site.yaml: `docs` names %s; did you mean %s?", cause, suggestion))
		}
	}
	return warnings
}

// ValidateRules is TestRules for rules that are about to be stored. An outranked rule only causes a warning, because
// it is still shown as a secondary finding.
func (s *Sites) ValidateRules(ctx context.Context, site *Site, tested []*rules.Rule) (warnings []string, err error) {
	for _, failure := range s.TestRules(ctx, site, tested) {
		if errors.Is(failure, rules.ErrOutranked) {
			warnings = append(warnings, failure.Error())
		} else {
			err = errors.Join(err, failure)
		}
	}
	for _, rule := range tested {
		warnings = append(warnings, site.Rules.LintRule(rule)...)
	}
	return warnings, err
}

func normalizeName(name string) (string, error) {
	if name = strings.ToLower(name); !clusterNamePattern.MatchString(name) {
		return "", fmt.Errorf("%q is not a valid cluster name; use letters, digits and dashes", name)
	}
	if name == "all" || name == "none" {
		return "", fmt.Errorf("%q is not a valid cluster name, because commands use it as a keyword", name)
	}
	return name, nil
}

// TestRules runs the examples of tested, and returns the failures.
// An example runs on the cluster of site, unless it names a sample cluster or a stored one.
func (s *Sites) TestRules(ctx context.Context, site *Site, tested []*rules.Rule) []error {
	clusters := map[string]*cluster.Cluster{"": site.Cluster, site.Cluster.Name: site.Cluster}
	findCluster := func(name string) (c *cluster.Cluster, err error) {
		if clusters[name] == nil {
			clusters[name], err = s.loadExampleCluster(ctx, name)
		}
		return clusters[name], err
	}
	var failures []error
	for _, rule := range tested {
		if leaks := findSecretsInExamples(rule); leaks != nil { // another failure could quote the secret
			failures = append(failures, leaks...)
		} else {
			failures = append(failures, site.Rules.TestRule(rule, findCluster, time.Now())...)
		}
	}
	return failures
}

// findSecretsInExamples keeps secrets from copied logs out of the history and exports. It ignores the rule's other
// keys, because a pattern or a fix may legitimately contain `--password TOKEN`.
func findSecretsInExamples(rule *rules.Rule) (leaks []error) {
	for _, example := range rule.Examples {
		if _, kinds := redact.Secrets(example.Paste + "\n" + example.File); kinds != nil {
			leaks = append(leaks, fmt.Errorf("%s: %s: this example seems to contain %s; replace it with %s, as the bot does in a paste",
				example.Location, rule.ID, kinds[0], redact.Placeholder))
		}
	}
	return leaks
}

// loadExampleCluster prefers a sample to a stored cluster, so that no import can break the built-in rules' examples.
func (s *Sites) loadExampleCluster(ctx context.Context, name string) (*cluster.Cluster, error) {
	if sample := samples.Clusters()[name]; sample != nil {
		files, err := clusterdir.Read(sample)
		if err != nil {
			return nil, err
		}
		c, _, err := files.BuildCluster(name)
		return c, err
	}
	site, err := s.FindSite(ctx, name)
	if err != nil {
		return nil, err
	}
	return site.Cluster, nil
}
