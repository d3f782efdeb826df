package lookup

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"whybot/bot/auth"
	"whybot/bot/diagnosis"
	"whybot/bot/reply"
	"whybot/rules"
	"whybot/rules/markup"
	"whybot/rules/preflight"
	"whybot/store/cluster"
	"whybot/store/job"
	"whybot/store/units"
)

// ErrSchedulerUnavailable accompanies a reply that is safe to show in chat. The error itself is for admins.
var ErrSchedulerUnavailable = errors.New("cannot query the scheduler")

// DescribeJob explains why a job is pending, or how it ended. The caller must show the reply only to query.Sender.
func (s *Service) DescribeJob(ctx context.Context, query Query) (r *reply.Reply, found bool, err error) {
	query.Sender.IsOnlyReader = true
	q, err := s.parseQuery(ctx, query)
	if err != nil {
		return nil, false, err
	}
	text := strings.Join(q.words, " ")
	id, isValid := job.ParseID(text)
	if !isValid {
		r = reply.NewTextReply("`%s` is not a job id; write one like `4212`, `4212_7` or `4212.0`", cmp.Or(text, query.Text))
		if q.hasSubject(text) {
			r.Body = markup.Format("For a node or a partition, use `%s`.", q.formatCommand(commandNode, text, nil))
		}
		return r, false, nil
	}
	site, r := q.selectSite(q.sites, commandJob, id.String())
	if site == nil {
		return r, false, nil
	}
	c := site.Cluster
	client, isSynced, err := s.sites.NewClient(ctx, c.Name)
	if err != nil {
		return nil, false, err
	}
	if !isSynced && !query.Sender.IsStaff {
		return reply.NewTextReply("I cannot look up jobs on %s until an admin has run `whybot cluster sync`", c.Title), false, nil
	}
	records, err := client.FetchJob(ctx, id)
	if err != nil {
		return reply.NewTextReply("The scheduler of %s is not responding; try again later", c.Title), false,
			fmt.Errorf("%w of %s: %w", ErrSchedulerUnavailable, c.Name, err)
	}
	if c, records, err = s.restrictJob(ctx, c, records, query.Sender); err != nil {
		return nil, false, err
	}
	if len(records) == 0 {
		return buildUnknownJobReply(c, id), false, nil
	}
	return buildJobReply(site.Rules, c, records), true, nil
}

// restrictJob returns the records of one job that sender may see, and the view in which to explain them.
// The job's owner also sees its partitions. An error does not depend on whether the job exists.
func (s *Service) restrictJob(ctx context.Context, view *cluster.Cluster, records []*job.Record, sender auth.Sender,
) (*cluster.Cluster, []*job.Record, error) {
	if !view.Privacy().EndedJobs && !view.HasPrivateData() {
		return view, records, nil
	}
	if login := s.authorizer.ResolveLogin(ctx, view, sender); len(records) > 0 && login != "" && login == records[0].User {
		partitionNames := strings.Split(selectRepresentativeRecord(records).Partition, ",")
		return view.NewView(view.Audience(), partitionNames...), records, nil
	}
	if isStaff, err := s.authorizer.HasRole(ctx, sender, auth.RoleStaff); err != nil || isStaff {
		return view, records, err
	}
	return view, filterPublicRecords(view, records), nil
}

// filterPublicRecords returns copies of the records that every user may see, without the names that view omits.
func filterPublicRecords(view *cluster.Cluster, records []*job.Record) []*job.Record {
	privacy := view.Privacy()
	isOmitted := func(name string) bool {
		return view.FindPartition(name) == nil && view.Source().FindPartition(name) != nil
	}
	var visibleRecords []*job.Record
	for _, original := range records {
		if privacy.Jobs || privacy.EndedJobs && original.State != job.StatePending && original.State != job.StateRunning {
			continue
		}
		record := *original
		if slices.ContainsFunc(strings.Split(record.Partition, ","), isOmitted) {
			record.Partition, record.QOS, record.RequiredNodes = "", "", nil
		}
		if privacy.Accounts {
			record.Account = ""
		}
		visibleRecords = append(visibleRecords, &record)
	}
	return visibleRecords
}

// buildUnknownJobReply is also the reply for a private job, so that it does not reveal whether the job exists.
func buildUnknownJobReply(c *cluster.Cluster, id job.ID) *reply.Reply {
	r := reply.NewTextReply("I cannot find a job `%s` on %s that you may see", id.String(), c.Title)
	const readers = " only to staff and to their owner, if the site maps chat users to logins."
	if privacy := c.Privacy(); privacy.Jobs {
		r.Body = markup.Format("Jobs are private here. They are shown" + readers)
	} else if privacy.EndedJobs {
		r.Body = markup.Format("Jobs that have ended are private here. They are shown" + readers)
	}
	return r
}

// selectRepresentativeRecord returns the first failed record of an array or a heterogeneous job, or else the first in the order of
// statesByPriority. Among pending records it prefers one whose reason is not an ordinary wait.
func selectRepresentativeRecord(records []*job.Record) *job.Record {
	return slices.MinFunc(records, func(a, b *job.Record) int {
		statesByPriority := []job.State{job.StateCancelled, job.StatePending, job.StateRunning, job.StateCompleted}
		ordinaryReasons := []string{"BeginTime", "Resources", "Priority", "None"}
		return cmp.Or(slices.Index(statesByPriority, a.State)-slices.Index(statesByPriority, b.State),
			slices.Index(ordinaryReasons, a.Reason)-slices.Index(ordinaryReasons, b.Reason))
	})
}

