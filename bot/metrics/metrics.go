// Package metrics exports the bot's Prometheus metrics.
package metrics

import (
	"context"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"whybot/bot/sites"
	"whybot/rules"
	"whybot/store/db"
)

// Store supplies the gauges that all replicas share.
type Store interface {
	CountTasks(ctx context.Context) (int, error)
	ListClusters(ctx context.Context) ([]db.ClusterInfo, error)
}

// RuleSource lists the stored rules that do not compile.
type RuleSource interface {
	ListLoadErrors(ctx context.Context) ([]rules.LoadError, error)
}

// Metrics is a prometheus.Collector. Its counters cover this process only.
type Metrics struct {
	Messages, Answers, Feedback, RuleErrors, Incidents *prometheus.CounterVec

	store Store
	rules RuleSource
}

// New returns metrics whose counters are zero.
func New(store Store, ruleSource RuleSource) *Metrics {
	newCounter := func(name, help string, labels ...string) *prometheus.CounterVec {
		return prometheus.NewCounterVec(prometheus.CounterOpts{Namespace: "whybot", Name: name, Help: help}, labels)
	}
	return &Metrics{
		Messages:   newCounter("messages_total", "Chat messages processed, by outcome.", "platform", "outcome"),
		Answers:    newCounter("answers_total", "Answers given in threads, by cause.", "cause"),
		Feedback:   newCounter("feedback_total", "Clicks on an answer's buttons.", "action"),
		RuleErrors: newCounter("rule_errors_total", "Rule evaluations that failed or exceeded their budget.", "rule"),
		Incidents:  newCounter("incidents_total", "Incidents that began.", "cluster"),
		store:      store,
		rules:      ruleSource,
	}
}

var (
	queueDepth        = prometheus.NewDesc("whybot_queue_depth", "Queued events and answers that are not finished.", nil, nil)
	loadErrorCount    = prometheus.NewDesc("whybot_rules_set_aside", "Stored rules that do not compile.", nil, nil)
	clusterErrorCount = prometheus.NewDesc("whybot_cluster_load_errors", "Stored clusters that fail to load.", nil, nil)
	syncAge           = prometheus.NewDesc("whybot_sync_age_seconds", "Time since a cluster's last sync or import.",
		[]string{"cluster"}, nil)
)

const collectTimeout = 5 * time.Second

// Describe implements prometheus.Collector. It sends no descriptor, which makes the collector unchecked.
func (*Metrics) Describe(chan<- *prometheus.Desc) {}

// Collect implements prometheus.Collector. It omits the gauges while the store is unavailable.
func (m *Metrics) Collect(out chan<- prometheus.Metric) {
	for _, counter := range []*prometheus.CounterVec{m.Messages, m.Answers, m.Feedback, m.RuleErrors, m.Incidents} {
		counter.Collect(out)
	}
	ctx, cancel := context.WithTimeout(context.Background(), collectTimeout)
	defer cancel()
	if taskCount, err := m.store.CountTasks(ctx); err == nil {
		out <- prometheus.MustNewConstMetric(queueDepth, prometheus.GaugeValue, float64(taskCount))
	}
	if loadErrors, err := m.rules.ListLoadErrors(ctx); !db.IsStoreError(err) {
		out <- prometheus.MustNewConstMetric(clusterErrorCount, prometheus.GaugeValue, float64(len(sites.ListClusterLoadErrors(err))))
		out <- prometheus.MustNewConstMetric(loadErrorCount, prometheus.GaugeValue, float64(len(loadErrors)))
	}
	imports, _ := m.store.ListClusters(ctx)
	for _, imported := range imports {
		out <- prometheus.MustNewConstMetric(syncAge, prometheus.GaugeValue, time.Since(imported.ImportedAt()).Seconds(), imported.Cluster)
	}
}
