// Package analytics computes statistics from the stored cases, and finds the errors that no rule explains.
package analytics

import (
	"context"
	"time"

	"whybot/bot/diagnosis"
	"whybot/bot/sites"
	"whybot/store/db"
	"whybot/store/thread"
)

// Store is the part of the database that a Service reads.
type Store interface {
	CountCasesByPeriod(ctx context.Context, since time.Time, period time.Duration) ([]db.CaseCount, error)
	CountCasesByRule(ctx context.Context, since time.Time) ([]db.CaseCount, error)
	ListUnexplainedCases(ctx context.Context) ([]thread.Case, error)
	LoadCase(ctx context.Context, id thread.MessageKey) (thread.Case, []thread.Paste, error)
}

// SiteLister provides the rules of all sites.
type SiteLister interface {
	ListSitesWithDefault(ctx context.Context) ([]*sites.Site, error)
}

// Diagnoser diagnoses a paste with the current rules.
type Diagnoser interface {
	Diagnose(ctx context.Context, query diagnosis.Query) (diagnosis.Diagnosis, error)
}

// Service queries the cases in a store.
type Service struct {
	store     Store
	sites     SiteLister
	diagnoser Diagnoser
}

// New returns a Service on store.
func New(store Store, sites SiteLister, diagnoser Diagnoser) *Service {
	return &Service{store: store, sites: sites, diagnoser: diagnoser}
}
