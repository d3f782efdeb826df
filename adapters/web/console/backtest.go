package console

import (
	"net/http"
	"time"

	"whybot/bot/editor"
)

const (
	backtestTimeout = 5 * time.Second
	maxChangeCount  = 50
)

type backtestView struct {
	Backtest editor.Backtest
	Shown    []editor.ChangedAnswer
}

func (c *console) showBacktest(rc *requestContext) error {
	p, err := c.validateForm(rc)
	if err != nil {
		return c.renderValidationError(rc, "Fix these errors before a backtest.", err)
	}
	result, err := c.editor.RunBacktest(rc.request.Context(), p, backtestTimeout, nil)
	if err != nil {
		return err
	}
	view := backtestView{result, result.Changed[:min(len(result.Changed), maxChangeCount)]}
	return c.templates.WriteResponse(rc.writer, http.StatusOK, "backtest", view)
}
