package server

import (
	"context"
	"fmt"
	"net/http"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"whybot/bot"
)

// registerProbes adds /metrics, /healthz and /readyz. The server is not ready once serverCtx has ended.
func registerProbes(serverCtx context.Context, mux *http.ServeMux, b *bot.Bot, adapters []ChatAdapter) {
	readiness := newReadinessChecker(serverCtx, b, adapters)
	registry := prometheus.NewRegistry()
	registry.MustRegister(
		b.Metrics, collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}),
		prometheus.NewGaugeFunc(prometheus.GaugeOpts{Name: "whybot_ready", Help: "1 if /readyz succeeds, and otherwise 0."}, func() float64 {
			if readiness.check() != nil {
				return 0
			}
			return 1
		}),
	)
	mux.Handle("GET /metrics", promhttp.HandlerFor(registry, promhttp.HandlerOpts{}))
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprintln(w, "ok") })
	mux.HandleFunc("GET /readyz", func(w http.ResponseWriter, _ *http.Request) {
		if err := readiness.check(); err != nil {
			http.Error(w, err.Error(), http.StatusServiceUnavailable)
			return
		}
		fmt.Fprintln(w, "ok")
	})
}
