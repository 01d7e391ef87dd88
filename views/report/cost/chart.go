package cost

import (
	"fmt"
	"strings"

	"claudemdfs/views/display"
)

// The widths of a chart's columns.
const (
	minLabelWidth = 38
	minBarWidth   = 8
	maxBarWidth   = 60
)

// A chart is rows of a label, two figures and a bar, with lines of text between them.
type chart struct {
	terminal display.Terminal
	rows     []row
	paths    []string // Every path that a label could be mistaken for.
}

// A row is one size, or else a text that is already laid out.
type row struct {
	text string

	indent int
	label  string
	kind   rowKind
	bytes  int
	shaded int // The part of bytes that is the start prompt.
}

type rowKind uint8

const (
	textRow     rowKind = iota
	headerRow           // The names of the columns.
	totalRow            // A whole prompt.
	pathRow             // A file in it.
	partRow             // Any other part of it.
	estimateRow         // Something outside it, whose size is approximate.
)

func (c *chart) add(r row)         { c.rows = append(c.rows, r) }
func (c *chart) gap()              { c.add(row{text: "\n"}) }
func (c *chart) sentence(s string) { c.add(row{text: c.terminal.Paragraph(s)}) }

// layout is the scale of a chart, and the widths of its columns.
type layout struct {
	largest            int // The bytes of a full bar.
	label, figure, bar int
}

// layOut gives the paths as much of the terminal as they need, and the bars the rest. Other
// labels, such as headings, also get what the longest bar leaves.
func (c *chart) layOut() layout {
	l := layout{largest: 1, label: minLabelWidth}
	longest := 0
	for _, r := range c.rows {
		l.largest, longest = max(l.largest, r.bytes), max(longest, r.indent+display.Width(r.label))
		if r.kind == pathRow {
			l.label = max(l.label, r.indent+display.Width(r.label))
		}
	}
	l.figure = max(len("~"+display.Number(l.largest)), len("tokens")) + 2
	room := c.terminal.TableColumns() - 2*l.figure
	l.label = max(l.label, min(longest, room-maxBarWidth-2))
	l.label = min(l.label, max(room-minBarWidth-2, min(room, 24), 8))
	l.bar = min(max(room-l.label-2, 0), maxBarWidth)
	return l
}

// barLength rounds up, so that whatever costs anything has a bar.
func (l layout) barLength(bytes int) int { return (bytes*l.bar + l.largest - 1) / l.largest }

func (c *chart) String() string {
	l := c.layOut()
	var out strings.Builder
	for _, r := range c.rows {
		switch r.kind {
		case textRow:
			out.WriteString(r.text)
		case headerRow:
			out.WriteString(c.terminal.Paint(display.Dim, l.cells("", "bytes", "tokens")) + "\n")
		default:
			out.WriteString(c.line(l, r))
		}
	}
	return out.String()
}

func (c *chart) line(l layout, r row) string {
	indent, room := strings.Repeat(" ", r.indent), l.label-r.indent
	above, label := "", display.Truncate(r.label, room)
	if r.kind == pathRow {
		// A path that cannot be shortened safely gets a line of its own.
		if label = display.Abbreviate(r.label, c.paths, room); display.Width(label) > room {
			above, label = display.Fold(indent, r.label, c.terminal.TableColumns()), ""
		}
	}
	bytes := display.Number(r.bytes)
	if r.kind == estimateRow {
		bytes = "~" + bytes
	}
	cells := l.cells(indent+label, bytes, "~"+display.Number(display.Tokens(r.bytes)))
	if r.kind == totalRow {
		cells = c.terminal.Paint(display.Bold, cells)
	}
	if length := l.barLength(r.bytes); length > 0 {
		shaded := min(l.barLength(r.shaded), length-1)
		cells += "  " + strings.Repeat("░", shaded) + c.terminal.Paint(display.Cyan, strings.Repeat("█", length-shaded))
	}
	return above + cells + "\n"
}

func (l layout) cells(label, bytes, tokens string) string {
	return fmt.Sprintf("%s%*s%*s", display.Pad(label, l.label), l.figure, bytes, l.figure, tokens)
}
