package console

import (
	"fmt"
	"html/template"
	"regexp"
	"slices"
	"strconv"
	"time"

	"whybot/rules/markup"
)

var placeholderPattern = regexp.MustCompile(`\{\{.*?\}\}`)

// templateFuncs are the functions that the templates call.
var templateFuncs = template.FuncMap{
	"formatDay":     func(t time.Time) string { return t.UTC().Format("2 Jan") },
	"formatTime":    func(t time.Time) string { return t.UTC().Format("2 Jan 2006, 15:04 MST") },
	"formatNumber":  formatNumber,
	"formatCount":   formatCount,
	"ratio":         func(part, total int) float64 { return float64(part) / float64(max(total, 1)) },
	"formatPercent": func(ratio float64) string { return fmt.Sprintf("%.0f%%", 100*ratio) },
	"contains":      slices.Contains[[]string],
	"elidePlaceholders": func(title string) markup.Text {
		return markup.Interpolate([]string{placeholderPattern.ReplaceAllString(title, "…")}, nil)
	},
}

func formatNumber(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%s,%03d", formatNumber(n/1000), n%1000)
}

func formatCount(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return formatNumber(n) + " " + noun
}
