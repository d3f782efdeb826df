package sites

import (
	"context"

	"whybot/store/scheduler"
	"whybot/store/scheduler/clients"
)

// NewClient returns the scheduler client of the cluster called name. If synced is false, the cluster has no stored
// command prefix, and the client runs its commands on this machine.
func (s *Sites) NewClient(ctx context.Context, name string) (client scheduler.Client, synced bool, err error) {
	commandPrefix, synced, err := s.LoadCommandPrefix(ctx, name)
	if err != nil {
		return nil, false, err
	}
	return s.newClientWithPrefix(ctx, name, commandPrefix), synced, nil
}

// newClientWithPrefix uses the default scheduler if the cluster is new or fails to load, so that a sync can create or repair it.
func (s *Sites) newClientWithPrefix(ctx context.Context, name string, commandPrefix []string) scheduler.Client {
	schedulerName := ""
	if site, err := s.FindSite(ctx, name); err == nil {
		schedulerName = site.Cluster.Scheduler
	}
	return clients.New(schedulerName, commandPrefix)
}
