// Package doctor checks an installation, and gives a remediation for each problem.
package doctor

import (
	"context"
	"fmt"
	"slices"
	"time"

	"whybot/bot"
	"whybot/bot/diagnosis"
	"whybot/bot/sites"
	"whybot/store/scheduler"
	"whybot/store/thread"
)

// Result is the outcome of one check.
type Result struct {
	// Remediation is empty if the check passed.
	Message, Remediation string
	// IsWarning means that the bot works despite the problem.
	IsWarning bool
}

// NewSuccess returns the result of a check that passed.
func NewSuccess(format string, args ...any) Result {
	return Result{Message: fmt.Sprintf(format, args...)}
}

// NewFailure returns a problem that prevents the bot from working.
func NewFailure(message, remediation string) Result {
	return Result{Message: message, Remediation: remediation}
}

// NewWarning returns a problem that does not prevent the bot from working.
func NewWarning(message, remediation string) Result { return Result{message, remediation, true} }

// CheckStore checks the store, and its rules and clusters. syncInterval is zero if periodic syncs are disabled.
func CheckStore(ctx context.Context, b *bot.Bot, syncInterval time.Duration) []Result {
	if err := b.DB.CheckIntegrity(ctx); err != nil {
		return []Result{NewFailure(err.Error(), "Stop the bot, and restore the latest backup into a new store.")}
	}
	if err := b.DB.CheckWritable(ctx); err != nil {
		return []Result{NewFailure(err.Error(),
			"Make sure that the store's disk has free space and is writable, and run this command as the server's user.")}
	}
	results := []Result{NewSuccess("The store %s is intact and writable.", b.DB)}
	if taskCount, _ := b.DB.CountTasks(ctx); taskCount > 0 {
		results = append(results, NewWarning(fmt.Sprintf("%d tasks are queued.", taskCount),
			"If this persists, start `whybot serve`, or read its log."))
	}
	loadErrors, err := b.Sites.ListLoadErrors(ctx)
	if err != nil {
		results = append(results, NewFailure(err.Error(), "Import or sync that cluster again, or remove it."))
	}
	for _, loadError := range loadErrors {
		results = append(results, NewFailure("A rule fails to load: "+loadError.Err.Error(),
			"Fix it with `whybot rules show` and `put`, or in its cluster's directory."))
	}
	if len(b.Authorizer.AdminIDs) == 0 {
		results = append(results, NewWarning("Nobody is an admin in chat.", "Set WHYBOT_ADMINS. `/whybot channel` shows your id."))
	}
	return append(results, checkClusters(ctx, b, syncInterval)...)
}

func checkClusters(ctx context.Context, b *bot.Bot, syncInterval time.Duration) (results []Result) {
	clusters, _ := b.DB.ListClusters(ctx)
	if len(clusters) == 0 {
		return []Result{NewWarning("No cluster is stored, so answers cannot use its limits or nodes.",
			"Run `whybot cluster sync NAME --via 'ssh LOGIN-NODE'`.")}
	}
	for _, info := range clusters {
		name, age := info.Cluster, time.Since(info.ImportedAt()).Round(time.Minute)
		var err error
		if info.IsSynced {
			var client scheduler.Client
			if client, _, err = b.Sites.NewClient(ctx, name); err == nil {
				_, err = client.FetchSnapshot(ctx)
			}
		}
		switch {
		case err != nil:
			results = append(results, NewFailure(fmt.Sprintf("%s cannot be synced, and its snapshot is %s old: %v", name, age, err),
				"Make that command work without a prompt for this user, or set another prefix with `whybot cluster sync "+name+" --via`."))
		case info.IsSynced && syncInterval > 0 && age > 3*syncInterval+time.Minute:
			results = append(results, NewWarning(fmt.Sprintf("%s can be synced, but the last sync was %s ago.", name, age),
				"Start `whybot serve`, which syncs it, or read its log."))
		case !info.IsSynced && age > diagnosis.StaleSnapshotAge:
			results = append(results, NewWarning(fmt.Sprintf("%s was imported %s ago, and is not synced.", name, age),
				"Run `whybot cluster sync "+name+" --via 'ssh LOGIN-NODE'`."))
		default:
			results = append(results, NewSuccess("The snapshot of %s is %s old.", name, age))
		}
	}
	return results
}

// CheckQueue checks that the tasks of platform make progress.
func CheckQueue(ctx context.Context, b *bot.Bot, platform string) Result {
	if err := b.DB.CheckQueue(ctx, platform, time.Now()); err != nil {
		return NewFailure(err.Error(), "Start `whybot serve`, or read its log.")
	}
	return NewSuccess("The queue is not stalled.")
}

// CheckStaffChannel checks that platform has a channel for alerts.
func CheckStaffChannel(ctx context.Context, b *bot.Bot, platform string) Result {
	if settings, _ := b.DB.LoadChannelSettings(ctx, thread.NewChannelKey(platform, "")); settings.StaffChannelID == "" {
		return NewWarning("No channel receives alerts about incidents and failing rules.",
			"Invite the bot to the staff channel, and write `/whybot channel staff` there.")
	}
	return NewSuccess("A staff channel is set.")
}

// Requirements describes the look-ups that the configuration needs a platform to permit.
type Requirements struct {
	// RoleIDs holds the ids of the users and groups that are admins or staff.
	RoleIDs []string
	// NeedsEmail means that a cluster maps chat users to logins by their e-mail address.
	NeedsEmail bool
}

// ListRequirements returns the requirements of b. It skips a cluster that cannot be loaded.
func ListRequirements(ctx context.Context, b *bot.Bot) Requirements {
	storedSites, _ := b.Sites.ListSites(ctx)
	return Requirements{
		RoleIDs:    slices.Concat(b.Authorizer.AdminIDs, b.Authorizer.StaffIDs),
		NeedsEmail: slices.ContainsFunc(storedSites, func(site *sites.Site) bool { return site.Cluster.Logins.EmailDomain != "" }),
	}
}
