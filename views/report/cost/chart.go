package cost

import (
	"fmt"
	"slices"
	"strings"

	"claudemdfs/loader"
	"claudemdfs/views/display"
	"claudemdfs/views/report/audit"
)

// chart writes rows of a label, two figures and a bar.
type chart struct {
	out      strings.Builder
	terminal display.Terminal
	loader   *loader.Loader
	largest  int // The bytes of a full bar.

	label, figure, bar int // Widths. A narrow terminal has no room for bars.
}

func newChart(t display.Terminal, l *loader.Loader, largest int) *chart {
	c := &chart{terminal: t, loader: l, largest: max(largest, 1), figure: max(len(display.Number(largest)), len("tokens")) + 2}
	room := t.Columns() - 2*c.figure
	c.label = max(room*3/5, min(room, 24))
	c.bar = max(room-c.label-2, 0)
	return c
}

func (c *chart) gap() { c.out.WriteString("\n") }

func (c *chart) sentence(s string) {
	c.out.WriteString(c.terminal.Paragraph(s))
}

func (c *chart) header() {
	fmt.Fprintf(&c.out, "\n%s\n", c.terminal.Paint(display.Dim, c.cells("", "bytes", "tokens")))
}

// total writes a whole prompt. The part of its bar that is the start is shaded.
func (c *chart) total(label string, start, bytes int) {
	shaded := 0
	if start > 0 {
		shaded = min(c.length(start), max(c.length(bytes)-1, 0))
	}
	c.row(c.terminal.Paint(display.Bold, c.figures(label, bytes)), shaded, c.length(bytes)-shaded)
}

func (c *chart) part(label string, bytes int) {
	const indent = "    "
	c.row(c.figures(indent+display.Elide(label, c.label-len(indent)), bytes), 0, c.length(bytes))
}

// files writes the largest files, then the rest in one row.
func (c *chart) files(files []*loader.File, limit int) {
	files = slices.SortedStableFunc(slices.Values(files), func(a, b *loader.File) int { return audit.Share(b) - audit.Share(a) })
	if len(files) <= limit+1 { // One more file takes no more room than its count.
		limit = len(files)
	}
	for _, f := range files[:limit] {
		c.part(display.Line(c.loader.Name(f.Path)), audit.Share(f))
	}
	if rest := files[limit:]; len(rest) > 0 {
		c.part("("+display.Count(len(rest), "more file")+")", shareOf(rest))
	}
}

func (c *chart) row(cells string, shaded, solid int) {
	c.out.WriteString(cells)
	if shaded+solid > 0 {
		c.out.WriteString("  " + strings.Repeat("░", shaded) + c.terminal.Paint(display.Cyan, strings.Repeat("█", solid)))
	}
	c.gap()
}

func (c *chart) figures(label string, bytes int) string {
	return c.cells(label, display.Number(bytes), "~"+display.Number(display.Tokens(bytes)))
}

func (c *chart) cells(label, bytes, tokens string) string {
	return fmt.Sprintf("%s%*s%*s", display.Pad(display.Elide(label, c.label), c.label), c.figure, bytes, c.figure, tokens)
}

// length rounds up, so that whatever costs anything has a bar.
func (c *chart) length(bytes int) int { return min((bytes*c.bar+c.largest-1)/c.largest, c.bar) }
