package cli

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"net"
	"os"
	"path/filepath"

	"github.com/pkg/browser"
	"golang.org/x/sync/errgroup"

	"whybot/adapters/server"
	"whybot/adapters/web/demo"
	"whybot/bot"
	"whybot/store/db"
)

type demoCommand struct {
	Listen  string `help:"The listen address. Port 0 selects a free port." default:"127.0.0.1:0"`
	Browser bool   `help:"Open the page in a browser." default:"true" negatable:""`
}

func (c *demoCommand) Run(ctx context.Context, log *slog.Logger) error {
	ctx = cancelOnInterrupt(ctx)
	tempDirectory, err := os.MkdirTemp("", "whybot-demo-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(tempDirectory)
	store, err := db.Open(ctx, filepath.Join(tempDirectory, "demo.db"))
	if err != nil {
		return err
	}
	defer store.Close()

	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", c.Listen)
	if err != nil {
		return err
	}
	defer listener.Close()
	b := bot.New(store, log)
	b.PublicURL = "http://" + listener.Addr().String()
	d, err := demo.New(ctx, b)
	if err != nil {
		return err
	}
	fmt.Printf("The demo is at %s (Ctrl-C stops it).\n", b.PublicURL)
	if c.Browser && isTerminal(os.Stdout) && os.Getenv("SSH_CONNECTION") == "" {
		browser.Stdout, browser.Stderr = io.Discard, io.Discard
		go browser.OpenURL(b.PublicURL) //nolint:errcheck // the address is printed
	}
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error { d.Run(ctx); return nil })
	group.Go(func() error { return server.ServeHTTP(ctx, listener, d.Handler()) })
	return group.Wait()
}
