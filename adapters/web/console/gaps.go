package console

import "net/http"

const maxGapCount = 50

func (c *console) listGaps(rc *requestContext) error {
	gaps, err := c.analytics.ListGaps(rc.request.Context(), maxGapCount)
	if err != nil {
		return err
	}
	return c.renderPage(rc, http.StatusOK, "Gaps", "gaps.html", gaps)
}
