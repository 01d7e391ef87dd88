package cost

import (
	"fmt"
	"slices"
	"strings"

	"claudemdfs/loader"
	"claudemdfs/views/audit"
	"claudemdfs/views/display"
)

// How much is shown to people. JSON has all of it.
const (
	maxStartFiles = 20
	maxGroups     = 8
	maxGroupFiles = 5
)

// Text returns the report as a table with bars, all on one scale.
func (r *Report) Text(t display.Terminal) string {
	adding := slices.DeleteFunc(slices.Clone(r.groups), func(g prompt) bool { return len(g.files) == 0 })
	shown := adding[:min(len(adding), maxGroups)]
	largest := r.start.bytes
	if len(shown) > 0 {
		largest = max(largest, shown[0].bytes)
	}
	c := newChart(t, r.loader, largest)
	if r.portable {
		c.sentence("This counts the project layer alone; --private adds your own files.")
	} else {
		c.sentence("This counts every layer, your own files included.")
	}
	c.sentence("Bytes are exact. Tokens (~) are an estimate, at 4 bytes each.")
	if note := audit.Unread(r.submodules, display.Line); note != "" {
		c.sentence(note)
	}

	c.header()
	c.total("At the start", 0, r.start.bytes)
	if rest := r.start.bytes - c.files(r.start.files, maxStartFiles); rest > 0 {
		c.part("(Claude Code's preamble)", rest)
	}
	for _, g := range shown {
		c.gap()
		c.total("On reading "+display.Count(len(g.paths), "file"), r.start.bytes, g.bytes)
		c.where(audit.Where(g.paths, r.paths, display.Line))
		c.files(g.files, maxGroupFiles)
	}

	c.gap()
	if rest := adding[len(shown):]; len(rest) > 0 {
		c.sentence(fmt.Sprintf("Not shown: %s of %s; --format json lists all.", display.Count(len(rest), "cheaper group"), display.Count(countPaths(rest), "file")))
	}
	c.sentence(fmt.Sprintf("A read adds instructions for %s of %s.", display.Number(countPaths(adding)), display.Count(len(r.paths), "file")))
	return c.out.String()
}

func countPaths(groups []prompt) int {
	n := 0
	for _, g := range groups {
		n += len(g.paths)
	}
	return n
}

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
	c.out.WriteString(display.Wrap(strings.Fields(s), "", c.terminal.Columns()))
}

func (c *chart) header() {
	fmt.Fprintf(&c.out, "\n%s\n", c.terminal.Paint(display.Dim, c.cells("", "bytes", "tokens")))
}

func (c *chart) where(phrases []string) {
	c.out.WriteString(display.List(phrases, "  ", c.terminal.Columns()))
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

// files writes the largest files, then the rest in one row, and returns their sum.
func (c *chart) files(files []*loader.File, limit int) int {
	files = slices.SortedStableFunc(slices.Values(files), func(a, b *loader.File) int { return audit.Share(b) - audit.Share(a) })
	if len(files) == limit+1 {
		limit++
	}
	sum, rest := 0, 0
	for i, f := range files {
		if sum += audit.Share(f); i < limit {
			c.part(display.Line(c.loader.Name(f.Path)), audit.Share(f))
		} else {
			rest += audit.Share(f)
		}
	}
	if rest > 0 {
		c.part("("+display.Count(len(files)-limit, "more file")+")", rest)
	}
	return sum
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
