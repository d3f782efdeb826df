package cli

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"

	"whybot/bot"
	"whybot/store/db"
)

type backupCommand struct {
	File string `arg:"" help:"The file to write. It must not exist." predictor:"file"`
}

func (c *backupCommand) Run(ctx context.Context, store *db.DB) error {
	// An interrupted backup must still remove its temporary file.
	if err := store.WriteBackup(cancelOnInterrupt(ctx), c.File); err != nil {
		return fmt.Errorf("backup failed: %w", err)
	}
	fmt.Printf("Copied %s to %s.\n", store, c.File)
	return nil
}

type restoreCommand struct {
	File    string `arg:"" help:"A backup file." predictor:"file"`
	Replace bool   `help:"Delete the store's content. Stop the bot first."`
}

// Run verifies the backup before it opens the store, because opening creates or migrates it.
func (c *restoreCommand) Run(ctx context.Context, openBot botOpener, log *slog.Logger) error {
	ctx = cancelOnInterrupt(ctx) // so that the temporary copy is removed
	backup, err := openBackupFile(ctx, c.File)
	if err != nil {
		return fmt.Errorf("nothing was restored from %s: %w", c.File, err)
	}
	defer backup.Close()
	_, loadErr := bot.New(backup.Store, log).Sites.ListSites(ctx)
	if loadErr != nil && c.Replace && !backup.HasChecksum {
		return fmt.Errorf("nothing was restored from %s: it has no checksum and may be damaged, so restore it into an empty store: %w",
			c.File, loadErr)
	}
	b, err := openBot(ctx)
	if err != nil {
		return err
	}
	switch err := b.DB.Restore(ctx, backup, c.Replace); {
	case errors.Is(err, db.ErrNotEmpty):
		return fmt.Errorf("%s is not empty; name another store, or add --replace to delete its content", b.DB)
	case err != nil:
		return fmt.Errorf("nothing was restored from %s: %w", c.File, err)
	}
	if loadErr != nil {
		printWarnings([]string{loadErr.Error()})
	}
	fmt.Printf("Restored %s into %s.\n", c.File, b.DB)
	return nil
}

func openBackupFile(ctx context.Context, path string) (*db.Backup, error) {
	if wal, err := os.Stat(path + "-wal"); err == nil && wal.Size() > 0 {
		return nil, fmt.Errorf("it is a store with its latest changes in %s-wal; make a backup of it, and restore that", path)
	}
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return nil, fmt.Errorf("%s is a directory; expected a backup file", path)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return db.OpenBackup(ctx, file)
}
