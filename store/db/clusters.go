package db

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"whybot/internal/textfile"
)

// ClusterInfo is the metadata of a stored cluster.
type ClusterInfo struct {
	Cluster string
	// Revision increases with every import or sync.
	Revision int64
	IsSynced bool

	importedAtSeconds int64
	commandPrefix     string
}

// ImportedAt returns the time of the cluster's snapshot.
func (i ClusterInfo) ImportedAt() time.Time { return time.Unix(i.importedAtSeconds, 0) }

// CommandPrefix returns the arguments that precede each scheduler command, if i.IsSynced.
func (i ClusterInfo) CommandPrefix() []string { return strings.Fields(i.commandPrefix) }

// ErrClusterChanged means that a cluster was imported, synced or removed concurrently.
var ErrClusterChanged = errors.New("the cluster was changed concurrently")

// ClusterUpdate is the next revision of a cluster.
type ClusterUpdate struct {
	Name string
	// BaseRevision is the revision from which Files were derived, or 0 for a new cluster.
	BaseRevision int64
	Files        []textfile.File
	ImportedAt   time.Time
}

// UpdateCluster is SaveCluster, but returns ErrClusterChanged unless update.BaseRevision is the stored revision.
func (db *DB) UpdateCluster(ctx context.Context, update ClusterUpdate) error {
	return db.write(ctx, func(tx *transaction) {
		if tx.queryInt(`SELECT revision FROM clusters WHERE name = $1`, update.Name) != update.BaseRevision {
			tx.fail(ErrClusterChanged)
		}
		tx.saveCluster(update.Name, update.Files, update.ImportedAt)
	})
}

// SaveCluster atomically replaces the files of the cluster name.
func (db *DB) SaveCluster(ctx context.Context, name string, files []textfile.File, now time.Time) error {
	return db.write(ctx, func(tx *transaction) { tx.saveCluster(name, files, now) })
}

func (tx *transaction) saveCluster(name string, files []textfile.File, now time.Time) {
	tx.exec(`INSERT INTO clusters (name, revision, imported_at) VALUES ($1, 1, $2)
			ON CONFLICT (name) DO UPDATE SET revision = clusters.revision + 1, imported_at = $2`, name, now.Unix())
	tx.exec(`DELETE FROM cluster_files WHERE cluster = $1`, name)
	for _, file := range files {
		tx.exec(`INSERT INTO cluster_files (cluster, name, content) VALUES ($1, $2, $3)`, name, file.Name, []byte(file.Text))
	}
}

// RemoveCluster deletes the cluster name, and clears the references to it in channel settings and cases.
func (db *DB) RemoveCluster(ctx context.Context, name string) error {
	return db.write(ctx, func(tx *transaction) {
		tx.exec(`DELETE FROM settings WHERE name LIKE $2 AND LOWER(value) = $1`, name, clusterSettingPrefix+"%")
		tx.exec(`UPDATE cases SET cluster = '' WHERE LOWER(cluster) = $1`, name)
		tx.exec(`DELETE FROM cluster_sources WHERE cluster = $1`, name)
		tx.exec(`DELETE FROM cluster_files WHERE cluster = $1`, name)
		tx.exec(`DELETE FROM clusters WHERE name = $1`, name)
	})
}

// ListClusters returns the stored clusters, sorted by name.
func (db *DB) ListClusters(ctx context.Context) ([]ClusterInfo, error) {
	fields := func(i *ClusterInfo) []column {
		return []column{&i.Cluster, &i.Revision, &i.importedAtSeconds, &i.IsSynced, &i.commandPrefix}
	}
	clusters, err := queryRows(ctx, db, fields, `SELECT name, revision, imported_at, command_prefix IS NOT NULL, COALESCE(command_prefix, '')
		FROM clusters LEFT JOIN cluster_sources ON cluster = name`)
	slices.SortFunc(clusters, func(a, b ClusterInfo) int { return strings.Compare(a.Cluster, b.Cluster) })
	return clusters, err
}

// SaveCommandPrefix marks a stored cluster as synced through commandPrefix, which may be empty.
func (db *DB) SaveCommandPrefix(ctx context.Context, cluster string, commandPrefix []string) error {
	return db.write(ctx, func(tx *transaction) {
		tx.exec(`INSERT INTO cluster_sources (cluster, command_prefix) VALUES ($1, $2)
			ON CONFLICT (cluster) DO UPDATE SET command_prefix = $2`,
			cluster, strings.Join(commandPrefix, " "))
	})
}

// LoadClusterFiles returns the files of cluster, sorted by name.
func (db *DB) LoadClusterFiles(ctx context.Context, cluster string) ([]textfile.File, error) {
	files, err := queryRows(ctx, db, func(f *textfile.File) []column { return []column{&f.Name, &f.Text} },
		`SELECT name, content FROM cluster_files WHERE cluster = $1`, cluster)
	// ORDER BY would use PostgreSQL's locale, and the order of the files determines the order of their rules.
	slices.SortFunc(files, func(a, b textfile.File) int { return strings.Compare(a.Name, b.Name) })
	return files, err
}
