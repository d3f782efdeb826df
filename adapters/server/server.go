// Package server is the composition root of `whybot serve`: the chat adapters, the console, the probes and the timers.
package server

import (
	"context"
	"net"
	"net/http"
	"os"
	"runtime/debug"

	"golang.org/x/sync/errgroup"

	"whybot/adapters/web/console"
	"whybot/bot"
)

const (
	// maxRequestSize exceeds the largest message that either platform delivers.
	maxRequestSize = 1 << 20
	// defaultMemoryLimit makes the garbage collector free large uploads before they accumulate. GOMEMLIMIT overrides it.
	defaultMemoryLimit = 800 << 20
)

// Run serves b until ctx ends, and then shuts down gracefully. version is only logged.
func Run(ctx context.Context, b *bot.Bot, settings Settings, version string) error {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", settings.Address.Listen)
	if err != nil {
		return err
	}
	defer listener.Close()
	settings.Address.Listen = listener.Addr().String()
	adapters, err := ConfigureBot(b, settings)
	if err != nil {
		return err
	}
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(defaultMemoryLimit)
	}
	group, ctx := errgroup.WithContext(ctx)
	b.Log.Info("listening", "address", settings.Address.Listen, "version", version, "store", b.DB.String())
	if len(adapters) == 0 {
		b.Log.Warn("neither Slack nor Mattermost is configured, so the bot receives no messages; see whybot serve --help")
	}
	preloadSites(ctx, b)

	mux := http.NewServeMux()
	registerProbes(ctx, mux, b, adapters)
	mux.Handle(console.Root, console.New(b))
	for _, adapter := range adapters {
		adapter.RegisterRoutes(mux)
		group.Go(func() error { return adapter.Run(ctx) })
	}
	group.Go(func() error { runTimers(ctx, b, settings); return nil })
	group.Go(func() error { return ServeHTTP(ctx, listener, http.MaxBytesHandler(mux, maxRequestSize)) })
	return group.Wait()
}

// preloadSites loads the clusters and rules before the first message needs them, and logs those that fail to load.
func preloadSites(ctx context.Context, b *bot.Bot) {
	loadErrors, err := b.Sites.ListLoadErrors(ctx)
	if err != nil {
		b.Log.Error("cannot load the clusters", "error", err)
	}
	for _, loadError := range loadErrors {
		b.Log.Error("cannot load a rule; skipping it", "error", loadError.Err)
	}
}