func buildJobReply(ruleSet *rules.Set, c *cluster.Cluster, records []*job.Record) *reply.Reply {
	input := rules.NewRecordInput(selectRepresentativeRecord(records), c, time.Now())
	record, d := input.Record, ruleSet.Diagnose(input)
	r := &reply.Reply{Title: markup.Format("Job %s is %s", record.ID, formatState(record.State))}
	if d.IsConfident() {
		r = diagnosis.BuildFindingReply(d.Findings[0])
	}
	r.AddFact("Job", record.ID+" on "+c.Title)
	r.AddFact("State", formatState(record.State))
	if record.State == job.StatePending {
		r.AddFact("Reason", record.Reason)
		r.AddFact("Limit", formatExceededLimit(c, record))
	}
	r.AddFact("Requested", record.Partition, formatAmount(cluster.Nodes, record.Nodes), formatAmount(cluster.CPUs, record.CPUs),
		formatAmount(cluster.GPUs, record.GPUs), formatAmount(cluster.Memory, record.Memory), formatAmount(cluster.Time, record.Time))
	r.AddFact("Elapsed time", formatElapsedTime(record.ElapsedText))
	r.AddFact("Peak memory of one task", formatAmount(cluster.Memory, record.PeakMemory))
	if record.ExitCode+record.Signal > 0 {
		r.AddFact("Exit code", fmt.Sprintf("%d:%d", record.ExitCode, record.Signal))
	}
	if record.RequeueCount > 0 {
		r.AddFact("Times requeued", strconv.Itoa(record.RequeueCount))
	}
	if record.IsComponent() && len(records) > 1 {
		r.AddFact("Components", describeComponents(records)...)
	} else if len(records) > 1 || record.TaskCount > 1 {
		r.AddFact("Array", countStates(records)...)
	}
	return r
}

func describeComponents(records []*job.Record) (descriptions []string) {
	for _, record := range slices.SortedFunc(slices.Values(records), func(a, b *job.Record) int { return strings.Compare(a.ID, b.ID) }) {
		description := record.ID + " " + formatState(record.State)
		if record.State == job.StatePending && record.Reason != "" {
			description += " (" + record.Reason + ")"
		}
		descriptions = append(descriptions, description)
	}
	return descriptions
}

func formatState(state string) string {
	return strings.ToLower(strings.NewReplacer("_", " ", "+", ", ").Replace(state))
}

// formatAmount returns amount in readable units, or "" if it is zero.
func formatAmount(resource cluster.Resource, amount int) string {
	if amount == 0 {
		return ""
	}
	return units.FormatReadableAmount(resource, amount)
}

// formatElapsedTime converts text from [days-][hours:]minutes:seconds to readable units. It returns other text unchanged.
func formatElapsedTime(text string) string {
	fieldUnits := []time.Duration{24 * time.Hour, time.Hour, time.Minute, time.Second}
	fields := strings.FieldsFunc(text, func(r rune) bool { return r == '-' || r == ':' })
	if len(fields) < 2 || len(fields) > len(fieldUnits) {
		return text
	}
	var elapsed time.Duration
	for i, unit := range fieldUnits[len(fieldUnits)-len(fields):] {
		count, err := strconv.Atoi(fields[i])
		if err != nil {
			return text
		}
		elapsed += time.Duration(count) * unit
	}
	return units.FormatReadableDuration(elapsed)
}

func countStates(records []*job.Record) []string {
	counts, qualifiers := map[string]int{}, map[string]string{}
	for _, record := range records {
		state := formatState(record.State)
		if counts[state] += record.TaskCount; record.IsTaskCountPartial {
			qualifiers[state] = "at least "
		}
	}
	var descriptions []string
	for _, state := range slices.Sorted(maps.Keys(counts)) {
		descriptions = append(descriptions, qualifiers[state]+strconv.Itoa(counts[state])+" "+state)
	}
	return descriptions
}

// formatExceededLimit returns the limit that the pending reason of record names, or "" if that is unknown or private.
func formatExceededLimit(c *cluster.Cluster, record *job.Record) string {
	blockingLimit, isAssociationLimit := record.BlockingLimit, strings.HasPrefix(record.Reason, "Assoc")
	request := &job.Request{Partitions: strings.Split(record.Partition, ","), QOS: record.QOS, Account: record.Account}
	// The limit of a partition's QOS follows the partition's own, and has the same owner.
	limits := preflight.ListLimits(c, request, record.User)
	if !strings.HasPrefix(record.Reason, "Partition") {
		slices.Reverse(limits)
	}
	for _, limit := range limits {
		if limit.Resource == blockingLimit.Resource && limit.Scope == blockingLimit.Scope &&
			(limit.Kind == preflight.KindUnderMinimum) == blockingLimit.IsMinimum && (limit.Owner == preflight.OwnerAccount) == isAssociationLimit {
			return fmt.Sprintf("%s %s: %s", limit.Owner, limit.Name, formatLimit(limit, units.FormatReadableAmount))
		}
	}
	return ""
}
