// Package diagnosis selects the cluster for a paste, runs its rules, and builds the reply from the findings.
package diagnosis

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"whybot/bot/auth"
	"whybot/bot/redact"
	"whybot/bot/sites"
	"whybot/internal/textfile"
	"whybot/rules"
	"whybot/rules/paste"
	"whybot/rules/scan"
	"whybot/rules/script"
	"whybot/store/cluster"
)

// Query is the input of one diagnosis.
type Query struct {
	// Files are diagnosed together. A message's own text has an empty name.
	Files []textfile.File
	// Cluster is empty to infer the cluster from Files.
	Cluster string
	Sender  auth.Sender
	// Redactor holds the secrets of related texts, and learns those of Files. It may be nil.
	Redactor *redact.Redactor
}

// SiteResolver selects the site for a paste.
type SiteResolver interface {
	ResolveSite(ctx context.Context, name string, p *paste.Paste) (site *sites.Site, candidates []*sites.Site, err error)
}

// LoginResolver maps a sender to a user name on a cluster, and to the audience of the reply.
type LoginResolver interface {
	ResolveLogin(ctx context.Context, c *cluster.Cluster, sender auth.Sender) string
	ResolveAudience(ctx context.Context, c *cluster.Cluster, sender auth.Sender) cluster.Audience
}

// Diagnoser runs diagnoses. It is safe for concurrent use.
type Diagnoser struct {
	sites      SiteResolver
	logins     LoginResolver
	ruleErrors *prometheus.CounterVec
	log        *slog.Logger
}

// NewDiagnoser returns a Diagnoser that counts failed rules in ruleErrors.
func NewDiagnoser(siteResolver SiteResolver, logins LoginResolver, ruleErrors *prometheus.CounterVec, log *slog.Logger) *Diagnoser {
	return &Diagnoser{siteResolver, logins, ruleErrors, log}
}

// Diagnose runs the rules of the query's cluster. The result contains no secret of query.Files.
func (d *Diagnoser) Diagnose(ctx context.Context, query Query) (Diagnosis, error) {
	return d.redactAndRunRules(ctx, query, paste.Parse)
}

// CheckScript diagnoses file as a batch script, byte for byte, as sbatch reads it.
func (d *Diagnoser) CheckScript(ctx context.Context, file textfile.File, clusterName string, sender auth.Sender) (Diagnosis, error) {
	query := Query{Files: []textfile.File{file}, Cluster: clusterName, Sender: sender}
	return d.redactAndRunRules(ctx, query, func(files ...textfile.File) *paste.Paste {
		return paste.FromScript(files[0].Name, script.ParseFile(files[0].Text))
	})
}

// redactAndRunRules redacts small files before the rules run, and what the rules took from large ones afterwards.
func (d *Diagnoser) redactAndRunRules(ctx context.Context, query Query, parse func(...textfile.File) *paste.Paste) (Diagnosis, error) {
	redactor := cmp.Or(query.Redactor, new(redact.Redactor))
	files, unredacted := redactor.RedactFiles(query.Files, maxRedactedSize)
	result, err := d.runRules(ctx, parse(files...), query)
	if err != nil {
		return result, err
	}
	if len(unredacted) > 0 {
		for _, i := range unredacted {
			learnContext(redactor, files[i].Text, result.computeHeadSize(), result.listFileQuotes(files[i].Name), &result.Result)
		}
		result.redactResult(redactor)
	}
	for _, file := range files {
		if file.Text = result.extractExcerpt(file); len(unredacted) > 0 {
			file.Text = redactor.RedactTruncated(file.Text)
		}
		file.Text = scan.StripEscapes(file.Text)
		result.excerpts = append(result.excerpts, file)
	}
	return result, nil
}

func (d *Diagnoser) runRules(ctx context.Context, p *paste.Paste, query Query) (Diagnosis, error) {
	site, candidates, err := d.sites.ResolveSite(ctx, query.Cluster, p)
	clusterError, isClusterError := errors.AsType[*sites.ClusterLoadError](err)
	if err != nil && !isClusterError {
		return Diagnosis{}, err
	}
	input := d.BuildInput(ctx, site.Cluster, p, query.Sender)
	result := site.Rules.Diagnose(input)
	for _, ruleError := range result.RuleErrors {
		d.log.Warn("a rule failed", "error", ruleError)
		d.ruleErrors.WithLabelValues(ruleError.RuleID).Inc()
	}
	unreadParts := listUnreadParts(p, result)
	result.Verdict.Unchecked = append(result.Verdict.Unchecked, unreadParts...)
	return Diagnosis{
		Result: result, Script: p.Script, Cluster: input.Cluster, CandidateSites: candidates, ClusterError: clusterError,
		mayReportFailure: p.MayReportFailure(site.Cluster.Name, site.Cluster.Title), hasUnreadParts: len(unreadParts) > 0,
		now: input.Now, snapshotAge: input.Now.Sub(site.ImportedAt),
	}, nil
}

// BuildInput returns the input of the rules for p, with the view of c for those who read the reply to sender.
func (d *Diagnoser) BuildInput(ctx context.Context, c *cluster.Cluster, p *paste.Paste, sender auth.Sender) rules.Input {
	input := rules.Input{Paste: p, Cluster: newView(c, d.logins.ResolveAudience(ctx, c, sender), p), Now: time.Now()}
	if p.Script.IsJob() {
		input.User = d.logins.ResolveLogin(ctx, c, sender)
	}
	return input
}

// newView returns the view of c for audience, including the partitions that p requests.
func newView(c *cluster.Cluster, audience cluster.Audience, p *paste.Paste) *cluster.Cluster {
	return c.NewView(audience, p.Script.BuildRequest(c.Scheduler).Partitions...)
}
