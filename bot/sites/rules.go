package sites

import (
	"context"
	"slices"

	"whybot/internal/textfile"
	"whybot/rules"
	"whybot/store/db"
)

// BuildRuleFiles returns a file for each variant of each rule in latest that is not removed, named after the rule.
func BuildRuleFiles(latest []db.RuleVersion) []textfile.File {
	var files []textfile.File
	for _, v := range latest {
		if v.YAML != "" {
			for _, text := range rules.SplitVariants(v.YAML) {
				files = append(files, textfile.File{Name: v.Rule, Text: text})
			}
		}
	}
	return files
}

// WithStoredRules returns a copy of site whose stored rules are replaced with stored.
func (site *Site) WithStoredRules(stored []textfile.File) *Site {
	next := *site.base
	if len(stored) > 0 {
		stored, next.hasOwnVariant = selectVariants(stored, site.Cluster.Name)
		var loadErrors []rules.LoadError
		next.Rules, loadErrors = next.Rules.WithValidFiles(stored...)
		next.LoadErrors = slices.Concat(next.LoadErrors, loadErrors)
	}
	return &next
}

// WithoutStoredRules returns the site without the stored rules.
func (site *Site) WithoutStoredRules() *Site { return site.base }

func (s *Sites) applyStoredRules(ctx context.Context, site *Site, version int64) (*Site, error) {
	if site.Cluster.Name == "" || len(site.DirectoryRules) > 0 {
		return s.loadStoredRules(ctx, site, version)
	}
	// All sites without directory rules share one rule set, unless a stored rule has several variants.
	defaultSite, err := s.loadSiteLocked(ctx, db.ClusterInfo{}, version)
	if err != nil {
		return nil, err
	}
	if len(defaultSite.hasOwnVariant) > 0 {
		return s.loadStoredRules(ctx, site, version)
	}
	next := *site.base
	next.Rules, next.rulesVersion = defaultSite.Rules, version
	next.LoadErrors = slices.Concat(next.LoadErrors, defaultSite.LoadErrors)
	return &next, nil
}

func (s *Sites) loadStoredRules(ctx context.Context, site *Site, version int64) (*Site, error) {
	latest, err := s.db.ListLatestRules(ctx)
	next := site.WithStoredRules(BuildRuleFiles(latest))
	next.rulesVersion = version
	return next, err
}

// ListSitesWithDefault returns the default site, followed by the result of ListSites.
func (s *Sites) ListSitesWithDefault(ctx context.Context) ([]*Site, error) {
	defaultSite, err := s.DefaultSite(ctx)
	if err != nil {
		return nil, err
	}
	all, err := s.ListSites(ctx)
	return append([]*Site{defaultSite}, all...), err
}

// ListLoadErrors returns the errors of the rules that fail to load. It omits a stored rule that loads for at least one cluster.
func (s *Sites) ListLoadErrors(ctx context.Context) ([]rules.LoadError, error) {
	all, err := s.ListSitesWithDefault(ctx)
	if len(all) == 0 {
		return nil, err
	}
	loadErrors := slices.DeleteFunc(slices.Clone(all[0].LoadErrors), func(loadError rules.LoadError) bool {
		return slices.ContainsFunc(all, func(site *Site) bool {
			return !site.hasOwnVariant[loadError.File] && site.FindLoadError(loadError.File) == nil
		})
	})
	for _, site := range all {
		loadErrors = append(loadErrors, site.base.LoadErrors...)
		for _, loadError := range site.LoadErrors {
			if site.hasOwnVariant[loadError.File] {
				loadErrors = append(loadErrors, loadError)
			}
		}
	}
	return loadErrors, err
}

// FindLoadError returns the load error of the rule file named file, or nil.
func (site *Site) FindLoadError(file string) error {
	for _, loadError := range site.LoadErrors {
		if loadError.File == file {
			return loadError.Err
		}
	}
	return nil
}
