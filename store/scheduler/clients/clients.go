// Package clients implements scheduler.Client by executing a scheduler's read-only commands, locally or through a
// prefix such as `ssh login1`. Every argument is a constant or contains a validated job.ID, and none needs quoting,
// so a remote shell receives the same arguments as a local process.
package clients

import (
	"whybot/store/scheduler"
	"whybot/store/scheduler/slurm"
)

// constructors is keyed by the name of the scheduler.
var constructors = map[string]func(commandRunner) scheduler.Client{slurm.Name: newSlurmClient}

// New returns the client for schedulerName, or Slurm's if that is empty or has no client.
// commandPrefix precedes every command; if it is empty, commands run on this machine.
func New(schedulerName string, commandPrefix []string) scheduler.Client {
	newClient, found := constructors[schedulerName]
	if !found {
		newClient = newSlurmClient
	}
	return newClient(commandRunner{commandPrefix})
}
