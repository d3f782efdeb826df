// Package lookup answers questions about nodes, limits and jobs, for chat and the command line.
//
// Each Describe method returns a reply, and whether it found its subject. If it did not, the reply says why.
// A reply shows only what its audience may see in Slurm; see cluster.NewView.
package lookup

import (
	"context"
	"time"

	"whybot/bot/auth"
	"whybot/bot/sites"
	"whybot/rules/markup"
	"whybot/store/thread"
)

// ReportStore reads the failures that users have reported.
type ReportStore interface {
	ListReports(ctx context.Context, cluster, subject string, since time.Time) ([]thread.Report, error)
}

// Service answers look-ups.
type Service struct {
	sites      *sites.Sites
	reports    ReportStore
	authorizer *auth.Authorizer
}

// New returns a Service for the clusters in storedSites.
func New(storedSites *sites.Sites, reports ReportStore, authorizer *auth.Authorizer) *Service {
	return &Service{storedSites, reports, authorizer}
}

// IsCluster reports whether name is the name or the title of a stored cluster.
func (s *Service) IsCluster(ctx context.Context, name string) bool {
	_, err := s.sites.FindSiteByNameOrTitle(ctx, name)
	return err == nil
}

func formatSnapshotTime(site *sites.Site) markup.Text {
	return markup.Format("Last updated %s.", site.ImportedAt.In(site.Cluster.TimeZone).Format("2006-01-02 15:04 MST"))
}
