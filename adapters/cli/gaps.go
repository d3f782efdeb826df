package cli

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"time"

	"whybot/bot"
)

type gapsCommand struct {
	Draft int `help:"Print a draft of the rule for the gap with this number." placeholder:"N"`
	Limit int `help:"How many to list." default:"20"`
}

func (c *gapsCommand) Run(ctx context.Context, b *bot.Bot) error {
	if c.Limit < 1 {
		return errors.New("--limit must be 1 or more")
	}
	gaps, err := b.Analytics.ListGaps(ctx, max(c.Limit, c.Draft))
	switch {
	case err != nil:
		return err
	case c.Draft < 0 || c.Draft > len(gaps):
		return fmt.Errorf("there is no gap %d", c.Draft)
	case c.Draft > 0:
		draft, err := b.Editor.DraftFromGap(ctx, gaps[c.Draft-1].LatestCase.ID)
		fmt.Print(draft.YAML)
		return err
	case len(gaps) == 0:
		fmt.Println("No failure that was pasted in a public channel went unexplained.")
		return nil
	}
	rows := [][]string{{"N", "PASTES", "NOT IT", "LAST", "ERROR"}}
	for i, gap := range gaps {
		rows = append(rows, []string{strconv.Itoa(i + 1), strconv.Itoa(gap.Count), strconv.Itoa(gap.RejectedCount),
			gap.LatestCase.OpenedAt.Format(time.DateOnly), gap.ErrorSignature})
	}
	printTable(rows)
	return nil
}
