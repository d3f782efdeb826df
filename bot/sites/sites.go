// Package sites imports and syncs clusters, and caches each stored cluster together with its rules.
package sites

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"whybot/internal/spelling"
	"whybot/rules"
	"whybot/store/cluster"
	"whybot/store/clusterdir"
	"whybot/store/db"
)

// Site is an immutable snapshot of one cluster and the rules that apply to it.
type Site struct {
	Cluster *cluster.Cluster
	// Rules are the built-in rules, overridden by DirectoryRules, overridden by the stored rules.
	Rules *rules.Set
	// DirectoryRules were imported with the cluster's directory.
	DirectoryRules []*rules.Rule
	// LoadErrors lists the directory rules and stored rules that fail to load for this cluster.
	LoadErrors []rules.LoadError
	ImportedAt time.Time

	// base is the site without the stored rules.
	base         *Site
	info         db.ClusterInfo
	rulesVersion int64
	// hasOwnVariant has a key for each stored rule with several variants. The value is true if this site loads another variant than
	// the default site.
	hasOwnVariant map[string]bool
}

// Sites loads sites from the store. Every call sees the latest clusters and rules, whichever process saved them.
type Sites struct {
	db *db.DB

	mutex sync.Mutex
	// cache is keyed by cluster name. The default site has the empty name.
	cache map[string]*Site
	// failures is keyed by cluster name, and avoids parsing a broken cluster for every message.
	failures map[string]*ClusterLoadError
}

// New returns the sites of a store.
func New(store *db.DB) *Sites {
	return &Sites{db: store, cache: map[string]*Site{}, failures: map[string]*ClusterLoadError{}}
}

// DefaultSite returns the site of a paste whose cluster is unknown.
func (s *Sites) DefaultSite(ctx context.Context) (*Site, error) {
	return s.loadSite(ctx, db.ClusterInfo{})
}

// ListSites returns the stored sites, sorted by name. If some fail to load, it returns the others together with an error.
func (s *Sites) ListSites(ctx context.Context) ([]*Site, error) {
	clusters, err := s.db.ListClusters(ctx)
	var all []*Site
	for _, info := range clusters {
		if site, loadErr := s.loadSite(ctx, info); loadErr != nil {
			err = errors.Join(err, loadErr)
		} else {
			all = append(all, site)
		}
	}
	return all, err
}

// FindSite returns the stored site name, which is case-insensitive.
func (s *Sites) FindSite(ctx context.Context, name string) (*Site, error) {
	clusters, err := s.db.ListClusters(ctx)
	if err != nil {
		return nil, err
	}
	notFound := &NotFoundError{Name: name}
	for _, info := range clusters {
		if info.Cluster == strings.ToLower(name) {
			return s.loadSite(ctx, info)
		}
		notFound.StoredNames = append(notFound.StoredNames, info.Cluster)
	}
	return nil, notFound
}

// FindSiteByNameOrTitle is FindSite for a name that a user wrote, who may know the cluster only by its title.
func (s *Sites) FindSiteByNameOrTitle(ctx context.Context, name string) (*Site, error) {
	site, err := s.FindSite(ctx, name)
	if _, isMissing := errors.AsType[*NotFoundError](err); isMissing {
		all, _ := s.ListSites(ctx) // A site that cannot be loaded has no title.
		if i := slices.IndexFunc(all, func(site *Site) bool { return site.Cluster.HasName(name) }); i >= 0 {
			return all[i], nil
		}
	}
	return site, err
}

// ListMatchingSites returns the named site, or all of them for the empty name.
func (s *Sites) ListMatchingSites(ctx context.Context, name string) ([]*Site, error) {
	if name == "" {
		return s.ListSites(ctx)
	}
	site, err := s.FindSite(ctx, name)
	if err != nil {
		return nil, err
	}
	return []*Site{site}, nil
}

// NotFoundError reports a cluster that is not stored.
type NotFoundError struct {
	Name        string
	StoredNames []string
}

func (e *NotFoundError) Error() string {
	if len(e.StoredNames) == 0 {
		return fmt.Sprintf("no cluster is stored; add one with `whybot cluster import %s DIR`", e.Name)
	}
	return fmt.Sprintf("no cluster is called %s; %s", e.Name, spelling.SuggestCorrection(e.Name, e.StoredNames))
}

// ClusterLoadError reports a stored cluster whose files cannot be parsed.
type ClusterLoadError struct {
	Name string
	Err  error

	info db.ClusterInfo
	// memberNames is the result of collectMemberNames for the cluster's files.
	memberNames map[string]bool
}

func (e *ClusterLoadError) Error() string {
	return fmt.Sprintf("cannot load the stored cluster %s: %v; import or sync it again", e.Name, e.Err)
}

func (s *Sites) loadSite(ctx context.Context, info db.ClusterInfo) (*Site, error) {
	version, err := s.db.LoadRulesVersion(ctx)
	if err != nil {
		return nil, err
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.loadSiteLocked(ctx, info, version)
}

func (s *Sites) loadSiteLocked(ctx context.Context, info db.ClusterInfo, rulesVersion int64) (site *Site, err error) {
	if site = s.cache[info.Cluster]; site == nil || site.info != info {
		if site, err = s.loadBaseSite(ctx, info); err != nil {
			return nil, err
		}
	}
	if site.rulesVersion != rulesVersion {
		if site, err = s.applyStoredRules(ctx, site, rulesVersion); err != nil {
			return nil, err
		}
	}
	s.cache[info.Cluster] = site
	return site, nil
}

func (s *Sites) loadBaseSite(ctx context.Context, info db.ClusterInfo) (*Site, error) {
	if info.Cluster == "" {
		return newDefaultSite()
	}
	if failure := s.failures[info.Cluster]; failure != nil && failure.info == info {
		return nil, failure
	}
	files, err := s.db.LoadClusterFiles(ctx, info.Cluster)
	if err != nil {
		return nil, err
	}
	site, _, err := buildSite(info.Cluster, files)
	if err != nil {
		s.failures[info.Cluster] = &ClusterLoadError{Name: info.Cluster, Err: err, info: info, memberNames: collectMemberNames(files)}
		return nil, s.failures[info.Cluster]
	}
	site.ImportedAt, site.info = info.ImportedAt(), info
	return site, nil
}

func newDefaultSite() (*Site, error) {
	builtin, err := rules.Builtin()
	site := &Site{Cluster: &cluster.Cluster{}, Rules: builtin}
	site.base = site
	return site, err
}

func buildSite(name string, files clusterdir.Directory) (site *Site, warnings []string, err error) {
	if site, err = newDefaultSite(); err != nil {
		return nil, nil, err
	}
	if site.Cluster, warnings, err = files.BuildCluster(name); err != nil {
		return nil, nil, err
	}
	if ruleFiles := files.RuleFiles(); len(ruleFiles) > 0 {
		site.Rules, site.LoadErrors = site.Rules.WithValidFiles(ruleFiles...)
		site.DirectoryRules = site.Rules.Added
	}
	return site, warnings, nil
}
