// Package scheduler defines the two interfaces between whybot and a batch scheduler: Client queries a running
// scheduler, and Dialect parses and formats its script directives.
//
// The subpackages slurm, pbs, sge and lsf each hold one Dialect, and dialects lists them. The subpackage clients holds the
// implementations of Client. It is the only one that executes commands, so rules may not import it.
package scheduler

import (
	"context"

	"whybot/internal/textfile"
	"whybot/store/job"
)

// Client queries the scheduler of one cluster. Its methods are read-only and safe for concurrent use.
type Client interface {
	// FetchSnapshot returns the files that describe the cluster, in a format that package clusterdir parses.
	// It returns all of them or an error.
	FetchSnapshot(ctx context.Context) ([]textfile.File, error)
	// FetchModules returns the list of environment modules. Its Text is empty if the list is unavailable.
	FetchModules(ctx context.Context) textfile.File
	// FetchJob returns the record of id, or one record per task or range of tasks if id is an array.
	// It returns no records for an unknown id, and an error only if a query failed and no other query found the job.
	FetchJob(ctx context.Context, id job.ID) ([]*job.Record, error)
}
