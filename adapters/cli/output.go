package cli

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"

	"github.com/charmbracelet/x/ansi"
	"golang.org/x/term"

	"whybot/bot/reply"
	"whybot/rules"
	"whybot/rules/markup"
)

func isTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }

func printReply(content *reply.Reply) {
	style := reply.PlainStyle
	if isTerminal(os.Stdout) && os.Getenv("NO_COLOR") == "" {
		style = newColorStyle()
	}
	fmt.Println(strings.Join(content.RenderParagraphs(style), "\n\n"))
}

var lineColors = map[string]ansi.Color{">": ansi.Yellow, "-": ansi.Red, "+": ansi.Green}

func newColorStyle() reply.Style {
	wrapWith := func(on, off ansi.Style) func(string) string {
		return func(text string) string { return on.String() + text + off.String() }
	}
	colorize := func(color ansi.Color) func(string) string {
		return wrapWith(ansi.Style{}.ForegroundColor(color), ansi.Style{}.ForegroundColor(nil))
	}
	style := reply.PlainStyle
	style.Strong = wrapWith(ansi.Style{}.Bold(), ansi.Style{}.Normal())
	style.Text = func(text markup.Text) string {
		return text.Render(func(plain string) string { return plain }, colorize(ansi.Cyan))
	}
	style.Block = func(kind, lines string) string {
		return reply.JoinFunc(strings.Split(reply.PlainStyle.Block(kind, lines), "\n"), "\n", func(line string) string {
			if color := lineColors[line[:min(1, len(line))]]; color != nil && kind != "table" {
				return colorize(color)(line)
			}
			return line
		})
	}
	return style
}

func printJSON[T any](value T) error {
	encoder := json.NewEncoder(os.Stdout)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

func printTable(rows [][]string) { fmt.Println(reply.FormatTable(rows)) }

func printWarnings(warnings []string) {
	for _, warning := range warnings {
		fmt.Fprintln(os.Stderr, "warning:", warning)
	}
}

// formatCount returns, for example, "1 node" or "2 nodes".
func formatCount(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

// findingJSON has a finding's texts as strings, with backticks around code.
type findingJSON struct {
	*rules.Finding
	Title   string   `json:"title"`
	Explain string   `json:"explain"`
	Fixes   []string `json:"fixes"`
}

func convertFindings(findings []*rules.Finding) []findingJSON {
	all := []findingJSON{}
	for _, f := range findings {
		fixes := []string{}
		for _, fix := range f.Fixes {
			fixes = append(fixes, fix.String())
		}
		all = append(all, findingJSON{f, f.Title.String(), f.Explain.String(), fixes})
	}
	return all
}
