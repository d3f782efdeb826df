package sites

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"whybot/store/cluster"
	"whybot/store/clusterdir"
	"whybot/store/db"
)

// Sync replaces the snapshot of the cluster name with the scheduler's current one, and stores commandPrefix for
// later syncs. It keeps site.yaml and the directory rules. On an error it changes nothing.
func (s *Sites) Sync(ctx context.Context, name string, commandPrefix []string) (*Site, error) {
	name, err := normalizeName(name)
	if err != nil {
		return nil, err
	}
	_, wasSynced, err := s.LoadCommandPrefix(ctx, name)
	if err != nil {
		return nil, err
	}
	client := s.newClientWithPrefix(ctx, name, commandPrefix)
	snapshot, err := client.FetchSnapshot(ctx)
	if err != nil {
		return nil, err
	}
	modules := client.FetchModules(ctx)
	var site *Site
	err = s.updateCluster(ctx, name, func(update *db.ClusterUpdate) (err error) {
		if wasSynced && update.BaseRevision == 0 {
			return errors.New("the cluster was removed during the sync")
		}
		update.Files, update.ImportedAt = clusterdir.Directory(update.Files).ReplaceSnapshot(snapshot, modules), time.Now()
		if site, _, err = buildSite(name, update.Files); err != nil {
			return err
		}
		site.ImportedAt = update.ImportedAt
		if previous, err := s.FindSite(ctx, name); err == nil {
			return validateSnapshot(previous, site)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return site, s.db.SaveCommandPrefix(ctx, name, commandPrefix)
}

// validateSnapshot rejects a snapshot that parses but is implausible after previous.
func validateSnapshot(previous, next *Site) error {
	before, current := previous.Cluster, next.Cluster
	if err := validateSameCluster(before, current); err != nil {
		return err
	}
	if len(current.Config.AccountingEnforce) > 0 && len(current.SkippedRecords) == 0 &&
		(len(current.QOS) == 0 && len(before.QOS) > 0 || len(current.Associations) == 0 && len(before.Associations) > 0) {
		return errors.New("sacctmgr lists no QOS or no users")
	}
	return nil
}

func validateSameCluster(before, current *cluster.Cluster) error {
	if before.Config.Name == "" || strings.EqualFold(before.Config.Name, current.Config.Name) {
		return nil
	}
	return fmt.Errorf("this Slurm is %s, but the stored cluster is %s; use another name, or `whybot cluster remove %s` first",
		current.Config.Name, before.Config.Name, before.Name)
}

// SyncAll syncs every cluster that has been synced before, and calls report for each.
func (s *Sites) SyncAll(ctx context.Context, report func(name string, site *Site, err error)) error {
	clusters, err := s.db.ListClusters(ctx)
	for _, info := range clusters {
		if info.IsSynced {
			site, err := s.Sync(ctx, info.Cluster, info.CommandPrefix())
			report(info.Cluster, site, err)
		}
	}
	return err
}

// LoadCommandPrefix returns the stored command prefix of the cluster name, and whether it has ever been synced.
func (s *Sites) LoadCommandPrefix(ctx context.Context, name string) (commandPrefix []string, synced bool, err error) {
	info, err := s.findClusterInfo(ctx, name)
	return info.CommandPrefix(), info.IsSynced, err
}

// findClusterInfo returns the zero ClusterInfo if the cluster name is not stored.
func (s *Sites) findClusterInfo(ctx context.Context, name string) (db.ClusterInfo, error) {
	clusters, err := s.db.ListClusters(ctx)
	for _, info := range clusters {
		if info.Cluster == strings.ToLower(name) {
			return info, err
		}
	}
	return db.ClusterInfo{}, err
}
