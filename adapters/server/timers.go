package server

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"whybot/bot"
	"whybot/bot/sites"
	"whybot/store/db"
)

const (
	// maxExpiryInterval is the longest time for which expired rows stay in the store.
	maxExpiryInterval = 10 * time.Minute
	// pollsPerInterval is how often, per interval, each replica checks whether a timer is due.
	pollsPerInterval = 10
)

// timer is periodic work. Among the replicas on one store, one runs it per interval.
type timer struct {
	// name is part of a stored checkpoint's name.
	name string
	// interval is zero for a disabled timer.
	interval time.Duration
	action   func(ctx context.Context) error
}

// runTimers deletes expired rows and syncs the clusters, until ctx ends.
func runTimers(ctx context.Context, b *bot.Bot, settings Settings) {
	retention := time.Duration(settings.Retention)
	deleteExpired := func(ctx context.Context) error { return b.DB.DeleteExpired(ctx, time.Now(), retention) }
	syncClusters := func(ctx context.Context) error {
		return b.Sites.SyncAll(ctx, func(name string, site *sites.Site, err error) {
			if err != nil && ctx.Err() == nil {
				b.Log.Error("cannot sync a cluster; keeping its last snapshot", "cluster", name, "error", err)
			} else if err == nil && len(site.Cluster.SkippedRecords) > 0 {
				b.Log.Warn("skipped records in a sync", "cluster", name, "warnings", site.Cluster.ListSkippedRecords())
			}
		})
	}
	var goroutines sync.WaitGroup
	for _, t := range []timer{
		{"expire", min(retention, maxExpiryInterval), deleteExpired},
		{"sync", time.Duration(settings.SyncInterval), syncClusters},
	} {
		goroutines.Go(func() { t.run(ctx, b.DB, b.Log) })
	}
	goroutines.Wait()
}

func (t timer) run(ctx context.Context, store *db.DB, log *slog.Logger) {
	for t.interval > 0 && ctx.Err() == nil {
		isDue, err := store.TryAcquireTimer(ctx, "timer/"+t.name, time.Now(), t.interval)
		if isDue {
			err = t.action(ctx)
		}
		if err != nil && ctx.Err() == nil {
			log.Error("a timer failed", "timer", t.name, "error", err)
		}
		select {
		case <-ctx.Done():
		case <-time.After(t.interval / pollsPerInterval):
		}
	}
}
